"""When a hold on the schedule ends. It is under Configuration, as its row is too wide for a phone."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import override

from homeassistant.components.datetime import DateTimeEntity, DateTimeEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.util import dt as dt_util

from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.schedule import has_schedule

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, DateTimeEntityDescription):
    """The entity's row."""


ROWS = (Row(key="hold_until", exists=has_schedule, entity_category=EntityCategory.CONFIG),)


class HoldUntil(HeatCallEntity, DateTimeEntity):
    """Until when the present setting stands. Choosing a time holds it until then."""

    entity_description: Row

    @property
    @override
    def native_value(self) -> datetime | None:
        thermostat = self.link.state["thermostat"]
        until = thermostat["until"]
        ends = thermostat["next_at"] if until == "next" else until
        found = dt_util.parse_datetime(ends or "")
        return found and dt_util.as_utc(found)

    @override
    async def async_set_value(self, value: datetime) -> None:
        await self.link.async_command({"until": dt_util.as_local(value).isoformat()})


async_setup_entry = partial(async_add_rows, HoldUntil, ROWS)
