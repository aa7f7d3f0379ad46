"""Whether a start is the furnace's, or only the fan or an appliance.

Counting a burn needs only `like_a_start`. Naming a missing step needs `own_template`, which is stricter.
"""

from __future__ import annotations

from .loads import are_regular
from .meter import RAMP
from .parts import IDLE, LARGE, SMALLEST_VALVE
from .start import Start
from .template import SAME_MOTOR, Shape, near
from .timings import SLACK

_MAINS = 0.05  # share by which the mains moves a motor's watts from day to night


def like_a_start(start: Start) -> bool:
    """This furnace's inducer with its kind of igniter, or an inducer that purged before anything else."""
    site = start.site
    if start.disturbed and start.under_blower and not (start.usual and start.hot and start.clean):
        return False  # other loads come and go beneath it
    if start.usual:
        return start.hot or not site.glows
    return start.clean and (start.trials[0].seconds >= SLACK if start.hot else not site.shared)


def own_template(start: Start) -> Shape | None:
    """The template, if only the furnace's inducer can have made this start."""
    site, usual = start.site, start.usual
    if usual is None or (start.called and not start.disturbed):
        return usual
    blower = site.is_blower(start.floor) or (start.under_blower and start.hot)
    alone = (blower and (start.hot or not site.modulates)) or abs(start.floor - site.rest) < IDLE
    if not (site.learned and alone) or start.disturbed or (site.shared and not (start.hot and start.clean)):
        return None
    tried = start.clean if start.hot else len(start.trials) > 1 and are_regular(start.trials, site.pace)
    return usual if tried or not _may_be_fan(start, usual) else None


def lit_as_usual(start: Start, usual: Shape) -> bool:
    """Noise, or the end of a fan's ramp, can look like the gas valve, but seldom in both time and size."""
    watts = next(level.watts for level in start.levels if level.at >= start.gas_from)
    fan = start.site.is_blower(start.floor + watts) and watts > (usual.lit or 0) + SMALLEST_VALVE
    return gas_on_time(start, start.gas_from) and watts < (usual.lit or usual.inducer) + LARGE and not fan


def gas_on_time(start: Start, at: float) -> bool:
    """Is the gas valve due to open then?"""
    lit_after = start.usual and start.usual.lit_after
    return lit_after is None or abs(at - start.on - lit_after) <= start.site.pace + 2 * SLACK


def _may_be_fan(start: Start, usual: Shape) -> bool:
    """Did it run up more slowly than the inducer does, or is it the blower's size and may have?"""
    site = start.site
    if start.run_up > site.run_up + SLACK:
        return True
    if start.under_blower:  # cooling can raise the speed of a fan that is on
        return site.glows and not near(start.inducer, usual.inducer, SAME_MOTOR)
    lit = start.lit and not site.glows and lit_as_usual(start, usual)
    if lit or (usual.run_on and not site.is_blower(start.floor + start.inducer)):
        return False
    watts = start.purge.watts - start.floor  # as the template's was measured, before it sagged
    fits = abs(watts - (usual.run_on or 0)) < abs(watts - usual.inducer) + _MAINS * watts
    return start.run_up > RAMP or (fits and start.run_up + site.pace >= min(site.blower_ramps, default=0))
