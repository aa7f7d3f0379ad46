"""What the config flow and the options flow share: showing a form, and having it checked."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigEntryBaseFlow, ConfigFlowResult

from ..engine.host import HeatCallError, UnitSettings, contract
from ..hosting.blocks import allowed_by
from ..hosting.link import Document, is_bridged
from ..hosting.settings import async_parse, heat_source_of, settings_of, without
from ..scale import degrees_of
from .checks import forward_errors, relay_errors, sensor_errors
from .errors import FormDoubtError, FormError, async_label, explain
from .fields import Field, Form, entered_into, name_of, places_of, schema_of
from .schedule import async_check_schedule


class SettingsFlow(ConfigEntryBaseFlow):
    """Builds up a unit's settings, one form at a time."""

    settings: Document
    parsed: UnitSettings
    """A local unit's settings as of the last form that was accepted."""
    entry: ConfigEntry | None = None
    _stored: Document
    """The entry's settings as they were last read."""
    _doubted: tuple[object, ...] = ()

    @property
    def degrees(self) -> str:
        """The home's unit of temperature."""
        return degrees_of(self.hass)

    def edit(self, entry: ConfigEntry) -> None:
        """Start from an entry's settings."""
        self.entry = entry
        self.settings = self._stored = settings_of(entry)

    async def async_ask(
        self,
        step_id: str,
        form: Form,
        entered: Mapping[str, Any] | None,
        later: Collection[str] = (),
        complete: Callable[[Document], Document] = dict,
        **placeholders: str,
    ) -> ConfigFlowResult | None:
        """Return the form to show, or None once it is accepted.

        Settings in `later` are not checked yet. `complete` adds those that follow from what was entered.
        """
        errors, wrong = {}, None
        if entered is not None:
            try:
                await self._async_accept(form, entered, later, complete)
            except FormError as error:
                errors[name_of(form, error.path)] = error.key
                wrong = places_of(form).get(error.path)
                label = await async_label(self.hass, error.path, form, step_id)
                placeholders |= {"label": label, "detail": error.detail, **error.more}
            else:
                return None
        return self.async_show_form(
            step_id=step_id,
            data_schema=schema_of(form, self.settings, entered, wrong),
            errors=errors,
            description_placeholders=placeholders | {"degrees": self.degrees},
            last_step=not later,
        )

    async def async_check_settings(self, settings: Document) -> Document:
        """Have the engine check a local unit's settings, and return those to keep."""
        self.parsed = await async_parse(self.hass, settings)
        return settings

    async def _async_accept(
        self,
        form: Form,
        entered: Mapping[str, Any],
        later: Collection[str],
        complete: Callable[[Document], Document],
    ) -> None:
        _check_required(form, entered)
        try:
            settings = complete(entered_into(self.settings, form, entered))
        except HeatCallError as error:
            raise explain(self.hass, error, form) from error
        stored = settings_of(self.entry) if self.entry else {}
        if self.entry:
            settings = _merged(self._stored, settings, stored)
        if self.entry and is_bridged(self.entry):
            self._raise_first(forward_errors(self.hass, self.entry, settings.get("forward", {})))
            allowed = allowed_by(contract.read_info(self.entry.data["info"]))
        else:
            settings = await self._async_check_local(settings, form, later)
            allowed = self.parsed.thermostat
        if "schedule.helper" in places_of(form):
            await async_check_schedule(self.hass, settings.get("schedule", {}), allowed)
        self.settings, self._stored = settings, stored

    async def _async_check_local(self, settings: Document, form: Form, later: Collection[str]) -> Document:
        asked = {path.partition(".")[0] for path in places_of(form)}
        if settings["role"] == "control":
            # Another flow may have claimed a relay since it was chosen, so this is checked at every step.
            found = relay_errors(self.hass, self.entry, settings)
            self._raise_first(one for one in found if "relays" in asked or type(one) is FormError)
        put_off = {key: settings[key] for key in later if key in settings}
        try:
            due = without(settings, *later)
            if "sensors" in later and "hum" in due.get("relays", {}):
                # The engine refuses a humidifier with no sensor, which only the next form asks for.
                due["sensors"] = {"humidity": "to be chosen"}
                put_off.setdefault("sensors", {})
            if "equipment" in put_off:
                due["equipment"] = {"heat_source": heat_source_of(settings)}
            settings = await self.async_check_settings(due) | put_off
        except HeatCallError as error:
            raise explain(self.hass, error, form) from error
        if "sensors" in asked:
            self._raise_first(sensor_errors(self.hass, self.entry, settings))
        return settings

    def _raise_first(self, errors: Iterable[FormError]) -> None:
        """Errors come before doubts, and each doubt is raised once."""
        for error in sorted(errors, key=lambda error: isinstance(error, FormDoubtError)):
            if error.args not in self._doubted:
                if isinstance(error, FormDoubtError):
                    self._doubted += (error.args,)
                raise error


def _check_required(form: Form, entered: Mapping[str, Any]) -> None:
    """A selector lets blank text and an empty list through."""
    for name, row in form.items():
        if isinstance(row, Field) and row.required and str(entered[name]).strip() in ("", "[]"):
            raise FormError(row.path, "required")


def _merged(before: Any, ours: Any, theirs: Any) -> Any:
    """Keep what this flow changed, and take the rest as it is stored: another dialog may have saved since."""
    if ours == before:
        return theirs
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours
    before = before if isinstance(before, dict) else {}
    merged = {key: _merged(before.get(key), ours.get(key), theirs.get(key)) for key in ours | theirs}
    return {key: value for key, value in merged.items() if value is not None}
