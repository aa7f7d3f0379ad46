"""Validators for single values, in every spelling that has one meaning."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from ..errors import Limits, OutOfRange, shown, suggestion
from ..words import say
from .schema import Invalid, Validator, fold

S = TypeVar("S", bound=str)

_NUMBER = r"[-+]?(?:\d+(?:\.\d*|,\d+)?|\.\d+)(?:e[-+]?\d+)?"
_QUANTITY = re.compile(rf"({_NUMBER})\s*(\D*)")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_CLOCK = re.compile(r"(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)")
_TIME_OF_DAY = re.compile(r"(\d{1,2})(?::([0-5]\d)(?::([0-5]\d))?)?\s*(?:([ap])\.?m\.?)?")
_TERM = re.compile(r"(\d+(?:[.,]\d+)?)\s*([a-z]+)\s*")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_LONGEST_NUMBER = 64

_TRUE = {"true", "on", "yes", "1", "1.0"}
_FALSE = {"false", "off", "no", "0", "0.0"}
_SECONDS = {
    **dict.fromkeys(["ms"], 0.001),
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 60),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 3600),
    **dict.fromkeys(["d", "day", "days"], 86_400),
    **dict.fromkeys(["w", "week", "weeks"], 7 * 86_400),
    **dict.fromkeys(["y", "year", "years"], 365 * 86_400),
}
_WATTS = {"": 1.0, "w": 1.0, "watt": 1.0, "watts": 1.0, "kw": 1000.0, "btu/h": 0.29307107, "btuh": 0.29307107}
_SCALES = {"": "", "c": "c", "celsius": "c", "℃": "c", "f": "f", "fahrenheit": "f", "℉": "f", "k": "k"}


def quantity(value: object) -> tuple[float, str]:
    """Split `20,5 °C` into a finite number and its lower-case unit, which may be empty."""
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        return float(value), ""
    if isinstance(value, str) and len(text := value.strip()) <= _LONGEST_NUMBER:
        match = _QUANTITY.fullmatch(text.lower().replace("−", "-"))
        if match and "," in text and _THOUSANDS.fullmatch(match[1]):
            raise Invalid(f"{shown(value)} could hold thousands or decimals; write it without the comma")
        if match and math.isfinite(amount := float(match[1].replace(",", "."))):
            return amount, match[2]
    raise Invalid(f"expected a number, not {shown(value)}")


def number(low: float = -math.inf, high: float = math.inf) -> Validator[float]:
    """A finite number from `low` to `high`."""

    def check(value: object) -> float:
        amount, unit = quantity(value)
        if unit:
            raise Invalid(f"expected a plain number, not {shown(value)}")
        return _within(amount, low, high, "")

    return check


def integer(low: float = -math.inf, high: float = math.inf) -> Validator[int]:
    """A whole number from `low` to `high`."""
    plain = number(low, high)

    def check(value: object) -> int:
        if not (amount := plain(value)).is_integer():
            raise Invalid(f"expected a whole number, not {shown(value)}")
        return int(amount)

    return check


def boolean(value: object) -> bool:
    """True, on, yes or 1, and their opposites."""
    word = fold(value)
    if word in _TRUE or word in _FALSE:
        return word in _TRUE
    raise Invalid(f"expected true or false, not {shown(value)}")


def choice(options: Iterable[S]) -> Validator[S]:
    """One of some keywords, in any letter case."""
    known = {str(option): option for option in options}

    def check(value: object) -> S:
        if (word := fold(value)) in known:
            return known[word]
        if value is None:
            raise Invalid(f"is empty; {suggestion('', known)}")
        raise Invalid(f"{shown(value)} is not known; {suggestion(word, known)}")

    return check


def text(longest: int = 200) -> Validator[str]:
    """Some printable text. The message never quotes it, so it also serves for passwords."""

    def check(value: object) -> str:
        if isinstance(value, int | float) and not isinstance(value, bool):
            value = shown(value)
        if not isinstance(value, str) or not value.strip():
            raise Invalid("expected some text")
        if len(value) > longest:
            raise Invalid(f"longer than the limit of {longest} characters")
        if not "".join(value.split()).replace("\u200d", "").isprintable():
            raise Invalid("holds control characters")
        return value

    return check


def name(value: object) -> str:
    """A name that is safe in an MQTT topic and as a file name."""
    word = value if isinstance(value, str) else shown(value) if type(value) is int else ""
    if not _NAME.fullmatch(word):
        raise Invalid(f"{shown(value)} cannot be a name; use up to 64 letters, digits, '_' and '-'")
    return word


def temperature(low: float = -273.15, high: float = math.inf, scale: str = "c") -> Validator[float]:
    """Degrees Celsius, never rounded, from `20.5`, `20 °C` or `69F`. A bare number is in `scale`."""

    def check(value: object) -> float:
        amount, given = _degrees(value)
        celsius = {"c": amount, "f": (amount - 32) / 1.8, "k": amount - 273.15}[given or scale]
        if low <= celsius <= high:
            return celsius
        hint = f"; for Fahrenheit, write {amount:g}F" if low <= (amount - 32) / 1.8 <= high else ""
        return _within(celsius, low, high, " °C", "" if given else hint)

    return check


def temperature_difference(low: float = 0, high: float = math.inf, scale: str = "c") -> Validator[float]:
    """Kelvin, from `0.5`, `0.5 K` or `1F`. A bare number is in `scale`."""

    def check(value: object) -> float:
        amount, given = _degrees(value)
        return _within(amount / 1.8 if (given or scale) == "f" else amount, low, high, " K")

    return check


def percentage(low: float = 0, high: float = 100) -> Validator[float]:
    """Per cent, from `40` or `40 %`."""

    def check(value: object) -> float:
        amount, unit = quantity(value)
        if unit.replace(" ", "") not in ("", "%", "%rh"):
            raise Invalid(f"expected a percentage such as 40, not {shown(value)}")
        return _within(amount, low, high, "")

    return check


def duration(low: float = 0, high: float = math.inf) -> Validator[float]:
    """Seconds, from `300`, `5min`, `1h 30min`, `00:05:00` or `{minutes: 5}`."""
    return lambda value: _within(_seconds(value), low, high, " s")


def time_of_day(value: object) -> float:
    """Seconds from midnight, from `06:30`, `22:00:30`, `10:30 pm` or `6am`."""
    match = _TIME_OF_DAY.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    if not (match and (match[2] or match[4]) and int(match[1]) in (range(1, 13) if match[4] else range(24))):
        raise Invalid(f'expected a time of day in quotes, such as "06:30" or "10:30 pm", not {shown(value)}')
    hour = int(match[1]) % 12 + 12 * (match[4] == "p") if match[4] else int(match[1])
    return hour * 3600.0 + int(match[2] or 0) * 60 + int(match[3] or 0)


def power(low: float = 0, high: float = math.inf, unit: str = "w") -> Validator[float]:
    """Watts, from `450`, `0.45 kW` or `60000 BTU/h`. A bare number is in `unit`."""

    def check(value: object) -> float:
        amount, given = quantity(value)
        if given not in _WATTS:
            raise Invalid(f"expected a power in W, kW or BTU/h, not {shown(value)}")
        return _within(amount * _WATTS[given or unit], low, high, " W")

    return check


def _degrees(value: object) -> tuple[float, str]:
    amount, unit = quantity(value)
    scale = _SCALES.get(unit and re.sub(r"[°º\s]|deg(rees?)?", "", unit))
    if scale is None:
        raise Invalid(f"expected a temperature such as 20.5 or 69F, not {shown(value)}")
    return amount, scale


def _seconds(value: object) -> float:
    if isinstance(value, Mapping) and value and all(fold(unit) in _SECONDS for unit in value):
        return sum(number()(amount) * _SECONDS[fold(unit)] for unit, amount in value.items())
    written = value.strip().lower() if isinstance(value, str) and len(value) <= _LONGEST_NUMBER else ""
    if clock := _CLOCK.fullmatch(written):
        return int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3])
    if written.count(":") == 1:
        raise Invalid(f"{shown(value)} could be hours or minutes; write it as 00:05:00 or 5min")
    sign, written = -1 if written.startswith("-") else 1, written.removeprefix("-")
    terms = _TERM.findall(written)
    if terms and not _TERM.sub("", written) and all(unit in _SECONDS for _, unit in terms):
        return sign * sum(quantity(amount)[0] * _SECONDS[unit] for amount, unit in terms)
    try:
        return number()(value)
    except Invalid:
        raise Invalid(f"expected a duration such as 300, 5min or 00:05:00, not {shown(value)}") from None


def _within(amount: float, low: float, high: float, unit: str, hint: str = "") -> float:
    # 39.2F is not exactly 4 °C in floating point.
    if math.isfinite(amount) and low - 1e-9 <= amount <= high + 1e-9:
        return min(max(amount, float(low)), float(high))
    bound = "at least" if high == math.inf else "at most" if low == -math.inf else "from"
    ends = [end for end in (low, high) if math.isfinite(end)]
    cause = f"must be {bound} {' to '.join(f'{end:.10g}' for end in ends)}{unit}, not {amount:g}{unit}"
    if kind := {" °C": "temperature", " K": "difference"}.get(unit):
        cause = say("degrees_out_of_range", bound=bound, limits=ends, amount=amount, kind=kind, hint=hint)
    raise Invalid(OutOfRange.of(cause, Limits(low, high, unit.strip())))
