"""What every entity of a unit shares."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, override

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceInfo
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback, async_get_current_platform
from homeassistant.helpers.typing import Undefined

from .const import DOMAIN, NONE
from .engine.host import FURNACE_KINDS, contract, messages
from .hosting.link import Document, HeatCallConfigEntry, UnitLink

_INSIDE_THE_FURNACE = ("code", "fault", "lockout", "igniter", "inducer", "gas")
"""A unit that watches only a thermostat has nothing to say of these."""


@dataclass(frozen=True, kw_only=True)
class HeatCallDescription(EntityDescription):
    """One entity's row. Its key is also its translation key."""

    signal: str | None = None
    """The furnace signal that it shows. It then exists only with that signal, and tells its source."""
    value: Callable[[UnitLink], Any] | None = None
    """What it shows, where that is not its signal."""
    exists: Callable[[UnitLink], bool] = lambda link: True
    real_only: bool = False
    """Disabled by default on a simulated unit, whose made-up figures should not reach a real home's."""
    attributes: Callable[[UnitLink], Document] = lambda link: {}
    meaning: Callable[[UnitLink], str | None] = lambda link: None
    """A few words for its name, where its state alone tells an owner nothing."""
    qualified: bool = True
    """Whether its name says when its value is expected or inferred."""
    object_id: str | None = None
    """The end of its entity id, where that is not made from its name."""

    def fits(self, link: UnitLink) -> bool:
        """Whether a unit has this entity."""
        return (self.signal is None or self.signal in link.info["signals"]) and self.exists(link)

    def is_of_use(self, info: contract.InfoDocument) -> bool:
        """If not, it starts disabled on this unit."""
        kinds = set(info["inputs"].values())
        if self.signal in _INSIDE_THE_FURNACE and "target" in kinds and kinds.isdisjoint(FURNACE_KINDS):
            return False
        return not (self.real_only and info["role"] == "simulate")


async def async_add_rows(
    entity_type: type[HeatCallEntity],
    rows: Iterable[HeatCallDescription],
    hass: HomeAssistant,
    entry: HeatCallConfigEntry,
    add: AddConfigEntryEntitiesCallback,
) -> None:
    """Set up a platform: add the rows that fit a unit, and remove its entities that no longer do."""
    link = entry.runtime_data
    entities = [entity_type(link, row) for row in rows if row.fits(link)]
    wanted = {entity.unique_id: entity for entity in entities}
    registry = er.async_get(hass)
    for known in er.async_entries_for_config_entry(registry, entry.entry_id):
        if known.domain != async_get_current_platform().domain:
            continue
        if (entity := wanted.get(known.unique_id)) is None:
            registry.async_remove(known.entity_id)
        elif (
            known.disabled_by is er.RegistryEntryDisabler.INTEGRATION
            and entity.entity_registry_enabled_default  # which can change with the unit's role
            and not entry.pref_disable_new_entities
        ):
            registry.async_update_entity(known.entity_id, disabled_by=None)
    add(entities)


class HeatCallEntity(Entity):
    """Shows a part of the unit's state document."""

    _attr_has_entity_name = True
    _attr_should_poll = False
    entity_description: HeatCallDescription
    _guess: str | None = None

    def __init__(self, link: UnitLink, description: HeatCallDescription) -> None:
        self.link = link
        self.entity_description = description
        self._attr_translation_key = description.translation_key or description.key
        self._attr_unique_id = f"{link.entry.entry_id}_{description.key}"
        if not description.is_of_use(link.info):
            self._attr_entity_registry_enabled_default = False
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, link.entry.entry_id)},
            name=link.info["name"] or link.entry.title,
            model=link.info["board"]["name"],
            configuration_url=f"homeassistant://{DOMAIN}",
        )

    @override
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(self.link.async_add_listener(self._on_change))

    @property
    @override
    def name(self) -> str | Undefined | None:
        """`Flame (expected)`: the device page shows no attributes, and automations rely on the states."""
        name = super().name
        if not self.entity_description.qualified or not isinstance(name, str):
            return name
        # It stays as it was while nothing is known, since each new name is written to the registry.
        if (source := self._source if self.available else None) not in (None, "unknown"):
            self._guess = source if source in messages.GUESSES else None
        if self.available and (meaning := self.entity_description.meaning(self.link)):
            name = f"{name}: {meaning}"
        return name if self._guess is None else f"{name} ({self._guess})"

    @property
    @override
    def suggested_object_id(self) -> str | None:
        if object_id := self.entity_description.object_id:
            return object_id
        name = self._name_internal(None, self.platform_data.object_id_platform_translations)
        return name if isinstance(name, str) else None

    @property
    @override
    def available(self) -> bool:
        return self.link.available

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        row = self.entity_description
        source = {"source": self._source} if row.signal else {}
        return source | row.attributes(self.link)

    @property
    def _source(self) -> str | None:
        signal = self.entity_description.signal
        return self.link.source_of(signal) if signal else None

    @property
    def _value(self) -> Any:
        """The row's `value`, or else its signal, which is None if unknown and `none` for no code or fault."""
        if self.entity_description.value:
            return self.entity_description.value(self.link)
        signal = self.entity_description.signal
        if signal is None or self.link.source_of(signal) == "unknown":
            return None
        value = self.link.field("furnace", signal)
        return NONE if value is None and signal in ("code", "fault") else value

    @callback
    def _on_change(self) -> None:
        self.async_write_ha_state()
