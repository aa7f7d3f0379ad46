"""A bridge's documents, checked whole before any part is used.

Fields that a newer bridge adds are dropped, and its new words (a fault, a phase, a reason) are kept.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import Any

from .engine.commands import MAX_TARGET, MIN_TARGET
from .engine.documents import values
from .engine.documents.loaders import load_json
from .engine.documents.schema import Invalid, Validator, list_of, mapping_of, optional, record, validate
from .engine.errors import HeatCallError
from .engine.faults import FAULTS
from .engine.signals import TERMINALS
from .link import Document

MAX_PAYLOAD_BYTES = 256 * 2**10
VERSION = 1

Payload = str | bytes | bytearray


class NewerFormatError(HeatCallError):
    """The bridge speaks a later version of the documents."""


def _shape(required: Mapping[str, Validator[Any]], **others: Validator[Any]) -> Validator[Document]:
    """Validate a mapping, dropping unknown keys. One of `others` that is missing is read as null."""
    fields = {**required, **others}
    known: Validator[Document] = record(dict, fields, required)

    def check(value: object) -> Document:
        if not isinstance(value, dict):
            raise Invalid("expected keys and values")
        return known(dict.fromkeys(others) | {key: value[key] for key in fields if key in value})

    return check


def _or(default: object, validator: Validator[Any]) -> Validator[Any]:
    return lambda value: validator(default if value is None else value)


def _list(item: Validator[Any], most: int = 256) -> Validator[list[Any]]:
    items = list_of(item, most)
    return lambda value: list(items(value))


def _text(value: object) -> str | None:
    return value if value is None or value == "" else values.text(2000)(value)


def _blink(value: object) -> list[float]:
    if not isinstance(value, list) or len(value) != 2:
        raise Invalid("expected a level and its seconds")
    return [values.integer(0, 2)(value[0]), values.number(0, 1e6)(value[1])]


_word = values.text(128)
_words = _list(_word)
_label = optional(_word)
_flag = optional(values.boolean)
_count = optional(values.integer(0, 1e12))
_amount = optional(values.number(0, 1e15))
_degrees = optional(values.number(-273.15, 1000))
_pattern = optional(_list(_blink))

_info = _shape(
    {
        "role": _word,
        "board": _shape(
            {}, id=_label, name=_text, certainty=_label, note=_text, steps=_words, max_trials=_count
        ),
        "bridge": values.name,
    },
    version=_count,
    name=_text,
    speed=_or(1, values.number(0, 1e6)),
    signals=_words,
    terminals=_words,
    modes=_words,
    fan_modes=_words,
    presets=_words,
    emergency_heat=_or(False, values.boolean),
    min_target=_or(MIN_TARGET, values.number(-50, 100)),
    max_target=_or(MAX_TARGET, values.number(-50, 100)),
    faults=_words,
    warnings=_list(values.text(5000)),
    inputs=mapping_of(values.name, _word),
    own_sources=_words,
    gas_metered=_or(False, values.boolean),
    codes=mapping_of(
        _word, _shape({}, fault=_label, lockout=_flag, description=_text, advice=_text, pattern=_pattern)
    ),
    led=_or({}, _shape({}, style=_label, normal=_pattern, heating=_pattern)),
)

_SIGNALS: dict[str, Validator[Any]] = {
    **dict.fromkeys(["phase", "inducer", "blower", "code", "fault"], _label),
    **dict.fromkeys(["igniter", "flame", "humidifier", "air_cleaner", "lockout"], _flag),
    **dict.fromkeys(["trial", "gas", "compressor"], _count),
    "airflow": optional(values.number(0, 1)),
}
_reported = _shape(
    {"source": _word}, sources=mapping_of(_word, _word), notes=_words, phase_ends=_label, **_SIGNALS
)


def _furnace(value: Any) -> Document:
    furnace = _reported(value)
    # A null code or fault means that there is none, which one that was left out does not.
    furnace["sources"] |= {signal: "unknown" for signal in _SIGNALS if signal not in value}
    return furnace


def _problem(**others: Validator[Any]) -> Validator[Document]:
    required = {"id": _word, "fault": _word, "source": _word}
    return _shape(required, code=_label, lockout=_or(False, values.boolean), since=_label, **others)


_told = _problem(description=_text, advice=_text)


def _explained(value: object) -> Document:
    problem = _told(value)
    if problem["description"] is None and (usual := FAULTS.get(problem["fault"])):
        problem |= {"description": usual.description, "advice": problem["advice"] or usual.advice}
    return problem


_problems = _list(_explained)
_thermostat = _shape(
    {},
    **dict.fromkeys(["mode", "action", "reason", "fan", "preset"], _label),
    **dict.fromkeys(["temperature", "outdoor", "target", "target_low", "target_high"], _degrees),
    emergency_heat=_flag,
)
_totals = _shape(
    {},
    **dict.fromkeys(["burner_seconds", "compressor_seconds", "blower_seconds", "filter_seconds"], _amount),
    **dict.fromkeys(["starts", "retried_starts", "failed_trials", "compressor_starts"], _count),
    gas_kwh=_amount,
)
_state = _shape(
    {"thermostat": _thermostat, "furnace": _furnace, "problems": _problems},
    version=_count,
    calls=_or({}, _shape({}, **dict.fromkeys(TERMINALS, _flag))),
    faults=_words,
    totals=_or({}, _totals),
)
_history = _list(_problem(until=_label))
_result = _shape({"ok": values.boolean}, id=_label, error=_text, saved=_or(True, values.boolean))

UNKNOWN_STATE = _state({"thermostat": {}, "furnace": {"source": "unknown"}, "problems": []})


def parse_info(payload: Payload) -> Document:
    """Read what never changes while a unit runs."""
    return check_info(_load(payload))


def parse_state(payload: Payload) -> Document:
    """Read a unit's state."""
    return validate(_state, _load(payload))


def parse_history(payload: Payload) -> list[Document]:
    """Read a unit's recent problems."""
    return validate(_history, _load(payload))


def parse_result(payload: Payload, awaited: Container[str]) -> Document | None:
    """Read the answer to one of our commands. Other clients' come on the same topic, with any id."""
    document = _load(payload)
    if isinstance(document, dict) and not (isinstance(id_ := document.get("id"), str) and id_ in awaited):
        return None
    return validate(_result, document)


def check_info(document: object) -> Document:
    """Check an info document that an entry kept, filling in what an earlier release did not know."""
    return validate(_info, document)


def check_problems(document: object) -> list[Document]:
    """Check a list of problems as a state document holds them."""
    return validate(_problems, document)


def _load(payload: Payload) -> Any:
    document = load_json(payload if isinstance(payload, str) else bytes(payload), MAX_PAYLOAD_BYTES)
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is int and version > VERSION:
        raise NewerFormatError("version", "the bridge is newer than this integration; update the integration")
    return document
