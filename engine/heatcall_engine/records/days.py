"""What the totals gained on each of the last days, between the home's midnights."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, cast

from ..contract import DayDocument
from ..core.clock import DAY, Clock
from ..core.documents import values
from ..core.documents.schema import Invalid
from ..core.saved import Most, Stored
from ..core.signals import FurnaceView
from .totals import Totals

KEPT_DAYS = 60
_WHOLE_DAY = 20
"""Hourly readings. A past day with fewer has no mean, and so is not compared with its weather."""

_GAINS = tuple(name for name in DayDocument.__annotations__ if name not in ("date", "outdoor"))
_DEGREES, _READINGS = len(_GAINS), len(_GAINS) + 1
Row = list[float]
"""A day's gains, then the sum of its hourly outdoor readings, and their count."""


def _line(saved: tuple[date, Row]) -> str:
    """A day is saved as one line of text, which keeps sixty of them small."""
    day, row = saved
    return " ".join([str(day), *[f"{round(x, 2 if abs(x) < 1000 else 0):g}" if x else "0" for x in row]])


def _day(value: object) -> tuple[date, Row]:
    day, *numbers = values.text()(value).split()
    row = [values.number(0 if at != _DEGREES else -1e6, 1e12)(x) for at, x in enumerate(numbers)]
    try:
        if len(row) == _READINGS + 1:
            return date.fromisoformat(day), row
    except ValueError:
        pass
    raise Invalid("expected a date and its figures")


SavedDays = Annotated[tuple[Annotated[tuple[date, Row], Stored(_day, _line)], ...], Most(2 * KEPT_DAYS)]


class Days:
    """While the time is not known, gains wait for the day that it turns out to be."""

    def __init__(self, totals: Totals, saved: SavedDays) -> None:
        self._totals = totals
        self._rows = dict(saved)
        self._marks = dict(totals.last_read)
        self.clock: Clock | None = None
        self._today: date | None = None
        self._shown: list[DayDocument] = []
        self._shown_for: object = None
        self._past: tuple[object, list[DayDocument]] = (None, [])
        self.deadline = DAY

    def follow(self, clock: Clock | None, now: float) -> None:
        """Take a new clock, or the `deadline`."""
        if self._today or clock is None:
            totals = self._totals.read(now)
            # A day that ran to its midnight is kept even if idle, to tell it from one that was not seen.
            if self._today and (any(row := self._row(totals)) or now >= self.deadline):
                self._rows[self._today] = row
                self._rows = dict(list(self._rows.items())[-KEPT_DAYS:])
            self._marks = dict(totals)
        self._shown_for = None
        self.clock, self._today = clock, clock.day(now) if clock else None
        self.deadline = clock.next_midnight(now) if clock else now + DAY

    def note_outdoor(self, degrees: float) -> None:
        """Take an hour's reading."""
        if self._today:
            row = self._rows.setdefault(self._today, [0.0] * (_READINGS + 1))
            row[_DEGREES] += degrees
            row[_READINGS] += 1
            self._shown_for = None

    def shown(self, view: FurnaceView) -> list[DayDocument]:
        """The oldest first, and today last. What is null in the totals is so in every day.

        A host asks after every reading, so the same list is returned until it changes.
        """
        totals = self._totals.shown(view)
        if (today := self._today) is None or totals is self._shown_for:
            return self._shown
        self._shown_for, unknown = totals, self._totals.unknown(view)
        row = self._row(self._totals.last_read)
        if (today, unknown) != self._past[0]:
            past = sorted(day for day in self._rows if 0 < (today - day).days < KEPT_DAYS)
            self._past = (
                (today, unknown),
                [_document(day, self._rows[day], unknown, _WHOLE_DAY) for day in past],
            )
        if (days := [*self._past[1], _document(today, row, unknown, 1)]) != self._shown:
            self._shown = days
        return self._shown

    def burner_seconds(self) -> list[float]:
        """Those of each day, oldest first, without the first and the last, which are seldom whole."""
        return [row[_GAINS.index("burner_seconds")] for row in list(self._rows.values())[1:-1]]

    def to_save(self, now: float) -> SavedDays:
        """Each day so far."""
        rows = dict(self._rows)
        if self._today and any(row := self._row(self._totals.snapshot(now))):
            rows[self._today] = row
        return tuple(rows.items())

    def _row(self, totals: Mapping[str, float]) -> Row:
        row = list(self._rows.get(cast(date, self._today)) or [0.0] * (_READINGS + 1))
        for index, name in enumerate(_GAINS):
            row[index] += totals[name] - self._marks[name]
        return row


def _document(day: date, row: Row, unknown: list[str], fewest_readings: int) -> DayDocument:
    document: dict[str, Any] = {"date": str(day)}
    for name, gain in zip(_GAINS, row, strict=False):
        document[name] = None if name in unknown else round(gain, 2 if name == "gas_kwh" else None)
    document["outdoor"] = (
        round(row[_DEGREES] / row[_READINGS], 1) if row[_READINGS] >= fewest_readings else None
    )
    return cast(DayDocument, document)
