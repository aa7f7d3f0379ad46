"""Recognising a file, by its layout or else by its headings, and finding its tracks."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import replace

from ...core.documents.schema import fold
from ...core.errors import HeatCallError, shown
from .choices import SECONDS, Choices, must_choose
from .file import CUT_OFF, File
from .headers import headed_tables, two_columns, value_columns
from .home_assistant import home_assistant_tracks
from .layouts import layout_tracks
from .nest import nest_tracks
from .slots import plain_slot
from .table import Table
from .times import RepeatedHour
from .tracks import WATT_HOURS, Series, Track, means, run_times, sampled

_POWER = {"watts", "watt", "power", "w", "kw", "kilowatts"}
_WEATHER = {"outdoor", "outdoors", "outside", "weather"}
_ROLES = {
    None: {"factor", "humidity", "returned"},
    "outdoor": _WEATHER,
    "target": {"target", "setpoint"},
    "supply": {"supply", "duct"},
    "calls": {"action", "operation", "call", "calls", "calling"},
    "power": {*_POWER, *WATT_HOURS},
    "led": {"led", "level"},
    "room": {"temperature", "temp", "room", "indoor", "celsius", "fahrenheit"},
}
"""In a table of no known layout, the first role that shares a word with a heading is that column's."""
_FLAGGED = {
    "power": ("watts", [_POWER]),
    "led": ("level", [{"level", "led"}]),
    "supply": ("celsius", [{"celsius", "fahrenheit", "temperature", "temp", "supply"}]),
    "calls": ("action", [{"action"}, {"w", "call", "calls", "calling", "heat"}]),
    "outdoor": ("celsius", [_WEATHER]),
}
"""For a file that is known to hold one role: a heading to suggest, and the words to look for, best first."""
_ANY_VALUE = {"state", "value", "reading"}
_CUT_OFF = "The rest: the IoTaWatt stopped at its limit of rows. Add limit=none to its query."


def tracks_of(file: File, choices: Choices) -> list[Track]:
    """All that it holds, or only what its flag asks for."""
    with file.naming():
        tracks = nest_tracks(file, choices) or _table_tracks(file, choices)
        scale = next((x.degrees for x in tracks if x.role == "room"), None)
        tracks = [x for x in tracks if file.role in (None, x.role) and (x.role != "calls" or x.calls)]
        if not tracks:
            raise HeatCallError("", f"holds no readings{f' of the {file.role}' if file.role else ''}")
        if not tracks[0].layout and any(CUT_OFF in text for text in file.text()):
            tracks[0].notes += (_CUT_OFF,)
    for track in tracks:
        if track.role == "outdoor" and scale and not track.degrees:
            track.take_as(scale)
    return tracks


def read_recording(data: bytes | str, role: str, choices: Choices | None = None) -> Series:
    """All the readings in the contents of a table that holds one role."""
    content = data.encode(errors="replace") if isinstance(data, str) else data
    file = File("", lambda: io.BytesIO(content))
    try:
        return list(_only_track(file, choices or Choices(), role).read())
    except RepeatedHour as change:
        return read_recording(content, role, replace(choices or Choices(), zone=change.zone))


def _table_tracks(file: File, choices: Choices) -> list[Track]:
    time = choices.named("time")
    tables = [*(headed_tables(file, choices, time) if time else ()), *headed_tables(file, choices)]
    for table in tables:
        if tracks := layout_tracks(table) or home_assistant_tracks(table):
            return tracks
    for table in tables:
        if tracks := _by_headings(table):
            return tracks
    return [_only_track(file, choices, file.role or "power")]


def _by_headings(table: Table) -> list[Track]:
    """The columns that were named. Unless a flag says what the file is, also those whose headings tell."""
    flagged = table.file.role
    guesses = {at: _role_of(table.header[at], names) for at, names in value_columns(table).items()}
    places = {heading: at for at, heading in enumerate(table.header) if heading and at not in table.time}
    chosen = {
        given or flagged or guesses.get(places[name]) or "power": places[name]
        for given, name in table.choices.among(list(places))
    }
    if flagged:
        chosen = {x: at for x, at in chosen.items() if flagged == ("calls" if x in SECONDS else x)}
    else:
        for role in dict.fromkeys(x for x in guesses.values() if x and x not in chosen):
            fitting = [at for at, guess in guesses.items() if guess == role and at not in chosen.values()]
            if fitting[1:]:
                raise must_choose("has", f"columns that could be the {role}", _headings(table, fitting))
            if fitting:
                chosen[role] = fitting[0]
    if not chosen:
        return []
    table = table.of_one_entity()
    tracks = [_column(table, x, at, len(chosen) > 1) for x, at in chosen.items() if x not in SECONDS]
    if seconds := {x: at for x, at in chosen.items() if x in SECONDS}:
        return [run_times(table, seconds, plain_slot), *(x for x in tracks if x.role != "calls")]
    return tracks


def _column(table: Table, role: str, column: int, may_be_empty: bool) -> Track:
    if role == "power" and (units := table.words_over(column) & WATT_HOURS.keys()):
        return means(table, column, min(units))
    return sampled(table, role, column, may_be_empty=may_be_empty)


def _only_track(file: File, choices: Choices, role: str) -> Track:
    """Take the first header that names a time and this role, or else the first row of two columns."""
    example, word_sets = _FLAGGED[role]
    others: list[str] = []
    for table in headed_tables(file, choices):
        columns = value_columns(table)
        for wanted in (*word_sets, _ANY_VALUE):
            found = [at for at, names in columns.items() if names & wanted and "factor" not in names]
            if found[1:]:
                both = " and ".join(map(shown, _headings(table, found[:2])))
                cause = f"both {both} could be the {role}; name one with --column"
                raise HeatCallError(f"line {table.first_line - 1}", cause)
            if found:
                return sampled(table.of_one_entity(), role, found[0])
        others = _headings(table, list(columns))
    if others[1:]:
        raise must_choose("has", "columns", others)
    return sampled(two_columns(file, choices, f"time,{example}"), role, 1)


def _role_of(heading: str, names: set[str]) -> str | None:
    return "calls" if fold(heading) == "w1" else next((x for x, its in _ROLES.items() if names & its), None)


def _headings(table: Table, columns: Sequence[int]) -> list[str]:
    return [table.header[column] for column in columns]
