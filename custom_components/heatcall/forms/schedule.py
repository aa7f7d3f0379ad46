"""The part of a form that has a unit follow a Schedule helper."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from ..engine.host import HeatCallError, ThermostatSettings
from ..hosting.blocks import USUAL_PRESETS, async_week, entries_of
from ..scale import degrees_of
from .errors import FormError
from .fields import Field, labelled


def schedule_section(presets: Sequence[str]) -> dict[str, Field]:
    """Ask for the helper, and for the presets inside and outside its blocks."""
    picker = labelled({name: name.capitalize() for name in presets}, mode="dropdown")
    return {"helper": Field("schedule.helper", selector.EntitySelector({"domain": "schedule"}))} | {
        key: Field(f"schedule.{key}", picker, default=usual if usual in presets else None)
        for key, usual in USUAL_PRESETS.items()
    }


async def async_check_schedule(
    hass: HomeAssistant, chosen: Mapping[str, str], allowed: ThermostatSettings
) -> None:
    """Raise `FormError` unless the unit can follow the helper as it is drawn."""
    if not (helper := chosen.get("helper")):
        return
    if (week := await async_week(hass, helper)) is None:
        raise FormError("schedule.helper", "schedule_gone", helper)
    try:
        entries = entries_of(week, USUAL_PRESETS | dict(chosen), degrees_of(hass), allowed)
    except HeatCallError as error:
        raise FormError(f"schedule.{error.field or 'helper'}", "invalid", error.cause) from error
    if not entries:
        raise FormError("schedule.helper", "schedule_empty", helper)
