"""Forms that pick entities for a unit's inputs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from homeassistant.helpers import selector

from ..engine.host import MULTIPLE_KINDS, TERMINALS, fits_heat_source
from ..hosting.settings import heat_source_of
from .fields import Field, Form, choice, temperature
from .rooms import offsets_section

_CONTACT = [{"domain": ["binary_sensor", "input_boolean", "switch"]}]
_HELPER = {"domain": ["input_number", "number"]}
_THERMOMETER = [{"domain": "sensor", "device_class": "temperature"}, _HELPER]
_LED = [{"domain": ["binary_sensor", "input_boolean", "sensor"]}]
_FILTERS: dict[str, list[Any]] = {
    "room": [*_THERMOMETER, {"domain": "climate"}],
    "outdoor": [*_THERMOMETER, {"domain": "weather"}],
    "supply": _THERMOMETER,
    "cold_spot": _THERMOMETER,
    "return": _THERMOMETER,
    "power": [{"domain": "sensor", "device_class": "power"}, _HELPER],
    "compressor_power": [{"domain": "sensor", "device_class": "power"}, _HELPER],
    "humidity": [
        {"domain": "sensor", "device_class": "humidity"},
        _HELPER,
        {"domain": ["climate", "humidifier"]},
    ],
    "led": _LED,
    "led2": _LED,
    "code": [{"domain": ["sensor", "input_text", "text"]}],
    "action": [{"domain": "climate"}],
    "target": [{"domain": "climate"}, *_THERMOMETER],
    "tank": [{"domain": ["sensor", "input_number", "number"]}],
}
_SHOWN = {
    "simulate": ("room", "outdoor", "window"),
    "control": ("room", "outdoor", "window", "led", "power", "supply"),
    "watch": ("led", "power", "supply", "action", "target", "room", "outdoor"),
}
_FOLDED = {
    "simulate": (),
    "control": ("led2", "code", "gas", "return", "compressor_power"),
    "watch": ("led2", "code", "gas", "return", "compressor_power", *TERMINALS),
}


def kinds_for(role: str, heat_source: str = "gas") -> tuple[str, ...]:
    """Return the kinds of input that a role is offered."""
    kinds = _SHOWN[role] + _FOLDED[role] + ("humidity", "tank", "cold_spot")
    return tuple(k for k in kinds if fits_heat_source(k, heat_source))


def sensors_form(settings: Mapping[str, Any], degrees: str, cold_spots: bool = False) -> Form:
    """Ask for a local unit's sensors. Set-up leaves the `cold_spots` for later."""
    role, humidifies = settings["role"], "hum" in settings.get("relays", {})

    def field(kind: str) -> Field:
        return Field(
            f"sensors.{kind}",
            picker(kind, multiple=kind in MULTIPLE_KINDS),
            required=(role, kind) == ("control", "room") or (humidifies and kind == "humidity"),
        )

    kinds = kinds_for(role, heat_source_of(settings))
    contacts = [kind for kind in kinds if _FILTERS.get(kind, _CONTACT) in (_CONTACT, _LED)]
    wiring = {kind: field(kind) for kind in _FOLDED[role] if kind in kinds}
    wiring["inverted"] = choice("inverted", contacts + ["power"] * ("power" in kinds), multiple=True)
    shown = {kind: field(kind) for kind in _SHOWN[role] if kind in kinds}
    more = offsets_section(degrees)
    if "humidity" in kinds and humidifies:
        shown["humidity"] = field("humidity")
    elif "humidity" in kinds:
        more = {"humidity": field("humidity"), **more}
    spots = {"cold_spot": field("cold_spot"), "cold_spot_alert": temperature("cold_spot_alert", degrees)}
    return {**shown, "cold_spots": spots if cold_spots else {}, "wiring": wiring, "more": more}


def forward_form(inputs: Mapping[str, str]) -> Form:
    """Ask which entity, if any, feeds each input of a bridged unit."""
    return {name: Field(f"forward.{name}", picker(kind)) for name, kind in inputs.items()}


def picker(kind: str, multiple: bool = False) -> selector.EntitySelector:
    """Offer the entities that can feed an input of this kind."""
    return selector.EntitySelector({"filter": _FILTERS.get(kind, _CONTACT), "multiple": multiple})
