"""How a board's diagnostic LED blinks its codes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

Pattern = tuple[tuple[int, float], ...]
"""One repeat of (level, seconds): 0 is dark, 1 lit, 2 the second colour. One entry alone is steady."""

STYLES = {
    "count": "a number of flashes",
    "two_digit": "two groups of flashes",
    "short_long": "short flashes, then long ones",
    "two_colour": "flashes of one colour, then of a second",
    "unknown": "not known",
}
UNCOUNTED = {"on": "steady on", "off": "dark", "continuous": "flashing without a pause"}

_SPELLINGS = {
    "count": re.compile(r"([1-9]\d?)"),
    "two_digit": re.compile(r"([1-9])\+([1-9])"),
    "short_long": re.compile(r"([1-9])([1-9])"),
    "two_colour": re.compile(r"([1-9])([1-9])"),
    "unknown": re.compile(r"([1-9]\d?)(?:\+([1-9]\d?))?"),
}


@dataclass(frozen=True)
class Led:
    """An LED's style and timing, in seconds. `normal` is on, off or heartbeat, or None if not known."""

    style: str = "unknown"
    normal: str | None = None
    flash: float = 0.25
    long_flash: float = 1.0
    gap: float = 0.25
    digit_pause: float = 1.0
    pause: float = 2.0
    heartbeat_pause: float = 4.0
    heating_flash: float | None = None
    """If set, the LED is bright and dim (level 0) for this long each during a call for heat."""

    def pattern(self, code: str | None, heating: bool = False) -> Pattern:
        """One repeat of `code`, or of normal operation for None. A misspelt code is a ValueError."""
        if code is None:
            if heating and self.heating_flash:
                return ((1, self.heating_flash), (0, self.heating_flash))
            if self.normal == "heartbeat":
                return ((1, self.flash), (0, self.heartbeat_pause))
            code = self.normal or "off"
        if code == "continuous":
            return ((1, self.flash), (0, self.gap))
        if code in UNCOUNTED:
            return ((int(code == "on"), 1.0),)
        first, *second = self.counts(code)
        if not second:
            return self._flashes(first, 1, self.flash, self.pause)
        level = 2 if self.style == "two_colour" else 1
        length = self.long_flash if self.style == "short_long" else self.flash
        return self._flashes(first, 1, self.flash, self.digit_pause) + self._flashes(
            second[0], level, length, self.pause
        )

    def counts(self, code: str) -> tuple[int, ...]:
        """The flashes in each group of a counted code: (4, 1) for `4+1` or, by style, `41`."""
        if not (match := _SPELLINGS[self.style].fullmatch(code)):
            example = self.code((4,) if self.style == "count" else (4, 1))
            raise ValueError(f"a {self.style} code is written like {example}, or is on, off or continuous")
        return tuple(int(group) for group in match.groups() if group)

    def code(self, counts: Sequence[int]) -> str:
        """How this board's manual writes groups of flashes."""
        return ("" if self.style in ("short_long", "two_colour") else "+").join(map(str, counts))

    def _flashes(self, count: int, level: int, length: float, then: float) -> Pattern:
        return (*(((level, length), (0, self.gap)) * (count - 1)), (level, length), (0, then))
