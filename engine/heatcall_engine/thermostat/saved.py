"""The shape of a thermostat's snapshot."""

from __future__ import annotations

from typing import Any

from ..commands import FAN_MODES, MODES, target_temperature
from ..documents import values
from ..documents.schema import Invalid, Validator, list_of, mapping_of, optional, record, validate
from .choices import Choices, Targets
from .cycles import LOAD_RANGE, SWING_RANGE, USUAL_SWING

_seconds = values.number(0)
_degrees = optional(values.number(-100, 100))


def _whole(build: Any, fields: dict[str, Validator[Any]]) -> Validator[Any]:
    return record(build, fields, required=fields)


def _span(value: object) -> tuple[float, ...]:
    if len(span := list_of(_seconds)(value)) != 2:
        raise Invalid("expected seconds, and seconds of heat")
    return span


_targets = _whole(Targets, dict.fromkeys(Targets._fields, target_temperature))
_choices = {
    "mode": values.choice(MODES),
    "fan": values.choice(FAN_MODES),
    "emergency_heat": values.boolean,
    "preset": optional(values.name),
    "own": _targets,
    "targets": _targets,
}
_sensor = {
    "value": _degrees,
    "lost": values.boolean,
    "stuck_at": _degrees,
    "age": _seconds,
    "calls_since": _seconds,
    "unchanged_heat": _seconds,
    "failing_for": optional(_seconds),
}
_side = {"load": values.number(*LOAD_RANGE), "swing": values.number(*SWING_RANGE), "unanswered_at": _degrees}
_snapshot = _whole(
    dict,
    {
        "choices": _whole(Choices, _choices),
        "rooms": mapping_of(values.name, _whole(dict, _sensor)),
        "outdoor": optional(_whole(dict, _sensor)),
        "open_for": mapping_of(values.name, _seconds),
        "heat_history": list_of(_span, 100),
        "timer_elapsed": _seconds,
        "heating": _whole(dict, _side),
        "cooling": _whole(dict, _side),
        "too_cold_for_pump": values.boolean,
        "side": values.choice(["heating", "cooling"]),
        "pause_left": _seconds,
        "thawing": values.boolean,
        "freezing": values.boolean,
        "overheated": values.boolean,
    },
)

_NEW_SIDE = {"load": 0.0, "swing": USUAL_SWING, "unanswered_at": None}
_NEW = {
    "choices": Choices(),
    "rooms": {},
    "outdoor": None,
    "open_for": {},
    "heat_history": (),
    "timer_elapsed": 0.0,
    "heating": _NEW_SIDE,
    "cooling": _NEW_SIDE,
    "too_cold_for_pump": False,
    "side": "heating",
    "pause_left": 0.0,
    "thawing": False,
    "freezing": False,
    "overheated": False,
}


def restore(saved: object) -> dict[str, Any]:
    """Check a snapshot. With none, return a new thermostat's."""
    return _NEW if saved is None else validate(_snapshot, saved, "thermostat")
