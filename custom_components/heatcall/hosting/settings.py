"""A local entry's data and options, as the engine's unit settings.

Together with the entry's title they make a unit document, except that `relays` and `sensors` name entities,
`inverted` lists kinds of sensor, and a `board_file` takes the place of `board`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant

from ..engine.core.documents import values
from ..engine.host import TEMPERATURE_KINDS, ThermostatSettings, UnitSettings, parse_unit
from ..scale import degrees_of, to_scale
from .link import Document

_OURS = (
    "alerts",
    "sensors",
    "inverted",
    "schedule",
    "offsets",
    "preset_rooms",
    "brand",
    "cold_spot_alert",
    "cooling_lockout",
)
"""Options that the engine does not know, or knows in another place."""
_OPTIONS = (*_OURS, "thermostat", "simulation", "forward", "fuel")
_DIFFERENCES = ("heat_cool_gap", "stage_error", "overcool")


class Parts(NamedTuple):
    """Settings as an entry holds them."""

    title: str
    data: Document
    options: Document


class Sensor(NamedTuple):
    """An entity that serves as one of a unit's inputs."""

    entity_id: str
    kind: str
    invert: bool


def settings_of(entry: ConfigEntry) -> Document:
    """Gather an entry's settings."""
    return {"name": entry.title, **entry.data, **entry.options}


def split(settings: Mapping[str, Any]) -> Parts:
    """Share settings out among the parts of an entry."""
    data = without(settings, *_OPTIONS)
    return Parts(data.pop("name"), data, {key: settings[key] for key in _OPTIONS if key in settings})


def without(settings: Mapping[str, Any], *keys: str) -> Document:
    """Return a copy that lacks these keys."""
    return {key: value for key, value in settings.items() if key not in keys}


def heat_source_of(settings: Mapping[str, Any]) -> str:
    """What W runs."""
    return str(settings.get("equipment", {}).get("heat_source", "gas"))


def sensors_of(settings: Mapping[str, Any]) -> dict[str, Sensor]:
    """Name the inputs. Where a kind can have several entities, they are numbered."""
    sensors = {}
    for kind, chosen in settings.get("sensors", {}).items():
        names = (
            {kind: chosen} if isinstance(chosen, str) else {f"{kind}_{n}": e for n, e in enumerate(chosen, 1)}
        )
        for name, entity_id in names.items():
            sensors[name] = Sensor(entity_id, kind, kind in settings.get("inverted", ()))
    return sensors


def usual_thermostat(degrees: str, heat_source: str = "gas") -> ThermostatSettings:
    """Return the engine's defaults, moved to the nearest whole degrees of the home's scale."""
    usual = ThermostatSettings.usual(heat_source)

    def whole(celsius: float | None) -> float | None:
        return celsius and values.temperature()(f"{round(to_scale(celsius, '°C', degrees))} {degrees}")

    presets = {
        name: preset._replace(heat=whole(preset.heat), cool=whole(preset.cool))
        for name, preset in usual.presets.items()
    }
    if degrees != UnitOfTemperature.FAHRENHEIT:  # Half a degree Celsius is a step of the dial.
        return replace(usual, presets=presets)
    differences: Document = {
        key: values.temperature_difference()(f"{round(to_scale(getattr(usual, key), 'K', degrees))} F")
        for key in _DIFFERENCES
    }
    return replace(usual, presets=presets, **differences)


async def async_parse(hass: HomeAssistant, settings: Mapping[str, Any]) -> UnitSettings:
    """Check the settings and read the files that they name, raising `HeatCallError`."""
    document = without(settings, *_OURS)
    document["board"] = document.pop("board_file", document["board"])
    document["inputs"] = _inputs(settings)
    if lockout := settings.get("cooling_lockout"):
        document["equipment"] = document.get("equipment", {}) | {"cooling_lockout": lockout}
    usual = usual_thermostat(degrees_of(hass))
    document["thermostat"] = {
        "presets": {name: {"heat": one.heat, "cool": one.cool} for name, one in usual.presets.items()},
        **{key: getattr(usual, key) for key in _DIFFERENCES},
        **settings.get("thermostat", {}),
    }
    document["thermostat"]["presets"] = _with_rooms(document["thermostat"]["presets"], settings)
    parsed = await hass.async_add_executor_job(parse_unit, document, partial(_read, hass))
    origins = {name: sensor.entity_id for name, sensor in sensors_of(settings).items()}
    return parsed.with_origins(origins, {name: _label(hass, one) for name, one in origins.items()})


def _label(hass: HomeAssistant, entity_id: str) -> str:
    return state.name if (state := hass.states.get(entity_id)) else entity_id


def _inputs(settings: Mapping[str, Any]) -> Document:
    offsets = {row["sensor"]: row["offset"] for row in settings.get("offsets", ())}
    inputs: Document = {}
    for name, sensor in sensors_of(settings).items():
        inputs[name] = {"kind": sensor.kind, "invert": sensor.invert}
        if sensor.kind in TEMPERATURE_KINDS and sensor.entity_id in offsets:
            inputs[name]["offset"] = offsets[sensor.entity_id]
        if sensor.kind == "cold_spot" and "cold_spot_alert" in settings:
            inputs[name]["alert"] = settings["cold_spot_alert"]
    return inputs


def _with_rooms(presets: Document, settings: Mapping[str, Any]) -> Document:
    """An entity that is a room sensor no more is left out."""
    rooms = {one.entity_id: name for name, one in sensors_of(settings).items() if one.kind == "room"}
    return presets | {
        name: presets[name] | {"sensors": [rooms[one] for one in chosen if one in rooms]}
        for name, chosen in settings.get("preset_rooms", {}).items()
        if name in presets
    }


def _read(hass: HomeAssistant, name: str, limit: int) -> bytes:
    folder = Path(hass.config.config_dir).resolve()
    path = (folder / name).resolve()
    if not path.is_relative_to(folder) and not hass.config.is_allowed_path(str(path)):
        raise OSError("it is outside the configuration folder and allowlist_external_dirs")
    with path.open("rb") as file:
        return file.read(limit + 1)
