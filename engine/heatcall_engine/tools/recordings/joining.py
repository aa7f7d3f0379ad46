"""Several files as one history: on one clock, in one scale, with one series for each role."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, tzinfo
from itertools import groupby
from operator import itemgetter

from ...core.errors import HeatCallError
from .choices import Choices
from .file import File
from .recognition import tracks_of
from .tracks import Series, Track

_MOST_DIFFERENCES = 24
"""Readings on which two files of one layout may differ, where they overlap, and be of one home."""
_LONGEST_LAST_ROW = 3600.0
_ENDED = object()


class Joined:
    """`assumed` is a zone that changes its clocks as the files do, for those that name none.

    `origin` is the first reading's time on the tracks' scale, and `began` its date, if the files have any.
    """

    def __init__(self, files: Sequence[File], choices: Choices, assumed: tzinfo | None = None) -> None:
        self._assumed = assumed
        self.tracks = tracks = _read(files, replace(choices, zone=choices.zone or assumed))
        choices.check_all_used()
        self.zone = choices.zone or next((track.zone for track in tracks if track.zone), None)
        """The one to show times in, if the owner or a file named it."""
        if self.zone and not choices.zone and any(map(self.lacks_zone, tracks)):
            self.tracks = tracks = _read(files, replace(choices, zone=self.zone))
        if len({track.began is None for track in tracks}) > 1:
            raise HeatCallError("", "the recordings must share a clock, but only some of them have dates")
        local = {not self.zone and self.lacks_zone(x) for x in tracks if x.role != "outdoor"}
        if len(local) > 1:
            cause = "only some files give their times a zone; name that of the rest, such as America/Denver"
            raise HeatCallError("--timezone", cause)
        self.local = any(local)
        """Whether its times are on a clock of no known zone."""
        indoors = [track.degrees for track in tracks if track.role in ("room", "target")]
        self.fahrenheit = choices.fahrenheit or "f" in indoors
        self._settle_weather()
        main = [track for track in tracks if track.role != "outdoor"]
        if not main:
            raise HeatCallError(
                "", "the weather tells nothing by itself; add a thermostat's or a meter's history"
            )
        first = min(main, key=lambda track: track.origin)
        self.origin: float = first.origin
        self.began: datetime | None = first.began
        self.notes = list(dict.fromkeys(note for track in tracks for note in track.notes))

    def of(self, role: str) -> list[Track]:
        """A role's tracks, the finest first, and then the oldest."""
        return sorted((x for x in self.tracks if x.role == role), key=lambda x: (x.step, x.origin))

    def lacks_zone(self, track: Track) -> bool:
        """Whether it has dates, but no zone for them that is known."""
        return track.began is not None and track.began.tzinfo in (None, self._assumed)

    def series(self, tracks: Sequence[Track]) -> Series:
        """Their readings, with seconds from the origin. Where they overlap, the first that has one counts."""
        return _since(tracks[0], self.origin) if len(tracks) == 1 else self._merged(tracks)

    def _merged(self, tracks: Sequence[Track]) -> Series:
        latest: dict[int, object] = {}
        unfinished, best, differences = len(tracks), None, 0
        streams = [_tagged(track, index, self.origin) for index, track in enumerate(tracks)]
        for at, group in groupby(heapq.merge(*streams, key=itemgetter(0)), itemgetter(0)):
            heard = set()
            for _, index, value in group:
                if value is _ENDED:
                    if unfinished := unfinished - 1:  # the last track's last reading stands
                        latest.pop(index, None)
                elif value is None:
                    latest.pop(index, None)
                else:
                    latest[index] = value
                    heard.add(index)
            before, best = best, min(latest, default=None)
            if best != before or best in heard:
                yield at, None if best is None else latest[best]
            if best is not None and heard and len(latest) > 1:
                one = tracks[best]
                differing = [
                    tracks[x] for x in latest if latest[x] != latest[best] and _are_alike(tracks[x], one)
                ]
                if differing and (differences := differences + 1) > _MOST_DIFFERENCES:
                    cause = f"differs from {one.file.name} about the same hours; give one system at a time"
                    raise HeatCallError(differing[0].file.name, cause)

    def _settle_weather(self) -> None:
        """Home Assistant writes all temperatures in the home's scale. Another file might be in either."""
        for track in self.of("outdoor"):
            if track.degrees is None and self.fahrenheit and not track.layout:
                raise HeatCallError(track.file.name, "does not say whether it is in °F or °C; give --degrees")
            if track.degrees is None:
                track.take_as("f" if self.fahrenheit else "c")


def _read(files: Sequence[File], choices: Choices) -> list[Track]:
    """A file that a flag gives for a role replaces that role in the others."""
    tracks = [track for file in files for track in tracks_of(file, choices)]
    flagged = {file.role for file in files}
    return [track for track in tracks if track.file.role or track.role not in flagged]


def _are_alike(one: Track, other: Track) -> bool:
    return (one.layout, one.step) == (other.layout, other.step) and one.role not in ("outdoor", "target")


def _since(track: Track, origin: float) -> Series:
    """Its readings, with their seconds from an origin."""
    exact = float(origin).is_integer()
    with track.file.naming():
        for at, value in track.read():
            yield at - origin if exact else round(at - origin, 6), value


def _tagged(track: Track, index: int, origin: float) -> Iterator[tuple[float, int, object]]:
    """The file is opened only when its first row is due. Its last row lasts as long as the one before."""
    last = before = track.origin - origin
    yield last, index, None
    for at, value in _since(track, origin):
        yield at, index, value
        before, last = last, at
    yield last + min(last - before, _LONGEST_LAST_ROW) * (not track.step), index, _ENDED
