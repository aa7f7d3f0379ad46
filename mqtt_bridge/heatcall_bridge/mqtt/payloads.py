"""MQTT payloads to commands and readings."""

from __future__ import annotations

import json
from typing import Any

from heatcall_engine.core.documents import MAX_PAYLOAD_BYTES, decode, fold, load_json
from heatcall_engine.host import HeatCallError

ABSENT: Any = object()
"""What a payload without the wanted field gives. Many devices send only the fields that changed."""


def command_document(payload: bytes, field: str | None) -> object:
    """Read the payload of `set`, or of `set/<field>`."""
    if not payload.strip():
        raise HeatCallError(field or "", "the command is empty")
    return load_json(payload) if field is None else {field: _plain(payload)}


def reading_value(payload: bytes, field: str | None) -> object:
    """Return the raw value for the engine to clean. An unreadable payload is None: unavailable."""
    try:
        return _plain(payload) if field is None else _pick(load_json(payload), field)
    except HeatCallError:
        return None


def says_offline(payload: bytes) -> bool:
    """Read an availability topic: ESPHome's and Tasmota's words, Shelly's boolean or Zigbee2MQTT's JSON."""
    word = reading_value(payload, "state" if payload.startswith(b"{") else None)
    return isinstance(word, str) and fold(word) in ("offline", "false")


def _plain(payload: bytes) -> object:
    if len(payload) > MAX_PAYLOAD_BYTES or payload.lstrip().startswith((b"{", b'"')):
        return load_json(payload)
    text = _text(payload).strip()
    return None if text == "null" else text


def _text(payload: bytes) -> str:
    """Unicode is decoded as JSON's is. Given bytes with a `°`, `decode` would load a library of 4 MiB."""
    try:
        return decode(payload.decode(json.detect_encoding(payload)))
    except UnicodeDecodeError:
        return decode(payload, MAX_PAYLOAD_BYTES)


def _pick(document: object, path: str) -> object:
    if isinstance(document, list):
        document = {str(index): item for index, item in enumerate(document)}
    if not isinstance(document, dict):
        return ABSENT
    if path in document:
        return document[path]
    step, dot, rest = path.partition(".")
    return _pick(document.get(step), rest) if dot else ABSENT
