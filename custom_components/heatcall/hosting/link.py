"""The one view of a unit that entities have, whether it runs here or on a bridge."""

from __future__ import annotations

from abc import ABC, abstractmethod
from datetime import timedelta
from typing import Any, Literal

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send

from ..const import DOMAIN
from ..engine.host import contract
from ..health.log import UnitLog
from ..scale import degrees_of

Document = dict[str, Any]


class UnitLink(ABC):
    """A unit's latest documents, which are replaced and never changed, and the way to command it.

    `state` means something only while the unit is `available`.
    """

    published: contract.StateDocument
    """The state as the unit gave it."""
    _scale: str

    def __init__(
        self,
        hass: HomeAssistant,
        entry: HeatCallConfigEntry,
        info: contract.InfoDocument,
        state: contract.StateDocument,
    ) -> None:
        self.hass = hass
        self.entry = entry
        self.info = info
        self.state = state
        self.history: list[contract.HistoryEntry] = []
        self.days: list[contract.DayDocument] | None = None
        """The oldest first, and today last. None until the unit has given them."""
        self.available = False
        self.confirmed = True
        """False while only a retained message says that it is available."""
        self.too_old = False
        """Its bridge does not publish incidents, so an empty list of them means nothing."""
        self.clock_ahead = timedelta()
        """By how much the unit's clock, which times its countdowns, is ahead of ours."""
        self.log = UnitLog(hass, entry, info)

    @property
    def state(self) -> contract.StateDocument:
        """Its sentences are in the home's scale."""
        if (scale := degrees_of(self.hass)) != self._scale:
            self._scale, self._scaled = scale, contract.state_in_scale(self.published, scale)
        return self._scaled

    @state.setter
    def state(self, state: contract.StateDocument) -> None:
        self.published, self._scale = state, ""

    @abstractmethod
    async def async_start(self) -> None:
        """Start to run or follow the unit."""

    @abstractmethod
    async def async_stop(self) -> None:
        """Let go of the unit. Stopping twice does no harm."""

    async def async_command(self, command: Document) -> None:
        """Return once the unit has applied a command document, or raise an error for the user."""
        if not self.available:
            raise self._failure("unavailable")
        await self._async_send(command)

    @callback
    def async_add_listener(self, listener: CALLBACK_TYPE) -> CALLBACK_TYPE:
        """Call `listener`, which is a `@callback`, after each change."""
        return async_dispatcher_connect(self.hass, unit_changed(self.entry), listener)

    def field(self, section: Literal["thermostat", "furnace", "totals"], name: str) -> Any:
        """Return a field of the state by its name, for a row that is given one."""
        return self.state[section].get(name)

    def source_of(self, signal: str) -> str:
        """Say how one of the furnace's signals is known, if it is."""
        furnace = self.state["furnace"]
        return str(furnace["sources"].get(signal, furnace["source"]))

    @abstractmethod
    async def _async_send(self, command: Document) -> None: ...

    def _notify(self) -> None:
        async_dispatcher_send(self.hass, unit_changed(self.entry))

    def _failure(self, key: str) -> HomeAssistantError:
        return HomeAssistantError(
            translation_domain=DOMAIN,
            translation_key=key,
            translation_placeholders={"name": self.entry.title},
        )

    def _refusal(self, error: str) -> ServiceValidationError:
        return ServiceValidationError(
            translation_domain=DOMAIN,
            translation_key="refused",
            translation_placeholders={"name": self.entry.title, "error": error},
        )


HeatCallConfigEntry = ConfigEntry[UnitLink]


def unit_changed(entry: HeatCallConfigEntry) -> str:
    """Return the signal that follows each change of a unit. Unlike its link, it outlasts a reload."""
    return f"{DOMAIN}_changed_{entry.entry_id}"


def is_bridged(entry: HeatCallConfigEntry) -> bool:
    """Whether an entry's unit runs on a bridge."""
    return "prefix" in entry.data


def role_of(entry: HeatCallConfigEntry) -> str:
    """Return the role of an entry's unit, whether or not it is running."""
    return str((entry.data["info"] if is_bridged(entry) else entry.data)["role"])
