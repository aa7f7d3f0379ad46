"""Numbers, in whichever format a column uses."""

from __future__ import annotations

import re

from ...core.documents import values
from ...core.documents.schema import Invalid
from ...core.errors import shown

_PLAIN = re.compile(r"-?\d{1,15}")
_NUMBER = re.compile(r"([-+−]?[\d.,][\d.,'\u2019\s]*(?:e[-+]?\d+)?)\s*([a-z]*)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_finite = values.number()


class Numbers:
    """One column's numbers. `1.144` is read by the decimal mark that the column has used so far."""

    def __init__(self, mark: str | None, fractional: bool) -> None:
        self._mark = mark
        self._fractional = fractional
        self._whole = False

    def read(self, cell: str) -> tuple[float, str]:
        """Return the amount and its unit, which may be empty."""
        if _PLAIN.fullmatch(cell):
            self._whole = True
            return float(cell), ""
        if not (match := _NUMBER.fullmatch(cell.lower().lstrip("'"))):
            raise Invalid(f"expected a number, not {shown(cell)}")
        digits = re.sub(r"['\u2019\s]", "", match[1])
        mark = self._decimal_mark(digits, self._fractional or match[2] == "kw")
        return _finite(digits.replace("." if mark == "," else ",", "").replace(",", ".")), match[2]

    def _decimal_mark(self, digits: str, fractional: bool) -> str:
        if grouped := _GROUPED.fullmatch(digits):
            if self._mark is None and self._whole and not fractional:
                raise Invalid(f"{shown(digits)} could hold thousands or decimals; save it without separators")
            return self._mark or grouped[1]
        marks = [character for character in digits if character in ".,"]
        if len(marks) > 1 and len(set(marks)) == 1:
            if not re.fullmatch(r"[-+]?\d{1,3}([.,]\d{3})+", digits):
                raise Invalid(f"expected a number, not {shown(digits)}")
            return "," if marks[0] == "." else "."
        self._mark = marks[-1] if marks else self._mark
        return self._mark or "."
