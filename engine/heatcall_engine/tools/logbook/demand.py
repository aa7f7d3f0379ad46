"""How much heating or cooling a house takes in any weather, from its days."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ...core.equipment import LOW_FIRE
from ...records.weather_fit import FREE_HEAT, USUAL_ROOM, Line, fit
from .days import Day

FEWEST_DAYS = 5
_LEAST_SHARE = 0.02
_LATEST_DAYS = 365
_USUAL_COOLED_ROOM = 24.0
_LEAST_FREE_HEAT, _MOST_FREE_HEAT = -6.0, 18.0
"""Kelvin. A line that gives a house less or more than this does not follow the weather."""
_LEAST_ERROR = 0.1
"""The share by which sun, wind and habits may move any answer, however well the days agree."""


class Point(NamedTuple):
    """A day's means in °C, and the share of it that was run."""

    day: Day
    outdoor: float
    room: float
    share: float


class Demand(NamedTuple):
    """`sign` is 1 for heating and -1 for cooling. `room` is the mean °C at which the house was kept."""

    sign: int
    line: Line
    room: float
    points: Sequence[Point]
    staged: bool
    """Whether its shares are of full fire, on a furnace with two stages."""

    @property
    def balance_point(self) -> float:
        """The outdoor mean at which the equipment begins to be needed."""
        return self.outdoor_at(0.0)

    @property
    def extreme(self) -> float:
        """The outdoor mean of the coldest day, or for cooling of the hottest."""
        return self.sign * min(self.sign * point.outdoor for point in self.points)

    def share(self, outdoor: float) -> float:
        """What a day of this mean takes. Above 1, the equipment would not keep up."""
        return max(0.0, self.line.share(self.sign * (self.room - outdoor)))

    def error(self, outdoor: float) -> float:
        """How far `share` may be out, to either side."""
        return max(2 * self.line.error(self.sign * (self.room - outdoor)), _LEAST_ERROR * self.share(outdoor))

    def outdoor_at(self, share: float) -> float:
        """The outdoor mean that takes this share of a day."""
        return self.room - self.sign * self.line.gap(share)

    def on(self, point: Point) -> float:
        """What the line expects of a day, at that day's own room temperature."""
        return self.share(point.outdoor + self.room - point.room)


def demand(days: Sequence[Day], sign: int = 1, staged: bool | None = None) -> Demand | None:
    """Fitted to the last year's typical days on which the equipment ran, if there are enough."""
    staged = sign > 0 and any(x.own.get("high_seconds") for x in days) if staged is None else staged
    usual = USUAL_ROOM if sign > 0 else _USUAL_COOLED_ROOM
    usual = fmean(rooms) if (rooms := [day.room for day in days if day.room]) else usual
    points = [
        Point(day, day.outdoor, day.room or usual, share)
        for day in days[-_LATEST_DAYS:]
        if day.typical and day.outdoor is not None and (share := _share(day, sign, staged)) >= _LEAST_SHARE
    ]
    if len(points) < FEWEST_DAYS:
        return None
    line = fit([(sign * (x.room - x.outdoor), x.share) for x in points], sign * FREE_HEAT)
    if line is None or not _LEAST_FREE_HEAT < sign * line.gap(0.0) < _MOST_FREE_HEAT:
        return None
    return Demand(sign, line, fmean(point.room for point in points), points, staged)


def _share(day: Day, sign: int, staged: bool) -> float:
    """The share of the day that was heated, or cooled. It is 0 if the other of the two ran longer."""
    if sign * (day.heating - day.cool) <= 0 or not day.seen:
        return 0.0
    low = (day.heat or 0.0) - day.own.get("high_seconds", 0.0) if staged else 0.0
    return float(day.heating - (1 - LOW_FIRE) * low if sign > 0 else day.cool) / day.seen
