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

LONGEST_RUN = 400.0
"""No board keeps its igniter on for this many seconds, even over trials that run together."""

SPARK_SECONDS = 7.0

_CLEAR_WATTS = 15.0
_LONGEST_SPARK = 20.0
_SHORTEST_TRIAL = 2.5
_VALVE_WATTS = 30


def glows(pulse: Load) -> bool:
    """Whether a pulse is a hot surface. Silicon nitride draws little more than a spark, but for longer."""
    return pulse.peak >= (LARGE_WATTS / 2 if pulse.seconds > 11 else LARGE_WATTS)


def clear(pulse: Load) -> bool:
    """Whether a pulse is tall enough to be believed without others like it."""
    return pulse.peak >= _CLEAR_WATTS and not pulse.faint


def find_trials(loads: Sequence[Load], inducer: Load, plan: Plan, interval: float) -> list[Load]:
    """The latest run of like pulses. One pulse is several trials if the meter missed the gaps between."""
    over = _joined([load for load in loads if load.off <= inducer.off and load.seconds <= LONGEST_RUN])
    longest = plan.longest_trial + interval
    short = [x for x in over if _SHORTEST_TRIAL <= x.seconds <= longest and not _motor(x, loads, interval)]
    pulses = _tallest(short, interval)
    if plan.back_to_back:
        long = [x for x in over if x.seconds > longest and _level(x, over)]
        pulses = _with_unbroken(pulses, long, inducer, interval)
    breaks = [index for index, (a, b) in enumerate(pairwise(pulses), 1) if b.on - a.off > QUIET]
    return pulses[max(breaks, default=0) :]


def before_blower(pulses: list[Load], loads: Sequence[Load]) -> list[Load]:
    """A blower starts well after the trial that lit, so a last pulse that it overlaps was no trial."""
    last = pulses[-1]
    if len(pulses) == 1 and (glows(last) or last.seconds < _LONGEST_SPARK):
        return pulses  # the only trial, so it is the other load that is an appliance
    overlapped = any(x.watts >= LARGE_WATTS and last.on < x.on < last.off < x.off - QUIET for x in loads)
    return pulses[:-1] if overlapped else pulses


def count_trials(pulses: Sequence[Load], plan: Plan, usual: float | None, interval: float) -> int:
    """How many trials some pulses hold, given the `usual` length of one."""
    longest = plan.longest_trial + interval
    if not pulses or not plan.back_to_back or not glows(pulses[0]):
        return len(pulses)
    if len(pulses) == 1 and pulses[0].seconds <= longest:
        return 1
    # The last pulse may have been cut short by the end of the call.
    shortest = min(pulse.seconds for pulse in pulses[:-1] or pulses)
    one = min(shortest, usual or shortest, plan.longest_trial)
    return sum(max(1, round(pulse.seconds / (one + max(interval, 3)))) for pulse in pulses)


def sparks(pulses: Sequence[Load], interval: float) -> bool:
    """Whether small pulses keep a board's time, as noise does not. Two must also be brief and tall."""
    gaps = [b.on - a.on for a, b in pairwise(pulses)]
    if not gaps or (usual := median_low(gaps)) < 10:
        return False
    if len(pulses) == 2:
        return all(clear(x) and x.seconds <= SPARK_SECONDS + interval for x in pulses)
    length = median_low(pulse.seconds for pulse in pulses)
    even = sum(abs(gap - usual) <= interval + 1 + 0.1 * usual for gap in gaps)
    like = sum(not pulse.faint and abs(pulse.seconds - length) <= interval + 1 for pulse in pulses)
    return even >= max(2, len(gaps) / 2) and like >= max(3, 0.7 * len(pulses))


def adjoins(earlier: Load, later: Load, interval: float) -> bool:
    """Whether `later` is the same igniter, switched straight back on."""
    return 0 <= later.on - earlier.off <= 1.5 * interval + 3 and near(later.peak, earlier.peak, 1.4)


def _joined(loads: Sequence[Load]) -> list[Load]:
    """A meter that averages splits one pulse into two that overlap."""
    joined: list[Load] = []
    for load in loads:
        last = joined[-1] if joined else None
        overlap = last and load.on < min(last.off, last.on + 15.5) and abs(load.off - last.off) <= 15
        if last and overlap and near(load.peak, last.peak, 4):
            watts, peak = last.watts + load.watts, last.peak + load.peak
            joined[-1] = replace(last, watts=watts, peak=peak, off=max(last.off, load.off), split=False)
        else:
            joined.append(load)
    return joined


def _tallest(pulses: Sequence[Load], interval: float) -> list[Load]:
    """Leave out noise, and the gas valve beside a hot surface. A slow meter may catch part of a pulse."""
    heights = [pulse.watts if interval < 5 else pulse.peak for pulse in pulses]
    least = max(heights, default=0) * (0.55 if interval < 5 else 0.4)
    return [pulse for pulse, height in zip(pulses, heights, strict=True) if height >= least]


def _motor(pulse: Load, loads: Sequence[Load], interval: float) -> bool:
    """Whether a pulse is a blower's doing: one reading of its surge, or a creep just before it runs up."""
    soon = 1.5 * interval
    for motor in (load for load in loads if load.watts >= LARGE_WATTS and load.off > pulse.off + 30):
        if 0 < pulse.on - motor.on <= soon and pulse.seconds <= soon:
            return True
        if interval < 5 and 0 <= motor.on - pulse.off <= soon and motor.watts >= 3 * pulse.watts:
            return True
    return False


def _level(load: Load, others: Sequence[Load]) -> bool:
    """Whether a long load held one level, as an igniter does and a blower that ramps up does not."""
    ramps = any(
        x is not load and x.off == load.off and x.watts > max(_VALVE_WATTS, load.watts / 4) for x in others
    )
    return glows(load) and not ramps and not load.split


def _with_unbroken(pulses: list[Load], long: Sequence[Load], inducer: Load, interval: float) -> list[Load]:
    """Add the long loads that are trials run together: one that outweighs all, and those that adjoin."""
    first = next((x for x in long if x.off < inducer.off), None)  # one that stops with it may be the blower
    if first and all(x.on > first.on and x.peak < 0.55 * first.peak for x in pulses):
        pulses = [first]
    for load in (*long, *reversed(long)):
        if load not in pulses and any(
            adjoins(x, load, interval) or adjoins(load, x, interval) for x in pulses
        ):
            pulses = sorted([*pulses, load], key=lambda pulse: pulse.on)
    return pulses
