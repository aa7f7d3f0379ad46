"""Two LEDs that are read together: each is on, off, slow or fast, and two alike may alternate."""

from __future__ import annotations

from itertools import pairwise
from statistics import median

from ...boards import Board
from ...core.signals import NEVER
from .meaning import HEATING, NORMAL
from .spans import GLITCH, Stopwatch

_SPANS_A_WINDOW = 8
"""Slow flashes and gaps in each sampling window: enough for a median that lost edges do not move."""

_AGREEING_WINDOWS = 2
_AGREEING_STEADY_WINDOWS = 4
"""Agreeing windows before a code is shown. A steady pair needs more, as a board may start up steady."""

_MAX_UNCLEAR_WINDOWS = 20
"""Windows that agree on nothing before the last code is given up."""

_PACE_TOLERANCE = 1.6
_IN_STEP = 0.62
"""The share of the time that two LEDs agree when they flash together, and differ when they alternate."""

_WORDS = {"slow+slow": NORMAL, "fast+fast": HEATING}

Edges = list[tuple[float, int]]


class PairDecoder:
    """Has the interface of `Decoder`. A level is 1 for the first LED, plus 2 for the second."""

    def __init__(self, board: Board, inverted: bool, level: int, now: float, stamp: float | None) -> None:
        self.showing: str | None = None
        self.inverted = inverted
        self.repeating = False
        self.level = level
        self._led = board.led
        self._window = _SPANS_A_WINDOW * board.led.long_flash
        self._stopwatch = Stopwatch(now, stamp)
        self._edges: Edges = [(0.0, level)]
        """Since the last window, by the sensors' own clock if they have one."""
        self._seconds = 0.0
        self._seen: str | None = None
        self._agreeing = self._unclear = 0
        self.deadline = now + self._window

    def report(self, level: int, now: float, stamp: float | None) -> None:
        """Take an edge of either LED, or a repeat of the present level."""
        self._seconds += self._stopwatch.lap(now, stamp)
        if level != self.level:
            if self.deadline == NEVER:
                self._edges, self.deadline = [], now + self._window
            self._edges.append((self._seconds, level))
            self.level = level

    def advance(self, now: float) -> None:
        """Read the window that ends at the `deadline`."""
        end = self._seconds + now - self._stopwatch.last
        edges, self._edges = [*self._edges, (end, self.level)], [(end, self.level)]
        seen = self._read(edges)
        self._agreeing = self._agreeing + 1 if seen == self._seen else 1
        self._seen = seen
        steady = seen is not None and "slow" not in seen and "fast" not in seen
        needed = _AGREEING_STEADY_WINDOWS if steady else _AGREEING_WINDOWS
        sure = seen is not None and self._agreeing >= needed
        self._unclear = 0 if sure else self._unclear + 1
        if seen and sure:
            self.showing = _WORDS.get(seen, seen)
        elif self._unclear >= _MAX_UNCLEAR_WINDOWS:
            self.showing = None
        self.deadline = NEVER if steady and sure and len(edges) == 2 else now + self._window

    def _read(self, edges: Edges) -> str | None:
        first, second = (self._state([(time, level & led) for time, level in edges]) for led in (1, 2))
        if first is None or second is None:
            return None
        if first != second or first in ("on", "off"):
            return f"{first}+{second}"
        together = sum(end - start for (start, level), (end, _) in pairwise(edges) if level in (0, 3))
        share = together / (edges[-1][0] - edges[0][0])
        if share > _IN_STEP:
            return f"{first}+{first}"
        return f"alternating_{first}" if 1 - share > _IN_STEP else None

    def _state(self, edges: Edges) -> str | None:
        """What one LED did throughout a window."""
        changes = _changes(edges)
        if len(changes) == 1:
            return "on" if changes[0][1] else "off"
        times = [time for time, _ in changes]
        spans = [end - start for start, end in pairwise(times[1:])]
        rest = max(times[1] - times[0], edges[-1][0] - times[-1])
        if len(spans) < _SPANS_A_WINDOW / 3 or rest > self._window / 2:
            return None
        for word, pace in (("slow", self._led.long_flash), ("fast", self._led.flash)):
            if 1 / _PACE_TOLERANCE < median(spans) / pace < _PACE_TOLERANCE:
                return word
        return None


def _changes(edges: Edges) -> Edges:
    """One LED's first level and each change of it, without the glitches."""
    raw = edges[:1] + [edge for before, edge in pairwise(edges) if edge[1] != before[1]]
    changes: Edges = []
    for (start, level), (end, _) in pairwise([*raw, edges[-1]]):
        if end - start >= GLITCH and (not changes or level != changes[-1][1]):
            changes.append((start, level))
    return changes or edges[-1:]
