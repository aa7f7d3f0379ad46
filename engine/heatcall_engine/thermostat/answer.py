"""Whether the room answers the calls: the only sign of dead equipment that needs no extra sensor."""

from __future__ import annotations

from collections import deque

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


class AnswerWatch:
    """Watches heating, or cooling with the temperature negated, so that an answer is always a rise.

    A room that drifts the wrong way after a call is first `doubted`, which keeps that call on. If it still
    drifts, the call is `unanswered`. Equipment that is merely too small loses ground far more slowly.
    """

    def __init__(self, worst: float | None) -> None:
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

    def follow(self, running: bool, ours: bool, now: float) -> None:
        """Note a start or a stop. When the calls are not `ours`, one that ends has been satisfied."""
        self._running_since = now if running else NEVER
        if running:
            self.active = True
        elif not ours:
            self.clear()

    def restage(self, now: float) -> None:
        """Give a new stage its own time to answer."""
        if self._running_since != NEVER:
            self._running_since = now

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
            self._trail.clear()
        if not self._trail or level != self._trail[-1][1]:
            self._trail.append((now, level))
        self.deadline = self._since + _DOUBT_AFTER
        if now >= self.deadline:
            self._judge(level, error, now)

    def _judge(self, level: float, error: float | None, now: float) -> None:
        verdict = max(self._since + _VERDICT_AFTER, self._running_since + _UNBROKEN)
        stall = max(self._since, self._running_since) + _STALL_AFTER
        lost = self._first - level
        stalled = now >= stall and lost >= 0 and (lost if error is None else error) >= _STALL_ERROR
        if not self.in_reserve and (stalled or (now >= verdict and self._falling(level, error, now))):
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
