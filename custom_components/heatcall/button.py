"""The buttons to press after changing the filter or a repair, to end a hold, and to answer an alert."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import override

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.const import EntityCategory

from .alerts.unit_alerts import alerts_of
from .engine.host import Acknowledgement
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.link import Document, UnitLink

PARALLEL_UPDATES = 0

_EQUIPMENT = {"boiler": "boiler", "electric": "heating"}


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, ButtonEntityDescription):
    """A button. Its command is its key, unless it has another."""

    command: Document | None = None


ROWS = (
    Row(
        key="reset_filter",
        exists=lambda link: "blower" in link.info["signals"],
        entity_category=EntityCategory.CONFIG,
    ),
    Row(key="try_again", command={"retry": True}, exists=lambda link: link.info["role"] != "watch"),
    Row(key="end_hold", command={"until": "now"}, exists=lambda link: link.info["role"] != "watch"),
    Row(key="acknowledge"),
    Row(key="test_alert", command={"rehearse": "ignition_lockout"}, entity_category=EntityCategory.CONFIG),
    Row(key="serviced", entity_category=EntityCategory.CONFIG),
)


class HeatCallButton(HeatCallEntity, ButtonEntity):
    """Sends one command."""

    entity_description: Row

    def __init__(self, link: UnitLink, description: Row) -> None:
        super().__init__(link, description)
        heat = link.info["heat_source"]
        self._attr_translation_placeholders = {"equipment": _EQUIPMENT.get(heat, "furnace")}

    @property
    @override
    def available(self) -> bool:
        """A bridge that is away is itself an alert to acknowledge."""
        return self.entity_description.key == "acknowledge" or super().available

    @override
    async def async_press(self) -> None:
        row = self.entity_description
        if row.key == "acknowledge":
            await alerts_of(self.link).async_acknowledge(Acknowledgement())
        else:
            await self.link.async_command(row.command or {row.key: True})


async_setup_entry = partial(async_add_rows, HeatCallButton, ROWS)
