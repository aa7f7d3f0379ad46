"""What the engine cannot check: whether the entities that were chosen can do their jobs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, PERCENTAGE
from homeassistant.core import HomeAssistant

from ..access import entry_of
from ..const import DOMAIN
from ..engine.host import BUILT_IN, TEMPERATURE_KINDS
from ..hosting.link import role_of
from ..hosting.settings import sensors_of
from .errors import FormDoubtError, FormError


def relay_errors(
    hass: HomeAssistant, entry: ConfigEntry | None, settings: Mapping[str, Any]
) -> Iterator[FormError]:
    """Yield what is wrong with the relays of a unit that controls a furnace."""
    relays: Mapping[str, str] = settings.get("relays", {})
    if not relays:
        yield FormError("", "no_relays")
    claimed = {
        entity_id: other.title
        for other in hass.config_entries.async_entries(DOMAIN)
        if other is not entry
        for entity_id in other.data.get("relays", {}).values()
    }
    for index, (terminal, entity_id) in enumerate(relays.items()):
        path = f"relays.{terminal}"
        if entity_id in claimed:
            yield FormError(path, "relay_claimed", claimed[entity_id])
        if entity_id in list(relays.values())[:index]:
            yield FormError(path, "relay_repeated", entity_id)
        if entry_of(hass, entity_id):
            yield FormError(path, "own_entity", entity_id)
        if entry and entity_id in entry.data.get("relays", {}).values() and _is_gone(hass, entity_id):
            yield FormDoubtError(path, "entity_gone", entity_id)
    if "o" in relays and "heat_pump" not in settings.get("equipment", {}):
        yield FormError("equipment.heat_pump", "valve_without_pump")


def sensor_errors(
    hass: HomeAssistant, entry: ConfigEntry | None, settings: Mapping[str, Any]
) -> Iterator[FormError]:
    """Yield what is wrong with a local unit's sensors."""
    role, sensors = settings["role"], sensors_of(settings).values()
    if role == "watch" and not sensors:
        yield FormError("", "nothing_to_watch")
    rooms = [sensor.entity_id for sensor in sensors if sensor.kind == "room"]
    if rooms and all(_is_gone(hass, entity_id) for entity_id in rooms):
        yield FormError("sensors.room", "room_gone", ", ".join(rooms))
    earlier = {sensor.entity_id for sensor in sensors_of(entry.options).values()} if entry else set()
    for sensor in sensors:
        path = f"sensors.{sensor.kind}"
        if sensor.entity_id in settings.get("relays", {}).values():
            yield FormError(path, "own_relay", sensor.entity_id)
        yield from _source_errors(hass, entry, role, path, sensor.entity_id, sensor.entity_id in earlier)
        if sensor.kind == "tank" and (gauge := hass.states.get(sensor.entity_id)):
            unit = gauge.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or PERCENTAGE
            if unit != PERCENTAGE:
                yield FormError(path, "gauge_unit", unit)
    thermometers = {sensor.entity_id for sensor in sensors if sensor.kind in TEMPERATURE_KINDS}
    for row in settings.get("offsets", ()):
        if row["sensor"] not in thermometers:
            yield FormError("offsets", "offset_unused", row["sensor"])
    dual_fuel = role == "control" and "changeover" in settings.get("equipment", {})
    if dual_fuel and all(sensor.kind != "outdoor" for sensor in sensors):
        yield FormDoubtError("sensors.outdoor", "no_outdoor")


def forward_errors(hass: HomeAssistant, entry: ConfigEntry, chosen: Mapping[str, str]) -> Iterator[FormError]:
    """Yield what is wrong with the entities that feed a bridged unit's inputs."""
    role, earlier = role_of(entry), entry.options.get("forward", {}).values()
    for name, entity_id in chosen.items():
        path = f"forward.{name}"
        yield from _source_errors(hass, entry, role, path, entity_id, entity_id in earlier)
        if role == "simulate" and name in BUILT_IN and BUILT_IN[name].kind == "room":
            yield FormDoubtError(path, "simulated_room", entity_id)


def _source_errors(
    hass: HomeAssistant, entry: ConfigEntry | None, role: str, path: str, entity_id: str, earlier: bool
) -> Iterator[FormError]:
    """A picker offers only entities that exist, so it is one chosen `earlier` that can be gone."""
    if owner := entry_of(hass, entity_id):
        if owner is entry:
            yield FormError(path, "own_entity", entity_id)
        elif role_of(owner) == "simulate" and role != "simulate":
            yield FormError(path, "simulated_entity", entity_id)
    if earlier and _is_gone(hass, entity_id):
        yield FormDoubtError(path, "entity_gone", entity_id)


def _is_gone(hass: HomeAssistant, entity_id: str) -> bool:
    """Deleted or disabled. One that is merely offline still has a state."""
    return hass.states.get(entity_id) is None
