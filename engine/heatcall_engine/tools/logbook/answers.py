"""An owner's questions, answered from a log in plain sentences, each with its doubt."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from ...core.clock import DAY
from ...core.faults import gravity
from ...records import ADVISORIES
from ..formatting import count, length, listed, rounded
from .days import Day
from .demand import FEWEST_DAYS, Demand, demand
from .log import lasted, local
from .periods import Period, by_month
from .phrases import day_name, problem_words
from .summary import Summary

_OVERSIZED_BELOW = 0.5
"""The share of the coldest day. The trade allows 1.4 times the need, which would run 70% of it."""
_SHORT_RUN = 300.0
_MANY_STARTS = 7 * 24
"""In a day. No thermostat is set to more than six an hour."""
_FEWEST_RUNS = 10
_LEAST_CHANGE = 0.1
_EFFICIENCIES = (0.8, 0.96)
_BTU_PER_WATT = 3.412
_MONTHS_TOLD = 3
_RUNS = {"heat": "A heating run", "heat_pump": "A run of the heat pump", "cool": "A cooling run"}
_RUNS["unknown"] = "A run"


class Answer(NamedTuple):
    """`topic` stays the same however the rest is worded. `doubt` may be empty."""

    topic: str
    question: str
    answer: str
    doubt: str = ""


def answers(summary: Summary) -> list[Answer]:
    """The answer to each question that the log has evidence for."""
    questions = (_trouble, _keeping_up, _house, _backup, _keeping_cool, _cycling, _cost, _change)
    return [answer for ask in questions if (answer := ask(summary))]


def _trouble(summary: Summary) -> Answer:
    log, problems, doubt = summary.log, summary.incidents, ""
    if problems:
        worst = max(reversed(problems), key=lambda x: (gravity(x["fault"], x["lockout"]), lasted(x) or 0))
        said = f"Yes: {count(len(problems), 'problem')}. {'The worst' if problems[1:] else 'It'} "
        # A sped-up clock would disagree with the alert's.
        if (since := local(worst["since"], summary.zone)) and log.speed == 1:
            said += f"was found on {day_name(since.date())} at {since:%H:%M}, and "
        said += "was not seen to end." if (seconds := lasted(worst)) is None else f"lasted {length(seconds)}."
        said = f"{said} {problem_words(worst, log, summary.fahrenheit)}".rstrip()
        if worst["source"] == "inferred":
            doubt = "That was worked out from the readings, and could be wrong."
    elif not summary.days:
        said = "Nothing has been recorded yet."
    elif not summary.observable.outages:
        said = "That cannot be told: heat that stopped would not have shown in these readings."
    else:
        seen = sum(day.seen or 0 for day in summary.days if not day.doubted)
        watched = count(round(seen / DAY), "day") if seen > DAY / 2 else length(seen)
        said = f"None was seen in {watched}." if seen else "None so far."
        if not summary.observable.lockouts:
            doubt = "Only a stop that lasted would show. Failed starts and brief lockouts would not."
    standing = dict.fromkeys(x["advisory"] for x in log.advisories if not x["until"])
    said += "".join(f" Advisory: {ADVISORIES[name].title}." for name in standing if name in ADVISORIES)
    return Answer("trouble", "Was there trouble?", said, doubt)


def _keeping_up(summary: Summary) -> Answer | None:
    question = "Will it keep up on the coldest day, and is it oversized?"
    if (need := summary.heating) is None:
        heated = [day for day in summary.days if day.heating > day.cool]
        return Answer("keeping_up", question, *_too_little(summary, heated, "heating")) if heated else None
    outdoor = need.extreme if summary.coldest is None else summary.coldest
    share, pumps = need.share(outdoor), summary.whole.pump > 0
    said, doubt = _capacity(summary, need, summary.coldest)
    if share + need.error(outdoor) >= 1 or (share >= _OVERSIZED_BELOW and not pumps):
        said += f" It would run without a stop at about {summary.degrees(need.outdoor_at(1.0))}."
    if pumps or not 0 < share < 1:
        pass  # a heat pump is sized for its cooling too
    elif share >= _OVERSIZED_BELOW:
        said += " It is not oversized."
    elif summary.coldest is None:
        limit = summary.degrees(need.outdoor_at(_OVERSIZED_BELOW))
        said += f" It is oversized if your coldest days average above {limit}."
    else:
        said += f" That is oversized: about {1 / share:.1f} times what such a day needs."
    doubt += f" Anything colder than {summary.degrees(need.extreme)} is only an estimate."
    if not need.staged and summary.whole.total("high_fire"):
        doubt += " Low fire is counted as high, so it has more in hand than that."
    if pumps:
        doubt += " A heat pump weakens in the cold, so expect more, or more of the backup."
    return Answer("keeping_up", question, said, doubt)


def _keeping_cool(summary: Summary) -> Answer | None:
    question = "Will the cooling keep up on the hottest day?"
    if (need := summary.cooling) is None:
        cooled = [day for day in summary.days if day.cool > day.heating]
        return Answer("cooling", question, *_too_little(summary, cooled, "cooling")) if cooled else None
    said, doubt = _capacity(summary, need)
    said += f" Cooling is needed on days that average above {summary.degrees(need.balance_point)}."
    return Answer("cooling", question, said, f"{doubt} An afternoon takes more than the day's mean.")


def _house(summary: Summary) -> Answer | None:
    if (need := summary.heating) is None:
        return None
    step, kelvin = ("10 °F", 10 / 1.8) if summary.fahrenheit else ("5 °C", 5.0)
    said = f"It needs heat on days that average below about {summary.degrees(need.balance_point)}."
    said += f" Each {step} colder adds {length(need.line.slope * kelvin * DAY)} of heating a day."
    measured = any(point.day.room for point in need.points)
    doubt = f"That is with the house {'at' if measured else 'taken to be at'} {summary.degrees(need.room)}."
    if need.balance_point > (mildest := max(point.outdoor for point in need.points)) + 5:
        doubt += f" No day was milder than {summary.degrees(mildest)}, so the first figure is rough."
    kwh, shares = sum(x.day.gas_kwh for x in need.points), sum(x.share for x in need.points)
    if kwh and not summary.whole.pump and summary.log.info.get("heat_source") != "electric":
        scale, unit = (_BTU_PER_WATT / 1.8, "BTU/h per °F") if summary.fahrenheit else (1.0, "W per °C")
        watts = need.line.slope * kwh / shares * 1000 / 24
        low, high = (float(f"{watts * scale * each:.2g}") for each in _EFFICIENCIES)
        said += f" It loses {low:,.0f} to {high:,.0f} {unit}."
        doubt += " The loss follows from the burner's rating, at 80% to 96% efficiency."
    return Answer("house", "When does the house need heat, and how much does it lose?", said, doubt)


def _backup(summary: Summary) -> Answer | None:
    question, whole = "How much of the heating did the backup do?", summary.whole
    if not (whole.pump and summary.observable.calls):
        return None
    if not (used := [day for day in summary.days if day.heat]):
        return Answer("backup", question, "It was not seen to run.")
    most = max(used, key=lambda day: day.heat or 0)
    weather = "" if most.outdoor is None else f", with a mean of {summary.degrees(most.outdoor)}"
    said = f"It ran for {length(whole.heat)}, which is {whole.heat / whole.heating:.0%} of the heating time,"
    said += f" on {count(len(used), 'day')}."
    said += f" The most was {length(most.heat or 0)}, on {day_name(most.date)}{weather}."
    return Answer("backup", question, said, "That is a share of time. Its share of the bill is often larger.")


def _cycling(summary: Summary) -> Answer | None:
    question, step, days = "Does it short-cycle?", summary.observable.step, summary.days
    if not summary.observable.starts and summary.observable.run_time:
        said = f"That cannot be told from readings that are {length(step)} apart."
        return Answer("cycling", question, said)
    runs = {}
    for kind in _RUNS:
        lengths = [day.runs[kind] for day in days if kind in day.runs for _ in range(day.counts[kind])]
        if len(lengths) >= _FEWEST_RUNS and not (kind == "heat" and summary.whole.pump):
            runs[kind] = median(lengths)
    if not runs:
        return None
    told = any(x["advisory"] == "short_cycling" for x in summary.log.advisories)
    busiest = max(sum(day.counts[kind] for kind in runs) for day in days)
    suspect = min(runs.values()) < _SHORT_RUN or busiest > _MANY_STARTS
    said = "Yes, at times." if told else "Perhaps." if suspect else "No."
    said += "".join(f" {_RUNS[kind]} usually lasts {length(seconds)}." for kind, seconds in runs.items())
    said += f" The busiest day had {count(busiest, 'start')}."
    doubt = f"Readings are {length(step)} apart, so runs closer together than that count as one."
    return Answer("cycling", question, said, doubt if step >= 60 else "")


def _cost(summary: Summary) -> Answer | None:
    whole, months = summary.whole, summary.months
    if not (told := [words for month in months if (words := _use_in(summary, month))]):
        return None
    priced, rated = any(x.cost(summary.log.fuel) for x in months), any(x.gas_kwh > 0 for x in months)
    doubt = "Fuel is estimated from the burner's time and rating, and is a guess if it modulates."
    doubt = doubt if rated else ""
    if priced and rated and (whole.cool or whole.pump):
        doubt += " The compressor's electricity is not counted."
    elif not priced and (rated or any(day.metered_kwh and not day.heat for day in summary.days)):
        doubt += " For a cost, give the price."
    elif not priced and whole.heat and not whole.pump:
        doubt += " For a cost, give the burner's rating and the fuel's price."
    question = "What did it cost, by month?" if priced else "How much did it use, by month?"
    return Answer("cost", question, " ".join(told[-_MONTHS_TOLD:]), doubt.strip())


def _use_in(summary: Summary, month: Period) -> str | None:
    amounts = (
        (month.heating, f"{length(month.heating)} of heating"),
        (month.cool, f"{length(month.cool)} of cooling"),
        (month.metered_kwh, f"{rounded(month.metered_kwh)} kWh of electricity"),
        (month.gas_kwh, f"some {summary.burned(month.gas_kwh)}"),
    )
    if not (used := [words for amount, words in amounts if amount]):
        return None
    fuel, bound = summary.log.fuel, "up to " if month.doubted else ""
    said = f"{month.name} ({count(len(month.days), 'day')}): {bound}{listed(used)}."
    if fuel and (cost := month.cost(fuel)):
        said += f" The {fuel.kind.replace('_', ' ')} cost {bound or 'about '}{cost}."
    return said


def _change(summary: Summary) -> Answer | None:
    """The later month is measured against the line of the earlier."""
    needs = [need for need in (summary.heating, summary.cooling) if need]
    if not needs or not summary.log.dated:
        return None
    need = max(needs, key=lambda each: (each.points[-1].day.date, len(each.points)))
    months = [x for x in by_month([point.day for point in need.points]) if len(x.days) >= FEWEST_DAYS]
    if len(months) < 2:
        return None
    before, after = (demand(month.days, need.sign, need.staged) for month in months[-2:])
    if not (before and after and (expected := fmean(map(before.on, after.points)))):
        return None
    change = fmean(point.share for point in after.points) / expected - 1
    error = before.line.error(after.line.centre[0]) ** 2 + after.line.scatter**2 / len(after.points)
    margin = max(_LEAST_CHANGE, 2 * error**0.5 / expected)
    earlier, later = (month.name for month in months[-2:])
    what = f"the {'heat' if need.sign > 0 else 'cooling'} ran"
    if abs(change) <= margin:
        said = f"Not that can be seen. In {later} {what} about as long as in {earlier}"
    else:
        verdict, way = ("Yes.", "longer") if change > 0 else ("No, it is better.", "less")
        said = f"{verdict} In {later} {what} {abs(change):.0%} {way} than in {earlier}"
    doubt = f"Sun, wind and habits can account for {margin:.0%} either way."
    question = "Is the latest month worse than the one before?"
    return Answer("change", question, f"{said}, for the same weather.", doubt)


def _capacity(summary: Summary, need: Demand, asked: float | None = None) -> tuple[str, str]:
    """An answer and its doubt, for a day of the mean that was `asked`, or else for the most extreme seen."""
    outdoor = need.extreme if asked is None else asked
    share, error = need.share(outdoor), need.error(outdoor)
    day = f"the {'coldest' if need.sign > 0 else 'hottest'} day seen," if asked is None else "a day"
    yes = "So far, yes." if asked is None else "Yes."
    verdict = "No." if share - error > 1 else yes if share + error < 1 else "It is too close to call."
    runs = f"needs to run about {share:.0%} of the time{' at full fire' if need.staged else ''}"
    doubt = f"The {share:.0%} could be {max(0.0, share - error):.0%} to {share + error:.0%}, "
    doubt += f"going by {count(len(need.points), 'day')}."
    if summary.observable.guessed:
        doubt += " Run time is taken from the thermostat's calls."
    elif summary.observable.timed:
        doubt += " Run time is itself an estimate."
    return f"{verdict} On {day} with a mean of {summary.degrees(outdoor)}, it {runs}.", doubt


def _too_little(summary: Summary, days: Sequence[Day], what: str) -> tuple[str, str]:
    """An answer and its doubt, where these days of heating or cooling give no line."""
    if all(day.doubted for day in days):
        return "That cannot be told from run times that may be too long.", ""
    if summary.observable.too_new or any(day.outdoor is not None for day in days):
        needed = f"{FEWEST_DAYS} whole days of {what} that follows the outdoor temperature"
        return f"That cannot be told yet. It takes {needed}.", ""
    how = "Add a file of it, such as Open-Meteo's CSV." if summary.observable.from_files else ""
    return "That cannot be told without the outdoor temperature.", how
