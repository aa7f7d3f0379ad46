"""What recordings showed, as the document, the text and the report that `observe` and `replay` give."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from textwrap import fill
from typing import Any

from ..alerts.messages import what_is_wrong
from ..boards import Board
from ..core.clock import Clock
from ..core.words import in_scale
from ..evidence.detector import Cycle
from .formatting import count, length
from .history.other_circuits import as_run_time
from .history.playback import UNDATED, FoundProblem
from .logbook.answers import answers
from .logbook.log import Log
from .logbook.report import report_html
from .logbook.summary import Summary
from .recordings.tracks import Series
from .replay import Replay

_WIDTH = 100
_SMALL_GAPS = 0.02
_NOTES = {
    "meter_too_slow": "The meter is too slow to show every trial, so cycles and faults may be missing. "
    "It should report every 10 s or less, or on change.",
    "meter_reversed": "The readings are negative, so the clamp is on backwards. They were turned round.",
    "shared_circuit": "Other appliances seem to share this circuit, so a dead igniter, a dead blower or a "
    "blocked vent cannot be told from power alone.",
    "no_furnace_seen": "Loads come and go, but none starts as a gas furnace does. Is this its circuit?",
    "colours_needed": "The board has two colours or two LEDs, which one sensor cannot read. Record each.",
}


@dataclass
class Recordings:
    """A `Replay`'s series, by their names. Their times are seconds from `began`, if that is known."""

    series: Mapping[str, Series]
    began: datetime | None = None
    local: bool = False
    """Whether the zone of `began` is only assumed."""
    words: frozenset[str] = frozenset()
    step: float = 0.0
    load: str = "heat"
    """The kind of cycle that a metered circuit runs."""
    doubted: Sequence[tuple[float, float]] = ()
    """Spans in which the calls may go on after the real ones ended."""
    fahrenheit: bool = False
    unseen: Sequence[str] = ()


