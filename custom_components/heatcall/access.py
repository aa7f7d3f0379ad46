"""Which unit an entity belongs to, and whether a user may see that unit."""

from __future__ import annotations

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .hosting.link import HeatCallConfigEntry


def entry_of(hass: HomeAssistant, entity_id: str) -> HeatCallConfigEntry | None:
    """Return the entry of the unit that an entity belongs to."""
    entity = er.async_get(hass).async_get(entity_id)
    entry = hass.config_entries.async_get_entry(entity.config_entry_id or "") if entity else None
    return entry if entry and entry.domain == DOMAIN else None


def may_read(hass: HomeAssistant, user: User, entry: HeatCallConfigEntry) -> bool:
    """Whether a user may read every entity of a unit, since its documents tell all that they do."""
    return user.permissions.access_all_entities(POLICY_READ) or all(
        user.permissions.check_entity(entity.entity_id, POLICY_READ)
        for entity in er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    )
