"""Announces each problem and advisory as it is raised and cleared, and a turn into a lockout."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, override

from homeassistant.components.event import EventEntity, EventEntityDescription, EventExtraStoredData
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import CoreState, HassJob, HomeAssistant, State, callback
from homeassistant.helpers.start import async_at_started

from .const import EVENT_PROBLEM, LOGGER
from .engine.host import contract
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .health.advisories import with_title
from .hosting.link import Document, UnitLink
from .hosting.storage import UNREADABLE, announced_store
from .naming import unit_name

PARALLEL_UPDATES = 0

_FIELDS = ("id", "fault", "code", "lockout", "source", "alternatives")

Standing = Sequence[Mapping[str, Any]]


def _problem_data(problem: contract.ProblemDocument) -> Document:
    return {field: problem.get(field) for field in (*_FIELDS, "description", "advice")}


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, EventEntityDescription):
    """An event, which follows one of the state's lists."""

    follows: Literal["problems", "advisories"]
    read: Callable[[object], Standing]
    data: Callable[[Any], Document]


_TYPES = ["raised", "cleared"]

ROWS = (
    Row(key="fault", event_types=_TYPES, follows="problems", read=contract.read_problems, data=_problem_data),
    Row(
        key="advisory",
        event_types=_TYPES,
        follows="advisories",
        read=contract.read_advisories,
        data=with_title,
    ),
)


@dataclass
class _LastEvent(EventExtraStoredData):
    """Home Assistant restores an event's time from the state, which has none while it is unavailable."""

    time: str | None


class FaultEvent(HeatCallEntity, EventEntity):
    """Compares what stands with what was already announced, which outlives a restart.

    An MQTT event would be missed while Home Assistant is away, and state is not. The first state that a new
    entry sees is a baseline.
    """

    entity_description: Row

    def __init__(self, link: UnitLink, description: Row) -> None:
        super().__init__(link, description)
        self._store = announced_store(link.hass, link.entry, description.follows)
        self._announced: Standing | None = None
        self._resumed = False

    @property
    @override
    def suggested_object_id(self) -> str:
        return self.entity_description.key

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        """A return from unavailable gets a row in Activity, which must not read as the last event."""
        return {"event_type": "resumed"} if self._resumed and self.state is not None else {}

    @property
    @override
    def extra_restore_state_data(self) -> EventExtraStoredData:
        return _LastEvent(**super().extra_restore_state_data.as_dict(), time=self.state)

    @override
    async def async_get_last_state(self) -> State | None:
        time = (stored := await self.async_get_last_extra_data()) and stored.as_dict().get("time")
        return State(self.entity_id, time) if time else await super().async_get_last_state()

    @override
    async def async_added_to_hass(self) -> None:
        try:
            if (stored := await self._store.async_load()) is not None:
                self._announced = self.entity_description.read(stored)
        except UNREADABLE as error:
            what, title = self.entity_description.follows, self.link.entry.title
            LOGGER.warning("Forgetting which %s of %s were told: %s", what, title, error)
        await super().async_added_to_hass()
        self._resumed = self.hass.states.is_state(self.entity_id, STATE_UNAVAILABLE)
        self.async_on_remove(async_at_started(self.hass, self._on_started))
        # A stop cancels a write that is still queued, but waits for a shutdown job.
        self.async_on_remove(self.hass.async_add_shutdown_job(HassJob(self._async_remember)))

    async def _async_remember(self) -> None:
        if self._announced is not None:
            await self._store.async_save(self._announced)

    @callback
    def _on_started(self, hass: HomeAssistant) -> None:
        # Soon, not now: an entity that is being added cannot write its state yet.
        self.async_on_remove(hass.loop.call_soon(self._on_change).cancel)

    @callback
    @override
    def _on_change(self) -> None:
        # Triggers ignore a change from unavailable, so the return comes before any event.
        self._resumed |= self.hass.states.is_state(self.entity_id, STATE_UNAVAILABLE)
        super()._on_change()
        standing = self.link.state[self.entity_description.follows]
        if not self.available or standing == self._announced:
            return
        if self._announced is not None:
            if self.hass.state is not CoreState.running:
                return  # No automation is listening.
            news = self._announce_changes(self._announced, standing)
            if not news and self.entity_description.follows == "advisories":
                self._announced = standing  # Evidence moves with each start, which is worth no write.
                return
        self._announced = standing
        self.link.entry.async_create_task(self.hass, self._async_remember())

    def _announce_changes(self, before: Standing, now: Standing) -> bool:
        standing = {each["id"] for each in now}
        was_lockout = {each["id"]: each.get("lockout", False) for each in before}
        changes = [("cleared", each) for each in before if each["id"] not in standing] + [
            ("raised", each)
            for each in now
            if each["id"] not in was_lockout or each.get("lockout", False) > was_lockout[each["id"]]
        ]
        for event_type, each in changes:
            self._announce(event_type, self.entity_description.data(each))
        return bool(changes)

    def _announce(self, event_type: str, data: Document) -> None:
        if self.entity_description.follows == "problems":
            whose = {
                "entity_id": self.entity_id,
                "device_id": self.device_entry and self.device_entry.id,
                "unit": unit_name(self.hass, self.link.entry),
            }
            facts = {field: data[field] for field in _FIELDS}
            self.hass.bus.async_fire(EVENT_PROBLEM, {"type": event_type, **whose, **facts})
        self._resumed = False
        self._trigger_event(event_type, data)
        self.async_write_ha_state()


async_setup_entry = partial(async_add_rows, FaultEvent, ROWS)
