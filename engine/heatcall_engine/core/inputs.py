"""A unit's named inputs, and the one place where their readings are cleaned."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .documents import values
from .documents.schema import Invalid, Validator, anything, fold, mapping_of, record, validate
from .errors import HeatCallError
from .terminals import TERMINALS

THERMOSTAT_KINDS = ("room", "outdoor", "window", "humidity", "target", "tank", "cold_spot")
GAS_KINDS = ("led", "led2", "code", "gas")
FURNACE_KINDS = (*GAS_KINDS, "power", "supply", "return")
"""The kinds of input that only a furnace can have."""
POWER_KINDS = ("power", "compressor_power")
EVIDENCE_KINDS = (*FURNACE_KINDS, "compressor_power", "action", *TERMINALS)
TEMPERATURE_KINDS = ("room", "outdoor", "supply", "return", "target", "cold_spot")
PERCENT_KINDS = ("humidity", "tank")
MULTIPLE_KINDS = ("room", "window", "cold_spot")
"""A unit takes any number of these, and one of each other kind."""
ACTIONS = ("off", "idle", "heating", "preheating", "defrosting", "cooling", "drying", "fan")
MAX_INPUTS = 64
ROOM_RANGE = (-30.0, 60.0)
OUTDOOR_RANGE = (-70.0, 60.0)

_UNITS = dict.fromkeys(TEMPERATURE_KINDS, ("c", "f")) | dict.fromkeys(POWER_KINDS, ("w", "kw"))
_MOST_OFFSET = 10.0
"""Kelvin. A thermometer that is further out than this is broken, or on the wrong scale."""
_ALERT_RANGE = (-20.0, 20.0)
_LONGEST_CODE = 32
_ANY_WATTS = 1e12
"""An impossible reading is passed on, since the detector can tell a glitch from a lost meter."""
_GARBLED = -273.0
"""Stands for a room reading that cannot be understood, or a target of `off`. Neither is plausible."""
_OPEN_OR_SHUT = {"open": True, "opened": True, "closed": False, "high": True, "low": False}
_action = values.choice(ACTIONS)


class Reading(NamedTuple):
    """One report of a named input, as its sensor gave it. What cannot be understood counts as unavailable.

    A `retained` reading gives a first value, but is never a fresh report. `stamp` is when an edge happened,
    in seconds on the sensor's own clock; the text `1@52310` carries one in milliseconds. A relay's state
    is the reading `relay_w1`, `relay_y1` and so on.
    """

    name: str
    value: object
    retained: bool = False
    stamp: float | None = None


@dataclass(frozen=True)
class Input:
    """What a name measures. `unit` is that of bare numbers; `invert` reverses a contact or a clamp."""

    kind: str
    unit: str | None = None
    invert: bool = False
    origin: str | None = field(default=None, compare=False)
    """What the host feeds it from. When that changes, what was saved of the former sensor is forgotten."""
    offset: float = 0.0
    """Added to each reading: kelvin, or per cent of humidity."""
    alert: float | None = None
    """The temperature below which a cold spot raises `freeze_risk`, if not the thermostat's `cold_alert`."""
    label: str | None = field(default=None, compare=False)
    """What its owner calls it, where the host and not the owner chose its name."""

    def __post_init__(self) -> None:
        units = _UNITS.get(self.kind, ())
        if self.unit is not None and self.unit not in units:
            raise HeatCallError("unit", f"{self.unit!r} does not fit an input of kind {self.kind}")
        if self.invert and self.kind in (*TEMPERATURE_KINDS, *PERCENT_KINDS, "action", "code"):
            raise HeatCallError("invert", "only an on/off input or a power meter can be inverted")

    def clean(self, reading: Reading) -> tuple[Any, float | None]:
        """Return the value in °C, watts, a boolean or a word, or None if unavailable; and its stamp."""
        value, stamp = reading.value, reading.stamp
        if value is None:
            return None, stamp
        if self.kind == "code":
            return _code(value), stamp
        try:
            if isinstance(value, str) and "@" in value:
                value, _, milliseconds = value.partition("@")
                stamp = values.number(0)(milliseconds) / 1000
            value = self._validator(value)
            return (self._corrected(value) if self.offset else value), stamp
        except Invalid:
            garbled = self.kind in ("room", "target") and not says_unavailable(value)
            return _GARBLED if garbled else None, stamp

    def _corrected(self, value: float) -> float:
        if self.kind == "humidity":
            return value and min(max(value + self.offset, 1.0), 100.0)
        return round(value + self.offset, 9)

    @cached_property
    def _validator(self) -> Validator[Any]:
        if self.kind in PERCENT_KINDS:
            return values.percentage()
        if self.kind in TEMPERATURE_KINDS:
            return values.temperature(scale=self.unit or "c")
        if self.kind in POWER_KINDS:
            watts, sign = values.power(-_ANY_WATTS, _ANY_WATTS, self.unit or "w"), -1 if self.invert else 1
            return lambda value: sign * watts(value)
        return _action if self.kind == "action" else self._contact

    def _contact(self, value: object) -> bool:
        level = _OPEN_OR_SHUT.get(fold(value))
        return (values.boolean(value) if level is None else level) != self.invert


