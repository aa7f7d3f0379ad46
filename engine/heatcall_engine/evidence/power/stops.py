"""At which step a start left the usual path, if it did."""

from __future__ import annotations

from itertools import pairwise
from statistics import median

from ...core.signals import NEVER, Finding
from ...core.words import say
from .loads import are_regular
from .meter import RAMP
from .parts import IDLE, LARGEST_BLOWER, LARGEST_PUMP, LARGEST_VALVE, SMALLEST_VALVE
from .recognition import gas_on_time, lit_as_usual, own_template
from .start import Start
from .template import SAME_GLOW, Shape, near
from .timings import SHORTEST_PURGE, SLACK, TOLD_AFTER

_PROVING_TIME = 300.0  # s for which many boards run the inducer against an open pressure switch
_MOST_TRIALS = 12  # no board makes more
_HIDES_A_VALVE = 200.0  # W in whose noise the gas valve alone can be lost
_OIL_TRIALS = 15.0, 45.0  # s after which oil burners' controls give up


def found(fault: str, *alternatives: str | bool, lockout: bool = False) -> Finding:
    """An inferred fault, with any others that fit."""
    others = tuple(other for other in alternatives if isinstance(other, str))
    return Finding(fault, "inferred", lockout=lockout or fault == "ignition_lockout", alternatives=others)


def stop_of(start: Start, now: float) -> Finding | None:
    """With no call known, a motor that only ran may have been a very short call, or the fan."""
    finding = _missing_step(start, now)
    if finding is None or start.called or start.hot or start.lit or start.made > 1:
        return finding
    brief = start.stopped < start.on + TOLD_AFTER
    return finding._replace(detail=say("call_may_have_ended" if brief else "may_be_fan"))


def _missing_step(start: Start, now: float) -> Finding | None:
    """A full set of trials needs nothing learned. The other stops are steps that did not come."""
    site, usual, end = start.site, own_template(start), min(now, start.stopped)
    if site.plan.oil:
        return _oil_stop(start, usual, end)
    purged = start.stopped <= start.tried + site.plan.post_purge + site.slack
    known = usual or (start.hot and len(start.trials) > 1 and start.clean and not site.shared)
    if known and blower_without_inducer(start):
        if site.glows and not start.hot:
            return found("igniter_fault", lockout=True)
        return found("ignition_lockout", not start.hot and "igniter_fault")
    if purged and _made_all_trials(start, usual):
        faint = not start.hot and min(x.watts for x in start.trials) < LARGEST_VALVE + SMALLEST_VALVE
        return found("ignition_lockout", faint and "igniter_fault")
    if usual is None or start.others or start.load:
        return None
    if start.hot or (start.lit and not site.glows and (start.trials or lit_as_usual(start, usual))):
        return None if start.under_blower else _no_blower(start, usual, end)
    held = max(start.levels, key=lambda level: level.heard - level.at).watts
    grew = SMALLEST_VALVE if site.is_blower(start.floor + held) else IDLE
    if held > start.inducer + grew and not (start.called or start.made > 1):
        return None  # a fan that was still running up
    return None if start.under_blower and not site.glows else _no_trial(start, usual, end)


def blower_without_inducer(start: Start) -> bool:
    """Some boards run the blower in a lockout. No gas shows before it, and the inducer stops."""
    blower, usual, site = start.blower, start.usual, start.site
    if blower is None or site.modulates or start.lit or not start.retried or not (usual or start.hot):
        return False
    falls = (-x.watts for x in start.steps if x.at > blower.on + site.slack)
    if any(near(fall, start.inducer, SAME_GLOW) for fall in falls):
        return True
    alone = usual and usual.run_on and blower.base + blower.watts < usual.run_on + start.inducer / 3
    settled = site.meter.level.heard > blower.on + site.plan.post_purge
    return settled and bool(alone) and site.steady


def _made_all_trials(start: Start, usual: Shape | None) -> bool:
    """Some boards make only two. Unless they are this furnace's for certain, it takes three, all alike."""
    site, trials = start.site, start.trials
    if not _sparked(start) or (start.usual and site.glows and not start.hot):
        return False
    if start.tried >= start.stopped and trials[-1].seconds > site.plan.longest_trial + site.pace:
        return False  # a blower
    if usual and (not start.hot or near(trials[0].watts, usual.igniter, 2)):
        return start.made >= min(3, (start.hot and site.plan.trials) or 2)
    if not start.clean or trials[0].on < start.on + SHORTEST_PURGE or start.floor > LARGEST_BLOWER:
        return False
    in_doubt = start.usual is None if site.learned else start.disturbed and site.running(start.floor)
    full = site.plan.full_set <= len(trials) <= (site.plan.trials or _MOST_TRIALS)
    return not in_doubt and ((full and are_regular(trials, site.pace)) or _ran_together(start))


