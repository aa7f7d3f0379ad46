"""Whether the room answers the calls: the only sign of dead equipment that needs no extra sensor."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from ..signals import NEVER
from .settings import ROUNDING

_ANSWER = 0.25
"""A move the right way that is more than flicker."""
_DOUBT_AFTER, _DOUBT_DRIFT = 15 * 60.0, 0.2 - ROUNDING
_DOUBT_READING = 12 * 60.0
_VERDICT_AFTER, _UNBROKEN = 30 * 60.0, 15 * 60.0
_WINDOW, _DRIFT = 35 * 60.0, 0.4 - ROUNDING
_LAG, _LATE_LAG = 6 * 60.0, 25 * 60.0
_LONE_STEP_ERROR = 1.25
_STALL_AFTER, _STALL_ERROR = 2 * 3600.0, 3.0
_MAX_TRAIL = 4096
_LEGS, _LEG, _LEG_FALL = 4, 8 * 60.0, 0.08
_STEADY_FALL = 0.5 - ROUNDING
"""A steady fall loses this much in all, and some of it in every leg."""
_STAGE_LAG, _SHORT_TRIAL = 3 * 60.0, 10 * 60.0
_LOW_STEP = 0.1 - ROUNDING
MAX_LOWS = 32


class AnswerWatch:
    """Watches heating, or cooling with the temperature negated, so that an answer is always a rise.

    A room that drifts the wrong way after a call is first `doubted`, which keeps that call on. If it still
    drifts, the call is `unanswered`. Equipment that is merely too small loses ground far more slowly.

    Restarts, a relay or an outside thermostat can cut every run too short for that. The runs are then added
    up, and it takes a steady fall, since each break brings a dip of its own.
    """

    def __init__(self, worst: float | None, awaited: Mapping[str, Any] | None, now: float) -> None:
        self.unanswered = worst is not None
        self.worst = NEVER if worst is None else worst
        self.doubted = False
        self.in_reserve = False
        """Whether another stage or fuel is still to be tried, which puts off a verdict."""
        self.active = self.unanswered
        """Whether `review` has anything to do."""
        self.deadline = NEVER
        self._running_since = self._since = NEVER
        self._first = 0.0
        self._trail: deque[tuple[float, float]] = deque(maxlen=_MAX_TRAIL)
        self._earlier_runs = 0.0
        self._cuts, self._restaged = 0, False
        if awaited is not None:
            self._trail.extend((now - age, level) for age, level in awaited["lows"])
            self._since, self._first = now - awaited["waited"], awaited["first"]
            self._earlier_runs, self.worst, self.active = awaited["called"], self._trail[-1][1], True
            self._cuts = max(awaited["cuts"], 1)

    def follow(self, running: bool, ours: bool, cut: bool, now: float) -> None:
        """Note a start or a stop. When the calls are not `ours`, one that ends has been satisfied."""
        self._earlier_runs, self._cuts = self._called(now), self._cuts + cut
        self._running_since, self._restaged = now if running else NEVER, False
        if running:
            self.active = True
        elif not ours:
            self.clear()

    def restage(self, now: float) -> None:
        """Give a new stage its own time to answer."""
        if self._running_since != NEVER:
            self._earlier_runs, self._running_since = self._called(now), now
            self._restaged = True

    def suspend(self) -> None:
        """Drop the measurement, but not a verdict."""
        self._since = self.deadline = NEVER
        self.doubted = False
        self.active = self.unanswered or self._running_since != NEVER

    def clear(self) -> None:
        """Drop the verdict too."""
        self.unanswered = False
        self.suspend()

    def review(self, level: float, error: float | None, now: float) -> None:
        """Judge the latest temperature. `error` is None where the target is somebody else's."""
        running = self._running_since != NEVER
        if level < self.worst:
            self.worst = level
        if level >= self.worst + _ANSWER or (not running and error is not None and error <= 0):
            self.clear()
        if self.unanswered:
            return
        if self._since == NEVER:
            if not running:
                return
            self._since, self._first, self.worst = now, level, level
            self._earlier_runs, self._cuts = 0.0, 0
            self._trail.clear()
        if not self._trail or level != self._trail[-1][1]:
            self._trail.append((now, level))
        self.deadline = self._since + _DOUBT_AFTER
        if now >= self.deadline:
            self._judge(level, error, now)

    def awaited(self, now: float) -> dict[str, Any] | None:
        """Return the measurement that a restart would cut short, with the trail thinned to its new lows."""
        if self._since == NEVER:
            return None
        lows: list[list[float]] = []
        for at, level in self._trail:
            if not lows or lows[-1][1] - level >= _LOW_STEP:
                lows.append([now - at, level])
        return {
            "waited": now - self._since,
            "called": self._called(now),
            "cuts": self._cuts + (self._running_since != NEVER),
            "first": self._first,
            "lows": lows[-MAX_LOWS:],
        }

    def _called(self, now: float) -> float:
        return self._earlier_runs + max(now - max(self._running_since, self._since), 0.0)

    def _judge(self, level: float, error: float | None, now: float) -> None:
        unbroken = _VERDICT_AFTER if self._cuts else _UNBROKEN
        verdict = max(self._since + _VERDICT_AFTER, self._running_since + unbroken)
        stall = max(self._since, self._running_since) + _STALL_AFTER
        lost = self._first - level
        stalled = now >= stall and lost >= 0 and (lost if error is None else error) >= _STALL_ERROR
        failed = not self.in_reserve and (stalled or (now >= verdict and self._falling(level, error, now)))
        if failed or (self._judged_early(now) and self._falling_steadily(level, now)):
            self.unanswered = True
            self.suspend()
        else:
            # An older reading may be no more than the dip with which every call begins.
            recent = self._trail[-1][0] >= self._since + _DOUBT_READING or now >= self._since + _LATE_LAG
            self.doubted = recent and level <= self.worst and min(lost, error or 0.0) >= _DOUBT_DRIFT
            self.deadline = verdict if now < verdict else stall if now < stall else NEVER

    def _falling(self, level: float, error: float | None, now: float) -> bool:
        trail = self._trail
        while len(trail) > 1 and trail[1][0] + _WINDOW <= now:
            trail.popleft()
        if trail[0][1] - level < _DRIFT:
            return False
        started = self._running_since
        if len(trail) == 2:
            # One step of a coarse sensor can be any slow drift, unless it soon follows a call from far off.
            new_call = started == self._since and now < started + _WINDOW + _UNBROKEN
            return new_call and trail[1][0] >= started + _LAG and (error or 0.0) >= _LONE_STEP_ERROR
        # Working equipment lets the room dip too, and a slow sensor may tell of that dip late.
        if trail[-1][0] >= started + _LATE_LAG and level < trail[-2][1] and level <= self.worst:
            return True
        return any(at >= started + _LAG and then - level >= _DOUBT_DRIFT for at, then in trail)

    def _judged_early(self, now: float) -> bool:
        """A run may be cut again. A late last stage, added to a running one, has no dip to wait out."""
        if self._cuts:
            return self._cuts > 1 or now >= self._running_since + _SHORT_TRIAL
        if not self._restaged or self.in_reserve or len(self._trail) < 2 or now < self._since + _WINDOW:
            return False
        (before, higher), (at, level), started = self._trail[-2], self._trail[-1], self._running_since
        return level < higher and before >= started + _STAGE_LAG and at >= started + _SHORT_TRIAL

    def _falling_steadily(self, level: float, now: float) -> bool:
        waited, patience = now - self._since, _VERDICT_AFTER * (2 if self.in_reserve else 1)
        if self._running_since == NEVER or waited < patience or self._called(now) < waited / 2:
            return False
        levels = [self._level_at(now - leg * _LEG) for leg in range(_LEGS + 1)]
        steady = all(earlier - later >= _LEG_FALL for later, earlier in pairwise(levels))
        return steady and level <= self.worst and levels[-1] - level >= _STEADY_FALL

    def _level_at(self, time: float) -> float:
        return next((level for at, level in reversed(self._trail) if at <= time), self._trail[0][1])
