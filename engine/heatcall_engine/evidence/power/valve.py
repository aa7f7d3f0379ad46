"""The gas valve's few watts, found under a blower's noise by averaging."""

from __future__ import annotations

from math import dist, sqrt

from .parts import LARGEST_VALVE, SMALLEST_VALVE

_MAINS_STEP = 0.012  # share by which a blower's watts step when a large load in the house moves the mains
_SHARP = 0.75  # share of a fall that is left once the slope on either side is taken off: a blower sags
_OUTLIER = 24.0  # W from the mean at which a reading is a spark, or another load
_WINDOW = 42.0  # s averaged on either side of a step: over longer, the sag would pass for one
_STRIDES = 5  # comparisons in a window's length: with fewer, a step falls inside one and is blurred
_FEWEST = 6  # readings on either side, for a spread to be known
_MIN_SIGNIFICANCE = 4.5  # standard errors: a burn has some hundred windows, and a false step is an alarm
_NOISY = 0.006  # share of a blower's watts that a meter's noise is taken for, until it is measured
_MEASURES = 20  # windows over which it is measured: one alone can be half the truth
_LONGEST_GAP = 12.5  # s: a meter that skips readings while nothing changes cannot be averaged


class ValveWatch:
    """Compares the mean of the latest readings with that of those before."""

    def __init__(self, watts: float, pace: float, noise: float = 0.0) -> None:
        self.noise, self.measures = noise, 0
        self.shift: tuple[float, float] | None = None
        """The watts and the time of a step that has been found, until it is taken."""
        self._size = max(_FEWEST, round(_WINDOW / max(pace, 1)))
        self.restart(watts)

    def clear(self, readings: int = 1) -> float:
        """The watts by which the mean of some readings must move, to be more than noise or the valve."""
        return max(LARGEST_VALVE, _MIN_SIGNIFICANCE * (self.noise or _NOISY * self.around) / sqrt(readings))

    def restart(self, watts: float) -> None:
        """A larger load has come or gone."""
        self.around = watts
        self._watts: list[float] = []
        self._times: list[float] = []

    def read(self, watts: float, now: float) -> bool:
        """Take a reading, and return whether it confirms a step, which is then in `shift`."""
        if not -_OUTLIER < watts - self.around < _OUTLIER:
            return False
        if self._times and now > self._times[-1] + _LONGEST_GAP:
            self.noise = self.noise or sqrt(2) * _NOISY * self.around  # between two single readings
            self.restart(watts if abs(watts - self.around) < self.clear() else self.around)
        self._watts.append(watts)
        self._times.append(now)
        return len(self._watts) == 2 * self._size and self._compare()

    def _compare(self) -> bool:
        size, watts, times = self._size, self._watts, self._times
        before, self.around = sum(watts[:size]) / size, sum(watts[size:]) / size
        step = self.around - before
        if abs(step) > SMALLEST_VALVE or self.measures < _MEASURES:
            noise = dist(watts, [before] * size + [self.around] * size) / sqrt(2 * size - 2)
            self.measures += 1
            self.noise += (noise - self.noise) / self.measures
            certain = abs(step) > max(SMALLEST_VALVE, _MIN_SIGNIFICANCE * noise * sqrt(2 / size))
            if certain and (step > 0 or (-step > _MAINS_STEP * before and self._sharp(step))):
                self.shift = step, times[size]
        used = size + size // 3 if self.shift else size // _STRIDES
        del watts[:used], times[:used]
        return self.shift is not None

    def _sharp(self, step: float) -> bool:
        size, half = self._size, self._size // 2
        parts = (self._watts[at : at + half] for at in (0, size - half, size, 2 * size - half))
        first, before, after, last = (sum(part) / half for part in parts)
        return (after - before - (before - first + last - after) / 2) / step > _SHARP
