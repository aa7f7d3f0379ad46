"""A wireless relay, with the ways in which one goes wrong."""

import asyncio

from homeassistant.components.switch import SwitchEntity
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import setup_test_component_platform


class Relay(SwitchEntity):
    _attr_should_poll = False

    def __init__(self, terminal, switched):
        self._attr_name = self._attr_unique_id = terminal
        self._attr_is_on = False
        self._switched = switched
        self._auto_off_timer = None
        self.auto_off = None
        self.delay = 0
        """Seconds that turning on takes."""
        self.deaf = False
        self.error = None

    @property
    def closed(self):
        return self._attr_is_on

    async def async_turn_on(self, **kwargs):
        await asyncio.sleep(self.delay)
        self._obey(True)

    async def async_turn_off(self, **kwargs):
        self._obey(False)

    async def async_will_remove_from_hass(self):
        self._cancel_auto_off()

    def move(self, closed):
        if closed != self.closed:
            self._switched.append((self.hass.loop.time(), self.name, closed))
        self._attr_is_on = closed
        self._cancel_auto_off()
        if closed and self.auto_off:
            self._auto_off_timer = self.hass.loop.call_later(self.auto_off, self.move, False)
        self.async_write_ha_state()

    def connect(self, online):
        self._attr_available = online
        self.async_write_ha_state()

    def _obey(self, closed):
        if self.error:
            raise self.error
        if not self.deaf:
            self.move(closed)

    def _cancel_auto_off(self):
        if self._auto_off_timer:
            self._auto_off_timer.cancel()


async def add_relays(hass, relays):
    setup_test_component_platform(hass, "switch", list(relays))
    assert await async_setup_component(hass, "switch", {"switch": {"platform": "test"}})
    await hass.async_block_till_done()
