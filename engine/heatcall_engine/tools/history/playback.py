"""A watching unit that is fed from the past, and keeps all that it finds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple, cast

from ...alerts.problems import Problem
from ...core.clock import DAY, LATEST, Clock, is_plausible
from ...core.errors import HeatCallError
from ...core.inputs import BUILT_IN, FURNACE_KINDS, OUTDOOR_RANGE, ROOM_RANGE, Reading
from ...core.signals import NEVER, Finding
from ...core.terminals import TERMINALS
from ...evidence import Evidence
from ...evidence.detector import Cycle
from ...records import Advisory
from ...unit.info import describe
from ...unit.installations import Real
from ...unit.settings import UnitSettings
from ...unit.unit import Unit
from ..logbook.log import Log, Row
from ..packed import PackedRows
from ..recordings.tracks import Series
from .tally import Tally

Event = tuple[float, str, Any]
"""Seconds from the start, an input's name, and its value or None."""

UNDATED = Clock(0.0, UTC)
METERED, RUNNING = "metered", "running"
"""Events that the unit is not given: a meter's mean watts, and whether a slow meter's circuit is at work."""
_NO_MORE: Event = (NEVER, "", None)
_RUN_ON = 7.0
"""Seconds after the last row in which a last step settles and a last repeat ends, but no LED turns steady."""
_LONGEST_GAP = 10 * DAY
"""Nothing that a unit counts lasts through a longer gap, so the rest of one is skipped."""
_GAPS = ("monitor_silent", "sensor_lost", "input_lost")
"""A gap in a recording says nothing about the furnace."""
_STATE_KINDS = ("action", "target", *TERMINALS)
"""The kinds of reading that the unit is not given again while they stay the same."""
_PLAUSIBLE = {"room": ROOM_RANGE, "outdoor": OUTDOOR_RANGE}


class FoundProblem(NamedTuple):
    """A problem as it last stood, from when it became known until it cleared, if it did."""

    at: float
    finding: Finding
    problem: Problem
    until: float | None = None


class FoundAdvisory(NamedTuple):
    """An advisory as it was `raised`, and as it `last` stood."""

    at: float
    raised: Advisory
    last: Advisory
    until: float | None = None


