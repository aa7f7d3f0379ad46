"""The furnace's parts, its lockout, the calls, and whether anything is wrong."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import override

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import EntityCategory

from .engine.host import RELAY_TERMINALS
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.link import UnitLink

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, BinarySensorEntityDescription):
    """A binary sensor. One that shows a signal is on whenever that is not at rest."""


def _level(name: str, signal: str) -> Callable[[UnitLink], dict[str, object]]:
    return lambda link: {name: link.field("furnace", signal)}


def _call(terminal: str) -> Row:
    """Other entities show what each call runs, except the humidifier's."""
    diagnostic = terminal != "hum"
    return Row(
        key=f"call_{terminal}",
        object_id=f"call_{terminal}",
        exists=lambda link: terminal in link.info["terminals"],
        value=lambda link: link.state["calls"].get(terminal),
        entity_category=EntityCategory.DIAGNOSTIC if diagnostic else None,
        entity_registry_enabled_default=not diagnostic,
    )


def _has_problem(link: UnitLink) -> bool | None:
    """Off reads as "OK", which cannot be said of a furnace that nothing watches."""
    room_watched = (
        "target" in link.info["inputs"].values() and link.state["thermostat"]["temperature"] is not None
    )
    watched = room_watched or link.source_of("fault") != "unknown"
    return True if link.state["problems"] else False if watched else None


def _problems(link: UnitLink) -> dict[str, object]:
    problems = link.state["problems"]
    return {
        "source": problems[0]["source"] if problems else link.source_of("fault"),
        "faults": [problem["fault"] for problem in problems],
    }


_PROBLEM = BinarySensorDeviceClass.PROBLEM
_RUNNING = BinarySensorDeviceClass.RUNNING

ROWS = (
    Row(key="problem", device_class=_PROBLEM, value=_has_problem, attributes=_problems),
    Row(key="lockout", signal="lockout", device_class=_PROBLEM),
    Row(key="flame", signal="flame"),
    Row(key="igniter", signal="igniter"),
    Row(key="gas_valve", signal="gas", attributes=_level("stage", "gas")),
    Row(key="inducer", signal="inducer", device_class=_RUNNING, attributes=_level("speed", "inducer")),
    Row(key="blower", signal="blower", device_class=_RUNNING, attributes=_level("speed", "blower")),
    Row(
        key="compressor", signal="compressor", device_class=_RUNNING, attributes=_level("stage", "compressor")
    ),
    Row(key="humidifier", signal="humidifier", device_class=_RUNNING),
    Row(key="air_cleaner", signal="air_cleaner", device_class=_RUNNING),
    *map(_call, RELAY_TERMINALS),
)


class HeatCallBinarySensor(HeatCallEntity, BinarySensorEntity):
    """On, off, or unknown."""

    entity_description: Row

    @property
    @override
    def is_on(self) -> bool | None:
        value = self._value
        return None if value is None else value not in (0, "off")

    @property
    @override
    def _source(self) -> str | None:
        return self.entity_description.attributes(self.link).get("source") or super()._source


async_setup_entry = partial(async_add_rows, HeatCallBinarySensor, ROWS)
