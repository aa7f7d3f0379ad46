"""Trouble with hosting a unit, as it appears under Repairs."""

from __future__ import annotations

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from ..naming import unit_name

NOTES = ("meter_too_slow", "meter_reversed", "shared_circuit", "no_furnace_seen", "colours_needed")
"""Why a unit's evidence tells less than its owner expects."""
_WARNINGS = (*NOTES, "log_trouble")
_CONFIRMED_BY_HAND = ("relay_left_closed", "state_damaged", "unit_removed")


@callback
def report(hass: HomeAssistant, entry: ConfigEntry, key: str, present: bool = True, **details: str) -> None:
    """Raise or withdraw one of an entry's own issues."""
    issue_id = f"{key}_{entry.entry_id}"
    if not present:
        ir.async_delete_issue(hass, DOMAIN, issue_id)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        # A relay that is stuck closed still matters once its unit is disabled or deleted.
        config_entry_id=None if key == "relay_left_closed" else entry.entry_id,
        data={"entry_id": entry.entry_id},
        is_fixable=key in _CONFIRMED_BY_HAND,
        is_persistent=key in _CONFIRMED_BY_HAND,
        severity=ir.IssueSeverity.WARNING if key in _WARNINGS else ir.IssueSeverity.ERROR,
        translation_key=key,
        translation_placeholders={"name": unit_name(hass, entry), **details},
    )