class RecordingAnalysis:
    """`settings` may have a unit's `equipment` and `fuel`. `coldest` is the mean °C of a day to size for."""

    def __init__(
        self,
        board: Board,
        recordings: Recordings,
        settings: Mapping[str, Any] | None = None,
        coldest: float | None = None,
    ) -> None:
        self._given, self._coldest = recordings, coldest
        self._clock = Clock.reading(recordings.began, 0.0) if recordings.began else UNDATED
        self._replay = Replay(
            board, words=recordings.words, clock=self._clock, settings=settings, **recordings.series
        )
        self._replay.problems = [x for x in self._replay.problems if not self._is_doubted(x)]

    def document(self) -> dict[str, Any]:
        """The `cycles`, `problems`, `advisories` and `summary`, and any `notes` on the recordings."""
        replay, fields = self._replay, ("fault", "code", "lockout", "source", "alternatives")
        document: dict[str, Any] = {
            "cycles": [
                {"start": round(x.start, 3), "trials": x.trials, "lit": x.lit} | self._time(x.start)
                for x in replay.cycles
            ],
            "problems": [
                {"at": round(at, 3)}
                | {field: getattr(x, field) for field in fields}
                | self._time(at)
                | ({"detail": str(x.detail)} if x.detail else {})
                for at, x, _, _ in replay.problems
            ],
            "advisories": [
                {name: value for name, value in x.raised.to_dict().items() if name != "words"}
                | {"at": round(x.at, 3)}
                | self._time(x.at)
                for x in replay.advisories
            ],
            "summary": self._figures(),
        }
        if replay.notes:
            document["notes"] = [{"note": note, "description": _NOTES[note]} for note in replay.notes]
        return document

    def events(self) -> Iterator[str]:
        """A line for each cycle, problem and advisory, in order of time."""
        replay, scale = self._replay, "°F" if self._given.fahrenheit else None
        lines = [(cycle.start, _cycle(cycle)) for cycle in replay.cycles]
        for at, raised, _, _ in replay.advisories:
            words = f"{in_scale(raised.evidence, scale)} {raised.to_dict()['advice']}"
            lines.append((at, f"advisory {raised.advisory}: {words}"))
        for problem in replay.problems:
            lines.append((problem.at, _problem_words(problem, scale)))
            if problem.until is not None:
                lines.append((problem.until, f"cleared  {problem.finding.fault}"))
        for at, line in sorted(lines, key=lambda line: line[0]):
            when = f"{moment:%Y-%m-%d %H:%M:%S}" if (moment := self._moment(at)) else _clock(at)
            yield f"{when:>9}  {line}"

    def totals(self) -> Iterator[str]:
        """A count of the events, and any notes on the recordings."""
        replay = self._replay
        found = count(len(replay.problems), "problem")
        if "power" in self._given.series:
            lit, retried = sum(x.lit for x in replay.cycles), sum(x.trials > 1 for x in replay.cycles)
            found = f"{count(len(replay.cycles), 'cycle')} ({lit} lit, {retried} with retries) and {found}"
        yield f"Found {found} in {_clock(replay.end)}."
        yield from (_NOTES[note] for note in replay.notes)
        yield from self._given.unseen

    def answers(self) -> Iterator[str]:
        """The answers with which the report opens, and what could not be seen."""
        sections = {each.question: [f"{each.answer} {each.doubt}"] for each in answers(self._summary)}
        sections["What could not be seen"] = self._summary.observable.unseen()
        for heading, paragraphs in sections.items():
            yield from ["", heading] * bool(paragraphs)
            yield from (fill(x, _WIDTH, initial_indent="  ", subsequent_indent="  ") for x in paragraphs)

    def report(self, name: str) -> str:
        """The page."""
        log = self._log._replace(info={**self._log.info, "name": name})
        return report_html(log, self._clock.zone, self._given.fahrenheit, self._coldest)

    @cached_property
    def _log(self) -> Log:
        log, given = self._replay.log(), self._given
        clock = "counted from the first row" if not given.began else "as in the file" if given.local else None
        by_slow_meter = "meter_too_slow" in self._replay.notes and "calls" not in given.series
        notes = [_NOTES[x] for x in self._replay.notes if not (by_slow_meter and x == "meter_too_slow")]
        if (missing := 1 - self._covered(log)) > _SMALL_GAPS and self._replay.end:
            notes.append(
                f"{missing:.0%} of the time, or {length(missing * self._replay.end)}: it has no readings."
            )
        doubted = [[str(self._clock.day(at)) for at in span] for span in given.doubted]
        log = log._replace(
            info={**log.info, "step": given.step, "clock": clock},
            days=[{**x, "doubted": any(a <= x["date"] <= b for a, b in doubted)} for x in log.days],
            unseen=[*notes, *given.unseen],
        )
        shows_burns = len(self._replay.cycles) > 0 or not by_slow_meter
        if "calls" in given.series or (given.load == "heat" and shows_burns):
            return log
        rate = (self._replay.settings.equipment.rated_input or 0) / 3.6e6
        source = {} if given.load == "heat" else {"heat_source": "electric"}
        days = [as_run_time(day, given.load, rate) for day in log.days]
        return log._replace(info={**log.info, **source}, cycles=(), days=days)

    @cached_property
    def _summary(self) -> Summary:
        return Summary(self._log, self._clock.zone, self._given.fahrenheit, self._coldest)

    def _figures(self) -> dict[str, Any]:
        whole, observable, house = self._summary.whole, self._summary.observable, None
        cools = any(day.own.get("cool_seconds") is not None for day in whole.days)
        if need := self._summary.heating:
            coldest = need.extreme if self._coldest is None else self._coldest
            house = {"balance_point": round(need.balance_point, 1), "coldest": round(coldest, 1)}
            house["share_at_coldest"] = round(need.share(coldest), 3)
        return {
            "start": self._time(0.0).get("time"),
            "end": self._time(self._replay.end).get("time"),
            "covered": round(self._covered(self._log), 3),
            "heat_seconds": round(whole.heating) if observable.run_time else None,
            "cool_seconds": round(whole.cool) if cools else None,
            "starts": whole.total("heating") if observable.run_time and observable.starts else None,
            "house": house,
            "unseen": observable.unseen(),
        }

    def _covered(self, log: Log) -> float:
        seconds = sum(max(day[f"{x}_seconds"] for x in ("seen", "metered", "timed")) for day in log.days)
        return float(min(seconds / self._replay.end, 1.0)) if self._replay.end else 0.0

    def _is_doubted(self, found: FoundProblem) -> bool:
        unanswered = found.finding.fault in ("no_heat", "no_cooling")
        return unanswered and any(start <= found.at <= end for start, end in self._given.doubted)

    def _moment(self, at: float) -> datetime | None:
        if self._given.began is None:
            return None
        moment = self._clock.local(at)
        return moment.replace(tzinfo=None) if self._given.local else moment

    def _time(self, at: float) -> dict[str, Any]:
        return {"time": moment.isoformat(timespec="seconds")} if (moment := self._moment(at)) else {}


def _cycle(cycle: Cycle) -> str:
    outcome = "lit" if cycle.lit else "gave up" if cycle.lockout else "ended with no sign of flame"
    return f"cycle    {outcome} after {count(cycle.trials, 'trial')}"


def _problem_words(found: FoundProblem, scale: str | None) -> str:
    finding = found.finding
    words = finding._asdict() | {"description": in_scale(found.problem.description, scale)}
    details = [f"code {finding.code}"] * bool(finding.code) + ["lockout"] * finding.lockout
    return f"problem  {finding.fault} ({', '.join([*details, finding.source])}): {what_is_wrong(words)}"


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"
