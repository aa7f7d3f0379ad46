"""A unit's state and readings as one retained topic of plain text for each value."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from heatcall_engine.host import BUILT_IN, TEMPERATURE_KINDS, Input, Reading

from ..running import RunningUnit

_COLDEST = -273.0
"""What the engine makes of a room reading that it cannot understand."""


class FlatTopics:
    """Sends only what has changed. `send` takes a leaf below the unit's name, and retains its text."""

    def __init__(self, send: Callable[[str, str], object]) -> None:
        self._send = send
        self._state: dict[str, str] = {}
        self._readings: dict[str, str] = {}
        self._latest: dict[str, Reading | None] = {}

    def __contains__(self, leaf: str) -> bool:
        return leaf in self._state or leaf in self._readings

    def publish_all(self, unit: RunningUnit) -> None:
        self._state, self._readings = dict.fromkeys(self._state, ""), dict.fromkeys(self._readings, "")
        self._latest = {}
        self.publish(unit, unit.hosted.state)

    def publish(self, unit: RunningUnit, state: Mapping[str, Any] | None) -> None:
        if state is not None:
            self._state = self._replace(self._state, dict(_flatten("state", state)))
        inputs = {**BUILT_IN, **unit.config.settings.inputs}
        latest = {name: unit.latest.get(name) for name in inputs}
        if latest != self._latest:
            self._latest = latest
            texts = {f"state/readings/{name}": _reading(inputs[name], latest[name]) for name in inputs}
            self._readings = self._replace(self._readings, texts)

    def _replace(self, old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
        for leaf, text in (dict.fromkeys(old, "") | new).items():
            if old.get(leaf) != text:
                self._send(leaf, text)
        return new


def _flatten(leaf: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flatten(f"{leaf}/{key}", item)
    else:
        yield leaf, _text(value)
        if isinstance(value, list):
            yield f"{leaf}/count", str(len(value))


def _reading(declared: Input, reading: Reading | None) -> str:
    value = None if reading is None else declared.clean(reading)[0]
    if isinstance(value, float):
        value = None if declared.kind in TEMPERATURE_KINDS and value <= _COLDEST else round(value, 3)
    return _text(value)


def _text(value: object) -> str:
    """Never empty, since that would delete the topic."""
    return value if isinstance(value, str) and value else json.dumps(value, separators=(",", ":"))