class Playback(Unit):
    """Call `run` once. `clock` dates its seconds, and `cycles` are the starts that a meter measured."""

    def __init__(self, settings: UnitSettings, clock: Clock = UNDATED, run: str = "") -> None:
        super().__init__(replace(settings, recorded=True), 0.0, None, run)
        self.clock, self.end = clock, 0.0
        self.cycles: PackedRows[Cycle] = PackedRows()
        self.problems: list[FoundProblem] = []
        self.advisories: list[FoundAdvisory] = []
        self.notes: list[str] = []
        self._evidence = cast(Evidence, cast(Real, self._circuit.plant).guarded.evidence)
        self._records = self._circuit.counting.records
        self._written: PackedRows[Row] = PackedRows()
        self._tally = Tally(clock)
        self._kinds = {name: x.kind for name, x in (BUILT_IN | dict(settings.inputs)).items()}
        self._meter = next((name for name, kind in self._kinds.items() if kind == "power"), "power")
        self._latest: dict[str, Any] = {}
        self._heard: set[str] = set()
        self._available: frozenset[str] = frozenset()
        self._tallied: object = None
        self._listed: tuple[object, object] = (), ()
        self._open: dict[str, int] = {}
        self._now = self._changed = self._run_began = 0.0
        self._last_cycle: Cycle | None = None
        self._added: dict[str, float | None] = {METERED: None, RUNNING: None}

    def run(self, events: Iterable[Event], power: Series = (), until: float = 0.0) -> None:
        """Both are in order of time. Nearly all of a meter's readings go no further than its detector."""
        self._set_clock(0.0)
        others = iter(events)
        coming = next(others, _NO_MORE)
        holds, now, quiet_until = self._evidence.power.holds, 0.0, 0.0
        for now, watts in power:
            if now < quiet_until and watts is not None and holds(watts, now - self._origin):
                continue
            if self._evidence.power.broke_off(now - self._origin) is not None:
                self._mark(self._meter, False)
            while coming[0] < now:
                self._observe(*coming)
                coming = next(others, _NO_MORE)
            self._reach(now)
            if now < quiet_until or watts is None or not holds(watts, now - self._origin):
                self._feed(now, self._meter, watts)
            else:
                self._mark(self._meter, True)
            quiet_until = min(coming[0], self._circuit.deadline + self._origin, self._tally.midnight)
        self._finish(chain([coming], others) if coming is not _NO_MORE else others, max(now, until))

    def log(self) -> Log:
        """What a report is made from. Its inputs are those that gave a reading."""
        inputs = {each: self._kinds[each] for each in self._heard}
        info = {**describe(self.settings), "inputs": inputs, "dated": self.clock != UNDATED}
        return Log(
            info,
            self._written,
            [x.problem.to_dict() | self._span(x.at, x.until) for x in self.problems],
            [x.last.to_dict() | self._span(x.at, x.until) for x in self.advisories],
            self._tally.shown(self._records.totals.unknown(self._circuit.wires.furnace)),
            self._records.advisor.usual,
        )

    def _finish(self, events: Iterator[Event], until: float) -> None:
        """Weather that goes on after all else has ended is left out."""
        weather: list[Event] = []
        for event in events:
            weather.append(event)
            if self._kinds.get(event[1]) != "outdoor" or event[0] <= until:
                for each in weather:
                    self._observe(*each)
                weather.clear()
        self.end = max(until, self._now)
        self._advance(self.end)
        self._tally.end_day(self._records.totals.snapshot(self.end - self._origin), self.end)
        self._tally.midnight = NEVER
        self._advance(max(self.end, self._changed + _RUN_ON))
        self.stop(self.end)
        self._collect(self.end)
        self._keep(self._evidence.power.unfinished(self.end - self._origin))
        self.notes = list(dict.fromkeys([*self.notes, *self._evidence.view.notes]))

    def _observe(self, now: float, name: str, value: Any) -> None:
        self._reach(now)
        if name in self._added:
            if name == RUNNING:
                self._follow_circuit(bool(value), now)
            self._added[name] = value
            self._set_rates()
        elif self._kinds[name] not in _STATE_KINDS or value != self._latest.get(name):
            self._feed(now, name, value)

    def _follow_circuit(self, running: bool, now: float) -> None:
        """Count a metered circuit's runs. Unless the unit reads it as a furnace, it is a compressor."""
        if running:
            self._tally.runs += 1
            self._run_began = now - self._origin
        elif self._added[RUNNING] and self._meter not in self._kinds:
            ended = now - self._origin
            self._records.advisor.ran("compressor", self._run_began, ended - self._run_began, ended)
            self._collect(now)

    def _reach(self, now: float) -> None:
        if (broke_off := self._evidence.power.gap_before(now - self._origin)) is not None:
            self._feed(max(broke_off + self._origin, self._now), self._meter, None)
        if now > self._now + _LONGEST_GAP:
            self._skip_to(now)
        self._advance(now)
        self._now = now

    def _skip_to(self, now: float) -> None:
        """Skip a long gap, in which no reading is taken to have held."""
        if now > 3 * LATEST:
            raise HeatCallError("", "the readings are centuries apart; give their times in seconds")
        for name in sorted(self._available):
            self._feed(self._now, name, None)
        self._advance(resumed := self._now + _LONGEST_GAP)
        self._tally.end_day(self._records.totals.snapshot(resumed - self._origin), now)
        self._origin += now - resumed
        self._set_clock(now)

    def _set_clock(self, now: float) -> None:
        if is_plausible(self.clock.epoch + now):
            self.set_clock(self.clock.local(now), now)

    def _feed(self, now: float, name: str, value: Any) -> None:
        reading, kind = Reading(name, value), self._kinds[name]
        self.observe(reading, now)
        self._collect(now)
        if self._latest.get(name) != value:
            self._latest[name], self._changed = value, now
        if kind in _PLAUSIBLE:
            value, (low, high) = self._inputs[name].clean(reading)[0], _PLAUSIBLE[kind]
            self._tally.read(kind, value if value is not None and low <= value <= high else None)
        self._mark(name, value is not None)

    def _mark(self, name: str, available: bool) -> None:
        if available != (name in self._available):
            self._available ^= {name}
            self._heard.add(name)
            self._set_rates()

    def _advance(self, now: float) -> None:
        circuit, tally = self._circuit, self._tally
        while (due := min(circuit.deadline + self._origin, tally.midnight)) <= now:
            self.advance(due)
            self._collect(due)
            if due == tally.midnight:
                tally.end_day(self._records.totals.snapshot(due - self._origin), due)
        tally.advance(now)

    def _collect(self, now: float) -> None:
        circuit, records = self._circuit, self._records
        if errors := self.take_errors():
            raise RuntimeError(errors[0])
        self._tally.advance(now)
        if circuit.wires.sensed is not self._tallied:
            self._set_rates()
        self._keep(self._evidence.finished)
        while records.cycles:
            clock = self.clock._replace(epoch=self.clock.epoch + self._origin)
            self._written.append(records.cycles.popleft().to_dict(clock))
        if "colours_needed" in self._evidence.view.notes and not self.notes:
            self.notes.append("colours_needed")
        if (standing := (circuit.reporting.ledger.problems, records.advisor.open)) != self._listed:
            self._listed = standing
            self._list(*standing, now)

    def _set_rates(self) -> None:
        """Time counts as observed while the calls are known or, with none, the furnace or else the room."""
        wires, equipment, kinds = self._circuit.wires, self.settings.equipment, set(self._kinds.values())
        self._tallied, calls = wires.sensed, wires.calls
        watched = kinds & {*FURNACE_KINDS, "action", "w1", "y1"} or {"room"}
        self._tally.rates = {
            "seen": any(self._kinds[name] in watched for name in self._available),
            "called": "w1" in wires.sensed or "y1" in wires.sensed,
            "cools": "y1" in wires.sensed,
            "heat": calls.w1,
            "high": calls.w1 and calls.w2,
            "pump": equipment.pump_heats(calls) and not calls.w1,
            "cool": equipment.cools(calls),
            "metered": self._added[METERED] is not None,
            "joules": self._added[METERED] or 0.0,
            "timed": self._added[RUNNING] is not None,
            "running": self._added[RUNNING] or 0.0,
        }

    def _keep(self, cycle: Cycle | None) -> None:
        if cycle and cycle is not self._last_cycle:
            self._last_cycle = cycle
            self.cycles.append(cycle._replace(start=cycle.start + self._origin))

    def _list(self, problems: tuple[Problem, ...], advisories: tuple[Advisory, ...], now: float) -> None:
        wires, before, self._open = self._circuit.wires, self._open, {}
        found = {x.fault: x for x in (*wires.room_findings, *wires.furnace_findings)}
        for problem in (x for x in problems if x.fault not in _GAPS):
            index = self._open[problem.id] = before.pop(problem.id, len(self.problems))
            at = self.problems[index].at if index < len(self.problems) else now
            self.problems[index : index + 1] = [FoundProblem(at, found[problem.fault], problem)]
        for index in before.values():
            self.problems[index] = self.problems[index]._replace(until=now)
        standing = {x.id: x for x in advisories if x.advisory not in _GAPS}
        for index, each in enumerate(self.advisories):
            if each.until is None:
                last = standing.pop(each.last.id, None)
                self.advisories[index] = each._replace(last=last) if last else each._replace(until=now)
        self.advisories += [FoundAdvisory(now, each, each) for each in standing.values()]

    def _span(self, since: float, until: float | None) -> dict[str, str | None]:
        def written(at: float) -> str:
            return datetime.fromtimestamp(self.clock.epoch + at, UTC).isoformat(timespec="milliseconds")

        return {"since": written(since), "until": None if until is None else written(until)}
