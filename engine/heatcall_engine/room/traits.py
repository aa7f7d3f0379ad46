"""What a room sensor is like, learned from its reports, and when its reading last really moved."""

from __future__ import annotations

from typing import Annotated

from ..core.documents.typed import Range
from ..core.saved import Key, Since, restore, saved_record

COARSEST_STEP = 1.0
"""Whole degrees Celsius, and the change on which Zigbee sensors report as they come."""
SLOWEST_PACE = 3600.0
"""Seconds between the reports of a Zigbee sensor in a steady room."""
MOST_NOISE = 0.3
"""Kelvin. Larger swings are taken for the room's own."""
_PACE_KNOWN = 3
"""Gaps between reports."""
_MEMORY = 60
"""Reports."""
_NOISE_MEMORY = 2 * 3600.0
"""Seconds, where that is the shorter."""
_BEATS = 3
"""Evenly spaced repeats of one value in a row, which show that a sensor reports even when nothing changes."""
_QUICK, _QUICKER = 330.0, 90.0
"""Two turns running at the first pace are noise, and so is one at the second. Others may be a ripple."""
_NOISE_PER_ZIGZAG, _NOISE_PER_TURN = 2.6, 1.77
"""The standard deviation of Gaussian noise, over the mean size of those that it causes."""
_RIPPLES = 15 * 60.0
"""Seconds after a call begins or ends, in which a turn may be the room's own."""
_SMOOTH_ENOUGH, _LONGEST_SMOOTHING = 0.05, 300.0
"""Kelvin of noise that control can bear, and the seconds of lag that it can bear to be rid of more."""
FLICKER = 0.11
"""More than a tenth, by which a stuck sensor may still flip."""
_SOME_NOISE = 0.005
"""Kelvin. Less is what remains of a flip long ago."""
_FORGOTTEN = 0.97
"""What each change leaves of the largest that there has been."""
_UNKNOWN_STEP = 0.5
"""Kelvin, until the first change: as coarse as a thermostat's display."""

Level = Annotated[float, Range(-1000, 1000)]


@saved_record
class SavedTraits:
    """`step` and `noise` are kelvin, and `pace` the seconds between reports."""

    step: Annotated[float, Range(0, COARSEST_STEP)] = _UNKNOWN_STEP
    pace: Annotated[float, Range(0, SLOWEST_PACE + 1)] = 0.0
    noise: Annotated[float, Range(0, MOST_NOISE)] = 0.0
    gaps: Annotated[int, Range(0, 100)] = 0
    beats: Annotated[int, Range(0, 100)] = 0
    beat: Annotated[float, Range(0, SLOWEST_PACE)] = 0.0
    """Seconds after which it repeats a reading. If it also reports changes, its `pace` is quicker."""
    unreported: Annotated[float, Range(0, 100)] = COARSEST_STEP
    """The most by which it has lately changed between two reports."""
    range: tuple[Level, Level] | None = None
    moved: Annotated[Since, Key("still_for")] = 0.0
    """When the reading last left the narrow `range` in which it had been."""


class Traits(SavedTraits):
    """`level` is the reading with its noise smoothed."""

    def __init__(self, saved: SavedTraits) -> None:
        restore(self, saved)
        self.level = (self.range[0] + self.range[1]) / 2 if self.range else 0.0
        self._change = self._gap = 0.0
        self._turned = False

    @property
    def known(self) -> bool:
        """Whether there have been enough reports to tell when the next is due."""
        return self.gaps >= _PACE_KNOWN

    @property
    def hides(self) -> float:
        """How far the room could move without this sensor's saying so."""
        unreported = min(self.silent_within, COARSEST_STEP) if self.pace > _QUICK or not self.known else 0.0
        return max(self.step, unreported)

    @property
    def flicker(self) -> float:
        """How far it might flip to and fro if it were stuck: a tenth, or a step if it has been seen to."""
        return max(1.05 * self.step * (self.noise > _SOME_NOISE), FLICKER)

    @property
    def silent_within(self) -> float:
        """How near its last report the room is, while it sends none. Some send every step, and only those."""
        by_steps = abs(self._change) < 1.5 * self.step and self.unreported < 2.5 * self.step < 1.5
        return self.step / 2 if by_steps and self.known and not self.beat else self.unreported

    @property
    def scatter(self) -> float:
        """The noise, unless it is only the dither between two neighbouring steps."""
        return self.noise if self.noise >= self.step / 3 else 0.0

    @property
    def regular(self) -> bool:
        """Whether it reports by the clock, so that silence means something."""
        return self.beats >= _BEATS

    def forget_beat(self) -> None:
        """It was alive through a long silence after all."""
        self.beats = 0

    def pin(self, level: float, flickers: bool) -> None:
        """It is stuck there. If it `flickers`, a step either way is no move."""
        either_way = flickers * (self.step + self.scatter)
        self.range = level - either_way, level + either_way

    def learn(self, change: float, gap: float, steady_for: float = 0.0) -> None:
        """Take the change and the time between two reports, and the seconds since a call began or ended."""
        if self.gaps < _MEMORY:
            self.gaps += 1
        self.pace += ((gap if gap < SLOWEST_PACE else SLOWEST_PACE) - self.pace) / min(self.gaps, 20)
        size = abs(change)
        if size > 1e-6:
            # One odd pair of readings must not make a coarse sensor look fine for good.
            first = self.step == _UNKNOWN_STEP and size < COARSEST_STEP + 1e-6
            self.step = min(size, size if first else self.step * 1.05, COARSEST_STEP)
            self.unreported = max(
                size, self.unreported * _FORGOTTEN, self.pace / SLOWEST_PACE * COARSEST_STEP
            )
        if not size:
            self.beat = min(max(gap, (self.beat + gap) / 2), SLOWEST_PACE)
        if self.beats < _BEATS:
            self.beats = 0 if size else self.beats + 1 if abs(gap - self._gap) <= gap / 10 else 1
        turned = change * self._change < 0 and gap <= _QUICK
        per_turn = (
            _NOISE_PER_TURN if gap <= _QUICKER or steady_for >= _RIPPLES else _NOISE_PER_ZIGZAG * self._turned
        )
        shown = per_turn * min(size, abs(self._change)) if turned else 0.0
        memory = max(min(self.gaps, _NOISE_MEMORY / gap), 6)
        self.noise = min(self.noise + (shown - self.noise) / memory, MOST_NOISE)
        self._change, self._gap, self._turned = change, gap, turned

    def follow(self, value: float, gap: float | None, now: float) -> None:
        """Smooth a reading, and see whether it has moved. With no `gap`, it starts afresh."""
        noise, weight = self.noise, 1.0
        if gap is not None and noise >= _SMOOTH_ENOUGH / 2:
            weight = min(max(1 / (1 + (noise / _SMOOTH_ENOUGH) ** 2), gap / _LONGEST_SMOOTHING), 1.0)
        level = self.level = value if weight == 1 else self.level + weight * (value - self.level)
        margin = FLICKER + 2 * noise * weight
        if self.range is None or not self.range[0] - margin <= level <= self.range[1] + margin:
            self.range, self.moved = (level, level), now
