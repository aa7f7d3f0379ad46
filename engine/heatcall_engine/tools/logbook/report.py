"""The report: one page for an owner to read, and to hand to a technician. Its layout is in `templates/`."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, time, tzinfo
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from ...alerts.messages import advisory_title
from ..charts.svg import colour_styles
from ..formatting import length
from .answers import answers
from .log import Log, Row, date_of, lasted, local
from .periods import Period
from .phrases import day_name, problem_words, text_of
from .plots import advisory_charts, run_time_charts, trend_charts
from .summary import Summary

if TYPE_CHECKING:
    from jinja2 import Template

_Cells = dict[str, object]
"""A row of a table, by its headings. None is an empty cell."""

_LAST_CYCLES, _LAST_PROBLEMS, _LAST_ADVISORIES = 20, 40, 10
_UPKEEP = {"Last serviced": "serviced", "Filter changed": "filter_changed"}
_KINDS = {"heat_pump": "heat pump", "cool": "cooling"}
_MEASURES = {
    "Draft, s": "draft_seconds",
    "Inducer, W": "inducer_watts",
    "Igniter, W": "igniter_watts",
    "Blower, W": "blower_watts",
}


def report_html(log: Log, zone: tzinfo | None, fahrenheit: bool = False, coldest: float | None = None) -> str:
    """The arguments are a `Summary`'s. It reads its templates from disk.

    The page is ASCII, so that no terminal can garble it.
    """
    summary = Summary(log, zone, fahrenheit, coldest)
    advisories = summary.log.advisories
    ended = [x for x in reversed(advisories) if x["until"]][:_LAST_ADVISORIES]
    # Cycles that were rebuilt from rows of a minute or more are left out, as their times were not seen.
    cycles = log.cycles[-_LAST_CYCLES:] if summary.observable.step < 60 else []
    html = _template().render(
        log=log,
        observable=summary.observable,
        sources={x["source"] for x in log.problems}.union(*(day.sources for day in summary.days)),
        period=_period(summary),
        figures=_figures(summary),
        answers=answers(summary),
        standing=[_standing(summary, x) for x in advisories if not x["until"]],
        ended=[_ended(summary, x) for x in ended],
        problems=[_problem(summary, alike) for alike in _alike(summary.log.problems)[:_LAST_PROBLEMS]],
        run_time=run_time_charts(summary),
        months=[_month(summary, month) for month in summary.months],
        trends=trend_charts(summary),
        cycles=[_cycle(summary, cycle) for cycle in reversed(cycles)],
    )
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
    return environment.get_template("report.html", globals={"colour_styles": colour_styles()})


def _period(summary: Summary) -> str:
    """From the first thing recorded to the last, and the clock that all times are on."""
    log, zone = summary.log, summary.zone
    times = [local(x[end], zone) for x in log.problems for end in ("since", "until")]
    if not (dates := [day.date for day in summary.days] + [each.date() for each in times if each]):
        return "Nothing has been recorded yet."
    ends = min(dates), max(dates)
    names = dict.fromkeys(str(datetime.combine(x, time(12), zone).astimezone(zone).tzname()) for x in ends)
    clock = f"in {getattr(zone, 'key', None) or ' and '.join(names)}"
    if log.speed != 1:
        clock = "on the simulation's own clock"
    span = " to ".join(dict.fromkeys(map(day_name, ends)))
    return f"{span[0].upper()}{span[1:]}. Times are {log.info.get('clock') or clock}."


def _figures(summary: Summary) -> _Cells:
    whole, observable, problems = summary.whole, summary.observable, len(summary.incidents)
    doubt = ", by the calls" if observable.guessed else ", about" if observable.timed else ""
    doubt = ", at most" if whole.doubted else doubt
    starts, coolings = (whole.total(kind) if observable.starts else 0 for kind in ("heating", "cool"))
    counted, retried = whole.total("counted"), whole.total("retried")
    done = {label: date_of(summary.log.upkeep.get(work)) for label, work in _UPKEEP.items()}
    return {
        f"Heating{doubt}": _length(whole.heating),
        f"Cooling{doubt}": _length(whole.cool),
        "Heating starts": f"{starts:,}" if starts else None,
        "Cooling starts": f"{coolings:,}" if coolings else None,
        "Needed a retry": f"{retried:,} ({retried / counted:.0%})" if counted else None,
        "Fuel, about": summary.burned(whole.gas_kwh) if whole.gas_kwh else None,
        **{label: day_name(day) for label, day in done.items() if day},
        "Problems seen": f"{problems:,}" if problems or (whole.days and observable.outages) else None,
    }


def _standing(summary: Summary, advisory: Row) -> Row:
    return {
        **advisory,
        "title": advisory_title(advisory["advisory"]),
        "evidence": text_of(advisory, "evidence", summary.fahrenheit),
        "since": _time(summary, advisory["since"]),
        "charts": advisory_charts(summary, advisory["advisory"]),
    }


def _ended(summary: Summary, advisory: Row) -> _Cells:
    return {
        "Earlier advisory": advisory_title(advisory["advisory"]),
        "Raised": _time(summary, advisory["since"]),
        "Ended": advisory["since"] and _time(summary, advisory["until"]),
        "Evidence": text_of(advisory, "evidence", summary.fahrenheit),
    }


def _alike(problems: Sequence[Row]) -> list[list[Row]]:
    """Repeats share a row, so that a fault that keeps coming back cannot push a lockout off the page."""
    groups: dict[object, list[Row]] = {}
    for problem in reversed(problems):
        groups.setdefault((problem["fault"], problem["code"], problem["lockout"]), []).append(problem)
    return list(groups.values())


def _problem(summary: Summary, alike: Sequence[Row]) -> _Cells:
    latest, seconds = alike[0], lasted(alike[0])
    return {
        "Latest": _time(summary, latest["since"]),
        "Lasted": "not cleared" if seconds is None else length(seconds),
        "Code": latest["code"],
        "Problem": problem_words(latest, summary.log, summary.fahrenheit),
        "Source": latest["source"],
        "Times": len(alike),
        "First": _time(summary, alike[-1]["since"]) if alike[1:] else None,
    }


def _month(summary: Summary, month: Period) -> _Cells:
    outdoors = [day.outdoor for day in month.days if day.outdoor is not None]
    return {
        "Month": month.name,
        "Days": len(month.days),
        "Mean outdoors": summary.degrees(fmean(outdoors)) if outdoors else None,
        "Heating": _length(month.heating),
        "Of that, backup": _length(month.heat) if summary.whole.pump else None,
        "Cooling": _length(month.cool),
        "Fuel, about": summary.burned(month.gas_kwh) if month.gas_kwh else None,
        "Electricity": f"{month.metered_kwh:,.1f} kWh" if month.metered_kwh else None,
        "Cost, about": month.cost(summary.log.fuel),
    }


def _cycle(summary: Summary, cycle: Row) -> _Cells:
    sensed = cycle["source"] != "expected"
    ending = ": ".join(filter(None, [cycle["ending"], cycle["fault"]])).replace("_", " ")
    if cycle["lit"] and cycle["ending"] == "lockout":
        ending += ", after it had lit"
    elif not sensed and not cycle["fault"]:
        ending = ""  # nothing saw how it ended
    return {
        "Start": _time(summary, cycle["start"]),
        "Call": _KINDS.get(cycle["kind"], cycle["kind"]),
        "Length": _length(cycle["seconds"]),
        "Burn": _length(cycle["burn_seconds"]) if sensed else None,
        "Trials": cycle["trials"],
        "Relights": cycle["relights"] or None,
        "Ending": ending or None,
        **{heading: None if cycle[x] is None else f"{cycle[x]:.0f}" for heading, x in _MEASURES.items()},
        "Source": cycle["source"],
    }


def _time(summary: Summary, time: object) -> str | None:
    return f"{day_name(moment.date())}, {moment:%H:%M}" if (moment := local(time, summary.zone)) else None


def _length(seconds: float | None) -> str | None:
    return length(seconds) if seconds else None
