"""Sends sensor entities' readings to the inputs of a bridged unit."""

from __future__ import annotations

import asyncio
from datetime import timedelta

from homeassistant.components import mqtt
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HassJob, State, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.json import json_dumps

from ..const import LOGGER
from ..engine.host import contract
from .link import UnitLink
from .sources import Sources, reading_of

_EXPIRING = ("room", "outdoor", "cold_spot")
"""The kinds that a bridge stops believing by itself. An LED, a load or a window is believed until told."""
_EVERY, _EVERY_WITH_LED = 60, 5
"""Seconds between repeats. An LED that keeps still for 15 s can be read as a fault."""


def open_inputs(info: contract.BridgedInfo) -> dict[str, str]:
    """Return the kind of each input that has no source of its own on the bridge."""
    return {name: kind for name, kind in info["inputs"].items() if name not in info["own_sources"]}


class Forwarder:
    """Forwards each report while the unit is available, and the latest of each whenever it comes back."""

    def __init__(self, link: UnitLink, info: contract.BridgedInfo, topic: str) -> None:
        self._link = link
        self._topic = topic
        self._kinds = open_inputs(info)
        self._was_available = False
        self._latest: dict[str, str] = {}
        chosen = link.entry.options.get("forward", {})
        entities = {name: entity_id for name, entity_id in chosen.items() if name in self._kinds}
        self._sources = Sources(link.hass, entities, self._on_report)
        self._every = _EVERY_WITH_LED if any(self._kinds[name] == "led" for name in entities) else _EVERY

    @callback
    def async_start(self) -> None:
        """Start to forward."""
        self._sources.async_start()
        self._link.entry.async_on_unload(self._link.async_add_listener(self._on_change))
        if self._sources.entities:
            every = timedelta(seconds=self._every)
            self._link.entry.async_on_unload(
                async_track_time_interval(self._link.hass, self._async_renew, every, cancel_on_shutdown=True)
            )
        # By the stop event, MQTT is closing too.
        self._link.entry.async_on_unload(self._link.hass.async_add_shutdown_job(HassJob(self.async_stop)))

    async def async_stop(self) -> None:
        """Stop, and withdraw the readings that the bridge would otherwise go on believing."""
        self._sources.async_stop()
        believed = [name for name in self._latest if self._kinds[name] not in _EXPIRING]
        self._latest.clear()
        if self._link.available:
            await asyncio.gather(*(self._async_publish(name, STATE_UNAVAILABLE) for name in believed))

    def _on_report(self, name: str, state: State | None, retained: bool) -> None:
        value = reading_of(self._link.hass, state, self._kinds[name])
        if value is None and retained and self._kinds[name] in _EXPIRING:
            return  # Our own restart says nothing about the sensor.
        self._latest[name] = STATE_UNAVAILABLE if value is None else value
        if self._link.available:
            self._send(name)

    @callback
    def _on_change(self) -> None:
        if self._link.available and not self._was_available:
            for name in self._latest:
                self._send(name)
        self._was_available = self._link.available

    async def _async_renew(self, _: object) -> None:
        """Repeat the readings. If Home Assistant crashes this stops, and the bridge drops them."""
        if self._link.available and self._latest:
            readings = json_dumps({"every": self._every, "readings": self._latest})
            await self._async_publish(contract.FORWARDER, readings)

    def _send(self, name: str) -> None:
        self._link.entry.async_create_task(self._link.hass, self._async_publish(name, self._latest[name]))

    async def _async_publish(self, name: str, value: str) -> None:
        try:
            await mqtt.async_publish(self._link.hass, f"{self._topic}/input/{name}", value)
        except HomeAssistantError as error:
            LOGGER.debug("Could not forward %s to %s: %s", name, self._topic, error)
