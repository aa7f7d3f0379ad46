"""From an owner's files to the series of a replay."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import islice, pairwise
from statistics import median
from typing import Any

from ..core.errors import HeatCallError
from ..evidence.power.meter import SLOW
from .analysis import Recordings
from .formatting import length
from .history.energy import hourly_means
from .history.other_circuits import levels_of, runs_of
from .recordings import Choices, File, Joined
from .recordings.choices import ROLES
from .recordings.tracks import Series, Track

_COARSEST_POWER = 120.0
"""Means over longer than this hide whole cycles, so they are only added up."""
_FIRST_ROWS = 500
_LOADS = {
    "heat_pump": re.compile(r"heat.?pump|mini.?split", re.IGNORECASE),
    "cool": re.compile(r"air.?condition|condenser|\ba/c\b", re.IGNORECASE),
}
"""The names of circuits that are no furnace's."""


def read_files(
    files: Sequence[File],
    choices: Choices,
    here: tzinfo = UTC,
    add_up: bool = True,
    assumed: tzinfo | None = None,
) -> Recordings:
    """`here` is the zone in which to show files that have only UTC. `add_up` counts a meter's electricity.

    This, or the replay, may raise `RepeatedHour`. Then call it again, with that zone as `assumed`.
    """
    joined = Joined(files, choices, assumed)
    tracks = {role: joined.of(role) for role in ROLES}
    meters, notes = tracks["power"], list(joined.notes)
    tracks["power"] = [track for track in meters if track.step <= _COARSEST_POWER]
    notes += _too_coarse(meters)
    if tracks["supply"] and not (tracks["calls"] or tracks["led"] or meters):
        raise HeatCallError("--supply", "supply air tells nothing without the calls; add --calls FILE")
    if joined.local and any(not joined.lacks_zone(x) for x in tracks["outdoor"]):
        notes.append("The hour of the weather: without --timezone it may be some hours out.")
    series: dict[str, Any] = {role: joined.series(own) for role, own in tracks.items() if own}
    load = "heat"
    if fine := tracks["power"]:
        load = next((kind for kind, names in _LOADS.items() if names.search(fine[0].name)), load)
        if not tracks["calls"] and (load != "heat" or _is_slow(joined.series(fine))):
            levels = levels_of(joined.series(fine))
            series["running"] = runs_of(joined.series(fine), levels)
            load = "heat_pump" if load == "heat" and levels.heavy and fine[0].layout else load
    if load != "heat":
        del series["power"]
    if meters and (add_up or "power" not in series):
        series["metered"] = hourly_means(joined.series(meters))
    return Recordings(
        series,
        began=_shown(joined, here),
        local=joined.local,
        words=frozenset().union(*(track.calls for track in tracks["calls"])),
        step=max((track.step for track in tracks["calls"] or fine), default=0.0),
        load=load,
        doubted=[(a - joined.origin, b - joined.origin) for x in tracks["calls"] for a, b in x.doubted],
        fahrenheit=joined.fahrenheit,
        unseen=notes,
    )


def _too_coarse(meters: Sequence[Track]) -> list[str]:
    """A sentence on the time for which there are only long means, if there is any."""
    coarse = [track for track in meters if track.step > _COARSEST_POWER]
    fine = min((track.origin for track in meters if track.step <= _COARSEST_POWER), default=None)
    if not coarse or (fine is not None and fine <= (began := min(track.origin for track in coarse))):
        return []
    when = "" if fine is None else f" in the first {length(fine - began)}"
    means = "hourly means" if coarse[0].step == 3600 else f"means over {length(coarse[0].step)}"
    return [f"Starts, run time and problems{when}, from the meter: it has only {means}."]


def _is_slow(power: Series) -> bool:
    """Whether the first rows are too far apart to show a start's steps. The replay has the final say."""
    steps = [b - a for (a, _), (b, _) in pairwise(islice(power, _FIRST_ROWS))]
    return bool(steps) and median(steps) > SLOW


def _shown(joined: Joined, here: tzinfo) -> datetime | None:
    began = joined.began
    if began is None or joined.local:
        return began and began.replace(tzinfo=began.tzinfo or UTC)
    return began.astimezone(joined.zone or (here if began.utcoffset() == timedelta() else began.tzinfo))
