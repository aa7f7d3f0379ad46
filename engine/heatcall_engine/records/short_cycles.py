"""Runs of a burner or a compressor that are far too short and frequent."""

from __future__ import annotations

from collections import deque
from statistics import median

from ..core.clock import DAY, HOUR
from ..core.words import say

_RUNS = 20
"""Runs that are judged together: enough that one unusual hour raises nothing."""
_MOST_AN_HOUR = 7.0
"""Thermostats can be set to at most six cycles an hour."""
_SHORT = 300.0
LASTS = 3 * DAY
"""The advisory stands this long after the last such runs, as they may come only in some weather."""


class ShortCycles:
    """The latest runs of one `part`."""

    def __init__(self, part: str) -> None:
        self._part = part
        self._runs: deque[tuple[float, float]] = deque(maxlen=_RUNS)

    def add(self, start: float, seconds: float) -> str | None:
        """Take a run, and return a sentence if the sign shows."""
        runs = self._runs
        runs.append((start, seconds))
        hours = (start - runs[0][0]) / HOUR
        if len(runs) < _RUNS or not 0 < hours * _MOST_AN_HOUR < _RUNS - 1:
            return None
        if (usual := median(seconds for _, seconds in runs)) >= _SHORT:
            return None
        starts, minutes = round((_RUNS - 1) / hours), round(usual / 60, 1)
        return say("short_cycles", part=self._part, starts=starts, minutes=minutes)
