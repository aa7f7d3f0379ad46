"""A vacation, as one control: the day on which the owner is back."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import override

from homeassistant.components.date import DateEntity, DateEntityDescription
from homeassistant.util import dt as dt_util

from .entity import HeatCallDescription, HeatCallEntity, async_add_rows

PARALLEL_UPDATES = 0

_AWAY = "away"


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, DateEntityDescription):
    """The entity's row."""


ROWS = (Row(key="away_until", exists=lambda link: _AWAY in link.info["presets"]),)


class AwayUntil(HeatCallEntity, DateEntity):
    """Choosing a day holds Away until that day begins. Choosing today ends the hold."""

    entity_description: Row

    @property
    @override
    def native_value(self) -> date | None:
        ends = dt_util.parse_datetime(self.link.state["thermostat"]["until"] or "")
        return dt_util.as_local(ends).date() if ends else None

    @override
    async def async_set_value(self, value: date) -> None:
        if value == dt_util.now().date():
            await self.link.async_command({"until": "now"})
        else:
            until = dt_util.start_of_local_day(value).isoformat()
            await self.link.async_command({"preset": _AWAY, "until": until})


async_setup_entry = partial(async_add_rows, AwayUntil, ROWS)
