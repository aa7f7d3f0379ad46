"""HeatCall: a furnace's thermostat and monitor, run here or on an MQTT bridge. One entry is one unit."""

from __future__ import annotations

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType

from .alerts.blueprints import async_setup_blueprints
from .alerts.learned import async_tell_when_learned
from .alerts.repair_list import async_list_under_repairs
from .alerts.unit_alerts import async_remove_alerts, async_start_alerts, async_stop_alerts
from .const import DOMAIN
from .frontend import async_setup_frontend
from .health.log import logbook_of
from .hosting.bridged import BridgedLink
from .hosting.link import HeatCallConfigEntry, is_bridged
from .hosting.local import LocalLink
from .hosting.schedule import ScheduleSender
from .hosting.sources import async_follow_renames
from .hosting.storage import UnitStore, announced_store
from .services import async_setup_services

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CLIMATE,
    Platform.DATE,
    Platform.DATETIME,
    Platform.EVENT,
    Platform.NUMBER,
    Platform.SELECT,
    Platform.SENSOR,
    Platform.SWITCH,
]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what all units share."""
    async_setup_services(hass)
    async_follow_renames(hass)
    await async_setup_blueprints(hass)
    await async_setup_frontend(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Start a unit, or start to follow one."""
    await async_start_alerts(hass, entry)
    link = BridgedLink(hass, entry) if is_bridged(entry) else await LocalLink.async_create(hass, entry)
    entry.runtime_data = link
    entry.async_on_unload(link.async_stop)  # for a set-up that fails part way
    await link.async_start()
    await ScheduleSender(link).async_start()
    entry.async_on_unload(async_list_under_repairs(link))
    entry.async_on_unload(async_tell_when_learned(link))
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)


async def async_unload_entry(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Stop the unit first, so that its relays open whatever else goes wrong."""
    await entry.runtime_data.async_stop()
    await hass.config_entries.async_unload_platforms_or_raise(entry, PLATFORMS)
    await async_stop_alerts(hass, entry)


async def async_remove_entry(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Delete what a unit had stored."""
    await UnitStore(hass, entry).async_remove()
    await announced_store(hass, entry).async_remove()
    await announced_store(hass, entry, "advisories").async_remove()
    await hass.async_add_executor_job(logbook_of(hass, entry).remove)
    await async_remove_alerts(hass, entry)
