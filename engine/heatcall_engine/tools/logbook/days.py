"""A log summarised by day."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import groupby, pairwise
from statistics import fmean, median

from ...core.clock import DAY
from ...core.equipment import LOW_FIRE
from ...core.faults import stops_burner
from ...records.trends import MEASURES, typical
from .log import Log, Row, date_of, lasted, local

_WHOLE_DAY = 0.85 * DAY
_LONGEST_SPAN = 400 * DAY
_BRIEF_STOP = 1800.0
"""Seconds of a day without heat that leave its run time usable."""


@dataclass
class Day:
    """`heat`, `pump` and `cool` are the seconds run by the heater, the heat pump alone, and the cooling."""

    date: date
    heat: float | None = None
    pump: float = 0.0
    cool: float = 0.0
    own: Row = field(default_factory=dict)
    """The log's record of the day itself, if it has one."""
    seen: float | None = DAY
    """The seconds for which it was watched, or None if that was some unknown part of it."""
    stopped: float = 0.0
    """The seconds for which a problem kept the heating or the cooling from working."""
    outdoor: float | None = None
    room: float | None = None
    gas_kwh: float = 0.0
    metered_kwh: float = 0.0
    doubted: bool = False
    """Whether its calls may have been recorded as longer than they were."""
    counts: Counter[str] = field(default_factory=Counter)
    """Its cycles of each kind, and those `heating`, `counted`, `retried`, `relit` and at `high_fire`."""
    runs: dict[str, float] = field(default_factory=dict)
    """The median seconds of each kind of cycle."""
    measures: dict[str, float] = field(default_factory=dict)
    sources: set[str] = field(default_factory=set)

    @property
    def heating(self) -> float:
        """The seconds for which anything heated."""
        return (self.heat or 0.0) + self.pump

    @property
    def typical(self) -> bool:
        """Whether nearly all of it was recorded, reliably, and the equipment was working."""
        return (self.seen or 0) >= _WHOLE_DAY and self.stopped <= _BRIEF_STOP and not self.doubted


def by_day(log: Log, zone: tzinfo | None) -> list[Day]:
    """Oldest first. Where the log has no record of a day itself, its cycles are used."""
    days: dict[date, Day] = {}
    timed = ((start, cycle) for cycle in log.cycles if (start := local(cycle["start"], zone)))
    for today, group in groupby(timed, lambda pair: pair[0].date()):
        cycles = list(group)
        _take_cycles(days.setdefault(today, Day(today)), [cycle for _, cycle in cycles])
        for start, cycle in cycles:
            _take_run_time(days, start, cycle, zone)
    for row in log.days:
        if dated := date_of(row["date"]):
            _take_own(days.setdefault(dated, Day(dated)), row)
    ordered = [days[each] for each in sorted(days)]
    # A unit does not count how much of a day it saw. One next to a day that is missing was cut short.
    dates = {each.toordinal() for each in days}
    for day in ordered:
        if "seen_seconds" not in day.own and not {day.date.toordinal() + x for x in (-1, 1)} <= dates:
            day.seen = None
    _take_rating(ordered, log)
    if log.speed == 1:
        _take_stops(days, log.problems, zone)
    return ordered


def measured(days: Sequence[Day]) -> dict[str, list[tuple[date, float]]]:
    """Each day's typical value of each measure that there is."""
    series = {name: [(x.date, x.measures[name]) for x in days if name in x.measures] for name in MEASURES}
    if series["draft_seconds"]:
        del series["blower_after"]  # it replaces that measure, where there is no igniter to be seen
    return {name: points for name, points in series.items() if points}


def _take_cycles(day: Day, cycles: Sequence[Row]) -> None:
    day.sources |= {cycle["source"] for cycle in cycles if cycle["source"]}
    day.gas_kwh += sum(_readings(cycles, "gas_kwh"))
    day.measures = {name: round(typical(x), 1) for name in MEASURES if (x := _readings(cycles, name))}
    day.outdoor = fmean(outdoors) if (outdoors := _readings(cycles, "outdoor")) else None
    starts = [cycle for cycle in cycles if cycle["ending"] != "unlit"]
    day.counts.update(cycle["kind"] for cycle in starts)
    day.counts.update(
        heating=_heating_starts(starts),
        counted=sum(bool(cycle["trials"]) for cycle in starts),
        retried=sum((cycle["trials"] or 0) > 1 for cycle in starts),
        high_fire=sum(cycle["kind"] == "heat" and cycle["stage"] == 2 for cycle in starts),
        relit=sum(bool(cycle["relights"]) for cycle in starts),
    )
    for kind in ("heat", "heat_pump", "cool"):
        if runs := _readings([x for x in starts if x["kind"] == kind and x["ending"] == "normal"], "seconds"):
            day.runs[kind] = median(runs)


