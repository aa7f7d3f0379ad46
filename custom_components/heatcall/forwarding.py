"""Sends sensor entities' readings to the inputs of a bridged unit."""

from __future__ import annotations

from homeassistant.components import mqtt
from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import CALLBACK_TYPE, State, callback
from homeassistant.exceptions import HomeAssistantError

from .const import LOGGER
from .link import UnitLink
from .sources import Sources, reading_of


class Forwarder:
    """Forwards each report while the unit is available, and the latest of each whenever it comes back."""

    def __init__(self, link: UnitLink, topic: str) -> None:
        self._link = link
        self._topic = topic
        self._kinds = link.info["inputs"]
        self._was_available = False
        self._latest: dict[str, str] = {}

    @callback
    def async_start(self) -> CALLBACK_TYPE:
        """Forward until the returned function is called."""
        chosen = self._link.entry.options.get("forward", {})
        entities = {name: entity_id for name, entity_id in chosen.items() if name in self._kinds}
        sources = Sources(self._link.hass, entities, self._on_report)
        sources.async_start()
        leave_link = self._link.async_add_listener(self._on_change)

        @callback
        def stop() -> None:
            sources.async_stop()
            leave_link()

        return stop

    def _on_report(self, name: str, state: State | None, retained: bool) -> None:
        value = reading_of(self._link.hass, state, self._kinds[name])
        if value is None and retained:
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

    def _send(self, name: str) -> None:
        self._link.entry.async_create_task(self._link.hass, self._async_publish(name, self._latest[name]))

    async def _async_publish(self, name: str, value: str) -> None:
        try:
            await mqtt.async_publish(self._link.hass, f"{self._topic}/input/{name}", value)
        except HomeAssistantError as error:
            LOGGER.debug("Could not forward %s to %s: %s", name, self._topic, error)
