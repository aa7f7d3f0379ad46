"""The report: one page for an owner to read, and to hand to a technician. Its layout is in `templates/`."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, time, tzinfo
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from ...alerts.messages import advisory_title
from ..charts.svg import colour_styles
from ..formatting import length
from .answers import answers
from .demand import demand
from .log import Log, Row
from .months import burned, by_month, money
from .phrases import day_name, degrees, problem_words, text_of
from .plots import Chart, Plots
from .summary import incidents, lasted, local, on_one_clock, total, zone_of
from .unseen import Observable

if TYPE_CHECKING:
    from jinja2 import Template

_LAST_CYCLES, _LAST_PROBLEMS, _LAST_ADVISORIES = 20, 40, 10
_UPKEEP = {"serviced": "Last serviced", "filter_changed": "Filter changed"}
_KINDS = {"heat": "heat", "heat_pump": "heat pump", "cool": "cooling"}


def report_html(log: Log, zone: tzinfo | None, fahrenheit: bool = False, coldest: float | None = None) -> str:
    """`zone` is the home's, or None for this computer's. `coldest` is the mean °C of a day to size for.

    It reads its templates from disk. The page is ASCII, so that no terminal can garble it.
    """
    html = _template().render(log=log, report=_Report(log, zone, fahrenheit, coldest))
    return html.encode("ascii", "xmlcharrefreplace").decode()


@cache
def _template() -> Template:
    import jinja2  # here, so that a bridge that makes no report does not hold it in memory

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(advisory_title=lambda x: advisory_title(x["advisory"]))
    return environment.get_template("report.html", globals={"colour_styles": colour_styles()})


class _Report:
    """The figures and rows that the template shows."""

    def __init__(self, log: Log, zone: tzinfo | None, fahrenheit: bool, coldest: float | None) -> None:
        self._log, self._zone, self._fahrenheit = on_one_clock(log), zone_of(log, zone), fahrenheit
        self._coldest = coldest
        self.plots = Plots(self._log, self._zone, fahrenheit)
        self._days = days = self.plots.days
        self.observable = Observable(log, days)
        self.answers = answers(log, zone, fahrenheit, coldest, days)
        self.sources = {x["source"] for x in log.problems}.union(*(day.sources for day in days))
        self.standing = [x for x in self._log.advisories if not x["until"]]

    def period(self) -> str:
        """From the first thing recorded to the last, and the clock that all times are on."""
        times = [local(x[end], self._zone) for x in self._log.problems for end in ("since", "until")]
        if not (dates := [day.date for day in self._days] + [each.date() for each in times if each]):
            return "Nothing has been recorded yet."
        ends = (datetime.combine(day, time(12), self._zone) for day in (min(dates), max(dates)))
        names = dict.fromkeys(str(each.astimezone(self._zone).tzname()) for each in ends)
        clock = f"in {getattr(self._zone, 'key', None) or ' and '.join(names)}"
        if self._log.info.get("speed", 1) != 1:
            clock = "on the simulation's own clock"
        span = " to ".join(dict.fromkeys([day_name(min(dates)), day_name(max(dates))]))
        return f"{span[0].upper()}{span[1:]}. Times are {self._log.info.get('clock') or clock}."

    def figures(self) -> dict[str, str | None]:
        days, guessed = (
            self._days,
            ", by the calls" if self.observable.guessed else ", about" * self.observable.timed,
        )
        guessed = ", at most" if any(day.doubted for day in days) else guessed
        starts, coolings = (self.observable.starts and total(days, kind) for kind in ("heating", "cool"))
        counted, retried = total(days, "counted"), total(days, "retried")
        heating, cooling = sum(day.heating for day in days), sum(day.cool for day in days)
        gas, problems = sum(day.gas_kwh for day in days), len(incidents(self._log))
        return {
            f"Heating{guessed}": length(heating) if heating else None,
            f"Cooling{guessed}": length(cooling) if cooling else None,
            "Heating starts": f"{starts:,}" if starts else None,
            "Cooling starts": f"{coolings:,}" if coolings else None,
            "Needed a retry": f"{retried:,} ({retried / counted:.0%})" if counted else None,
            "Fuel, about": burned(gas, self._log.fuel, self._fahrenheit) if gas else None,
            **{label: self._done_on(name) for name, label in _UPKEEP.items()},
            "Problems seen": f"{problems:,}" if problems or (days and self.observable.outages) else None,
        }

    def months(self) -> list[list[object]]:
        fuel, pumps, rows = self._log.fuel, any(day.pump for day in self._days), []
        for month in by_month(self._days) if self._log.info.get("dated", True) else ():
            days, cost = month.days, month.cost(fuel)
            outdoors = [day.outdoor for day in days if day.outdoor is not None]
            heating, cooling = sum(day.heating for day in days), sum(day.cool for day in days)
            backup = pumps * sum(day.heat or 0 for day in days)
            row: list[object] = [
                month.name,
                len(days),
                degrees(fmean(outdoors), self._fahrenheit) if outdoors else None,
                *(length(seconds) if seconds else None for seconds in (heating, backup, cooling)),
                burned(month.gas_kwh, fuel, self._fahrenheit) if month.gas_kwh else None,
                f"{month.metered_kwh:,.1f} kWh" if month.metered_kwh else None,
                money(cost, fuel) if fuel and cost is not None else None,
            ]
            rows.append(row)
        return rows

    def run_time(self) -> list[Chart]:
        heating, cooling = demand(self._days), demand(self._days, -1)
        charts = self.plots.daily() if self._days[1:] else []
        charts += [self.plots.weather(heating, self._coldest)] if heating else []
        return charts + ([self.plots.weather(cooling)] if cooling else [])

    def evidence(self, advisory: Row) -> str:
        return text_of(advisory, "evidence", self._fahrenheit)

    def ended_advisories(self) -> list[list[object]]:
        ended = [x for x in self._log.advisories if x["until"]][::-1][:_LAST_ADVISORIES]
        return [
            [
                advisory_title(x["advisory"]),
                self.time(x["since"]),
                x["since"] and self.time(x["until"]),
                self.evidence(x),
            ]
            for x in ended
        ]

    def problems(self) -> list[list[object]]:
        """Repeats share a row, so that a fault that keeps coming back cannot push a lockout off the page."""
        latest: dict[object, list[Row]] = {}
        for problem in reversed(self._log.problems):
            latest.setdefault((problem["fault"], problem["code"], problem["lockout"]), []).append(problem)
        return [self._problem(alike) for alike in list(latest.values())[:_LAST_PROBLEMS]]

    def cycles(self) -> list[list[object]]:
        """Those rebuilt from rows of a minute or more are left out, as their times were not seen."""
        last = self._log.cycles[-_LAST_CYCLES:] if self.observable.step < 60 else []
        return [self._cycle(cycle) for cycle in reversed(last)]

    def time(self, time: object) -> str | None:
        return f"{day_name(moment.date())}, {moment:%H:%M}" if (moment := local(time, self._zone)) else None

    def _done_on(self, work: str) -> str | None:
        return day_name(noon.date()) if (noon := local(f"{self._log.upkeep.get(work)}T12:00Z", UTC)) else None

    def _cycle(self, cycle: Row) -> list[object]:
        burn = None if cycle["source"] == "expected" else cycle["burn_seconds"]
        lengths = [length(seconds) if seconds else None for seconds in (cycle["seconds"], burn)]
        ending = ": ".join(filter(None, [cycle["ending"], cycle["fault"]])).replace("_", " ")
        names = ("draft_seconds", "inducer_watts", "igniter_watts", "blower_watts")
        measures = [None if cycle[name] is None else f"{cycle[name]:.0f}" for name in names]
        first = [self.time(cycle["start"]), _KINDS.get(cycle["kind"], cycle["kind"]), *lengths]
        if cycle["lit"] and cycle["ending"] == "lockout":
            ending += ", after it had lit"
        elif cycle["source"] == "expected" and not cycle["fault"]:
            ending = ""  # nothing saw how it ended
        return [
            *first,
            cycle["trials"],
            cycle["relights"] or None,
            ending or None,
            *measures,
            cycle["source"],
        ]

    def _problem(self, alike: Sequence[Row]) -> list[object]:
        problem, seconds = alike[0], lasted(alike[0])
        return [
            self.time(problem["since"]),
            "not cleared" if seconds is None else length(seconds),
            problem["code"],
            problem_words(problem, self._log, self._fahrenheit),
            problem["source"],
            len(alike),
            self.time(alike[-1]["since"]) if alike[1:] else None,
        ]