def _ran_together(start: Start) -> bool:
    """One long glow is the weakest sign there is, as a fan that steps through its speeds looks like it."""
    site, trials = start.site, start.trials
    together = all(later.on - earlier.off <= site.pace + RAMP for earlier, later in pairwise(trials))
    sharp = len(trials) > 1 or (abs(start.floor - site.rest) < IDLE and start.run_up < RAMP)
    long = sum(x.seconds for x in trials) > site.plan.longest_trial + 2 * SLACK
    return site.plan.back_to_back and together and sharp and long and not site.shared


def _no_blower(start: Start, usual: Shape, end: float) -> Finding | None:
    """Did it burn, or run, for longer than a call that ended before the blower would explain?"""
    site, plan = start.site, start.site.plan
    if usual.blower_after is None or site.modulates:  # its blower can be too small to see
        return None
    lit_at = start.tried if start.hot else start.gas_from
    due = lit_at + usual.blower_after - (usual.lit_after or 0) + site.slack
    if start.stopped < NEVER:
        failed = start.gas_until > due or end > due + plan.post_purge
    else:
        failed = end >= max(due + plan.post_purge, lit_at + plan.quiet + site.pace)
    return found("blower_fault", not start.lit and "ignition_lockout") if failed else None


def _no_trial(start: Start, usual: Shape, end: float) -> Finding | None:
    """No board opens its gas valve without draft, so an opening with no glow or spark is a dead igniter."""
    site, unseen, plan = start.site, not _sees_trials(start), start.site.plan
    gave_up = start.stopped < NEVER and abs(start.stopped - start.on - _PROVING_TIME) > site.pace + 1
    lockout = unseen and not site.glows and "ignition_lockout"
    if gave_up and start.made > 1 and (site.glows or not _sparked(start)):
        return found("igniter_fault", lockout, lockout=True)
    if not site.glows and plan.trials and abs(start.stopped - start.on - plan.shortest_failure) < SLACK:
        return found("ignition_lockout", "igniter_fault")  # just as long as the named board takes to give up
    due = start.on + (usual.blower_after or NEVER) + plan.usual_post_purge + site.pace
    blind = usual.lit_after is None and not (site.glows or unseen or start.trials)
    if blind and gave_up and end > due and not plan.trials:  # only the blower can be seen to be missing
        return found("ignition_lockout", "igniter_fault", "pressure_switch_open")
    valve = abs((usual.lit or usual.inducer) - usual.inducer)
    hidden = start.gas_from < NEVER or valve < max(SMALLEST_VALVE, (start.floor + start.inducer) / 25)
    blower = hidden and not site.glows and "blower_fault"
    step_after = usual.igniter_after if site.glows else usual.blower_after if blower else usual.lit_after
    if not _overdue(start, step_after, end):
        return None
    if _sparked(start) and not site.glows:
        return found("ignition_lockout", start.made < 2 and "blower_fault") if gave_up else None
    opened = start.made > 1 or any(gas_on_time(start, x.on) for x in start.trials)
    if lockout and gave_up and not opened:
        return found("ignition_lockout", "igniter_fault", "pressure_switch_open", blower)
    if opened or (unseen and gave_up):
        return found("igniter_fault", "pressure_switch_open", lockout, blower)
    return found("pressure_switch_open", unseen and "igniter_fault", lockout, blower)


def _oil_stop(start: Start, usual: Shape | None, end: float) -> Finding | None:
    """Did its motor run for one trial and stop, or burn on with no blower?"""
    site, seconds = start.site, end - start.on
    sized = start.usual if site.learned else start.inducer > LARGEST_PUMP
    motor = usual or (sized and start.run_up <= site.pace and not site.shared)
    if start.blower or start.others or not motor:
        return None
    if start.stopped < NEVER and _OIL_TRIALS[0] - site.pace - 1 < seconds < _OIL_TRIALS[1] + site.pace + 1:
        return found("ignition_lockout")
    late = usual and not start.under_blower and seconds >= max(TOLD_AFTER, 2 * (usual.blower_after or 0))
    return found("blower_fault") if late and not start.load else None


def _sparked(start: Start) -> bool:
    """Did its trials draw more than the gas valve alone?"""
    return bool(start.trials) and median(x.watts for x in start.trials) > LARGEST_VALVE


def _overdue(start: Start, step_after: float | None, end: float) -> bool:
    """Has the inducer outlasted a call that ended just before a step, and the purge that follows?"""
    site = start.site
    latest = (step_after or site.plan.first_trial) + site.plan.post_purge + site.slack
    return end >= start.on + (latest if start.stopped < NEVER else max(latest, TOLD_AFTER))


def _sees_trials(start: Start) -> bool:
    """Was the meter read often enough, and through little enough noise, to catch the gas valve each time?"""
    levels, site = start.levels, start.site
    often = sum(x.readings for x in levels) * SLACK > min(start.stopped, site.meter.level.heard) - start.on
    return often and site.pace < SLACK and start.floor + start.inducer < _HIDES_A_VALVE
