"""Raises an advisory when one of its signs shows, and ends it when none does."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from ..core.advisories import ADVISORIES
from ..core.saved import Count, IfSet, Key, Most, Prose, Since, Text, one_of
from ..core.signals import Finding, Source
from ..core.words import text_fields
from .cycle import CycleRecord
from .run_time import RunTime
from .short_cycles import LASTS, ShortCycles
from .signs import BadStarts, Repeated, Repeats, Times
from .trends import MEASURES, SavedTrend, Trend

_SHARES = {
    "hard_starting": "retried_starts",
    "flame_dropouts": "relit_calls",
}
_REPEATED = {
    # A limit that trips on a clogged filter closes within minutes. Boards lock out on one that does not.
    "limit_open": Repeated("limit_trips", "limit_opened", 4, 7, brief=300),
    "pressure_switch_open": Repeated("slow_draft", "pressure_switch_failed", 4, 7, 1800),
    # A busy, healthy furnace retries about twice in three days. Each start's retries count once.
    "ignition_failure": Repeated("hard_starting", "board_retried", 12, 3, 300),
}
_EXPLAIN_A_RELIGHT = ("limit_open", "limit_lockout", "pressure_switch_open", "blower_fault")
_FILTER_SIGNS = ("airflow_change", "limit_trips")
_FOLLOW_MAINS = ("inducer_watts", "igniter_watts", "blower_watts")
_MOST_MAINS = 0.1
"""The most by which the voltage is taken to move any part's watts."""
_MOST_UNREAD = 50


class Advisory(NamedTuple):
    """The furnace still heats, but is changing."""

    id: Text
    advisory: Annotated[str, one_of(ADVISORIES)]
    source: Source
    evidence: Prose

    def to_dict(self) -> dict[str, Any]:
        """Its fields, with what to do."""
        return self._asdict() | text_fields(evidence=self.evidence, advice=ADVISORIES[self.advisory].advice)


class Raised(NamedTuple):
    """An advisory, as it was when it came up."""

    advisory: Advisory
    at: float


class SavedAdvisor(NamedTuple):
    """The advisories that stand, how many there have been, and what each sign has learned."""

    raised: Count = 0
    open: Annotated[tuple[Advisory, ...], Most(len(ADVISORIES))] = ()
    shares: Mapping[Annotated[str, one_of(_SHARES)], BadStarts] = {}
    repeats: Mapping[Annotated[str, one_of(_REPEATED)], Times] = {}
    trends: Annotated[Mapping[Annotated[str, one_of(MEASURES)], SavedTrend], Key("gauges")] = {}
    run_time: Annotated[RunTime | None, Key("effort")] = None
    short_cycled: IfSet[Since | None] = None


