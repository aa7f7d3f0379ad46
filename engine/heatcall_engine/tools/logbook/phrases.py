"""Dates, degrees and problems, as the answers and the report write them."""

from __future__ import annotations

from datetime import date

from ...alerts.messages import what_is_wrong
from ...core.faults import FAULTS
from ...core.words import in_scale, join, say, texts_in_scale
from .log import Log, Row

_UNDATED = date(1970, 1, 1)
"""Where a recording begins whose times are only seconds."""


def day_name(day: date, year: bool = True) -> str:
    """A date in words. A recording with no dates has its days numbered."""
    if day.year < 1990:
        return f"day {(day - _UNDATED).days + 1}"
    return f"{day.day} {day:%b %Y}" if year else f"{day.day} {day:%b}"


def month_name(day: date) -> str:
    """The month that a day is in."""
    return f"{day:%B %Y}"


def degrees(celsius: float, fahrenheit: bool) -> str:
    """Whole degrees."""
    amount, scale = (celsius * 1.8 + 32, "°F") if fahrenheit else (celsius, "°C")
    return f"{round(amount)} {scale}"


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
