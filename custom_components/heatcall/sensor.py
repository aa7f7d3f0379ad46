"""The furnace's phase, code and fault, the thermostat's reason and readings, and the records."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import floor
from typing import Any, cast, override

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import PERCENTAGE, EntityCategory, UnitOfEnergy, UnitOfTemperature, UnitOfTime
from homeassistant.helpers.typing import StateType

from .const import NONE
from .engine.host import ADVISORIES, BOARD_FAULTS, PHASES, REASONS, contract, messages
from .entity import HeatCallDescription, HeatCallEntity, async_add_rows
from .health.advisories import with_title
from .hosting.link import Document, UnitLink

PARALLEL_UPDATES = 0

_HOURS: Document = {
    "device_class": SensorDeviceClass.DURATION,
    "native_unit_of_measurement": UnitOfTime.HOURS,
}
_GAS: Document = {
    "exists": lambda link: link.info["gas_metered"],
    "real_only": True,
    "qualified": False,
    "device_class": SensorDeviceClass.ENERGY,
    "native_unit_of_measurement": UnitOfEnergy.KILO_WATT_HOUR,
}


@dataclass(frozen=True, kw_only=True)
class Row(HeatCallDescription, SensorEntityDescription):
    """A sensor's row."""


def _total(key: str, signal: str, field: str, per_unit: float = 1, digits: int = 0, **more: Any) -> Row:
    """A total, rounded down to `digits`, which sets how often the recorder hears of it."""

    def value(link: UnitLink) -> float | None:
        if (total := link.field("totals", field)) is None:
            return None
        steps: int = floor(total / per_unit * 10**digits + 1e-9)
        return steps / 10.0**digits if digits else steps

    return Row(
        key=key,
        signal=signal,
        value=value,
        state_class=SensorStateClass.TOTAL_INCREASING,
        suggested_display_precision=digits,
        **more,
    )


def _hours(part: str, signal: str, **more: Any) -> Row:
    return _total(f"{part}_hours", signal, f"{part}_seconds", 3600, 1, **_HOURS, **more)


def _count(key: str, signal: str, **more: Any) -> Row:
    return _total(key, signal, key, entity_category=EntityCategory.DIAGNOSTIC, **more)


def _days(name: str, signal: str, field: str, per_unit: float = 1, digits: int = 0, **more: Any) -> list[Row]:
    """Today's and yesterday's. They have no state class, since the totals feed the statistics."""

    def row(day: str, ago: int) -> Row:
        def value(link: UnitLink) -> float | None:
            gain: Any = _day(link, ago).get(field)
            return None if gain is None else round(gain / per_unit, digits or None)

        return Row(
            key=f"{name}_{day}", signal=signal, value=value, suggested_display_precision=digits, **more
        )

    return [row("today", 0), row("yesterday", 1)]


def _day(link: UnitLink, ago: int) -> Mapping[str, object]:
    """A day on which the unit did not run has no figures."""
    if len(days := link.days or []) <= ago:
        return {}
    day = days[-1 - ago]
    try:
        age = date.fromisoformat(days[-1]["date"]) - date.fromisoformat(day["date"])
    except ValueError:
        return {}
    return day if age.days == ago else {}


def _advisory(link: UnitLink) -> str | None:
    standing = link.state["advisories"]
    return standing[-1]["advisory"] if standing else None if link.days is None else NONE


def _advisories(link: UnitLink) -> Document:
    """The newest one's words, and all that stand."""
    standing = [with_title(each) for each in link.state["advisories"]]
    newest = standing[-1] if standing else {}
    return {key: newest.get(key) for key in ("source", "evidence", "advice")} | {"advisories": standing}


def _thermometer(key: str, field: str) -> Row:
    return Row(
        key=key,
        value=lambda link: link.field("thermostat", field),
        device_class=SensorDeviceClass.TEMPERATURE,
        state_class=SensorStateClass.MEASUREMENT,
        native_unit_of_measurement=UnitOfTemperature.CELSIUS,
        entity_registry_enabled_default=False,
    )


