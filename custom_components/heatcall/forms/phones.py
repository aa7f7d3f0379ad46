"""Who is told of a unit's trouble."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from ..alerts.phones import BACKUP_AFTER
from ..alerts.targets import choices
from ..engine.core.documents import values
from ..engine.host import REPEAT
from .fields import Field, labelled


def alerts_form(hass: HomeAssistant, settings: Mapping[str, Any]) -> dict[str, Field]:
    """Both lists and their times. A target that has gone is still listed, so that it can be taken off."""
    chosen = settings.get("alerts", {})
    labels = choices(hass)
    labels |= {x: x for x in (*chosen.get("phones", ()), *chosen.get("backup", ())) if x not in labels}
    picker = labelled(labels, multiple=True, mode="dropdown")
    return {
        "phones": Field("alerts.phones", picker),
        "repeat": _hours("alerts.repeat", 0, REPEAT),
        "backup": Field("alerts.backup", picker),
        "after": _hours("alerts.after", 0.1, BACKUP_AFTER),
    }


def phones_form(hass: HomeAssistant, settings: Mapping[str, Any]) -> dict[str, Field]:
    """The one field for set-up, in a home that has anything to choose."""
    return {"phones": alerts_form(hass, settings)["phones"]} if choices(hass) else {}


def _hours(path: str, least: float, default: float) -> Field:
    """A time of more than none is at least a minute."""
    config = {"mode": "box", "step": "any", "min": least, "max": 168, "unit_of_measurement": "h"}
    return Field(
        path,
        selector.selector({"number": config}),
        default=default,
        to_form=lambda kept: round(values.duration()(kept) / 3600, 2),
        to_setting=lambda hours: hours and max(round(hours * 3600), 60),
    )
