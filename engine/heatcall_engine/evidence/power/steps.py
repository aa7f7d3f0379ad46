"""A meter's readings, reduced to the steps between steady levels."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from ...signals import NEVER

SETTLE = 6.5
"""Changes in one direction within this many seconds are one step: a meter catches a load on its way up."""

_SMALLEST_WATTS = 4.5
_ON_CHANGE_INTERVAL = 3.0


class Step(NamedTuple):
    """A change of level. Differences below `noise` mean nothing."""

    at: float
    before: float
    after: float
    noise: float
    rebounds: bool = False
    """Whether this drop was mostly undone at once."""

    @property
    def drop(self) -> float:
        """The watts by which the level fell."""
        return self.before - self.after


class Steps:
    """Follows the level, the noise and the meter's pace."""

    def __init__(self, watts: float, now: float, interval: float) -> None:
        self.level = watts
        self.interval = interval
        """How late a step may be seen, in seconds."""
        self.deadline = NEVER
        self._readings_at_level = 1
        self._last = (now, watts, 0.0)
        self._moving: Step | None = None
        self._dip: Step | None = None
        """A drop that is held back until the rise straight after it is over."""
        self._sharpest = 0.0
        self._jitter = deque([0.0] * 3, maxlen=21)
        self._gaps: deque[float] = deque(maxlen=16)

    def read(self, watts: float, now: float) -> list[Step]:
        """Take a reading, and return the steps that it shows to be over."""
        then, previous, last_gap = self._last
        gap, change = now - then, watts - self.level
        self._last = (now, watts, gap)
        noise = self._noise() if abs(change) > _SMALLEST_WATTS else _SMALLEST_WATTS
        if abs(gap - last_gap) > 0.3 * gap:
            self._jitter.append(0.0)  # a meter that reports on change saw nothing worth sending
        elif abs(watts - previous) < 20 + 0.03 * watts:
            self._jitter.append(abs(watts - previous))
        if abs(change) <= noise:
            self._readings_at_level += 1
            self.level += change / min(self._readings_at_level, 6)
            return []
        turned = self._moving is not None and (self._moving.after > self._moving.before) != (change > 0)
        finished = self.settle() if turned else []
        if finished and change > 0:
            self._dip = finished.pop()
        if self._moving is None:
            self._moving, self._sharpest = Step(now, self.level, watts, noise), abs(change)
        elif abs(change) > 2 * self._sharpest:  # what began the step was only noise
            self._moving, self._sharpest = self._moving._replace(at=now), abs(change)
        self.level, self._readings_at_level, self.deadline = watts, 1, now + SETTLE
        self._time(gap)
        return finished

    def settle(self) -> list[Step]:
        """End the step that is under way."""
        dip, step = self._dip, self._moving
        self._dip, self._moving, self.deadline = None, None, NEVER
        if dip:
            dip = dip._replace(rebounds=self.level - dip.after > 0.6 * dip.drop)
        return [each for each in (dip, step and step._replace(after=self.level)) if each]

    def _noise(self) -> float:
        typical = sorted(self._jitter)[len(self._jitter) // 2]
        return max(_SMALLEST_WATTS, 0.02 * self.level, 3.5 * typical)

    def _time(self, gap: float) -> None:
        """A polled meter shows steps on its beat; one that reports on change, at any time."""
        if gap < 0.2:
            return
        self._gaps.append(gap)
        if len(self._gaps) < 2:
            return
        shortest = min(self._gaps)
        on_beat = sum(abs(gap / shortest - round(gap / shortest)) < 0.15 for gap in self._gaps)
        polled = on_beat >= 0.7 * len(self._gaps) or shortest > 31 or max(self._gaps) < 1.8 * shortest
        self.interval = shortest if polled else min(shortest, _ON_CHANGE_INTERVAL)
