"""Adding and reconfiguring a unit. The first question is what the user has."""

from __future__ import annotations

import re
from typing import override

import probatio
from homeassistant.components import mqtt
from homeassistant.config_entries import ConfigEntry, ConfigFlow, ConfigFlowResult
from homeassistant.core import callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.service_info.mqtt import MqttServiceInfo

from .const import DEFAULT_PREFIX, DOMAIN
from .engine.host import HeatCallError, builtin_ids, load_board
from .forms.board import BoardFlow, asks_for_board, with_brand
from .forms.errors import async_label
from .forms.fields import Field, entered_into, labelled, schema_of, text
from .forms.furnace import FREEZE_PROTECTION, basics_form, board_form
from .forms.phones import phones_form
from .forms.sensors import kinds_for, sensors_form
from .forms.watching import watching_errors, watching_form, watching_settings
from .hosting.discovery import address_of, async_search, entry_data_of, title_of, unique_id_of
from .hosting.link import Document, is_bridged
from .hosting.settings import heat_source_of, split, without
from .naming import device_of
from .options_flow import HeatCallOptionsFlow

_ROLES = ["watch", "control", "simulate"]
_PREFIX_FORM = {"prefix": text("prefix", required=True, suggested=DEFAULT_PREFIX)}


class HeatCallConfigFlow(BoardFlow, ConfigFlow, domain=DOMAIN):
    """A local unit takes up to three forms: the basics, its sensors, and its board's details."""

    VERSION = 1

    def __init__(self) -> None:
        self.settings = {}
        self._before: Document = {}
        """The settings before the first form, which may change the board."""
        self._found: dict[str, Document] = {}
        self._dropped: list[str] = []
        """The labels of settings that no longer fit the unit."""

    @staticmethod
    @callback
    @override
    def async_get_options_flow(config_entry: ConfigEntry) -> HeatCallOptionsFlow:
        return HeatCallOptionsFlow()

    @override
    async def async_step_user(self, user_input: Document | None = None) -> ConfigFlowResult:
        return self.async_show_menu(step_id="user", menu_options=["thermostat", *_ROLES, "bridge"])

    async def async_step_reconfigure(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Go through the same forms again, filled in."""
        self.edit(entry := self._get_reconfigure_entry())
        if is_bridged(entry):
            return await self.async_step_bridge()
        if device := device_of(self.hass, entry):
            self.settings = self.settings | {"name": device.name_by_user or entry.title}
        role = self.settings["role"]
        return self.async_show_menu(step_id="reconfigure", menu_options=sorted(_ROLES, key=role.__ne__))

    async def async_step_thermostat(self, user_input: Document | None = None) -> ConfigFlowResult:
        """A thermostat that is in Home Assistant, and nothing else."""
        form = {**watching_form(self.hass), **phones_form(self.hass, self.settings)}
        if shown := await self.async_ask("thermostat", form, user_input, complete=self._with_thermostat):
            return shown
        return self.async_create_entry(**split(self.settings)._asdict(), description="watching")

    def _with_thermostat(self, entered: Document) -> Document:
        self._raise_first(watching_errors(self.hass, entered))
        return watching_settings(self.hass, entered)

    async def async_step_watch(self, user_input: Document | None = None) -> ConfigFlowResult:
        """A real furnace that keeps its wall thermostat."""
        return await self._async_basics("watch", user_input)

    async def async_step_control(self, user_input: Document | None = None) -> ConfigFlowResult:
        """A real furnace with relays on its thermostat terminals."""
        return await self._async_basics("control", user_input)

    async def async_step_simulate(self, user_input: Document | None = None) -> ConfigFlowResult:
        """No hardware."""
        return await self._async_basics("simulate", user_input)

    async def _async_basics(self, role: str, entered: Document | None) -> ConfigFlowResult:
        if self.settings.get("role") != role:
            self.settings = _for_role(self.settings, role)
        boards = await self.hass.async_add_executor_job(lambda: list(map(load_board, builtin_ids())))
        later = ["sensors", "options", "thermostat"] + (["equipment"] if role != "control" else [])
        self._before = self.settings = with_brand(self.settings, boards)
        form = basics_form(self.settings, boards, self.degrees)
        if shown := await self.async_ask(role, form, entered, [*later, "codes"]):
            return shown
        if heat_source_of(self._before) != heat_source_of(self.settings):
            self.settings = _for_heat_source(self.settings)
        if not self._same_board():
            self.settings = without(self.settings, "codes")
        if asks_for_board(self._before, self.settings):
            return await self.async_choose_board(self.settings["brand"])
        return await self.async_board_chosen()

    def _same_board(self) -> bool:
        return all(self._before.get(key) == self.settings.get(key) for key in ("board", "board_file"))

    @override
    async def async_board_chosen(self) -> ConfigFlowResult:
        jumpers = self._before.get("options", {}) if self._same_board() else {}
        self.settings["options"] = {key: jumpers[key] for key in jumpers if key in self.parsed.board.options}
        return await (
            self.async_step_board() if self.settings["role"] == "simulate" else self.async_step_sensors()
        )

    async def async_step_sensors(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Choose the sensors."""
        form = sensors_form(self.settings, self.degrees)
        shown = await self.async_ask("sensors", form, user_input, later=["options", "thermostat"])
        return shown or await self.async_step_board()

    async def async_step_board(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Say how well the board is known, and offer its jumpers."""
        board = self.parsed.board
        form = board_form(self.settings["role"], board, self.degrees)
        newly_in_control = self.settings["role"] == "control" and not (
            self.entry and self.entry.data["role"] == "control"
        )
        if newly_in_control and "heat" in self.parsed.thermostat.modes:
            form = {"freeze_protection": FREEZE_PROTECTION, **form}
            user_input = None if user_input is None else {"freeze_protection": True} | user_input
        form = {**phones_form(self.hass, self.settings), **form}
        if shown := await self.async_ask("board", form, user_input, board=board.name, note=board.note):
            return shown
        if self.settings.get("brand") not in board.brands[1:]:
            self.settings.pop("brand", None)
        if self.entry:
            return self._update(self.entry)
        next_steps = None if self.settings["role"] == "watch" else "thermostat"
        return self.async_create_entry(**split(self.settings)._asdict(), description=next_steps)

    @override
    async def async_check_settings(self, settings: Document) -> Document:
        """Drop what Configure set and the new equipment cannot do, since no form here could put it right."""
        try:
            return await super().async_check_settings(settings)
        except HeatCallError as error:
            group, key, *_ = re.split(r"[.\[]", f"{error.field}.")
            if group != "thermostat" or key not in settings.get(group, {}):
                raise
        kept = await self.async_check_settings(settings | {group: without(settings[group], key)})
        self._dropped.append(await async_label(self.hass, key, {}, group))
        return kept

    def _update(self, entry: ConfigEntry) -> ConfigFlowResult:
        if device := device_of(self.hass, entry):
            # The name that the user gave the device would hide the name just entered.
            dr.async_get(self.hass).async_update_device(device.id, name_by_user=None)
        done = self.async_update_reload_and_abort(entry, **split(self.settings)._asdict())
        if not self._dropped:
            return done
        dropped = {"settings": ", ".join(dict.fromkeys(self._dropped))}
        return self.async_abort(reason="reconfigured_without", description_placeholders=dropped)

    async def async_step_bridge(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Look for units under a topic prefix."""
        if not await mqtt.async_wait_for_mqtt_client(self.hass):
            return self.async_abort(reason="mqtt_unavailable")
        errors = {}
        if user_input is not None:
            if not (error := await self._async_search(user_input["prefix"].strip().rstrip("/"))):
                return await self.async_step_unit()
            errors["prefix"] = error
        schema = schema_of(_PREFIX_FORM, user_input or self.settings)
        return self.async_show_form(step_id="bridge", data_schema=schema, errors=errors, last_step=False)

    async def _async_search(self, prefix: str) -> str | None:
        try:
            mqtt.valid_publish_topic(prefix)
        except probatio.Invalid:
            return "invalid_prefix"
        found = await async_search(self.hass, prefix)
        taken = {one.unique_id for one in self._async_current_entries(False) if one is not self.entry}
        self._found = {unit["unit"]: unit for unit in found if unique_id_of(unit) not in taken}
        return None if self._found else "all_added" if found else "no_units"

    async def async_step_unit(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Choose one of the units found."""
        phones = {} if self.entry else phones_form(self.hass, {})
        if user_input is None:
            units = labelled({name: title_of(unit) for name, unit in self._found.items()}, sort=True)
            form = {"unit": Field("unit", units, required=True), **phones}
            return self.async_show_form(step_id="unit", data_schema=schema_of(form, {}))
        unit = self._found[user_input["unit"]]
        await self.async_set_unique_id(unique_id_of(unit), raise_on_progress=False)
        if not self.entry or self.entry.unique_id != self.unique_id:
            self._abort_if_unique_id_configured()
        if self.entry:
            return self.async_update_reload_and_abort(self.entry, unique_id=self.unique_id, data=unit)
        return self.async_create_entry(
            title=title_of(unit), data=unit, options=entered_into({}, phones, user_input)
        )

    @override
    async def async_step_mqtt(self, discovery_info: MqttServiceInfo) -> ConfigFlowResult:
        try:
            if not discovery_info.payload:
                self._withdraw(unique_id_of(address_of(discovery_info.topic)))
            self.settings = entry_data_of(discovery_info.topic, discovery_info.payload)
        except HeatCallError:
            return self.async_abort(reason="invalid_discovery_info")
        await self.async_set_unique_id(unique_id_of(self.settings))
        self._abort_if_unique_id_configured()
        self.context["title_placeholders"] = {"name": title_of(self.settings)}
        return await self.async_step_confirm()

    def _withdraw(self, unique_id: str) -> None:
        """Stop offering a unit that its bridge has removed."""
        for flow in self._async_in_progress(match_context={"unique_id": unique_id}):
            self.hass.config_entries.flow.async_abort(flow["flow_id"])

    async def async_step_confirm(self, user_input: Document | None = None) -> ConfigFlowResult:
        """Add a discovered unit."""
        title, board = title_of(self.settings), self.settings["info"]["board"]
        form = phones_form(self.hass, {})
        if user_input is not None:
            options = entered_into({}, form, user_input)
            return self.async_create_entry(title=title, data=self.settings, options=options)
        about = {"name": title, "board": board["name"] or "", "note": board["note"] or ""}
        return self.async_show_form(
            step_id="confirm", data_schema=schema_of(form, {}), description_placeholders=about
        )


def _for_role(settings: Document, role: str) -> Document:
    """Keep what still applies when a unit takes another role."""
    before = settings.get("equipment", {})
    equipment = {key: before[key] for key in ("rated_input", "heat_source") if key in before}
    kept = without(settings, "relays", "simulation")
    return _with_fitting_sensors(kept | {"role": role, "equipment": equipment})


def _for_heat_source(settings: Document) -> Document:
    """Keep what still applies when the heat is of another kind."""
    foreign = "strips_lockout" if heat_source_of(settings) != "electric" else "rated_input"
    return _with_fitting_sensors(settings | {"equipment": without(settings.get("equipment", {}), foreign)})


def _with_fitting_sensors(settings: Document) -> Document:
    kinds = kinds_for(settings["role"], heat_source_of(settings))
    return settings | {
        "sensors": {kind: chosen for kind, chosen in settings.get("sensors", {}).items() if kind in kinds},
        "inverted": [kind for kind in settings.get("inverted", ()) if kind in kinds],
    }
