"""Holds the schedule, and breaks a simulated furnace or its sensor one fault at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import override

from homeassistant.components.select import SelectEntity, SelectEntityDescription
from homeassistant.const import EntityCategory

from .const import NONE
from .engine.host import SENSOR_FAULTS
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.link import Document, UnitLink
from .hosting.schedule import has_schedule

PARALLEL_UPDATES = 0


_HOLDS = {"following": "now", "next": "next", "forever": "forever"}
"""The `until` that each of the schedule's options commands."""


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, SelectEntityDescription):
    """A select. An option whose `command` is None can be shown, but choosing it does nothing."""

    choices: Callable[[UnitLink], Iterable[str]]
    command: Callable[[UnitLink, str], Document | None]


def _hold(link: UnitLink) -> str:
    """Whether the schedule is followed or held. A date is chosen at another entity, and only shown here."""
    thermostat = link.state["thermostat"]
    if (until := thermostat["until"]) is None:
        status = thermostat["schedule"]
        return status if status in ("no_clock", "unused") else "following" if status else NONE
    return until if until in ("next", "forever") else "date"


def _only_fault(link: UnitLink, option: str) -> Document:
    return {"faults": {name: name == option for name in link.info["faults"]}}


ROWS = (
    Row(
        key="schedule",
        exists=has_schedule,
        value=_hold,
        choices=lambda link: dict.fromkeys([*_HOLDS, _hold(link)]),
        command=lambda link, option: {"until": _HOLDS[option]} if option in _HOLDS else None,
    ),
    Row(
        key="simulated_sensor_fault",
        exists=lambda link: link.info["role"] == "simulate",
        value=lambda link: link.state["sensor_fault"] or NONE,
        choices=lambda link: [NONE, *SENSOR_FAULTS],
        command=lambda link, option: {"sensor_fault": option},
        entity_category=EntityCategory.CONFIG,
    ),
    Row(
        key="simulated_fault",
        exists=lambda link: bool(link.info["faults"]),
        value=lambda link: next(iter(link.state["faults"]), NONE),
        choices=lambda link: [NONE, *link.info["faults"]],
        command=_only_fault,
        attributes=lambda link: {"faults": link.state["faults"]},
        entity_category=EntityCategory.CONFIG,
    ),
)


class HeatCallSelect(HeatCallEntity, SelectEntity):
    """One of some words."""

    entity_description: Row

    @property
    @override
    def options(self) -> list[str]:
        return list(self.entity_description.choices(self.link))

    @property
    @override
    def current_option(self) -> str:
        return str(self._value)

    @override
    async def async_select_option(self, option: str) -> None:
        if command := self.entity_description.command(self.link, option):
            await self.link.async_command(command)


async_setup_entry = partial(async_add_rows, HeatCallSelect, ROWS)