class Advisor:
    """`run` keeps ids from repeating when saved state has been lost."""

    open: tuple[Advisory, ...]

    def __init__(self, saved: SavedAdvisor, simulated: bool, counts_trials: bool, run: str) -> None:
        self._source: Source = "simulated" if simulated else "inferred"
        self._counts_trials, self._prefix = counts_trials, f"{run}-" if run else ""
        self._count = saved.raised
        self._set_open(saved.open)
        self.raised: deque[Raised] = deque(maxlen=_MOST_UNREAD)
        self.fresh_starts = 0
        self._shares = {name: saved.shares.get(name, BadStarts()) for name in _SHARES}
        self._repeats = {fault: Repeats(x, saved.repeats.get(fault, ())) for fault, x in _REPEATED.items()}
        self._trends = {name: Trend(MEASURES[name], saved.trends.get(name, ())) for name in MEASURES}
        self.run_time = saved.run_time or RunTime()
        self._short_cycles = {part: ShortCycles(part) for part in ("burner", "compressor")}
        self._short_cycled = saved.short_cycled
        self._drifts: dict[str, str] = {}
        self.usual: dict[str, list[float]] = {}
        self._review_trends()

    def add(self, cycle: CycleRecord, now: float) -> None:
        """Take a finished cycle. One that never lit is reported as a problem."""
        if not cycle.lit:
            return
        if cycle.trials:
            self._shares["hard_starting"].add(cycle.trials > 1, self._is_open("hard_starting"))
        if cycle.relights is not None and cycle.fault not in _EXPLAIN_A_RELIGHT:
            self._shares["flame_dropouts"].add(cycle.relights > 0, self._is_open("flame_dropouts"))
        for name, trend in self._trends.items():
            # Some boards vary the igniter's warm-up, so the blower's start is used only as a fallback.
            needless = name == "blower_after" and cycle.draft_seconds is not None
            if (reading := getattr(cycle, name)) is not None and not needless:
                trend.add(reading)
        if self.open or cycle.relights or (cycle.trials or 0) > 1:
            self._review(now)

    def ran(self, part: str, start: float, seconds: float, now: float) -> None:
        """Take one run of the `burner` or the `compressor`."""
        if evidence := self._short_cycles[part].add(start, seconds):
            self._short_cycled = now
            if not self._is_open("short_cycling"):
                self.report("short_cycling", self._source, evidence, now)

    def found(self, finding: Finding, now: float) -> None:
        """Take a finding that has just come up."""
        if finding.lockout:
            for repeats in self._repeats.values():
                repeats.locked_out(now)
        elif finding.fault in _REPEATED and not (finding.fault == "ignition_failure" and self._counts_trials):
            self._repeats[finding.fault].add(finding.source == "observed", now)
            self._review(now)

    def close_day(self, now: float) -> None:
        """Another 24 hours have passed."""
        for trend in self._trends.values():
            trend.rank()
        ratios = {x: ratio for x in _FOLLOW_MAINS if (ratio := self._trends[x].ratio)}
        for name, trend in self._trends.items():
            # The voltage moves every part at once, so a move that another part shares is not wear.
            others = [1.0, *(ratio for other, ratio in ratios.items() if other != name and name in ratios)]
            trend.close_day(max(min(others), 1 - _MOST_MAINS), min(max(others), 1 + _MOST_MAINS))
        self.run_time.close_day(self._is_open("working_harder"))
        self._review_trends()
        self._review(now)

    def start_afresh(self, filter_only: bool, now: float) -> None:
        """The furnace was serviced, or has a new filter: forget its past, and end what that led to."""
        names = _FILTER_SIGNS if filter_only else tuple(ADVISORIES)
        self._shares |= {name: BadStarts() for name in _SHARES if name in names}
        self._repeats |= {fault: Repeats(x) for fault, x in _REPEATED.items() if x.advisory in names}
        self._trends |= {x: Trend(y) for x, y in MEASURES.items() if y.advisory in names or not filter_only}
        self.run_time = self.run_time if filter_only else RunTime()
        self._short_cycles = {part: ShortCycles(part) for part in self._short_cycles}
        self._short_cycled = None
        self.fresh_starts += 1
        self._review_trends()
        self._review(now)

    def report(
        self, name: str, source: Source, evidence: str | None, now: float, again: bool = False
    ) -> None:
        """Raise, reword or, with no evidence, end an advisory. `again` retells it."""
        keep = evidence is not None and not again
        standing = [x for x in self.open if x.advisory != name or keep]
        if evidence is not None and all(x.advisory != name for x in standing):
            standing.append(self._raise(name, source, evidence, now))
        self._set_open(
            tuple(x._replace(evidence=evidence or "") if x.advisory == name else x for x in standing)
        )

    def to_save(self) -> SavedAdvisor:
        """Its record."""
        repeats = {fault: x.times for fault, x in self._repeats.items() if x.times}
        trends = {
            name: [each.to_save() for each in x.baselines] for name, x in self._trends.items() if x.baselines
        }
        return SavedAdvisor(
            self._count, self.open, self._shares, repeats, trends, self.run_time, self._short_cycled
        )

    def _is_open(self, name: str) -> bool:
        return bool(self.open) and any(each.advisory == name for each in self.open)

    def _review_trends(self) -> None:
        """The signs that move only once a day."""
        self._drifts, self.usual = {}, {}
        for name, trend in self._trends.items():
            if trend.baselines and (usual := trend.baselines[0].usual):
                self.usual[name] = [round(max(0, usual[0] - usual[1]), 1), round(usual[0] + usual[1], 1)]
            if (advisory := trend.measure.advisory) and (evidence := trend.evidence(self._is_open(advisory))):
                self._drifts.setdefault(advisory, evidence)
        if evidence := self.run_time.evidence(self._is_open("working_harder")):
            self._drifts["working_harder"] = evidence

    def _review(self, now: float) -> None:
        signs = {name: (self._source, evidence) for name, evidence in self._drifts.items()}
        for name, says in _SHARES.items():
            if evidence := self._shares[name].evidence(says, self._is_open(name)):
                signs[name] = (self._source, evidence)
        for repeats in self._repeats.values():
            name = repeats.rule.advisory
            if evidence := repeats.evidence(self._is_open(name), now):
                signs.setdefault(name, ("observed" if repeats.observed else self._source, evidence))
        signs |= {x.advisory: (x.source, x.evidence) for x in self.open if self._stands(x.advisory, now)}
        standing = [x._replace(evidence=signs.pop(x.advisory)[1]) for x in self.open if x.advisory in signs]
        standing += [self._raise(name, source, evidence, now) for name, (source, evidence) in signs.items()]
        self._set_open(tuple(standing))

    def _stands(self, name: str, now: float) -> bool:
        """Whether an advisory that was raised by `report` is to be kept as it is."""
        if name == "short_cycling":
            return self._short_cycled is not None and now < self._short_cycled + LASTS
        return ADVISORIES[name].reported

    def _raise(self, name: str, source: Source, evidence: str, now: float) -> Advisory:
        self._count += 1
        self.raised.append(Raised(Advisory(f"{self._prefix}a{self._count}", name, source, evidence), now))
        return self.raised[-1].advisory

    def _set_open(self, advisories: tuple[Advisory, ...]) -> None:
        self.open = advisories
        self.excused = {
            fault: x.brief for fault, x in _REPEATED.items() if x.brief and self._is_open(x.advisory)
        }
