"""What a room sensor is like, learned from its reports, and when its reading last really moved."""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt
from typing import Any

from ..signals import NEVER

COARSE = 0.3
"""A step that is larger than a usual ripple."""
COARSEST_STEP = 1.0
"""Whole degrees Celsius, and the change on which Zigbee sensors report as they come."""
SLOWEST_PACE = 3600.0
MOST_NOISE = 0.3
_PACE_KNOWN = 3
"""Gaps between reports."""
_MEMORY = 60
"""Reports."""
_BEATS = 3
"""Evenly spaced repeats of one value in a row, which show that a sensor reports even when nothing changes."""
_QUICK, _QUICKER = 330.0, 90.0
"""Two turns running at the first pace are noise, and so is one at the second. Others may be a ripple."""
_NOISE_PER_ZIGZAG, _NOISE_PER_TURN = 2.6, 1.77
"""The standard deviation of Gaussian noise, over the mean size of those that it causes."""
_SMOOTH_ENOUGH, _LONGEST_SMOOTHING = 0.05, 300.0
_LEAST_MOVE, _SELDOM = 0.04, SLOWEST_PACE / 2
"""A sensor that reports so seldom may take hours to show both values of a flicker."""
_WIDEST_MARGIN = 0.45
"""Two steps of a coarse sensor are always a move."""
_FLICKER = 0.15
"""Wider than two neighbouring tenths, between which a stuck sensor may still flip."""

_NEW: dict[str, Any] = {
    "step": 0.5,
    "pace": 0.0,
    "noise": 0.0,
    "gaps": 0,
    "beats": 0,
    "range": None,
    "still_for": 0.0,
}


class Traits:
    """`step` and `noise` are kelvin, and `pace` the seconds between reports.

    `level` is the reading with its noise smoothed. The reading has `moved` when that last left the narrow
    range in which it had been.
    """

    def __init__(self, now: float, saved: Mapping[str, Any] | None) -> None:
        kept = _NEW | dict(saved or {})
        self.step: float = kept["step"]
        self.pace: float = kept["pace"]
        self.noise: float = kept["noise"]
        self.moved: float = now - kept["still_for"]
        self.changed = self.moved
        """When the reading last changed at all."""
        self._gaps: int = kept["gaps"]
        self._beats: int = kept["beats"]
        low, high = map(float, kept["range"] or (NEVER, NEVER))
        self._low: float = low
        self._high: float = high
        self.level: float = 0.0 if self._low == NEVER else (self._low + self._high) / 2
        self._change = self._gap = 0.0
        self._turned = False

    @property
    def known(self) -> bool:
        """Whether there have been enough reports to tell when the next is due."""
        return self._gaps >= _PACE_KNOWN

    @property
    def scatter(self) -> float:
        """The noise, unless it is only the dither between two neighbouring steps."""
        return self.noise if self.noise >= self.step / 3 else 0.0

    @property
    def regular(self) -> bool:
        """Whether it reports by the clock, so that silence means something."""
        return self._beats >= _BEATS

    def forget_beat(self) -> None:
        """It was alive through a long silence after all."""
        self._beats = 0

    def pin(self) -> None:
        """It is stuck here, so a tenth either way is no move."""
        self._low, self._high = self.level - _FLICKER * 0.75, self.level + _FLICKER * 0.75

    def learn(self, change: float, gap: float, rippling: bool = True) -> None:
        """Take the change and the time between two reports, and whether cycles may be moving the room."""
        if self._gaps < _MEMORY:
            self._gaps += 1
        self.pace += ((gap if gap < SLOWEST_PACE else SLOWEST_PACE) - self.pace) / min(self._gaps, 20)
        size = abs(change)
        if size > 1e-6:
            # One odd pair of readings must not make a coarse sensor look fine for good.
            first = self.step == _NEW["step"] and size < COARSEST_STEP + 1e-6
            self.step = min(size, size if first else self.step * 1.05, COARSEST_STEP)
        if self._beats < _BEATS:
            self._beats = 0 if size else self._beats + 1 if abs(gap - self._gap) <= gap / 10 else 1
        turned = change * self._change < 0 and gap <= _QUICK
        per_turn = _NOISE_PER_TURN if gap <= _QUICKER or not rippling else _NOISE_PER_ZIGZAG * self._turned
        shown = per_turn * min(size, abs(self._change)) if turned else 0.0
        self.noise = min(self.noise + (shown - self.noise) / max(self._gaps, 6), MOST_NOISE)
        self._change, self._gap, self._turned = change, gap, turned

    def follow(self, value: float, gap: float | None, now: float) -> None:
        """Smooth a reading, and see whether it has moved. With no `gap`, it starts afresh."""
        noise = self.noise
        if gap is None or noise < _SMOOTH_ENOUGH / 2:
            level, margin = value, _LEAST_MOVE + (_FLICKER if self.pace > _SELDOM else 0.0)
        else:
            weight = min(max(1 / (1 + (noise / _SMOOTH_ENOUGH) ** 2), gap / _LONGEST_SMOOTHING), 1.0)
            level = self.level + weight * (value - self.level)
            margin = min(_LEAST_MOVE + 3 * noise * sqrt(weight / (2 - weight)), _WIDEST_MARGIN)
        if level != self.level and gap is not None:
            self.changed = now
        self.level = level
        if level > self._high + margin:
            self._low, self._high, self.moved = max(self._low, level - _FLICKER), level, now
        elif level < self._low - margin:
            high = level if self._high == NEVER else min(self._high, level + _FLICKER)
            self._low, self._high, self.moved = level, high, now

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        return {
            "step": self.step,
            "pace": self.pace,
            "noise": self.noise,
            "gaps": self._gaps,
            "beats": self._beats,
            "range": None if self._low == NEVER else [self._low, self._high],
            "still_for": now - self.moved,
        }