def _heating_starts(cycles: Sequence[Row]) -> int:
    """A backup that joins a heat pump, or leaves it, begins a cycle but is no start."""
    handovers = sum(
        {before["kind"], after["kind"]} == {"heat", "heat_pump"}
        and (lasted({"since": before["start"], "until": after["start"]}) or 0) < (before["seconds"] or 0) + 1
        for before, after in pairwise(cycles)
    )
    return int(sum(cycle["kind"] != "cool" for cycle in cycles) - handovers)


def _take_run_time(days: dict[date, Day], start: datetime, cycle: Row, zone: tzinfo | None) -> None:
    """Where there is no flame to time, as with a boiler, the call is timed instead."""
    length, burn = cycle["seconds"] or 0.0, cycle["burn_seconds"]
    for today, seconds in _split(start, length, zone):
        day = days.setdefault(today, Day(today))
        if cycle["kind"] == "heat":
            day.heat = (day.heat or 0.0) + (
                seconds if burn is None else burn * seconds / length if length else burn
            )
        elif cycle["kind"] == "heat_pump":
            day.pump += seconds
        else:
            day.cool += seconds


def _take_own(day: Day, row: Row) -> None:
    day.own, day.outdoor = row, row["outdoor"]
    day.gas_kwh = day.gas_kwh if row.get("gas_kwh") is None else row["gas_kwh"]
    if "seen_seconds" in row:  # it is from a replay
        day.seen, day.heat = row["seen_seconds"], row["heat_seconds"]
        day.pump, day.cool = row["pump_seconds"], row["cool_seconds"] or 0.0
        day.room, day.metered_kwh = row["room"], row["metered_kwh"] or 0.0
        day.doubted = row.get("doubted", False)
        if "run_kind" in row:
            kind = row["run_kind"] or "unknown"
            day.counts = Counter({kind: row["runs"], "heating": row["runs"] * kind.startswith("heat")})
            day.runs = {kind: row["running_seconds"] / row["runs"]} if row["runs"] else {}
    elif row.get("burner_seconds") is not None:
        day.heat = max(0.0, row["burner_seconds"])


def _take_rating(days: Sequence[Day], log: Log) -> None:
    """The rating also holds for the days before it was given, and for a boiler, whose flame is not timed."""
    electric = log.info.get("heat_source") == "electric"
    if not (watts := log.info.get("rated_input")) or (electric and not log.fuel):
        return
    staged = "w2" in log.info.get("terminals", ())
    for day in days:
        if day.heat and not (staged and day.gas_kwh):
            day.gas_kwh = day.heat / 3600 * watts / 1000 * (LOW_FIRE if staged else 1.0)


def _take_stops(days: dict[date, Day], problems: Iterable[Row], zone: tzinfo | None) -> None:
    for problem in problems:
        stops = problem["fault"] in ("no_heat", "no_cooling") or stops_burner(
            problem["fault"], problem["lockout"]
        )
        if stops and (since := local(problem["since"], zone)):
            seconds = lasted(problem)
            for today, part in _split(since, DAY if seconds is None else seconds, zone):
                if today in days:
                    days[today].stopped += part


def _split(start: datetime, seconds: float, zone: tzinfo | None) -> Iterator[tuple[date, float]]:
    """The part of a span that falls on each day."""
    today, at, left = start.date(), start.timestamp(), min(max(seconds, 0.0), _LONGEST_SPAN)
    while today < date.max:
        tomorrow = today + timedelta(days=1)
        part = min(left, datetime.combine(tomorrow, time(), zone).timestamp() - at)
        yield today, part
        today, at, left = tomorrow, at + part, left - part
        if left <= 0:
            return


def _readings(cycles: Sequence[Row], name: str) -> list[float]:
    return [reading for cycle in cycles if (reading := cycle.get(name)) is not None]
