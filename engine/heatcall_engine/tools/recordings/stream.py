"""Some of a table's columns, checked and read in order of time."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Any

from ...core.documents.schema import Invalid
from ...core.errors import HeatCallError
from ..packed import PackedRows
from .columns import Column
from .table import Table, words
from .times import RepeatedHour, Times, counts_days

_Block = Sequence[Sequence[Any]]
"""Some times, and then each column's readings."""

_MAX_ROWS = 10_000_000
_SAME_TIME = 0.7
"""If more than this share of a meter's rows repeat a time, the seconds were cut off its times."""
_MUCH_LONGER = 5
"""Dates that are read the wrong way round span about 30 times as long."""


class Stream:
    """`columns` has the place and kind of each. Only a table that is newest first is held in memory."""

    def __init__(self, table: Table, columns: Sequence[tuple[int, str]], may_be_empty: bool = False) -> None:
        self.table, self.columns, self._may_be_empty = table, columns, may_be_empty
        self._kind = columns[0][1]
        ends = (at for at, heading in enumerate(table.header) if "end" in words(heading))
        self._end = next(ends, None) if self._kind == "calls" else None
        """Where each row is a whole call, the column of its end."""
        self.unit: str | None = None
        """The unit of measurement, once the owner, a heading or a cell has given it."""
        self.order_assumed = False
        """Whether its dates fit both day/month and month/day, and were taken for the first."""
        self._day_first = self._date_order() if table.choices.day_first is None else table.choices.day_first
        clock, first, last = self._clock(self._day_first), math.nan, math.nan
        for times, *_ in self._blocks(clock):
            first, last = times[0] if math.isnan(first) else first, times[-1]
            if last != first:
                break
        self._newest_first = PackedRows(self._as_written()) if last < first else None
        self.origin: float = self._newest_first[-1][0] if self._newest_first else first
        """The time of the oldest row, on the file's own scale."""
        self.began: datetime | None = clock.moment(self.origin)
        """The origin, if the file has dates. It has a zone if they have one, or one was chosen."""

    def rows(self) -> Iterator[Any]:
        """Tuples of a time and each column's reading, oldest first."""
        return reversed(self._newest_first) if self._newest_first else self._as_written()

    def _as_written(self) -> Iterator[Any]:
        blocks = self._blocks(self._clock(self._day_first))
        return chain.from_iterable(zip(*block, strict=True) for block in blocks)

    def _clock(self, day_first: bool) -> Times:
        table = self.table._replace(entity=None)
        first = [table.time_in(cells) for block in islice(table.body(), 1) for _, cells in table.rows(*block)]
        day_numbers = counts_days(first, fast=self._kind in ("power", "led", "supply"))
        heading = table.words_over(table.time[0])
        return Times(heading, table.decimal_mark, table.choices.zone, day_first, day_numbers)

    def _date_order(self) -> bool:
        """Of dates such as 01/02/2026, take the order of day and month that fits, and does not skip weeks."""
        spans: dict[bool, int] = {}
        errors: list[HeatCallError] = []
        for day_first in (True, False):
            clock, rows, first, last = self._clock(day_first), 0, math.nan, math.nan
            try:
                for times, *_ in self._blocks(clock):
                    if not clock.order_matters:
                        return True
                    rows, first, last = rows + len(times), first if rows else times[0], times[-1]
                spans[day_first] = abs(round(last - first))
            except HeatCallError as error:
                if not clock.order_matters or isinstance(error, RepeatedHour):
                    raise
                errors.append(error)
        if not spans:
            raise max(errors, key=lambda error: (len(error.field), error.field))  # the one on the later line
        shortest, longest = min(spans.values()), max(spans.values())
        if shortest < longest and (rows <= 2 or longest < _MUCH_LONGER * shortest):
            cause = "the dates could be day/month or month/day; give --dates day-first or month-first"
            raise HeatCallError(f"line {self.table.first_line}", cause)
        self.order_assumed = len(spans) > 1 and shortest == longest
        return min(spans, key=spans.__getitem__)

    def _blocks(self, clock: Times) -> Iterator[_Block]:
        table, rows, repeats = self.table, 0, 0
        columns = [Column(table, index, kind) for index, kind in self.columns]
        main = columns[0]
        for number, text in table.body():
            numbers = table.plain_numbers(text) if main.plain and clock.plain else None
            if numbers and clock.take_all(numbers[0]):
                block: _Block = numbers
                main.note(numbers[1])
            elif block := list(zip(*self._parsed(number, text, clock, columns), strict=True)):
                main.note([reading for reading in block[1] if reading is not None])
            else:
                continue
            if (rows := rows + len(block[0])) > _MAX_ROWS:
                raise HeatCallError(f"line {number}", f"more than the limit of {_MAX_ROWS:,} rows")
            repeats += len(block[0]) - len(set(block[0]))
            self.unit = next((column.unit for column in columns if column.unit), None)
            yield block
        if not rows or (main.empty and not self._may_be_empty):
            raise HeatCallError("", "holds no readings")
        main.check()
        if self._kind == "power" and repeats > _SAME_TIME * rows:
            cause = "most rows have the same time as the one before; save the times with seconds"
            raise HeatCallError("", cause)

    def _parsed(self, first: int, text: str, clock: Times, columns: Sequence[Column]) -> Iterable[list[Any]]:
        table, end = self.table, self._end
        for number, cells in table.rows(first, text, max(end or 0, *(column.index for column in columns))):
            try:
                row = [clock.read(table.time_in(cells))]
                for column in columns:
                    row.append(column.read(cells[column.index]))
                yield row
                if end is not None and cells[end]:
                    yield [clock.read(cells[end]), "line_off", *row[2:]]
            except Invalid as error:
                raise HeatCallError(f"line {number}", error.msg) from None
