"""Which of the furnace's signals the watts support."""

from __future__ import annotations

from ...core.signals import NEVER
from ..detector import NO_CLAIMS, CallState, Claims
from .burn import Burn
from .parts import IDLE
from .recognition import own_template
from .site import Site
from .start import Start
from .tracker import Tracker

_BURNER_OFF: Claims = {"inducer": False, "igniter": False, "gas": False, "flame": False}
_BURNING: Claims = {"phase": "heating", "inducer": True, "igniter": False, "gas": True, "flame": True}
_UNLIT: Claims = {"inducer": True, "gas": None, "flame": None}
_RUNNING: Claims = {"inducer": True, "blower": True}


def claims_of(tracker: Tracker, site: Site) -> Claims:
    """What is left out is for the board's model to say, if it can."""
    burn, call, watts = tracker.burn, tracker.call, site.meter.level.watts
    if site.meter.slow:
        return NO_CLAIMS
    if burn and burn.stopped == NEVER:
        return _burning(burn, call)
    for start in tracker.starts:
        if (start.called and not start.disturbed) or own_template(start) or (start.usual and start.hot):
            return _starting(start, site, call) | ({"blower": True} if burn else {})
    if not site.running(watts) and (site.usual or watts < 2 * IDLE):
        return {**_BURNER_OFF, "blower": False} | ({"phase": "idle"} if call.gas is None else {})
    if burn and call.gas and tracker.burning is None:  # it may only have lowered its firing rate
        return {"blower": True}
    if burn and call.gas is None and burn.modulates:
        return {**_UNLIT, **_RUNNING}
    blower_alone = site.is_blower(watts) and not (site.shared or tracker.starts)
    blower = {"blower": True} if burn or blower_alone else {}
    off = blower or (tracker.burning is False and not tracker.starts)
    return {**_BURNER_OFF, **blower} if off else NO_CLAIMS


def _burning(burn: Burn, call: CallState) -> Claims:
    if call.gas is False and not call.delayed and burn.start.called:
        return _RUNNING
    if burn.flame.alight is None:
        return {**_UNLIT, **_RUNNING}
    if not burn.flame.alight:
        return {**_RUNNING, "gas": False, "flame": False}
    return {**_BURNING, **_RUNNING, "gas": 2 if burn.stage == 2 else True}


def _starting(start: Start, site: Site, call: CallState) -> dict[str, object]:
    if call.gas is False and not call.delayed:
        return {"inducer": True}
    blower, tried = start.blower, len(start.trials)
    glowing = site.glows and start.load is not None and not (blower and start.hot)
    if start.lit and start.gas_shows and start.usual and start.hot == site.glows and not glowing:
        return {**_BURNING, "trial": max(1, tried), "blower": bool(blower) or start.under_blower}
    trial = max(1, tried + glowing)
    claims: dict[str, object] = {"inducer": True, "igniter": True} if glowing else {"inducer": True}
    if call.gas and trial == 1 and (blower or start.gas_from < NEVER or not call.expected.flame):
        return claims
    phase = "igniter_warm_up" if glowing else None if blower else "ignition" if tried else "pre_purge"
    return {**_UNLIT, **claims, "blower": None, "phase": phase, "trial": trial}
