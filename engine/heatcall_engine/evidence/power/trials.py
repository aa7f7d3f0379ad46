"""The trials for ignition among the loads that run beside an inducer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from ..plan import Plan
from .habits import LARGE_WATTS, near
from .loads import Load

QUIET = 80.0
"""No board waits this many seconds between trials, or from its last trial to stopping the inducer."""

_SHORTEST_TRIAL = 2.5
_LONGEST_RUN = 400.0


def find_trials(loads: Sequence[Load], inducer: Load, plan: Plan, interval: float) -> list[Load]:
    """The latest run of like pulses. One pulse is several trials if the meter missed the gaps between."""
    over = _joined([load for load in loads if load.off <= inducer.off and load.seconds <= _LONGEST_RUN])
    longest = plan.longest_trial + interval
    pulses = [x for x in over if _SHORTEST_TRIAL <= x.seconds <= longest and not _surge(x, loads, interval)]
    tallest = max((pulse.peak for pulse in pulses), default=0)
    pulses = [pulse for pulse in pulses if pulse.peak >= (0.35 if tallest >= LARGE_WATTS else 0.5) * tallest]
    if plan.back_to_back:
        long = [x for x in over if x.seconds > longest and x.peak >= LARGE_WATTS and x.off < inducer.off]
        pulses = _with_unbroken(pulses, long, interval)
    breaks = [index for index, (a, b) in enumerate(pairwise(pulses), 1) if b.on - a.off > QUIET]
    return pulses[max(breaks, default=0) :]


def count_trials(pulses: Sequence[Load], plan: Plan, usual: float | None, interval: float) -> int:
    """How many trials some pulses hold, given the `usual` length of one."""
    if not pulses or not plan.back_to_back or pulses[0].peak < LARGE_WATTS:
        return len(pulses)
    if len(pulses) == 1 and pulses[0].seconds <= plan.longest_trial + interval:
        return 1
    # The last pulse may have been cut short by the end of the call.
    one = min(pulse.seconds for pulse in pulses[:-1] or pulses)
    one = (
        min(one, plan.longest_trial) if one <= plan.longest_trial + interval else usual or plan.longest_trial
    )
    return sum(max(1, round(pulse.seconds / (one + max(interval, 2)))) for pulse in pulses)


def evenly_spaced(pulses: Sequence[Load], interval: float) -> bool:
    """Whether pulses keep a board's time, as noise does not."""
    gaps = [b.on - a.on for a, b in pairwise(pulses)]
    if not gaps or (usual := median_low(gaps)) < 10:
        return False
    even = sum(abs(gap - usual) <= interval + 2 + 0.15 * usual for gap in gaps)
    return even >= max(min(len(gaps), 2), len(gaps) / 2)


def adjoins(earlier: Load, later: Load, interval: float) -> bool:
    """Whether `later` is the same igniter, switched straight back on."""
    return 0 <= later.on - earlier.off <= 2 * interval + 3 and near(later.peak, earlier.peak, 1.3)


def _joined(loads: Sequence[Load]) -> list[Load]:
    """A meter that averages splits one pulse into two that overlap."""
    joined: list[Load] = []
    for load in loads:
        last = joined[-1] if joined else None
        if last and load.on < last.off and load.on - last.on <= 15 and abs(load.off - last.off) <= 15:
            joined[-1] = replace(last, peak=last.peak + load.peak, off=max(last.off, load.off))
        else:
            joined.append(load)
    return joined


def _surge(pulse: Load, loads: Sequence[Load], interval: float) -> bool:
    """Whether a pulse of one reading is the starting current of a motor that came on just before."""
    return pulse.seconds <= 1.5 * interval and any(
        0 < pulse.on - load.on <= 1.5 * interval and load.watts >= LARGE_WATTS and load.off > pulse.off + 30
        for load in loads
    )


def _with_unbroken(pulses: list[Load], long: Sequence[Load], interval: float) -> list[Load]:
    """Add the long loads that are trials run together: those that stand alone, or adjoin a pulse."""
    if long and len(pulses) == 1 and pulses[0].peak < LARGE_WATTS and pulses[0].on > long[0].on:
        pulses = []
    for load in long:
        if not pulses or any(adjoins(x, load, interval) or adjoins(load, x, interval) for x in pulses):
            pulses = sorted([*pulses, load], key=lambda pulse: pulse.on)
    return pulses
