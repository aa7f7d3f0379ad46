"""What each kind of column holds, and the mistakes that show only in a whole one."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from ...core.documents import values
from ...core.documents.schema import Invalid, fold
from ...core.errors import HeatCallError, shown
from ...core.inputs import ACTIONS
from .numbers import Numbers
from .table import Table

_CALLS = ("line_off", "line_on", *ACTIONS, "high_fire", "heat_pump", "backup")
"""What can be called for. The first two are a sense line's."""
_MISSING = {"", "unavailable", "unknown", "none", "null", "nan", "na", "n/a", "#n/a", "-", "--", "no ct"}
_LEVELS = {"on": 1, "true": 1, "yes": 1, "high": 1, "off": 0, "false": 0, "no": 0, "low": 0}
_ACTION_WORDS = {"aux|emergency|backup": "backup", r"^heat_?\d?$": "heating", r"^cool_?\d?$": "cooling"}
_DEGREES = {"f": "f", "degf": "f", "fahrenheit": "f", "c": "c", "degc": "c", "celsius": "c"}
_UNITS = {
    "power": {"kw": "kw", "kilowatts": "kw", "kwatts": "kw", "w": "w", "watt": "w", "watts": "w"},
    **dict.fromkeys(("supply", "room", "outdoor", "target"), _DEGREES),
}
_LEAST_PEAK_WATTS, _MOST_WATTS = 3.0, 100_000
_WARMEST_IDLE_DUCT = 45.0
"""°C. Air that is never cooler than this was measured in °F."""
_counted_level = values.integer(0, 3)


class Column:
    """One column's readings. Its `kind` is a role, or `energy`, `seconds` or a thermostat's `mode`.

    Power is read as watts, and a temperature as °C. While `unit` is None, numbers are left as they stand.
    """

    def __init__(self, table: Table, index: int, kind: str) -> None:
        self.index, self.kind, self._units = index, kind, _UNITS.get(kind, {})
        heading = table.words_over(index)
        self.unit = next((unit for word, unit in self._units.items() if word in heading), None)
        if kind == "power":
            self.unit = table.choices.unit or self.unit  # a heading can be wrong, which `check` points out
        elif self._units:
            self.unit = self.unit or table.choices.degrees
        self._numbers = Numbers(table.decimal_mark, fractional=self.unit == "kw" or kind == "energy")
        readers: dict[str, Callable[[str], Any]] = {"led": _level, "calls": _call, "mode": str.lower}
        self._read = readers.get(kind, self._amount)
        self.plain = kind == "power" and self.unit != "kw"
        """Whether a bare number is a reading as it stands."""
        self.empty = True
        self._lowest, self._highest = math.inf, -math.inf

    def read(self, cell: str) -> Any:
        """One cell. A reading that was unavailable is None."""
        return None if cell.lower() in _MISSING else self._read(cell)

    def note(self, readings: Sequence[Any]) -> None:
        """Take some readings that are not None, for `check`."""
        self.empty = self.empty and not readings
        if readings and self._units:
            self._lowest, self._highest = min(self._lowest, min(readings)), max(self._highest, max(readings))

    def check(self) -> None:
        """Refuse a column that is in another unit than it says."""
        peak, lowest = max(self._highest, -self._lowest), self._lowest
        if self.kind == "power" and self.unit is None and 0 < peak <= _LEAST_PEAK_WATTS:
            cause = f"no reading is above {peak:g}, so these may be kW; give the unit, W or kW"
        elif self.kind == "power" and self.unit == "kw" and peak > _MOST_WATTS and lowest >= 1000:
            cause = f"the readings reach {peak / 1000:g} kW, so these may be W; give the unit"
        elif self.kind == "supply" and self.unit is None and _WARMEST_IDLE_DUCT < lowest < math.inf:
            cause = f"no reading is below {lowest:g}, so these may be °F; give the degrees"
        else:
            return
        raise HeatCallError("", cause)

    def _amount(self, cell: str) -> float | None:
        if self.kind == "target" and cell.lower() == "off":
            return None
        amount, given = self._numbers.read(cell.replace("°", ""))
        if given and given not in self._units:
            expected = "a power in W or kW" if self.kind == "power" else "a temperature in °C or °F"
            expected = expected if self._units else "a number"
            raise Invalid(f"expected {expected}, not {shown(cell)}")
        unit = self._units[given] if given else self.unit
        self.unit = self.unit or unit
        return round(amount * 1000 if unit == "kw" else (amount - 32) / 1.8 if unit == "f" else amount, 6)


def _level(cell: str) -> float:
    try:
        return _LEVELS[word] if (word := fold(cell)) in _LEVELS else _counted_level(cell.lstrip("'"))
    except Invalid:
        raise Invalid(f"expected a level of 0, 1, 2, 3, on or off, not {shown(cell)}") from None


def _call(cell: str) -> str:
    word = fold(cell)
    action = next((action for pattern, action in _ACTION_WORDS.items() if re.search(pattern, word)), word)
    if action in _CALLS and word != "off":
        return action
    try:
        return "line_on" if values.boolean(cell.lstrip("'")) else "line_off"
    except Invalid:
        raise Invalid(f"expected on, off, or an action such as heating or idle, not {shown(cell)}") from None
