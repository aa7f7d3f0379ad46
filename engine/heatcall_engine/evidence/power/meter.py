"""A meter's readings, cleaned and reduced to the steps between the levels that they hold."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ...core.signals import NEVER
from .parts import IDLE, LARGEST_VALVE, SMALLEST_VALVE
from .valve import ValveWatch

DEAD = 1.0  # W below which nothing is powered: a control board alone draws several
MOST = 2400.0  # W that fill a 20 A circuit, so no furnace draws more
SLOW = 12.0  # s between readings, beyond which a whole warm-up can fall between two
RAMP = 6.0  # s within which changes in one direction are one step, as when a motor runs up

_JITTER = 3.5  # W within which readings are one level: half a gas valve
_JITTER_SHARE = 0.025  # the same under a blower, whose noise grows with its watts
_GLITCH = 12.0  # s for which a reading of nothing, of too much or of the wrong sign is doubted
_ON_CHANGE_DELAY = 5.0  # s for which a meter that reports on change may hold back a step
_SLOWEST = 300.0  # s between the readings of the slowest meter in common use
_POLL_JITTER = 0.15  # share of its interval by which a polled meter's readings may stray
_NEVER_ON_CHANGE = 31.0  # s: a start has steps closer than this, so a meter that shows none is polled
_REPEATS = 4  # readings of one level that show regular polling, and polls that may then be missed


@dataclass(slots=True)
class Level:
    """The mean of some like readings, which holds from `at` until the next level."""

    at: float
    watts: float
    heard: float
    """The time of its latest reading."""
    readings: int = 1


class Step(NamedTuple):
    """A rise or a fall, from `at` until `end`. It has not `held` if it was turned back at once."""

    at: float
    end: float
    before: float
    after: float
    held: bool = True

    @property
    def watts(self) -> float:
        """Positive for a rise."""
        return self.after - self.before


class Meter:
    """Most readings only refine the present level, and cost little."""

    def __init__(self, pace: float | None, bottom: float) -> None:
        self.pace = pace
        """How late a step may be seen, in seconds, once that is known."""
        self.reversed = False
        self.bottom = bottom
        """The least that the circuit is known to draw. A fall to it is over at once."""
        self._sign = 1.0
        self._heard = self._heard_before = -NEVER
        self._gaps: deque[float] = deque(maxlen=32)
        self._edges: deque[float] = deque(maxlen=32)
        """The seconds that each recent rise from rest, or fall to it, took."""
        self._interval = self._blur = pace or 0.0
        """The seconds between readings, and those over which a sliding mean spreads a step."""
        self._waits = False
        """Whether a step has come just when a reading was due anyway."""
        self.forget()

    def interrupt(self) -> None:
        """The meter is unavailable, so its next reading is processed in full even if it is unchanged."""
        self._band = 0.0

    def forget(self) -> None:
        """Nothing is known of the time since the last reading."""
        self.level, self._band = Level(-NEVER, -NEVER, -NEVER), 0.0
        self.levels: deque[Level] = deque(maxlen=200)
        self.moving: Step | None = None
        """The step that is not yet over."""
        self.valve: ValveWatch | None = None
        """It is given every reading during a burn."""
        self._doubted: list[tuple[float, float]] = []
        self._believed_at = self._settled_at = self.deadline = NEVER

    @property
    def lag(self) -> float:
        """The pace, or until that is known the worst that it could be."""
        return self.pace or min(self._heard - self._heard_before, _SLOWEST)

    @property
    def shifted(self) -> bool:
        """Whether the `ValveWatch` has found a step."""
        return self.valve is not None and self.valve.shift is not None

    @property
    def slow(self) -> bool:
        """Whether the steps of a start are known to be lost."""
        return self.pace is not None and self.pace > SLOW

    def broke_off(self, now: float) -> float | None:
        """When it was last heard, if it had been repeating itself and has long been overdue."""
        heard, level = self._heard, self.level
        gap = heard - self._heard_before
        if now <= heard + max(_SLOWEST / 2, _REPEATS * gap) or level.readings < _REPEATS:
            return None
        return heard if heard - level.at < 2 * gap * level.readings else None

    def watts_at(self, instant: float) -> float:
        """The level at a recent instant."""
        return next((x.watts for x in reversed(self.levels) if x.at <= instant), self.level.watts)

    def since(self, instant: float) -> list[Level]:
        """The levels that began at a recent instant or later."""
        return list(takewhile(lambda level: level.at >= instant, reversed(self.levels)))[::-1]

    def holds(self, watts: float, now: float) -> bool:
        """Take a reading, if it only continues the level."""
        level = self.level
        change = watts * self._sign - level.watts
        if not -self._band < change < self._band:
            return False
        level.readings += 1
        level.watts += change / level.readings
        self._heard_before = self._heard
        self._heard = level.heard = now
        return self.valve is None or not self.valve.read(watts * self._sign, now)

    def read(self, watts: float, now: float) -> list[Step]:
        """Take any other reading, and return the steps that it ends."""
        self._heard_before, self._heard = self._heard, now
        if self.valve:
            self.valve.read(watts * self._sign, now)
        if self._plausible(watts):
            self._doubted, self._believed_at = [], NEVER
            return self._take(watts, now) + self.review(now)
        if not self._doubted:
            self._believed_at = now + _GLITCH + (self.pace or 0)
        self._doubted.append((watts, now))
        self._band = 0.0
        return self.review(now)

    def review(self, now: float) -> list[Step]:
        """Return the steps that are over. Doubted readings that have lasted count from their first."""
        steps = []
        if now >= self._believed_at:
            steps = [step for reading in self._doubted for step in self._take(*reading)]
            self._doubted, self._believed_at = [], NEVER
        if self.moving and now >= self._settled_at:
            steps.append(self._end(self.moving, self.level.watts, held=True))
            self.moving, self._settled_at = None, NEVER
        self.deadline = min(self._believed_at, self._settled_at)
        return steps

    def _plausible(self, watts: float) -> bool:
        signed, level = watts * self._sign, self.level.watts
        if not self.levels:
            return abs(watts) <= MOST
        return DEAD <= signed <= MOST or max(abs(watts), level) < DEAD or min(signed, level) > MOST

    def _take(self, watts: float, now: float) -> list[Step]:
        if abs(watts) >= DEAD:
            self._sign = 1.0 if watts > 0 else -1.0
            self.reversed = watts < 0 and (self.reversed or watts < -IDLE)
        watts, before = abs(watts), self.level.watts
        band = max(_JITTER, _JITTER_SHARE * watts)
        same = abs(watts - before) < band and (watts < DEAD) == (before < DEAD)
        # A level never mixes readings with and without power.
        self._band = min(band, abs((before if same else watts) - DEAD))
        if same:
            return []
        if IDLE + band < abs(watts - before) < NEVER:
            gap, last = self._heard - self._heard_before, self.level
            self._waits |= last.readings > 1 and abs(gap - (last.heard - last.at) / (last.readings - 1)) < 1
            self._learn_pace(gap)
        self.level = Level(now, watts, now)
        self.levels.append(self.level)
        step, held = self.moving, now >= self._settled_at
        at_rest = watts < min(before, self.bottom + SMALLEST_VALVE)
        self._settled_at = now if at_rest else now + max(RAMP, min(self.lag + 1, SLOW))
        # A sag just before a fall is no part of it.
        if step and not held and (step.watts > 0 if watts > before else step.watts < -LARGEST_VALVE / 2):
            self.moving = Step(step.at, now, step.before, watts)
            return []
        self.moving = Step(now, now, before, watts)
        return [self._end(step, before, held)] if step else []

    def _end(self, step: Step, after: float, held: bool) -> Step:
        """Some of a furnace's parts switch at once. If no step is sharp, the meter gives a sliding mean."""
        if abs(step.watts) > IDLE and -NEVER < min(step.before, after) < self.bottom + IDLE:
            self._edges.append(step.end - step.at)
            self._learn_pace(0.0)
        return Step(step.at, step.end, step.before, after, held)

    def _learn_pace(self, gap: float) -> None:
        """Only steps tell the pace, since many meters slow down while nothing changes."""
        gaps = self._gaps
        if gap > 0:
            gaps.append(gap)
        if len(gaps) > 1:
            interval = sorted(gaps)[len(gaps) // 4]
            strays = sum(abs(x / interval - max(1, round(x / interval))) > _POLL_JITTER for x in gaps)
            regular = strays < len(gaps) / 4 and (self._waits or len(gaps) >= _REPEATS)
            polled = regular or interval <= RAMP or min(gaps) > _NEVER_ON_CHANGE
            self._interval = interval if polled else _ON_CHANGE_DELAY
        if len(self._edges) > 1:
            self._blur = sorted(self._edges)[len(self._edges) // 4]
        self.pace = max(self._interval, self._blur * (self._blur > SLOW)) or None
