"""Heat on a timer, for when no sensor can be believed."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from .cycles import COMPRESSOR
from .sensors import STUCK_HEAT

HOUR = 3600.0
LOOK_BACK = 24 * HOUR
ENOUGH_HISTORY = 6 * HOUR
DEFAULT_DUTY = 0.3
MAX_DUTY = 0.7
MAX_SPANS = int((LOOK_BACK + STUCK_HEAT) / HOUR)


class DutyHistory:
    """Spans of an hour or more, each as (seconds, seconds of heat), that end at the last good report."""

    def __init__(self, now: float, spans: Iterable[tuple[float, float]]) -> None:
        *closed, (length, heated) = list(spans) or [(0.0, 0.0)]
        self._closed = deque(closed, MAX_SPANS)
        self._first = (now - length, -heated)
        self._last = (now, 0.0)

    def note(self, now: float, heat: float) -> None:
        """Extend the history to a good report, at which the heat's stopwatch reads `heat`."""
        self._last = (now, heat)
        if now - self._first[0] >= HOUR:
            self._closed.append(self._open_span())
            self._first = self._last

    def spans(self) -> list[tuple[float, float]]:
        """Return the history, oldest first."""
        return [*self._closed, self._open_span()]

    def duty(self, stuck: bool) -> float:
        """Return the share of time to heat for. The hours that a stuck sensor called for are left out."""
        newest = STUCK_HEAT if stuck else 0.0
        age = covered = total = 0.0
        for length, heated in reversed(self.spans()):
            if (inside := min(age + length, newest + LOOK_BACK) - max(age, newest)) > 0:
                covered += inside
                total += heated * inside / length
            age += length
        return min(total / covered, MAX_DUTY) if covered >= ENOUGH_HISTORY else DEFAULT_DUTY

    def _open_span(self) -> tuple[float, float]:
        return self._last[0] - self._first[0], max(self._last[1] - self._first[1], 0.0)


class HeatTimer:
    """Runs for `duty` of every period, starting `elapsed` seconds into one. Its cycles suit any fuel."""

    def __init__(self, duty: float, period: float, now: float, elapsed: float) -> None:
        self._period = COMPRESSOR.stretch(period, duty) if duty > 0.001 else LOOK_BACK
        self._run = duty * self._period if duty > 0.001 else 0.0
        self._began = now - elapsed % self._period

    def decide(self, now: float) -> tuple[bool, float]:
        """Return whether to heat, and until when that holds."""
        while now >= self._began + self._period:
            self._began += self._period
        stop = self._began + self._run
        return (True, stop) if now < stop else (False, self._began + self._period)

    def elapsed(self, now: float) -> float:
        """Return how far into its period it is."""
        return (now - self._began) % self._period
