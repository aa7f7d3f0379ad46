"""A heat pump's emergency heat, and whether HeatCall notifies by itself."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast, override

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory

from .alerts.unit_alerts import alerts_of
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.link import UnitLink

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, SwitchEntityDescription):
    """A switch's row."""

    turn: Callable[[UnitLink, bool], Awaitable[None]]


ROWS = (
    Row(
        key="emergency_heat",
        exists=lambda link: link.info["emergency_heat"],
        value=lambda link: link.state["thermostat"]["emergency_heat"],
        turn=lambda link, on: link.async_command({"emergency_heat": on}),
    ),
    Row(
        key="notifications",  # Repairs, phones and automations carry on while it is off.
        value=lambda link: alerts_of(link).notify,
        turn=lambda link, on: alerts_of(link).async_set_notify(on),
        entity_category=EntityCategory.CONFIG,
    ),
)


class HeatCallSwitch(HeatCallEntity, SwitchEntity):
    """Turns a setting on and off."""

    entity_description: Row

    @property
    @override
    def is_on(self) -> bool | None:
        return cast(bool | None, self._value)

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self.entity_description.turn(self.link, True)
        self.async_write_ha_state()

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self.entity_description.turn(self.link, False)
        self.async_write_ha_state()


async_setup_entry = partial(async_add_rows, HeatCallSwitch, ROWS)
