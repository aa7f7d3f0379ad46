"""Actions that arrange a setting for later: a hold, and a target to be reached by a time."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Any

import probatio
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from .const import DOMAIN, TARGET_FIELDS
from .hosting.link import Document, UnitLink
from .scale import degrees_of

_SETTING: dict[Any, Any] = {probatio.Optional("preset"): cv.string} | {
    probatio.Optional(key): probatio.Coerce(float) for key in TARGET_FIELDS
}
HOLD = _SETTING | {probatio.Optional("until"): probatio.Any("next", "forever", cv.datetime)}
NEXT = _SETTING | {probatio.Optional("at"): probatio.Any(cv.datetime, cv.time)}


def hold_command(link: UnitLink, data: Mapping[str, Any]) -> Document:
    """A hold with no end given is for ever."""
    until = data.get("until", "forever")
    return _setting(link, data) | {"until": until if isinstance(until, str) else _local(until).isoformat()}


def next_command(link: UnitLink, data: Mapping[str, Any]) -> Document:
    """With nothing given, it cancels. A time of day is the next such."""
    setting, at, now = _setting(link, data), data.get("at"), dt_util.now()
    if not setting and at is None:
        return {"next": None}
    if isinstance(at, time):
        at = datetime.combine(now.date() + timedelta(days=at <= now.time()), at)
    if at is None or (seconds := _local(at).timestamp() - now.timestamp()) < 0:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="time_to_come")
    return {"next": setting | {"in": seconds * link.info["speed"]}}


def _setting(link: UnitLink, data: Mapping[str, Any]) -> Document:
    degrees = degrees_of(link.hass)
    targets = {field: f"{data[key]:g} {degrees}" for key, field in TARGET_FIELDS.items() if key in data}
    return targets | ({"preset": data["preset"]} if "preset" in data else {})


def _local(when: datetime) -> datetime:
    return dt_util.as_local(dt_util.as_utc(when))