def _code(value: object) -> str | None:
    """What a display shows. Blank or `none` is a reading too: that there is no code."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, str) and fold(value) in ("", "none"):
        return ""
    try:
        return None if says_unavailable(value) else values.text(_LONGEST_CODE)(value).strip()
    except Invalid:
        return None


def fits_heat_source(kind: str, heat_source: str) -> bool:
    """Whether a unit with this source of heat can have this kind of input."""
    return heat_source == "gas" or kind not in (GAS_KINDS if heat_source == "oil" else FURNACE_KINDS)


def says_unavailable(value: object) -> bool:
    """Whether a sensor says that it has no value, which is not the same as a garbled one."""
    return value is None or fold(value) in ("unavailable", "unknown", "null", "none")


BUILT_IN = {"temperature": Input("room"), "outdoor": Input("outdoor")}
"""Inputs that every unit takes without declaring them."""

_kind = values.choice(THERMOSTAT_KINDS + EVIDENCE_KINDS)
_unit = values.choice(["c", "f", "w", "kw"])
_FIELDS: dict[str, Validator[Any]] = {
    "kind": _kind,
    "unit": lambda unit: _unit(fold(unit).lstrip("°")),
    "invert": values.boolean,
    "offset": anything,
    "alert": anything,
}
INPUT_KEYS = tuple(_FIELDS)
"""The keys of one input, for a host that has keys of its own beside them."""
_fields: Validator[dict[str, Any]] = record(dict, _FIELDS)
_declarations = mapping_of(
    values.name, lambda value: _fields({"kind": value} if isinstance(value, str) else value), MAX_INPUTS
)


def parse_inputs(document: object) -> Mapping[str, Input]:
    """Read `name: kind` or `name: {kind, unit, ...}`. A name that is itself a kind needs nothing more."""
    inputs: dict[str, Input] = {}
    for name, fields in validate(_declarations, document, "inputs").items():
        try:
            inputs[name] = _declare(name, fields, inputs)
        except HeatCallError as error:
            raise error.within(f"inputs.{name}") from None
    return inputs


def _offset(kind: str, unit: str | None, given: object) -> float:
    """A bare number is in the input's own unit."""
    if kind == "humidity":
        return validate(values.percentage(-20, 20), given, "offset")
    if kind not in TEMPERATURE_KINDS:
        raise HeatCallError("offset", "only a temperature or a humidity can have one")
    return validate(values.temperature_difference(-_MOST_OFFSET, _MOST_OFFSET, unit or "c"), given, "offset")


def _declare(name: str, fields: dict[str, Any], others: Mapping[str, Input]) -> Input:
    if name.startswith("relay_"):
        raise HeatCallError("", "names that start with relay_ are kept for the relays")
    implied = BUILT_IN[name].kind if name in BUILT_IN else fold(name)
    if "kind" not in fields and implied not in THERMOSTAT_KINDS + EVIDENCE_KINDS:
        raise HeatCallError("kind", f"is required; use one of {', '.join(THERMOSTAT_KINDS + EVIDENCE_KINDS)}")
    kind = fields.pop("kind", implied)
    if "offset" in fields:
        fields["offset"] = _offset(kind, fields.get("unit"), fields["offset"])
    if "alert" in fields:
        if kind != "cold_spot":
            raise HeatCallError("alert", "only an input of kind cold_spot can have one")
        degrees = values.temperature(*_ALERT_RANGE, scale=fields.get("unit") or "c")
        fields["alert"] = validate(degrees, fields["alert"], "alert")
    declared = Input(kind, **fields)
    if name in BUILT_IN and declared.kind != implied:
        raise HeatCallError("kind", f"the input {name} is always of kind {implied}")
    if declared.kind not in MULTIPLE_KINDS and any(other.kind == declared.kind for other in others.values()):
        raise HeatCallError("kind", f"a unit takes one input of kind {declared.kind}")
    return declared
