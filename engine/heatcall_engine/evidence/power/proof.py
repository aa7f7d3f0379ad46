"""Whether a start lit."""

from __future__ import annotations

from ...core.signals import NEVER
from .burn import Burn
from .recognition import like_a_start
from .start import Start
from .template import SAME_GLOW, near
from .timings import BLOWER_AGE, PUMP_SECONDS, SHORTEST_PURGE, SLACK


def proved_at(start: Start) -> float:
    """When this start, if it goes on as it is, will have shown beyond doubt that it lit."""
    site, plan, blower = start.site, start.site.plan, start.blower
    if not like_a_start(start):
        return NEVER
    if blower is None:
        return start.tried + plan.quiet + site.pace if _lit_under_blower(start) else NEVER
    new = not (site.learned and site.shared) if start.hot else not site.learned and (start.lit or plan.oil)
    if blower.on > start.tried + plan.first_trial + BLOWER_AGE or not (start.usual or new):
        return NEVER
    if start.retried and not start.lit:  # it may be a lockout in which the blower runs
        return blower.on + plan.post_purge + site.pace + 3 * SLACK
    if start.hot and near(blower.watts, start.trials[0].watts, SAME_GLOW):  # it may be the next glow
        return blower.on + start.trials[0].seconds + site.pace + PUMP_SECONDS
    first_glow = not (start.hot or site.learned or plan.spark or (start.trials and start.lit))
    return blower.on + site.pace + (plan.longest_trial if first_glow else PUMP_SECONDS)


def _lit_under_blower(start: Start) -> bool:
    """A blower that is already on makes no step, nor may a modulating one. But no other trial follows."""
    site = start.site
    if start.others or start.load:
        return False
    if not start.under_blower:
        return site.modulates and start.usual is not None and start.lit
    if start.hot:
        return bool(start.usual) or (not site.learned and start.trials[-1].seconds <= site.plan.longest_trial)
    if start.usual:
        return not site.modulates and (start.made <= 2 or start.lit)
    on_time = SHORTEST_PURGE < start.gas_from - start.on < site.plan.first_trial / 2
    gas = start.lit and start.made <= 1 and on_time
    return not site.learned and (start.called or gas or site.plan.oil)


def burned_briefly(start: Start) -> bool:
    """Whether a start that has stopped short of its proof was a burn, by the way that it ended."""
    site, stopped = start.site, start.stopped
    if start.under_blower and not start.others:
        lit_at = max(start.tried, start.gas_due(BLOWER_AGE))
        lasted = stopped > lit_at + site.plan.post_purge + site.pace
        return lasted and like_a_start(start) and _lit_under_blower(start)
    last_fall = site.meter.moving or (start.steps[-1] if start.steps else None)
    start.read(until=min(stopped, last_fall.at if last_fall else NEVER))
    if start.blower and like_a_start(start) and not site.shared and Burn(start, stopped).ran_on:
        return True
    start.read()
    return False
