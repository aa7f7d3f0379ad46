"""What a file turns out to hold, whatever its layout: one track for each thing that was recorded."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from itertools import islice, pairwise
from typing import Any

from ...core.clock import HOUR
from ...core.errors import HeatCallError, shown
from .file import File
from .slots import Cells, Slot, calls_of
from .stream import Stream
from .table import Table

Series = Iterable[tuple[float, Any]]
"""Times, each with a reading or None. A call's reading is a word, and any other a number."""

WATT_HOURS = {"wh": 1.0, "kwh": 1000.0}
_WARMEST = {"room": 38.0, "target": 38.0, "outdoor": 50.0}
"""°C. A room that is mostly above this, or weather that often is, was measured in °F."""
_OFTEN = {"room": 0.5, "target": 0.5, "outdoor": 0.02}
_BRIEF_GAP = 1800.0
"""A temperature stands through blank rows for this long."""
_FIRST_ROWS = 50
_LONG_RISE, _FEW_LEVELS = 2000, 10
"""Energy that never falls in this many rows, and has more distinct values than this, is a running total."""
_HEATING_MODE = re.compile("heat|auto")
_ORDER_ASSUMED = "The order of the dates: they were read as day/month. If not, give --dates month-first."


@dataclass
class Track:
    """`read` gives its readings afresh. The first is at `origin`, whose date, if it has one, is `began`."""

    role: str
    file: File
    origin: float
    began: datetime | None
    read: Callable[[], Series]
    step: float = 0.0
    """The seconds for which each row stands, where rows are sums or means."""
    layout: str = ""
    degrees: str | None = None
    """`c` or `f`, for a temperature whose scale is known. If it is not, its numbers are as in the file."""
    calls: frozenset[str] = frozenset()
    """The words that occur in it, if it is of calls."""
    zone: tzinfo | None = None
    """The home's, if the file names it."""
    name: str = ""
    """Its heading, or its entity."""
    doubted: Sequence[tuple[float, float]] = ()
    """Spans in which its calls may go on after the real ones ended."""
    notes: tuple[str, ...] = ()
    """Sentences on what was left out."""

    def pass_through(self, change: Callable[[Any], Series]) -> None:
        """From now on, `read` gives what `change` makes of the readings."""
        read = self.read
        self.read = lambda: change(read())

    def take_as(self, degrees: str) -> None:
        """Settle its scale, so that it gives °C."""
        self.degrees = degrees
        if degrees == "f":
            self.pass_through(_from_fahrenheit)


def sampled(
    table: Table, role: str, *columns: int, mode: int | None = None, may_be_empty: bool = False
) -> Track:
    """Readings that each stand until the next. A thermostat's target and calls depend on its `mode`."""
    modes = [] if mode is None else [(mode, "mode")]
    stream = Stream(table, [*((column, role) for column in columns), *modes], may_be_empty)
    track = _track(role, stream)
    if role == "calls":
        track.calls = words_in(stream.rows())
    if modes:
        track.pass_through(_with_off if role == "calls" else _heating_targets)
    if role in _WARMEST:
        _find_scale(track, stream)
    if role in ("room", "outdoor"):
        track.pass_through(without_brief_gaps)
    return track


def means(table: Table, column: int, unit: str) -> Track:
    """A meter's mean power in each row, in `w` or `kw`, or its energy, in `wh` or `kwh`."""
    table = table._replace(choices=replace(table.choices, unit=table.choices.unit or unit))
    stream = Stream(table, [(column, "energy" if unit in WATT_HOURS else "power")])
    if unit in WATT_HOURS:
        first = [x for _, x in islice(stream.rows(), _LONG_RISE) if x is not None]
        if first == sorted(first) and len(set(first)) > _FEW_LEVELS:
            raise HeatCallError("", f"{shown(table.header[column])} is a running total; give the power, in W")
    step = _step(stream, sparse=table.entity is not None)
    scale = WATT_HOURS[unit] * HOUR / step if unit in WATT_HOURS else 1.0
    track = _track("power", stream, step)
    track.pass_through(lambda rows: _with_gaps(rows, step, scale))
    return track


def run_times(
    table: Table, columns: Mapping[str, int], slot: Callable[[float, Cells], Slot], step: float | None = None
) -> Track:
    """Calls, from the seconds run in each row. `slot` says what a row of the named `columns` means."""
    kinds = [(column, "mode" if name == "mode" else "seconds") for name, column in columns.items()]
    stream = Stream(table, kinds, may_be_empty=True)

    def slots(rows: Iterable[Any]) -> Iterator[Slot]:
        for at, *cells in rows:
            known = {name: cell for name, cell in zip(columns, cells, strict=True) if cell is not None}
            if known.keys() - {"mode"}:
                yield slot(at, defaultdict(float, known))

    track = _track("calls", stream, step or _step(stream))
    track.pass_through(lambda rows: calls_of(slots(rows), track.step))
    track.calls = words_in(track.read())
    return track


def words_in(calls: Series) -> frozenset[str]:
    """Each word that occurs in a series of calls."""
    return frozenset(row[1] for row in calls if row[1])


def without_brief_gaps(readings: Series) -> Series:
    """A blank row or two does not count as a lost sensor."""
    heard = None
    for at, value in readings:
        if value is not None or (heard is not None and at > heard + _BRIEF_GAP):
            yield at, value
            heard = None if value is None else at


def _track(role: str, stream: Stream, step: float = 0.0) -> Track:
    table, (column, _) = stream.table, stream.columns[0]
    name = table.entity or (table.header[column] if table.header else "")
    notes = (_ORDER_ASSUMED,) if stream.order_assumed else ()
    return Track(role, table.file, stream.origin, stream.began, stream.rows, step, name=name, notes=notes)


def _with_off(rows: Iterable[Any]) -> Series:
    """Some thermostats give no action while they are off."""
    return ((at, "line_off" if call is None and mode == "off" else call) for at, call, mode in rows)


def _heating_targets(rows: Iterable[Any]) -> Series:
    """The last column that has a target counts, and only in a mode that heats."""
    for at, *targets, mode in rows:
        known = [target for target in targets if target is not None]
        yield at, known[-1] if known and _HEATING_MODE.search(mode or "") else None


def _from_fahrenheit(readings: Series) -> Series:
    return ((at, x if x is None else round((x - 32) / 1.8, 6)) for at, x in readings)


def _find_scale(track: Track, stream: Stream) -> None:
    """Nothing tells cold weather's °F from °C, so the outdoors may be left unsettled."""
    known = warm = 0
    for _, value in track.read():
        if value is not None:
            known, warm = known + 1, warm + (value > _WARMEST[track.role])
            if stream.unit:
                break
    if stream.unit:
        track.degrees = stream.unit
    elif warm > _OFTEN[track.role] * known:
        track.take_as("f")
    elif track.role != "outdoor" or not known:
        track.take_as("c")


def _step(stream: Stream, sparse: bool = False) -> float:
    """A `sparse` stream may have no row for the steps in which nothing ran."""
    times = [row[0] for row in islice(stream.rows(), _FIRST_ROWS)]
    if not (steps := sorted(b - a for a, b in pairwise(times) if b > a)):
        raise HeatCallError("", "holds only one row")
    return max(1, round(steps[0 if sparse else len(steps) // 4]))


def _with_gaps(rows: Series, step: float, scale: float) -> Series:
    ends = None
    for at, value in rows:
        if ends is not None and at > ends + max(step / 2, 2.0):
            yield ends, None
        yield at, value if value is None else value * scale
        ends = at + step
    if ends is not None:
        yield ends, None
