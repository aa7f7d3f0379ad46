"""The two JSON forms in a Nest's Google Takeout."""

from __future__ import annotations

import csv
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from ...core.clock import HOUR, LATEST
from ...core.errors import HeatCallError
from ..packed import PackedRows
from .choices import Choices
from .file import File
from .slots import Slot, calls_of
from .tracks import Series, Track, without_brief_gaps, words_in

Row = Mapping[str, Any]

_STEP = 900.0
_LONGEST_CYCLE, _MOST_OUTAGES = 4 * HOUR, 4
"""If a month has more than this many cycles this long, the export lost the ends of cycles, short ones too."""
_MISSED_ENDS = (
    "What really ran in {month:%B %Y}: this Nest's summary seems to have lost the ends of cycles, as {count} "
    "last over 4 hours. Its run time may be some {hours:.0f} h too high, and it cannot show an outage."
)
_BACKUPS = ("aux_heat_time", "emergency_heat_time", "alt_heat1_time", "alt_heat2_time")
_CYCLES = {
    "backup": ("heatAux", "altHeat", "altHeat2", "emergencyHeat"),
    "high_fire": ("heat2", "heat3"),
    "heating": ("heat1",),
    "cooling": ("cool1", "cool2", "cool3"),
}
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError, csv.Error)


class _Quarter(NamedTuple):
    """What a thermostat recorded in a quarter of an hour. Its temperatures are means."""

    start: float
    device: str
    zone: Any
    slot: Slot | None
    room: float | None
    outdoor: float | None
    target: float | None


def nest_tracks(file: File, choices: Choices) -> list[Track]:
    """The tracks of either of Nest's forms of export, and none for any other file."""
    top = next(file.text(), "").lstrip()
    if "interval_start" in top and top.startswith(("{", '"{')):
        return _runtime(file, choices)
    return [_summary(file)] if top.startswith("{") else []


def _runtime(file: File, choices: Choices) -> list[Track]:
    """HvacRuntime.jsonl: each quarter of an hour is an object, which is quoted as one cell of a CSV."""
    every = PackedRows(_quarter(number, line) for number, line in file.lines())
    device = choices.one_of(list(dict.fromkeys(x.device for x in every)), "thermostats")
    own = PackedRows(x for x in every if x.device == device)
    if any(before.start > after.start for before, after in pairwise(own)):
        own = PackedRows(sorted(own, key=attrgetter("start")))
    with _as_nest_writes_it("time_zone"):
        zone = ZoneInfo(own[0].zone) if own[0].zone else None
    reads: dict[str, Callable[[], Series]] = {
        "calls": lambda: calls_of((x.slot for x in own if x.slot), _STEP),
        "room": lambda: without_brief_gaps((x.start + _STEP / 2, x.room) for x in own),
        "outdoor": lambda: without_brief_gaps((x.start + _STEP / 2, x.outdoor) for x in own),
        "target": lambda: ((x.start, x.target) for x in own),
    }
    first, words = own[0].start, words_in(reads["calls"]())
    began = datetime.fromtimestamp(first, UTC)
    return [Track(x, file, first, began, read, _STEP, "Nest", "c", words, zone) for x, read in reads.items()]


def _quarter(number: int, line: str) -> _Quarter:
    with _as_nest_writes_it(f"line {number}"):
        row = json.loads(next(csv.reader([line]))[0] if line.startswith('"') else line)
        start, device = _posix(row["interval_start"]), str(row.get("device_id"))
        room, outdoor = _number(row.get("indoor_temp")), _number(row.get("outdoor_temp"))
        return _Quarter(start, device, row.get("time_zone"), _slot(start, row), room, outdoor, _target(row))


def _slot(start: float, row: Row) -> Slot | None:
    if row.get("heating_time") is None and row.get("cooling_time") is None:
        return None
    backup, high = _most(row, *_BACKUPS), _most(row, "heat_stage2_time", "heat_stage3_time")
    heat, cool = max(_most(row, "heating_time"), backup), _most(row, "cooling_time")
    return Slot(start, heat, cool, high, backup, "heat_pump" if row.get("has_ob_wire") else "heating")


def _target(row: Row) -> float | None:
    if _most(row, "heat_mode_time") + _most(row, "heatcool_mode_time") < _STEP / 2:
        return None
    away = _most(row, "auto_away_time", "manual_away_time") > 0
    return _number(row.get("away_heating_temp" if away else "heating_target"))


def _summary(file: File) -> Track:
    """summary.json: each day's cycles, cut at its midnights. Its own totals can be wrong."""
    changes = _changes(file)
    if not changes:
        raise HeatCallError("", "holds no readings")
    first, last = changes[0][0], changes[-1][0]
    began = datetime.fromtimestamp(first, UTC)
    track = Track(
        "calls", file, first, began, lambda: changes, layout="Nest summary", calls=words_in(changes)
    )
    edges = [next(group) for _, group in groupby(changes, itemgetter(1))]
    runs = [(start, end) for (start, word), (end, _) in pairwise(edges) if word not in (None, "idle")]
    if len(long := [(start, end) for start, end in runs if end - start > _LONGEST_CYCLE]) > _MOST_OUTAGES:
        track.doubted = [(first, last)]
        hours = sum(end - start for start, end in long) / HOUR
        track.notes = (_MISSED_ENDS.format(count=len(long), month=began, hours=hours),)
    return track


def _changes(file: File) -> list[tuple[float, str | None]]:
    """At one instant, the first of these counts: a cycle's start, a day's start or end, a cycle's end."""
    ranked: list[tuple[int, float, str | None]] = []
    text = "".join(file.text())
    with _as_nest_writes_it(""):
        for day in json.loads(text).values():
            ranked += [(0, _posix(day["endTs"]), None), (2, _posix(day["startTs"]), "idle")]
            pump = (day.get("systemCapabilities") or {}).get("hasHeatPump")
            for cycle in day.get("cycles") or ():
                if word := next((x for x, flags in _CYCLES.items() if any(map(cycle.get, flags))), None):
                    start, seconds = _posix(cycle["startTs"]), _number(cycle["duration"].rstrip("s"))
                    word = "heat_pump" if pump and word in ("heating", "high_fire") else word
                    ranked += [(-1, start + seconds, "idle"), (3, start, word)] if seconds else []
    return sorted({at: word for _, at, word in sorted(ranked, key=itemgetter(0))}.items())


@contextmanager
def _as_nest_writes_it(field: str) -> Iterator[None]:
    try:
        yield
    except _MALFORMED as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:100]
        raise HeatCallError(field, f"is not a Nest's summary or run time, or is damaged: {cause}") from None


def _posix(time: str) -> float:
    moment = datetime.fromisoformat(time)
    if not 0 < (seconds := moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) < LATEST:
        raise ValueError(f"{time} is no time of a Nest's")
    return seconds


def _number(value: Any) -> float | None:
    return None if value is None or not abs(float(value)) < 1e9 else float(value)


def _most(row: Row, *names: str) -> float:
    return max(_number(row.get(name)) or 0.0 for name in names)
