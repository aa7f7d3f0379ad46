"""A table in a file, and the cells of its rows."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ...core.errors import HeatCallError, shown
from .choices import Choices
from .file import File, lines_in

_FIRST_ROWS = 8
_MAX_PLAIN_SUM = 1e18


class Table(NamedTuple):
    """Where the data is. Columns are given by their places. A `time` may be two, a date and a clock."""

    file: File
    choices: Choices
    delimiter: str
    first_line: int
    header: Sequence[str]
    time: tuple[int, ...]
    units: Sequence[str] = ()
    entity_column: int | None = None
    """Where rows are of several sensors or circuits, the column that names each row's."""
    entity: str | None = None
    """The sensor or circuit whose rows are read."""
    short_rows: Literal["refuse", "pad", "skip"] = "refuse"
    """Some programs leave out a row's blank cells, and the downloads of others can break off."""

    @property
    def decimal_mark(self) -> str | None:
        """None where it could be either."""
        return "." if self.delimiter == "," else None

    def words_over(self, column: int) -> set[str]:
        """The words of a column's heading, which may hold its unit."""
        return words(" ".join([*self.header[column : column + 1], *self.units[column : column + 1]]))

    def entities(self) -> list[str]:
        """The names in its `entity_column`."""
        column = self.entity_column
        if column is None:
            return []
        names = dict.fromkeys(cells[column] for block in self.body() for _, cells in self.rows(*block))
        if not names:
            raise HeatCallError("", "holds no readings")
        return list(names)

    def of_one_entity(self) -> Table:
        """The rows of the entity that was chosen, or of the only one."""
        names = self.entities()
        return self._replace(entity=self.choices.one_of(names, "circuits")) if names else self

    def body(self) -> Iterator[tuple[int, str]]:
        """The file's blocks from the first row of data on."""
        begun = False
        for first, text in self.file.blocks():
            if not begun and (after := first + text.count("\n")) > self.first_line:
                # The first rows go on their own: they show how the rest is written.
                *lines, text = text.split("\n", min(after, self.first_line + _FIRST_ROWS) - first)
                yield self.first_line, "\n".join([*lines[self.first_line - first :], ""])
                first, begun = first + len(lines), True
            if begun and text:
                yield first, text

    def rows(self, first: int, text: str, last_column: int = 0) -> Iterator[tuple[int, list[str]]]:
        """A block's line numbers and cells. A header that comes again, in joined files, is left out."""
        width, needed = len(self.header), max(*self.time, self.entity_column or 0, last_column) + 1
        for number, line in lines_in(first, text):
            cells = cells_of(line, self.delimiter, number)
            if not any(cells) or (width and cells[:width] == self.header):
                continue
            if any(cells[width or 2 :]):
                hint = "; separate columns with ; if the comma is decimal" if self.delimiter == "," else ""
                raise HeatCallError(f"line {number}", f"has more columns than the others{hint}")
            if self.short_rows == "skip" and not any(cells[min(needed, width - 1) :]):
                continue  # nothing follows the cells that are read, so the last of them may be cut short
            if self.short_rows == "pad":
                cells += [""] * (needed - len(cells))
            if len(cells) < needed:
                raise HeatCallError(f"line {number}", f"expected a time and a value, not {shown(line)}")
            if self.entity is None or cells[self.entity_column or 0] == self.entity:
                yield number, cells

    def time_in(self, cells: Sequence[str]) -> str:
        """A row's time, with its date."""
        return cells[self.time[0]] if len(self.time) == 1 else " ".join([cells[at] for at in self.time])

    def plain_numbers(self, text: str) -> tuple[list[float], list[float]] | None:
        """The times and values of a block that is nothing but `123.4,56.7`, read all at once."""
        if (self.delimiter, self.time) != (",", (0,)) or len(self.header) > 2:
            return None
        if text.encode().translate(None, b"0123456789.-") != b",\n" * text.count("\n"):
            return None
        try:
            numbers = list(map(float, text.replace("\n", ",").split(",")[:-1]))
        except ValueError:
            return None
        return (numbers[::2], numbers[1::2]) if abs(sum(numbers)) < _MAX_PLAIN_SUM else None


def cells_of(line: str, delimiter: str, number: int) -> list[str]:
    """Split a line into its cells. `number` is the line's, for an error."""
    if '"' not in line:
        return line.split() if delimiter == " " else [cell.strip() for cell in line.split(delimiter)]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise HeatCallError(f"line {number}", f"is not valid CSV: {error}") from None


def plain(heading: str) -> str:
    """`Avg(temp)` and `avg_temp` are `avg temp`."""
    return " ".join(re.findall(r"[^\W_]+", heading.lower()))


def words(heading: str) -> set[str]:
    """`Power (kW)` and `powerKW` hold power and kw."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", heading).lower()))
