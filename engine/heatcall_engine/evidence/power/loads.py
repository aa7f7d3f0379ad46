"""The loads that come and go in a series of levels."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...core.signals import NEVER
from .meter import Level
from .parts import HUMIDIFIER, LARGE, LARGEST_VALVE, SMALLEST_VALVE
from .template import SAME_GLOW, SAME_MOTOR, near
from .timings import PUMP_SECONDS, SLACK, TOLD_AFTER

_ADAPTS = 1.7  # ratio within which the trials of one set are alike in length: some boards adapt the warm-up


class Load(NamedTuple):
    """Some watts above a level of `base` watts. It is `off` NEVER while it runs."""

    on: float
    off: float
    base: float
    watts: float

    @property
    def seconds(self) -> float:
        """How long it ran."""
        return self.off - self.on


def large_loads(levels: Sequence[Level], surge: float, glow: float) -> list[Load]:
    """Hot surfaces, blowers and pumps. The first `surge` seconds of one are a motor's start.

    A fall of the size of the usual `glow` ends the first, even if an appliance has come on meanwhile.
    """
    loads: list[Load] = []
    base = levels[0].watts
    running: list[Level] = []
    for index, level in enumerate(levels):
        if running:
            peak = max(x.watts for x in running) - base
            gone = level.watts < base + min(max(LARGE, peak / 2), HUMIDIFIER)
            lasted = level.at > running[0].at + surge
            if not (gone or loads) and lasted and near(running[-1].watts - level.watts, glow, SAME_GLOW):
                loads.append(Load(running[0].at, level.at, base, running[-1].watts - level.watts))
                base, running = level.watts, []
                continue
            # Two glows can be parted by a mere dip.
            back = max((x.watts for x in levels[index:] if x.at <= level.at + surge + SLACK), default=0.0)
            dip = min(running[-1].watts, back) > level.watts + LARGE and lasted
            if gone or dip:
                middle = next(x for x in reversed(running) if 2 * x.at <= running[0].at + level.at)
                loads.append(Load(running[0].at, level.at, base, middle.watts - base))
                base, running = level.watts if gone else base, []
                continue
        if running or level.watts >= base + LARGE:
            running.append(level)
        else:
            base = min(base, level.watts)
    return [*loads, Load(running[0].at, NEVER, base, running[-1].watts - base)] if running else loads


def brief_loads(levels: Sequence[Level], longest: float) -> list[Load]:
    """Sparks, and openings of the gas valve alone."""
    loads: list[Load] = []
    for index, (before, first) in enumerate(pairwise(levels), 1):
        if first.watts - before.watts < SMALLEST_VALVE or (loads and first.at <= loads[-1].off):
            continue
        peak = first.watts
        for level in levels[index + 1 :]:
            if level.at > first.at + longest:
                break
            if level.watts <= peak - max(SMALLEST_VALVE, (peak - before.watts) / 3):
                loads.append(Load(first.at, level.at, before.watts, peak - before.watts))
                break
            peak = max(peak, level.watts)
    return loads


def are_regular(trials: list[Load], pace: float) -> bool:
    """Are trials of one size and evenly spaced, as a board's are and noise is not?"""
    late = pace + 1
    watts, seconds = median(x.watts for x in trials), median(x.seconds for x in trials)
    periods = [later.on - earlier.on for earlier, later in pairwise(trials)]
    period = median(periods or [NEVER])
    return (
        all(near(x.watts, watts, SAME_GLOW) or abs(x.watts - watts) < LARGEST_VALVE for x in trials)
        and all(near(x.seconds, seconds, _ADAPTS) or abs(x.seconds - seconds) <= late for x in trials)
        and all(abs(each - period) <= late + (SAME_MOTOR - 1) * period for each in periods)
        and PUMP_SECONDS < period < TOLD_AFTER
    )