def _fuel(key: str, field: str, **more: Any) -> Row:
    """In whole numbers, which is as well as either is known."""

    def known(link: UnitLink) -> Mapping[str, Any]:
        return link.state["fuel"] or {}

    return Row(
        key=key,
        exists=lambda link: link.info["has_tank"],
        value=lambda link: None if (value := known(link).get(field)) is None else round(value),
        attributes=lambda link: {"source": known(link).get("source", "unknown")},
        state_class=SensorStateClass.MEASUREMENT,
        suggested_display_precision=0,
        **more,
    )


def _problem_of_code(link: UnitLink) -> contract.ProblemDocument | None:
    """The real problem, if any, that the board's present code has raised."""
    code = link.state["furnace"]["code"]
    real = (one for one in link.state["problems"] if one["source"] != "rehearsal")
    return next((one for one in real if code and one["code"] == code), None)


def _meaning(link: UnitLink) -> Document:
    """A problem's words come first, since one code can stand for several faults."""
    known = _problem_of_code(link) or link.info["codes"].get(link.state["furnace"]["code"] or "")
    return {key: known.get(key) if known else None for key in ("description", "advice")}


def _fault_shown(link: UnitLink) -> str | None:
    return messages.headline(problem) if (problem := _problem_of_code(link)) else None


def _airflow(link: UnitLink) -> int | None:
    return None if (share := link.state["furnace"]["airflow"]) is None else round(share * 100)


_ENUM = SensorDeviceClass.ENUM
_DIAGNOSTIC = EntityCategory.DIAGNOSTIC

ROWS = (
    Row(
        key="phase",
        signal="phase",
        device_class=_ENUM,
        options=[*PHASES, "heat_pump"],
        attributes=lambda link: {"trial": link.state["furnace"]["trial"]},
    ),
    Row(key="code", signal="code", attributes=_meaning, meaning=_fault_shown),
    Row(key="fault", signal="fault", device_class=_ENUM, options=[NONE, *BOARD_FAULTS]),
    Row(
        key="reason",
        exists=lambda link: link.info["role"] != "watch",
        value=lambda link: link.state["thermostat"]["reason"],
        device_class=_ENUM,
        options=list(REASONS),
    ),
    Row(
        key="airflow",
        signal="airflow",
        value=_airflow,
        native_unit_of_measurement=PERCENTAGE,
        entity_category=_DIAGNOSTIC,
        entity_registry_enabled_default=False,
    ),
    _thermometer("room_temperature", "temperature"),
    _thermometer("outdoor_temperature", "outdoor"),
    _hours("burner", "flame", entity_category=_DIAGNOSTIC),
    _hours("compressor", "compressor", entity_category=_DIAGNOSTIC),
    _hours("blower", "blower", entity_category=_DIAGNOSTIC),
    _hours("filter", "blower"),
    _count("starts", "flame"),
    _count("retried_starts", "flame"),
    _count("failed_trials", "flame"),
    _count("compressor_starts", "compressor"),
    _total("gas", "flame", "gas_kwh", digits=2, **_GAS),
    *_days("run_time", "flame", "burner_seconds", 3600, 2, **_HOURS),
    *_days("compressor_time", "compressor", "compressor_seconds", 3600, 2, **_HOURS),
    *_days("starts", "flame", "starts"),
    *_days("gas", "flame", "gas_kwh", digits=1, **_GAS),
    _fuel("fuel_level", "percent", native_unit_of_measurement=PERCENTAGE),
    _fuel("fuel_days_left", "days_left", native_unit_of_measurement=UnitOfTime.DAYS),
    Row(
        key="advisory",
        value=_advisory,
        attributes=_advisories,
        device_class=_ENUM,
        options=[NONE, *ADVISORIES],
    ),
)


class HeatCallSensor(HeatCallEntity, SensorEntity):
    """A word or a number."""

    entity_description: Row

    @property
    @override
    def native_value(self) -> StateType:
        return cast(StateType, self._value)

    @property
    @override
    def options(self) -> list[str] | None:
        """The known words, and the present one if a newer bridge has added it."""
        known, word = self.entity_description.options, self.native_value
        return known if known is None or word is None or word in known else [*known, str(word)]


async_setup_entry = partial(async_add_rows, HeatCallSensor, ROWS)
