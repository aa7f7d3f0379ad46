"""The thermostat."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any, override

from homeassistant.components.climate import (
    ATTR_HVAC_MODE,
    PRESET_NONE,
    ClimateEntity,
    ClimateEntityDescription,
    ClimateEntityFeature,
    HVACAction,
    HVACMode,
)
from homeassistant.const import UnitOfTemperature
from homeassistant.core import CALLBACK_TYPE, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.restore_state import RestoredExtraData, RestoreEntity
from homeassistant.helpers.temperature import display_temp
from homeassistant.util.enum import try_parse_enum

from .const import TARGET_FIELDS
from .engine.host import MAX_HUMIDITY, MIN_HUMIDITY
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .hosting.link import UnitLink
from .scale import degrees_of
from .steady import SteadyReading

PARALLEL_UPDATES = 0  # Off must not queue behind a command that is getting no answer.

_DIAL_SETTLES = 0.5


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, ClimateEntityDescription):
    """The thermostat's row."""


ROWS = (
    Row(
        key="thermostat",
        name=None,
        exists=lambda link: link.info["role"] != "watch",
        attributes=lambda link: {"reason": link.state["thermostat"]["reason"]},
    ),
)


class HeatCallClimate(HeatCallEntity, ClimateEntity, RestoreEntity):
    """Setpoints pass through unrounded, so that whole degrees Fahrenheit read back exactly."""

    entity_description: Row
    _attr_native_temperature_unit = UnitOfTemperature.CELSIUS
    _attr_min_humidity, _attr_max_humidity = MIN_HUMIDITY, MAX_HUMIDITY

    def __init__(self, link: UnitLink, description: Row) -> None:
        super().__init__(link, description)
        info = link.info
        self._attr_hvac_modes = [mode for mode in HVACMode if mode in info["modes"] or mode is HVACMode.OFF]
        self._attr_fan_modes = list(info["fan_modes"])
        self._attr_preset_modes = list(dict.fromkeys([PRESET_NONE, *info["presets"]]))
        self._attr_min_temp = info["min_target"]
        self._attr_max_temp = info["max_target"]
        features = ClimateEntityFeature
        self._attr_supported_features = features.TARGET_TEMPERATURE | features.TURN_ON | features.TURN_OFF
        for feature, offered in (
            (features.TARGET_TEMPERATURE_RANGE, HVACMode.HEAT_COOL in self._attr_hvac_modes),
            (features.TARGET_HUMIDITY, "humidity" in info["inputs"].values()),
            (features.FAN_MODE, len(self._attr_fan_modes) > 1),
            (features.PRESET_MODE, len(self._attr_preset_modes) > 1),
        ):
            if offered:
                self._attr_supported_features |= feature
        self._last_mode = HVACMode.HEAT if HVACMode.HEAT in self._attr_hvac_modes else HVACMode.COOL
        self._room = SteadyReading(link.hass, self.async_write_ha_state)
        self._cancel_rewrite: CALLBACK_TYPE = lambda: None

    @override
    async def async_added_to_hass(self) -> None:
        if stored := await self.async_get_last_extra_data():
            self._remember(stored.as_dict().get("last_mode"))
        self._take_state()
        self.async_on_remove(self._room.stop)
        self.async_on_remove(lambda: self._cancel_rewrite())
        await super().async_added_to_hass()

    @property
    @override
    def extra_restore_state_data(self) -> RestoredExtraData:
        return RestoredExtraData({"last_mode": self._last_mode})

    @callback
    @override
    def _on_change(self) -> None:
        self._take_state()
        super()._on_change()

    def _take_state(self) -> None:
        self._remember(self.hvac_mode)
        self._room.follow(self.link.state["thermostat"]["temperature"])

    def _remember(self, mode: Any) -> None:
        if mode in self.hvac_modes and mode != HVACMode.OFF:
            self._last_mode = HVACMode(mode)

    def _target(self, field: str) -> float | None:
        """Heat/Cool shows the two ends of its range, and any other mode its one target."""
        celsius: float | None = self.link.field("thermostat", field)
        return celsius if (field != "target") == (self.hvac_mode is HVACMode.HEAT_COOL) else None

    @property
    @override
    def hvac_mode(self) -> HVACMode | None:
        return try_parse_enum(HVACMode, self.link.state["thermostat"]["mode"])

    @property
    @override
    def hvac_action(self) -> HVACAction | None:
        return try_parse_enum(HVACAction, self.link.state["thermostat"]["action"])

    @property
    @override
    def fan_mode(self) -> str | None:
        return self.link.state["thermostat"]["fan"]

    @property
    @override
    def preset_mode(self) -> str:
        return self.link.state["thermostat"]["preset"] or PRESET_NONE

    @property
    @override
    def native_current_temperature(self) -> float | None:
        return self._room.shown

    @property
    @override
    def native_target_temperature(self) -> float | None:
        return self._target("target")

    @property
    @override
    def native_target_temperature_low(self) -> float | None:
        return self._target("target_low")

    @property
    @override
    def native_target_temperature_high(self) -> float | None:
        return self._target("target_high")

    @property
    @override
    def current_humidity(self) -> float | None:
        """In whole per cent, since the recorder hears of every change."""
        percent = self.link.state["thermostat"]["humidity"]
        return None if percent is None else round(percent)

    @property
    @override
    def target_humidity(self) -> float | None:
        return self.link.state["thermostat"]["target_humidity"]

    @property
    @override
    def target_temperature_step(self) -> float:
        """In the home's own unit, as Home Assistant does not convert it."""
        return 1 if degrees_of(self.hass) == UnitOfTemperature.FAHRENHEIT else 0.5

    @override
    async def async_set_temperature(self, **kwargs: Any) -> None:
        command = {field: kwargs[key] for key, field in TARGET_FIELDS.items() if key in kwargs}
        if ATTR_HVAC_MODE in kwargs:
            command["mode"] = str(kwargs[ATTR_HVAC_MODE])
        # The dial sends both ends of the range. Given only the one that moved, the unit pushes the other.
        still = [end for end in ("target_low", "target_high") if self._is_shown(end, command.get(end))]
        await self.link.async_command({k: v for k, v in command.items() if [k] != still})
        if len(still) == 1 and not self._is_shown(still[0], command[still[0]]):
            self._cancel_rewrite()
            self._cancel_rewrite = async_call_later(self.hass, _DIAL_SETTLES, self._rewrite_state)

    @callback
    def _rewrite_state(self, _: object) -> None:
        """The dial ignores what is written while its own call is under way, so it must be told again."""
        self._attr_force_update = True
        self.async_write_ha_state()
        self._attr_force_update = False

    def _is_shown(self, field: str, celsius: float | None) -> bool:
        """Whether a target is the present one, as nearly as the dial shows it."""
        now, sent = (
            display_temp(self.hass, one, UnitOfTemperature.CELSIUS, self.precision)
            for one in (self.link.field("thermostat", field), celsius)
        )
        return sent is not None and sent == now

    @override
    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        await self.link.async_command({"mode": hvac_mode.value})

    @override
    async def async_set_humidity(self, humidity: int) -> None:
        await self.link.async_command({"target_humidity": humidity})

    @override
    async def async_set_fan_mode(self, fan_mode: str) -> None:
        await self.link.async_command({"fan": fan_mode})

    @override
    async def async_set_preset_mode(self, preset_mode: str) -> None:
        await self.link.async_command({"preset": preset_mode})

    @override
    async def async_turn_on(self) -> None:
        await self.async_set_hvac_mode(self._last_mode)


async_setup_entry = partial(async_add_rows, HeatCallClimate, ROWS)
