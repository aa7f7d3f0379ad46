"""An owner's questions, answered from a log in plain sentences, each with its doubt."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import tzinfo
from statistics import median
from typing import NamedTuple

from ...core.clock import DAY
from ...core.faults import gravity
from ...records import ADVISORIES
from ..formatting import count, length, listed
from .demand import FEWEST_DAYS, Demand, demand
from .log import Log
from .months import burned, by_month, money
from .phrases import day_name, degrees, problem_words
from .summary import Day, by_day, incidents, lasted, local, on_one_clock, zone_of
from .unseen import Observable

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


def answers(
    log: Log,
    zone: tzinfo | None,
    fahrenheit: bool = False,
    coldest: float | None = None,
    days: Sequence[Day] | None = None,
) -> list[Answer]:
    """Those that the log bears on. `coldest` is the mean °C of a day to size for; `days` are its `by_day`."""
    ask = _Questions(log, by_day(log, zone) if days is None else days, zone_of(log, zone), fahrenheit)
    found = [
        ask.trouble(),
        ask.keeping_up(coldest),
        ask.house(),
        ask.backup(),
        ask.keeping_cool(),
        ask.cycling(),
        ask.cost(),
        ask.change(),
    ]
    return [each for each in found if each]


class _Questions:
    def __init__(self, log: Log, days: Sequence[Day], zone: tzinfo | None, fahrenheit: bool) -> None:
        self._log, self._days, self._zone, self._fahrenheit = log, days, zone, fahrenheit
        self._observable = Observable(log, days)
        self._heating, self._cooling = demand(days), demand(days, -1)
        self._pumps = any(day.pump for day in days)

    def trouble(self) -> Answer:
        observable, log = self._observable, on_one_clock(self._log)
        problems = incidents(log)
        said, doubt = [], ""
        if problems:
            worst = max(reversed(problems), key=lambda x: (gravity(x["fault"], x["lockout"]), lasted(x) or 0))
            since, seconds = local(worst["since"], self._zone), lasted(worst)
            timed = log.info.get("speed", 1) == 1  # a faster clock would disagree with the alert's
            when = f"was found on {day_name(since.date())} at {since:%H:%M}, and " if since and timed else ""
            said.append(f"Yes: {count(len(problems), 'problem')}.")
            said.append(
                f"{'The worst' if problems[1:] else 'It'} {when}"
                f"{'was not seen to end' if seconds is None else f'lasted {length(seconds)}'}."
            )
            said.append(problem_words(worst, log, self._fahrenheit))
            doubt = "That was worked out from the readings, and could be wrong." * (
                worst["source"] == "inferred"
            )
        elif not self._days:
            said.append("Nothing has been recorded yet.")
        elif not observable.outages:
            said.append("That cannot be told: heat that stopped would not have shown in these readings.")
        else:
            seen = sum(day.seen or 0 for day in self._days if not day.doubted)
            watched = count(round(seen / DAY), "day") if seen > DAY / 2 else length(seen)
            said.append(f"None was seen in {watched}." if seen else "None so far.")
            if not observable.lockouts:
                doubt = "Only a stop that lasted would show. Failed starts and brief lockouts would not."
        names = dict.fromkeys(x["advisory"] for x in log.advisories if not x["until"])
        said += [f"Advisory: {ADVISORIES[name].title}." for name in names if name in ADVISORIES]
        return Answer("trouble", "Was there trouble?", " ".join(filter(None, said)), doubt)

    def keeping_up(self, coldest: float | None) -> Answer | None:
        question = "Will it keep up on the coldest day, and is it oversized?"
        if (need := self._heating) is None:
            heated = [day for day in self._days if day.heating > day.cool]
            return Answer("keeping_up", question, *self._too_little(heated, "heating")) if heated else None
        outdoor = need.extreme if coldest is None else coldest
        share = need.share(outdoor)
        said = self._capacity(need, coldest)
        if share + need.error(outdoor) >= 1 or (share >= _OVERSIZED_BELOW and not self._pumps):
            said += f" It would run without a stop at about {self._degrees(need.outdoor_at(1.0))}."
        if self._pumps or not 0 < share < 1:
            pass  # a heat pump is sized for its cooling too
        elif share >= _OVERSIZED_BELOW:
            said += " It is not oversized."
        elif coldest is None:
            limit = self._degrees(need.outdoor_at(_OVERSIZED_BELOW))
            said += f" It is oversized if your coldest days average above {limit}."
        else:
            said += f" That is oversized: about {1 / share:.1f} times what such a day needs."
        doubt = self._capacity_doubt(need, outdoor)
        doubt += f" Anything colder than {self._degrees(need.extreme)} is only an estimate."
        if not need.staged and any(day.counts["high_fire"] for day in self._days):
            doubt += " Low fire is counted as high, so it has more in hand than that."
        if self._pumps:
            doubt += " A heat pump weakens in the cold, so expect more, or more of the backup."
        return Answer("keeping_up", question, said, doubt)

    def keeping_cool(self) -> Answer | None:
        question = "Will the cooling keep up on the hottest day?"
        if (need := self._cooling) is None:
            cooled = [day for day in self._days if day.cool > day.heating]
            return Answer("cooling", question, *self._too_little(cooled, "cooling")) if cooled else None
        said = self._capacity(need)
        said += f" Cooling is needed on days that average above {self._degrees(need.balance_point)}."
        doubt = f"{self._capacity_doubt(need, need.extreme)} An afternoon takes more than the day's mean."
        return Answer("cooling", question, said, doubt)

    def house(self) -> Answer | None:
        if (need := self._heating) is None:
            return None
        step, kelvin = ("10 °F", 10 / 1.8) if self._fahrenheit else ("5 °C", 5.0)
        said = (
            f"It needs heat on days that average below about {self._degrees(need.balance_point)}. "
            f"Each {step} colder adds {length(need.line.slope * kelvin * DAY)} of heating a day."
        )
        mildest = max(point.outdoor for point in need.points)
        measured = any(x.day.own.get("room") for x in need.points)
        doubt = f"That is with the house {'at' if measured else 'taken to be at'} {self._degrees(need.room)}."
        if need.balance_point > mildest + 5:
            doubt += f" No day was milder than {self._degrees(mildest)}, so the first figure is rough."
        kwh, shares = sum(x.day.gas_kwh for x in need.points), sum(x.share for x in need.points)
        if kwh and not self._pumps and self._log.info.get("heat_source") != "electric":
            scale, unit = (_BTU_PER_WATT / 1.8, "BTU/h per °F") if self._fahrenheit else (1.0, "W per °C")
            watts = need.line.slope * kwh / shares * 1000 / 24
            low, high = (float(f"{watts * scale * each:.2g}") for each in _EFFICIENCIES)
            said += f" It loses {low:,.0f} to {high:,.0f} {unit}."
            doubt += " The loss follows from the burner's rating, at 80% to 96% efficiency."
        return Answer("house", "When does the house need heat, and how much does it lose?", said, doubt)

    def backup(self) -> Answer | None:
        if not (self._pumps and self._observable.calls):
            return None
        question = "How much of the heating did the backup do?"
        used = [day for day in self._days if day.heat]
        if not used:
            return Answer("backup", question, "It was not seen to run.")
        seconds = sum(day.heat or 0 for day in used)
        share = seconds / sum(day.heating for day in self._days)
        most = max(used, key=lambda day: day.heat or 0)
        weather = "" if most.outdoor is None else f", with a mean of {self._degrees(most.outdoor)}"
        said = (
            f"It ran for {length(seconds)}, which is {share:.0%} of the heating time, on "
            f"{count(len(used), 'day')}. The most was {length(most.heat or 0)}, "
            f"on {day_name(most.date)}{weather}."
        )
        return Answer(
            "backup", question, said, "That is a share of time. Its share of the bill is often larger."
        )

    def cycling(self) -> Answer | None:
        question, step = "Does it short-cycle?", self._observable.step
        if not self._observable.starts and self._observable.run_time:
            said = f"That cannot be told from readings that are {length(step)} apart."
            return Answer("cycling", question, said)
        runs = {
            kind: median(x.runs[kind] for x in self._days if kind in x.runs for _ in range(x.counts[kind]))
            for kind in _RUNS
            if sum(x.counts[kind] for x in self._days if kind in x.runs) >= _FEWEST_RUNS
            and not (kind == "heat" and self._pumps)
        }
        if not runs:
            return None
        told = any(x["advisory"] == "short_cycling" for x in self._log.advisories)
        busiest = max(sum(day.counts[kind] for kind in runs) for day in self._days)
        suspect = min(runs.values()) < _SHORT_RUN or busiest > _MANY_STARTS
        verdict = "Yes, at times." if told else "Perhaps." if suspect else "No."
        said = " ".join(f"{_RUNS[kind]} usually lasts {length(seconds)}." for kind, seconds in runs.items())
        doubt = f"Readings are {length(step)} apart, so runs closer together than that count as one."
        return Answer(
            "cycling",
            question,
            f"{verdict} {said} The busiest day had {count(busiest, 'start')}.",
            doubt if step >= 60 else "",
        )

    def cost(self) -> Answer | None:
        fuel, parts, priced, rated = self._log.fuel, [], False, False
        for month in by_month(self._days):
            heating, cooling = sum(day.heating for day in month.days), sum(day.cool for day in month.days)
            used = [
                *[f"{length(heating)} of heating"] * bool(heating),
                *[f"{length(cooling)} of cooling"] * bool(cooling),
                *[f"{month.metered_kwh:,.{int(month.metered_kwh < 10)}f} kWh of electricity"]
                * bool(month.metered_kwh),
                *[f"some {burned(month.gas_kwh, fuel, self._fahrenheit)}"] * bool(month.gas_kwh),
            ]
            cost = month.cost(fuel)
            priced, rated = priced or cost is not None, rated or month.gas_kwh > 0
            if used:
                bound = "up to " * any(day.doubted for day in month.days)
                parts.append(f"{month.name} ({count(len(month.days), 'day')}): {bound}{listed(used)}.")
                if fuel and cost is not None:
                    parts[-1] += (
                        f" The {fuel.kind.replace('_', ' ')} cost {bound or 'about '}{money(cost, fuel)}."
                    )
        if not parts or not self._log.info.get("dated", True):
            return None
        doubt = "Fuel is estimated from the burner's time and rating, and is a guess if it modulates." * rated
        if priced and rated and any(day.cool or day.pump for day in self._days):
            doubt += " The compressor's electricity is not counted."
        elif not priced and (rated or any(day.own.get("metered_kwh") and not day.heat for day in self._days)):
            doubt += " For a cost, give the price."
        elif not priced and any(day.heat for day in self._days) and not self._pumps:
            doubt += " For a cost, give the burner's rating and the fuel's price."
        return Answer(
            "cost",
            "What did it cost, by month?" if priced else "How much did it use, by month?",
            " ".join(parts[-_MONTHS_TOLD:]),
            doubt.strip(),
        )

    def change(self) -> Answer | None:
        """The later month is measured against the line of the earlier."""
        needs = [need for need in (self._heating, self._cooling) if need]
        if not needs or not self._log.info.get("dated", True):
            return None
        need = max(needs, key=lambda each: (each.points[-1].day.date, len(each.points)))
        months = [x for x in by_month([point.day for point in need.points]) if len(x.days) >= FEWEST_DAYS]
        if len(months) < 2:
            return None
        before, after = (demand(month.days, need.sign, need.staged) for month in months[-2:])
        if not (before and after and (expected := sum(map(before.on, after.points)) / len(after.points))):
            return None
        change = sum(point.share for point in after.points) / len(after.points) / expected - 1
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

    def _capacity(self, need: Demand, asked: float | None = None) -> str:
        """For a day of the mean that was `asked`, or else for the most extreme that was seen."""
        outdoor = need.extreme if asked is None else asked
        share, error = need.share(outdoor), need.error(outdoor)
        day = f"the {'coldest' if need.sign > 0 else 'hottest'} day seen," if asked is None else "a day"
        yes = "So far, yes." if asked is None else "Yes."
        verdict = "No." if share - error > 1 else yes if share + error < 1 else "It is too close to call."
        runs = f"needs to run about {share:.0%} of the time{' at full fire' * need.staged}"
        return f"{verdict} On {day} with a mean of {self._degrees(outdoor)}, it {runs}."

    def _capacity_doubt(self, need: Demand, outdoor: float) -> str:
        share, error = need.share(outdoor), need.error(outdoor)
        doubt = f"The {share:.0%} could be {max(0.0, share - error):.0%} to {share + error:.0%}, "
        doubt += f"going by {count(len(need.points), 'day')}."
        if self._observable.guessed:
            doubt += " Run time is taken from the thermostat's calls."
        elif self._observable.timed:
            doubt += " Run time is itself an estimate."
        return doubt

    def _degrees(self, celsius: float) -> str:
        return degrees(celsius, self._fahrenheit)

    def _too_little(self, days: Sequence[Day], what: str) -> tuple[str, str]:
        if all(day.doubted for day in days):
            return "That cannot be told from run times that may be too long.", ""
        if self._observable.too_new or any(day.outdoor is not None for day in days):
            needed = f"{FEWEST_DAYS} whole days of {what} that follows the outdoor temperature"
            return f"That cannot be told yet. It takes {needed}.", ""
        how = "Add a file of it, such as Open-Meteo's CSV." * self._observable.from_files
        return "That cannot be told without the outdoor temperature.", how
