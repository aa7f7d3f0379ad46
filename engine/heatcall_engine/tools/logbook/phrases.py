"""Dates, fuel and problems, as the answers and the report write them."""

from __future__ import annotations

from datetime import date

from ...alerts.messages import what_is_wrong
from ...core.faults import FAULTS
from ...core.fuel import Fuel
from ...core.words import in_scale, join, say, texts_in_scale
from .log import Log, Row

_UNDATED = date(1970, 1, 1)
"""Where a recording begins whose times are only seconds."""


def day_name(day: date, year: bool = True) -> str:
    """A date in words. A recording with no dates has its days numbered."""
    if day.year < 1990:
        return f"day {(day - _UNDATED).days + 1}"
    return f"{day.day} {day:%b %Y}" if year else f"{day.day} {day:%b}"


def fuel_unit(log: Log, fahrenheit: bool) -> tuple[float, str]:
    """How much of it a kWh is, and its name. With no fuel set, it is gas as sold where this scale is used."""
    fuel = log.fuel or Fuel("natural_gas", "therm" if fahrenheit else "kWh")
    return fuel.amount(1.0), "therms" if fuel.unit == "therm" else fuel.unit


def text_of(row: Row, field: str, fahrenheit: bool) -> str:
    """A document's field of text, in the home's scale."""
    return texts_in_scale(row, _scale(fahrenheit)).get(field) or row.get(field) or ""


def problem_words(problem: Row, log: Log, fahrenheit: bool) -> str:
    """Its own words if the log kept them, or else the board's for its code, or else its fault's."""
    fault, info = problem["fault"], log.info
    code = info.get("codes", {}).get(problem["code"], {})
    said = text_of(problem, "description", fahrenheit)
    said = said or (code.get("description") if code.get("fault") == fault else "")
    if not said and fault == "freeze_risk" and "cold_spot" in info.get("inputs", {}).values():
        said = "The house, or a cold spot in it, is below its cold limit, and pipes may freeze."
    elif not said and fault in FAULTS:
        limit = info.get("cold_alert") if fault == "freeze_risk" else None
        usual = join(FAULTS[fault].description, None if limit is None else say("cold_alert_is", limit=limit))
        said = in_scale(usual, _scale(fahrenheit))
    return "Lockout. " * bool(problem["lockout"]) + what_is_wrong({**problem, "description": said})


def _scale(fahrenheit: bool) -> str:
    return "°F" if fahrenheit else "°C"
