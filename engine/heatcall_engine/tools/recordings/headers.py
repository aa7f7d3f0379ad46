"""Finding where a file's table begins, under any titles, and which column is its time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from ...core.documents.schema import fold
from ...core.errors import HeatCallError
from .choices import Choices
from .file import File
from .table import Table, cells_of, words

_MOST_TITLE_LINES = 100
_DELIMITERS = ("\t", ";", ",", "|")
_TIME_WORDS = {"time", "timestamp", "datetime", "t", "ts", "seconds", "elapsed", "epoch"}
_TIME_WORDS |= {"changed", "updated", "start", "when"}
_STARTS_AS_TIME = re.compile(r"[-+'\s]*\d[\d\s.,:/+\-a-z]*", re.IGNORECASE)


def headed_tables(file: File, choices: Choices, time: str | None = None) -> Iterator[Table]:
    """One for each line near the top that could be a header. `time` is the heading of its times, if known."""
    top = list(islice(file.lines(), _MOST_TITLE_LINES))
    for (number, line), below in pairwise([*top, (0, "")]):
        for delimiter in _DELIMITERS:
            cells = cells_of(line, delimiter, number)
            while cells and not cells[-1]:
                cells.pop()
            if not cells[1:] or any(_STARTS_AS_TIME.fullmatch(cell) for cell in cells[:2]):
                continue
            named = [words(cell) if len(cell.split()) <= 4 else set() for cell in cells]
            dates = [at for at, names in enumerate(named) if "date" in names]
            if time:
                times = [at for at, cell in enumerate(cells) if fold(cell) == fold(time)]
            else:
                times = [at for at, names in enumerate(named) if names & _TIME_WORDS] or dates
            if times:
                columns = (dates[0], times[0]) if dates and dates[0] not in times else (times[0],)
                table = _with_units(Table(file, choices, delimiter, number + 1, cells, columns), *below)
                entity = next((at for at, names in enumerate(named) if "entity" in names), None)
                yield table if entity is None else table._replace(entity_column=entity, short_rows="pad")


def two_columns(file: File, choices: Choices, example: str) -> Table:
    """The table that begins at the first row of a time and a value. `example` is a header to suggest."""
    top = islice(file.lines(), _MOST_TITLE_LINES)
    for (_, line_above), (number, line) in pairwise([(0, ""), *top]):
        for delimiter in (*_DELIMITERS, " "):
            cells = cells_of(line, delimiter, number)
            if len(cells) < 2 or not _STARTS_AS_TIME.fullmatch(cells[0]):
                continue
            if not any(cells[2:]):
                above = cells_of(line_above, delimiter, number)
                return Table(
                    file, choices, delimiter, number, above if len(above) == len(cells) else (), (0,)
                )
            if delimiter != " ":
                cause = f"has several columns; put their headings above them, as in {example},other"
                raise HeatCallError(f"line {number}", cause)
    raise HeatCallError("", f"holds no rows of a time and a value; start the file with the header {example}")


def value_columns(table: Table) -> dict[int, set[str]]:
    """The place of each column that holds neither a time nor a name, with the words of its heading."""
    named = {at: words(cell) for at, cell in enumerate(table.header) if cell and at != table.entity_column}
    return {
        at: x for at, x in named.items() if at not in table.time and not x & {"date", "end", *_TIME_WORDS}
    }


def _with_units(table: Table, number: int, line: str) -> Table:
    """Some loggers put a row of units under the header."""
    units = cells_of(line, table.delimiter, number)
    if len(units) != len(table.header) or any(map(str.isdigit, line)):
        return table
    return table._replace(first_line=number + 1, units=units)
