"""Home Assistant's history.csv: the rows of one entity after those of another, with no units."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from itertools import islice, takewhile

from ...core.clock import HOUR
from ...core.errors import HeatCallError
from ..formatting import listed
from .choices import ROLES, must_choose
from .table import Table, plain, words
from .tracks import Series, Track, sampled

_ROLES = (
    (None, {"factor", "apparent", "reactive"}),
    ("power", {"power", "watts"}),
    ("energy", {"energy", "kwh", "total", "today"}),
    (None, {"humidity", "voltage", "battery", "signal", "rssi"}),
    ("outdoor", {"outdoor", "outdoors", "outside", "weather"}),
    ("supply", {"supply", "duct", "plenum"}),
    ("led", {"led"}),
    ("calls", {"call", "calling", "action"}),
    ("room", {"temperature", "temp"}),
    ("power", {"consumption"}),
    (None, {"current"}),
    ("power", {"plug", "outlet", "furnace"}),
)
"""The first role that shares a word with an entity's id is its own."""
_ATTRIBUTES = {
    "room": ["current temperature"],
    "calls": ["hvac action"],
    "target": ["temperature", "target temp low"],
}
"""The columns of a climate entity, whose state is its mode."""


def home_assistant_tracks(table: Table) -> list[Track]:
    """The entities that were chosen, and one for each other role that only one entity fits.

    There are none in a table of another layout.
    """
    if table.entity_column is None or "state" not in map(str.lower, table.header):
        return []
    entities, flagged = table.entities(), table.file.role
    chosen = _chosen(table, entities)
    if _role_of(chosen.get("power", "")) == "energy":
        raise HeatCallError("", f"{chosen['power']} is a running total; download the power sensor, in W")
    chosen |= _guessed([name for name in entities if name not in chosen.values()], chosen, flagged)
    tracks = [
        replace(track, layout="Home Assistant")
        for role, name in sorted(chosen.items(), key=lambda pair: pair[0] != "climate")
        for track in _tracks(table._replace(entity=name), role)
        if (role != "climate" or track.role not in chosen) and flagged in (None, track.role)
    ]
    if not tracks:
        raise must_choose("holds", "entities whose names do not say what they are", entities)
    if (unread := [name for name in entities if name not in chosen.values()]) and not flagged:
        tracks[0].notes += (f"Not read: {listed(unread[:10])}. Name any with --column ROLE=NAME.",)
    return tracks


def _chosen(table: Table, entities: list[str]) -> dict[str, str]:
    """By role, with `climate` for a whole thermostat. A file's only entity needs no choosing."""
    chosen = {}
    for given, name in table.choices.among(entities) or ([] if entities[1:] else [(None, entities[0])]):
        own = _role_of(name)
        usual = own if own == "climate" else table.file.role or (own if own in ROLES else "power")
        chosen[given or usual] = name
    return chosen


def _guessed(entities: list[str], chosen: Collection[str], wanted: str | None) -> dict[str, str]:
    """A thermostat has its own room and calls. Of several rooms beside anything else, none is taken."""
    fitting: dict[str | None, list[str]] = {}
    for name in entities:
        fitting.setdefault(_role_of(name), []).append(name)
    thermostat = "climate" in chosen or "climate" in fitting
    roles = {
        x for x in ("climate", *ROLES) if x not in chosen and not (thermostat and x in ("room", "calls"))
    }
    roles &= {wanted, "climate" if wanted == "calls" else wanted} if wanted else roles
    for role, names in fitting.items():
        if role in roles and names[1:] and (role != "room" or len(fitting) + len(chosen) == 1):
            raise must_choose("holds", f"entities that could be the {role}", names)
    return {role: names[0] for role, names in fitting.items() if role in roles and role and not names[1:]}


def _role_of(entity: str) -> str | None:
    domain, _, name = entity.rpartition(".")
    if domain == "climate":
        return domain
    role = next((role for role, its in _ROLES if words(name) & its), None)
    return role if domain in ("", "sensor") or role in ("led", "calls") else None


def _tracks(table: Table, role: str) -> list[Track]:
    header = [plain(heading) for heading in table.header]
    state = header.index("state")
    if not (table.entity or "").startswith("climate.") or role not in ("climate", *_ATTRIBUTES):
        track = sampled(table, role, state)
        return _split_statistics(track) if role == "power" else [track]
    tracks = []
    for each, names in _ATTRIBUTES.items():
        if role in ("climate", each) and (columns := [header.index(x) for x in names if x in header]):
            mode = None if each == "room" else state
            tracks.append(sampled(table, each, *columns, mode=mode, may_be_empty=True))
    return tracks


def _split_statistics(track: Track) -> list[Track]:
    """Before the recorder's own days, a sensor has only hourly means. Nothing marks them but their times."""
    hours = list(takewhile(lambda row: row[0] % HOUR == 0, track.read()))
    if len(hours) < 3 or track.began is None:
        return [track]

    def detailed() -> Series:
        return islice(track.read(), len(hours), None)

    rest = [
        replace(track, read=detailed, origin=at, began=track.began + timedelta(seconds=at - track.origin))
        for at, _ in islice(detailed(), 1)
    ]
    return [replace(track, read=lambda: [*hours, (hours[-1][0] + HOUR, None)], step=HOUR), *rest]
