"""The thermostat's calls, as sense lines or another thermostat's action tell them."""

from __future__ import annotations

from collections.abc import Mapping

from ..signals import TERMINALS

_BY_ACTION: Mapping[str, Mapping[str, bool]] = {
    "off": {"w1": False, "y1": False},
    "idle": {"w1": False, "y1": False},
    "heating": {"w1": True, "y1": False},
    "preheating": {"w1": True, "y1": False},
    "defrosting": {"w1": True, "y1": True},
    "cooling": {"w1": False, "y1": True},
    "drying": {"w1": False, "y1": True},
    "fan": {"w1": False, "y1": False, "g": True},
}


def sensed_calls(readings: Mapping[str, object]) -> dict[str, bool]:
    """The terminals that the latest readings decide. A sense line outranks an action."""
    lines = {name: bool(readings[name]) for name in TERMINALS if readings.get(name) is not None}
    return {**_BY_ACTION.get(str(readings.get("action")), {}), **lines}
