"""Cycles as CSV."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from datetime import tzinfo

from .log import Log, local
from .phrases import fuel_unit
from .tables import CYCLES

_WORDS = ("start", "kind", "source", "ending", "fault")
_BEGINS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


class _Line:
    """A file whose `write` gives the text back."""

    write = str


def cycles_csv(log: Log, zone: tzinfo | None, fahrenheit: bool = False) -> str:
    """All of `csv_lines`."""
    return "".join(csv_lines(log, zone, fahrenheit))


def csv_lines(log: Log, zone: tzinfo | None, fahrenheit: bool = False) -> Iterator[str]:
    """A row for each cycle, after the unit's name. Times have the home's offset from UTC.

    For a home in °F, the columns that would be in °C and kWh are converted, and their headings say so.
    """
    writer, name, zone = csv.writer(_Line(), lineterminator="\n"), _as_text(log.name), log.shown_in(zone)
    converted: dict[str, tuple[str, float, float, int]] = {}  # heading, factor, zero and decimals
    if fahrenheit:
        per_kwh, unit = fuel_unit(log, fahrenheit)
        converted["outdoor"], converted["rise"] = ("outdoor_f", 1.8, 32, 1), ("rise_f", 1.8, 0, 1)
        converted["gas_kwh"] = (f"gas_{unit.lower()}", per_kwh, 0, 4)
    yield writer.writerow(["unit", *(converted[x][0] if x in converted else x for x in CYCLES.columns)])
    for cycle in log.cycles:
        cells = {**cycle, **{word: _as_text(cycle.get(word) or "") for word in _WORDS}}
        cells["lit"] = {True: "true", False: "false"}.get(cells.get("lit"))  # type: ignore[arg-type]
        if start := local(cycle["start"], zone):
            cells["start"] = start.isoformat(timespec="milliseconds")
        for column, (_, factor, zero, decimals) in converted.items():
            if cells.get(column) is not None:
                cells[column] = round(cells[column] * factor + zero, decimals)
        yield writer.writerow([name, *map(cells.get, CYCLES.columns)])


def _as_text(words: str) -> str:
    """A spreadsheet must not run it, even one that splits cells at semicolons or tabs."""
    if ";" in words:
        return ";".join(map(_as_text, words.split(";")))
    words = " ".join(words.split())
    return f"'{words}" if words.lstrip('"').startswith(_BEGINS_A_FORMULA) else words
