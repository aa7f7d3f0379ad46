"""Burns on a meter that is too slow for the steps of a start, such as one that gives a mean each minute.

Such a meter still shows the inducer alone before the blower, and the blower alone after it. The fan and the
air conditioner have neither sign. A level is a burn's if the runs at that level often have one.
"""

from __future__ import annotations

from itertools import pairwise

from ...core.signals import NEVER
from ..detector import CallState, Cycle
from .parts import IDLE, LARGEST_PUMP
from .site import Site
from .template import LOADS_KEPT, SlowRun
from .timings import LONGEST_RUN_ON

_MINUTE = 60.0  # s between the samples that are compared: a fan's ramp falls within one
_RAMP_SHARE = 0.25  # share of a minute's watts that a blower's ramp can put into the next minute
_DRIFT = 0.04  # share by which the mains and a blower's sag move a level


class SlowBurns:
    """Each burn is found when it is over."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.finished: Cycle | None = None
        self._on = self._high_at = self._counted = -NEVER
        """When the run began, when it reached a burn's level, and when the last burn ended."""
        self._floor = self._peak = self._before = self._at = NEVER
        self._matched = self._cooled = False

    def review(self, call: CallState) -> None:
        """Take the meter's level, if it is a new one."""
        site, level, before, since = self._site, self._site.meter.level, self._before, self._at
        if level.at == since:
            return
        self._before, self._at, now = level.watts, level.at, level.at
        if self._on > -NEVER:
            self._peak = max(self._peak, before if now > since + 1.5 * _MINUTE else min(before, level.watts))
        elif level.watts > self._floor + IDLE:
            self._on, self._peak, self._cooled = now, self._floor, False
        else:
            self._floor = min(self._floor, level.watts)
        self._cooled |= call.cooling
        over = self._on > -NEVER and level.watts < self._floor + max(IDLE, (self._peak - self._floor) / 5)
        run = self._note_run(now) if over else None
        levels = burn_levels(site)
        self._matched |= self._high_at > -NEVER and any(_same(before, x) for x in levels)
        if level.watts >= least_burn(levels):
            self._high_at = now if self._high_at == -NEVER else self._high_at
        elif self._high_at > -NEVER:
            if self._matched and now - self._high_at > 1.5 * _MINUTE and not self._cooled:
                first = self._on > max(self._counted, self._high_at - LONGEST_RUN_ON)
                self._count(self._on if first else self._high_at - _MINUTE, now, now - self._high_at)
            self._high_at, self._matched = -NEVER, False
        if run and run.signs and self._counted < self._on and _usually_signed(run, site):
            # It was the first at its level, or too brief to hold it.
            self._count(self._on, now, max(_MINUTE, now - self._on - LONGEST_RUN_ON))
        if over:
            self._on, self._floor = -NEVER, level.watts

    def _count(self, start: float, end: float, seconds: float) -> None:
        """The burner was alight for about a minute before a whole reading held the blower."""
        self.finished = Cycle(start, 1, True, end=end, burn_seconds=seconds + _MINUTE)
        self._counted = end

    def _note_run(self, off: float) -> SlowRun | None:
        site, step = self._site, max(_MINUTE, self._site.pace)
        count = round(min(off - self._on, 1.5 * LONGEST_RUN_ON) / step)
        head = [site.meter.watts_at(self._on + (k + 0.1) * step) for k in range(count)]
        tail = [site.meter.watts_at(off - (k + 0.9) * step) for k in range(count)]
        first, last = _plateau(head), _plateau(tail)
        if count < 4 or last < self._floor + LARGEST_PUMP or first < self._floor + IDLE:
            return None
        signs = _ran_alone(head, first, self._floor) + _ran_alone(tail, last, self._floor)
        run = SlowRun(last, 0 if self._cooled else signs)
        site.memory = site.memory._replace(slow_runs=(*site.memory.slow_runs, run)[-LOADS_KEPT:])
        return run


def burn_levels(site: Site) -> list[float]:
    """The levels at which this furnace is known to burn."""
    runs = site.memory.slow_runs
    signed = (x.watts for x in runs if _usually_signed(x, site, least=2))
    return [*site.memory.burns, *signed]


def least_burn(levels: list[float]) -> float:
    """The level below which the burner is off, or NEVER if none is known."""
    return min(levels, default=NEVER) * (1 - _DRIFT) - IDLE / 2


def _usually_signed(run: SlowRun, site: Site, least: int = 1) -> bool:
    signs = [x.signs for x in site.memory.slow_runs if _same(x.watts, run.watts)]
    return sum(signs) >= max(least, len(signs) / 3)


def _ran_alone(samples: list[float], level: float, floor: float) -> bool:
    """Is the second sample from an end off the level, and by more than a blower's ramp would explain?"""
    outer, inner = ((watts - floor) / (level - floor) for watts in samples[:2])
    return not _same(samples[1], level) and (outer > _RAMP_SHARE or not 1 - _RAMP_SHARE < inner < 1)


def _same(one: float, other: float) -> bool:
    return abs(one - other) <= IDLE / 2 + _DRIFT * other


def _plateau(samples: list[float]) -> float:
    """The highest level that held for two samples."""
    return max((min(pair) for pair in pairwise(samples) if _same(*pair)), default=0.0)
