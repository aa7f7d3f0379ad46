"""Where the owner of a tank with no gauge enters its level."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import override

from homeassistant.components.number import NumberEntity, NumberEntityDescription, NumberMode
from homeassistant.const import PERCENTAGE, EntityCategory

from .entity import HeatCallDescription, HeatCallEntity, async_add_rows

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, NumberEntityDescription):
    """The entity's row."""


ROWS = (
    Row(
        key="set_fuel_level",
        exists=lambda link: link.info["has_tank"] and "tank" not in link.info["inputs"].values(),
        entity_category=EntityCategory.CONFIG,
        native_unit_of_measurement=PERCENTAGE,
        mode=NumberMode.BOX,
    ),
)


class FuelLevel(HeatCallEntity, NumberEntity):
    """Shows the estimate, which a delivery or a look at the tank corrects."""

    entity_description: Row

    @property
    @override
    def native_value(self) -> float | None:
        fuel = self.link.state["fuel"]
        return None if fuel is None or fuel["percent"] is None else round(fuel["percent"])

    @override
    async def async_set_native_value(self, value: float) -> None:
        await self.link.async_command({"fuel_level": value})


async_setup_entry = partial(async_add_rows, FuelLevel, ROWS)
