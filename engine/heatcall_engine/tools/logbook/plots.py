"""What the report's charts show."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ...core.clock import HOUR
from ...records.trends import MEASURES
from ..charts.svg import Canvas, Scale, enclosing_ticks
from .days import measured
from .demand import Demand
from .log import local
from .phrases import day_name
from .summary import Summary

Point = tuple[float, float]
Ticks = Sequence[tuple[float, str]]

_WIDTH, _HEIGHT = 360, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 346, 8, 128
_FONT_SIZE = 9.5
_FEW_POINTS = 70
_DAYS_OF_AN_ADVISORY = 60
_COUNTED = {
    "hard_starting": ("Starts a day that needed a retry", "retried", "ignition_failure"),
    "flame_dropouts": ("Calls a day with a relight", "relit", None),
    "limit_trips": ("Limit trips a day", "", "limit_open"),
    "slow_draft": ("Pressure switch faults a day", "", "pressure_switch_open"),
}
"""For an advisory with no measure: a caption, and one of a day's counts, or else a fault."""


class Chart(Canvas):
    """A canvas with axes. Its height spans the `values`, and its width `left` to `right`."""

    def __init__(self, title: str, left: float, right: float, ticks: Ticks, values: Sequence[float]) -> None:
        super().__init__(_WIDTH, _HEIGHT, title)
        levels = enclosing_ticks(min(values), max(values))
        self.x, self.y = Scale(left, right, _LEFT, _RIGHT), Scale(levels[0], levels[-1], _BOTTOM, _TOP)
        for y in levels:
            self.line([(_LEFT, self.y(y)), (_RIGHT, self.y(y))], "grid", 0.7)
            self.text(_LEFT - 5, self.y(y), f"{y:g}", "muted", "end", _FONT_SIZE)
        for x, words in ticks:
            self.text(self.x(x), _BOTTOM + 12, words, "muted", "middle", _FONT_SIZE)

    def pixels(self, points: Sequence[Point]) -> list[Point]:
        """Where some values fall."""
        return [(self.x(x), self.y(y)) for x, y in points]

    def scatter(self, points: Sequence[Point], colour: str = "cool") -> None:
        """Dots, which are small where there are many."""
        self.dots(self.pixels(points), colour, 4.5 if len(points) < _FEW_POINTS else 2.2)


def run_time_charts(summary: Summary) -> list[Chart]:
    """Each day's hours of whatever ran, the electricity that a meter counted, and run time by the weather."""
    days, pumps = summary.days, summary.whole.pump > 0
    series = {
        ("Hours of heating a day", "heat"): [day.heating / HOUR for day in days],
        ("Hours of backup a day", "fault"): [(day.heat or 0) / HOUR for day in days if pumps],
        ("Hours of cooling a day", "cool"): [day.cool / HOUR for day in days],
        ("Electricity a day, kWh", "cool"): [day.metered_kwh for day in days],
    }
    charts = [
        _bars(caption, [(day.date, value) for day, value in zip(days, values, strict=True)], colour)
        for (caption, colour), values in series.items()
        if any(values) and len(days) > 1
    ]
    needs = ((summary.heating, summary.coldest), (summary.cooling, None))
    return charts + [_weather(need, summary.fahrenheit, also) for need, also in needs if need]


def trend_charts(summary: Summary) -> list[Chart]:
    """A chart for each measure that the log has."""
    return [_trend(summary, name, points) for name, points in measured(summary.days).items()]


def advisory_charts(summary: Summary, advisory: str) -> list[Chart]:
    """Charts of what raised an advisory, over the last weeks."""
    series = measured(summary.days)
    if names := [name for name in series if MEASURES[name].advisory == advisory]:
        return [_trend(summary, name, series[name][-_DAYS_OF_AN_ADVISORY:]) for name in names]
    if advisory == "working_harder" and summary.heating:
        return [_weather(summary.heating, summary.fahrenheit)]
    if advisory not in _COUNTED:
        return []
    caption, count, fault = _COUNTED[advisory]
    counts = {day.date: day.counts[count] for day in summary.days}
    if not any(counts.values()):
        for problem in summary.log.problems:
            if problem["fault"] == fault and (since := local(problem["since"], summary.zone)):
                counts[since.date()] = counts.get(since.date(), 0) + 1
    return [_bars(caption, sorted(counts.items())[-_DAYS_OF_AN_ADVISORY:], "heat")] if counts else []


def _bars(caption: str, points: Sequence[tuple[date, float]], colour: str) -> Chart:
    chart, dated = _over_days(caption, points, [0.0])
    width = max(0.3, min(16, 0.75 * (chart.x(1) - chart.x(0))))
    chart.bars(chart.pixels([(x, y) for x, y in dated if y]), chart.y(0), colour, width)
    return chart


def _trend(summary: Summary, name: str, points: Sequence[tuple[date, float]]) -> Chart:
    """A measure against its usual range."""
    measure = MEASURES[name]
    scale, unit = (1.0, measure.unit)
    if unit == "K":
        scale, unit = (1.8, "°F") if summary.fahrenheit else (1.0, "°C")
    usual = [scale * limit for limit in summary.log.usual.get(name, ())]
    chart, dated = _over_days(f"{measure.title}, {unit}", [(x, scale * y) for x, y in points], usual)
    if len(usual) == 2:
        bottom, top = chart.y(usual[0]), chart.y(usual[1])
        chart.rect(_LEFT, top, _RIGHT - _LEFT, bottom - top, "air", 0.14)
    odd = {point for point in dated if usual and not usual[0] <= point[1] <= usual[-1]}
    chart.scatter([point for point in dated if point not in odd])
    chart.scatter(sorted(odd), "fault")
    return chart


def _weather(need: Demand, fahrenheit: bool, also: float | None = None) -> Chart:
    """Run time against the outdoors, with its line drawn as far as `also`."""
    scale, zero, unit = (1.8, 32, "°F") if fahrenheit else (1, 0, "°C")
    points = [(scale * x.outdoor + zero, 24 * x.share) for x in need.points]
    outdoors = [*([] if also is None else [also]), *(x.outdoor for x in need.points)]
    balance = sorted([min(outdoors), need.balance_point, max(outdoors)])[1]
    ends = [(scale * x + zero, 24 * need.share(x)) for x in (min(outdoors), balance, max(outdoors))]
    marks = enclosing_ticks(ends[0][0], ends[-1][0], 6)
    what, colour = ("heating", "heat") if need.sign > 0 else ("cooling", "cool")
    caption = f"Hours of {what}{' at full fire' if need.staged else ''} by the day's mean outdoors, {unit}"
    ticks = [(x, f"{x:g}") for x in marks]
    chart = Chart(caption, marks[0], marks[-1], ticks, [0, *(hours for _, hours in points + ends)])
    chart.line(chart.pixels(ends), "muted", dashed=True)
    chart.scatter(points, colour)
    return chart


def _over_days(
    caption: str, points: Sequence[tuple[date, float]], also: Sequence[float]
) -> tuple[Chart, list[Point]]:
    dated: list[Point] = [(day.toordinal(), value) for day, value in points]
    first, last = points[0][0].toordinal(), points[-1][0].toordinal()
    marks = range(first, last + 1, (last - first) // 4 + 1)
    ticks = [(x, day_name(date.fromordinal(x), year=last - first > 300)) for x in marks]
    return Chart(caption, first - 0.7, last + 0.7, ticks, [*also, *(value for _, value in dated)]), dated
