"""The tables that thermostats, meters and weather services export. A heading is a pattern of its words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, tzinfo
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from .slots import Cells, Slot, beestat_slot, plain_slot
from .table import Table, plain
from .tracks import Track, means, run_times, sampled

_ZONE = re.compile(r"(\w+(?:/[\w+-]+)+)\W*$")


class Layout(NamedTuple):
    """A table is in this layout if one of its headings fits `signature`."""

    name: str
    signature: str
    temperatures: Mapping[str, str] = {}
    """The heading of each role."""
    mode: str = ""
    """The heading that says whether the heating target is in force."""
    seconds: Mapping[str, str] = {}
    """The headings of the run times and of the equipment's `mode`, by the names that `slot` uses."""
    slot: Callable[[float, Cells], Slot] = plain_slot
    step: float | None = None
    circuits: Mapping[str, str] = {}
    """The headings of mean power or of energy, each with its unit."""
    entity: str = ""
    """The heading that names each row's circuit."""
    short_rows: Literal["refuse", "pad", "skip"] = "pad"
    zone: tzinfo | None = None
    day_first: bool | None = None


LAYOUTS = (
    Layout(
        "ecobee",
        "(Heat Stage|Cool Stage|Aux Heat) 1 sec",
        {"room": "Current Temp.*", "outdoor": "Outdoor Temp.*", "target": "Heat Set Temp.*"},
        mode="System Setting",
        seconds={
            "heat": "Heat Stage 1.*",
            "high": "Heat Stage 2.*",
            "backup": "Aux Heat 1.*",
            "cool": "Cool Stage 1.*",
            "mode": "System Mode",
        },
        step=300,
    ),
    Layout(
        "beestat",
        "Auxiliary Heat 1",
        {"room": "Indoor Temperature", "outdoor": "Outdoor Temperature", "target": "Setpoint Heat"},
        mode="System Mode",
        seconds={
            "w1": "Auxiliary Heat 1",
            "w2": "Auxiliary Heat 2",
            "y1": "Compressor 1",
            "y2": "Compressor 2",
            "mode": "Compressor Mode",
        },
        slot=beestat_slot,
        step=300,
    ),
    Layout("Nest", "avg temp", {"room": "avg temp"}, zone=UTC),
    Layout("Emporia", "Time Bucket.*", circuits={".* k ?Watts": "kw", ".* k ?Whs": "kwh"}, day_first=False),
    Layout("Shelly", "Active energy Wh.*", circuits={"Active energy Wh.*": "wh"}, short_rows="skip"),
    Layout(
        "Shelly", "([abc] )?total act energy", circuits={"([abc] )?total act energy": "wh"}, short_rows="skip"
    ),
    Layout("Sense", "Avg Wattage", circuits={"Avg Wattage": "w"}, entity="Name"),
    Layout("Open-Meteo", "temperature 2m( mean)? [cf]", {"outdoor": "temperature 2m( mean)? [cf]"}),
)


def layout_tracks(table: Table) -> list[Track]:
    """The tracks of a table that has one of the `LAYOUTS`, and none for any other."""
    layout = next((x for x in LAYOUTS if _column(table, x.signature) is not None), None)
    if layout is None:
        return []
    given, zone = table.choices, _zone_in(table.header[table.time[0]])
    day_first = layout.day_first if given.day_first is None else given.day_first
    table = table._replace(
        choices=replace(given, zone=zone or layout.zone or given.zone, day_first=day_first),
        short_rows=layout.short_rows,
        entity_column=_column(table, layout.entity),
    )
    tracks = [_circuit(table, layout)] if layout.circuits else _thermostat(table, layout)
    return [replace(track, layout=layout.name, zone=zone) for track in tracks]


def _thermostat(table: Table, layout: Layout) -> Iterator[Track]:
    if layout.seconds:
        found = {name: at for name, x in layout.seconds.items() if (at := _column(table, x)) is not None}
        yield run_times(table, found, layout.slot, layout.step)
    chosen = dict(table.choices.among(table.header, layout.temperatures))
    for role, pattern in layout.temperatures.items():
        column = table.header.index(chosen[role]) if role in chosen else _column(table, pattern)
        if column is not None:
            mode = _column(table, layout.mode) if role == "target" else None
            yield sampled(table, role, column, mode=mode, may_be_empty=True)


def _circuit(table: Table, layout: Layout) -> Track:
    table = table.of_one_entity()
    circuits = {
        heading: (column, unit)
        for column, heading in enumerate(table.header)
        for pattern, unit in layout.circuits.items()
        if _fits(pattern, heading)
    }
    return means(table, *circuits[table.choices.one_of(list(circuits), "circuits")])


def _column(table: Table, pattern: str) -> int | None:
    return next((column for column, heading in enumerate(table.header) if _fits(pattern, heading)), None)


def _fits(pattern: str, heading: str) -> bool:
    return bool(pattern and re.fullmatch(pattern, plain(heading), re.IGNORECASE))


def _zone_in(heading: str) -> tzinfo | None:
    """As in `Time Bucket (America/Denver)`."""
    if not (match := _ZONE.search(heading)):
        return None
    return next((ZoneInfo(name) for name in available_timezones() if name.lower() == match[1].lower()), None)
