"""The last weeks of a log, as plain data for a host to draw."""

from __future__ import annotations

from datetime import tzinfo
from typing import Any

from ...records.days import KEPT_DAYS
from ...records.trends import MEASURES
from .answers import answers
from .days import Day, measured
from .log import Log
from .summary import Summary


def overview(
    log: Log, zone: tzinfo | None, fahrenheit: bool = False, coldest: float | None = None
) -> dict[str, Any]:
    """The `answers` and what is `unseen`, in the home's scale. The rest is in °C, for charts.

    That is the `days`, the `trends`, the hours of heat against the `weather`, and the cycles' `sources`.
    """
    summary = Summary(log, zone, fahrenheit, coldest)
    recent = [day for day in summary.days if (summary.days[-1].date - day.date).days < KEPT_DAYS]
    weather = None
    if need := summary.heating:
        points = [(point.outdoor, 24 * point.share) for point in need.points]
        ends = min(points)[0], max(points)[0]
        weather = {"points": points, "line": [(outdoor, 24 * need.share(outdoor)) for outdoor in ends]}
    return {
        "answers": [each._asdict() for each in answers(summary)],
        "unseen": summary.observable.unseen(),
        "days": [_day(day) for day in recent],
        "weather": weather,
        "trends": [
            {"measure": name, "title": MEASURES[name].title, "unit": MEASURES[name].unit}
            | {"usual": log.usual.get(name), "points": [(str(day), value) for day, value in points]}
            for name, points in measured(recent).items()
        ],
        "sources": sorted({source for day in recent for source in day.sources}),
    }


def _day(day: Day) -> dict[str, Any]:
    compressor = day.own.get("compressor_seconds")
    return {
        "date": str(day.date),
        "hours": None if day.heat is None else day.heat / 3600,
        "compressor_hours": None if compressor is None else compressor / 3600,
        "starts": day.own.get("starts"),
        "outdoor": day.outdoor,
    }
