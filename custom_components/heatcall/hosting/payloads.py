"""A bridge's MQTT payloads."""

from __future__ import annotations

from typing import Any

from ..engine.core.documents import load_json

MAX_PAYLOAD_BYTES = 256 * 2**10


def document_in(payload: str | bytes | bytearray) -> Any:
    """Return a payload's JSON, for one of the engine's readers to check, or raise `HeatCallError`."""
    return load_json(payload if isinstance(payload, str) else bytes(payload), MAX_PAYLOAD_BYTES)
