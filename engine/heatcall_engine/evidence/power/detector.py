"""The detector for a power meter: readings go in, and cycles, findings, signals and notes come out."""

from __future__ import annotations

from math import sqrt
from typing import Any

from ...core.signals import NEVER, Finding
from ...core.words import say
from ..detector import NO_CLAIMS, CallState, Cycle, Detector, next_after
from ..findings import Findings
from ..plan import Plan
from .burn import Burn
from .call_check import CallCheck
from .claims import claims_of
from .flame import DIP_LASTS
from .meter import DEAD, Step
from .repeats import CYCLING
from .site import Site
from .slow import SlowBurns
from .template import Learned
from .timings import PUMP_SECONDS, SHORTEST_PURGE, SLACK
from .tracker import Tracker

_BRIEF_OUTAGE = 30.0  # s for which a meter may be unavailable before the runs under way are dropped
_NO_POWER = 45.0  # s of nothing at all: a flicker of the mains is shorter
_LEAST_STANDBY = 2.5  # W that a meter must usually read at rest, for a reading of nothing to mean anything
_MANY_LOADS = 10  # loads, none of them a start, after which a circuit looks like no furnace's


class PowerDetector(Detector):
    """Infers each start, and why one failed, from the watts of the furnace's circuit."""

    def __init__(self, plan: Plan, findings: Findings, learned: Learned) -> None:
        self._site = Site(plan, learned)
        self._meter = self._site.meter
        self._findings = findings
        self._tracker = Tracker(self._site, findings)
        self._call_check = CallCheck(self._site)
        self._slow = SlowBurns(self._site)
        self._lost_at = self._stepped = self._due = NEVER
        self.holds = self._meter.holds
        """Takes a reading that continues the present level, as most do. Any other must go to `read`."""
        self.broke_off = self._meter.broke_off

    @property
    def memory(self) -> Learned:
        """What has been learned."""
        return self._site.memory._replace(lowest=self._meter.bottom or None, pace=self._meter.pace)

    @property
    def learned(self) -> bool:
        """Whether the furnace's start is known, so that each kind of stop can be named."""
        return self._site.learned and not self._meter.slow

    def unfinished(self, now: float) -> Cycle | None:
        """What has been measured so far of the cycle under way."""
        burn = self._tracker.burn
        return burn.cycle(now) if burn else None

    def gap_before(self, now: float) -> float | None:
        """When a recording broke off, if it did so with something running and has only now gone on."""
        running = self._site.running(self._meter.level.watts)
        return self._meter.broke_off(now) if running and self._lost_at == NEVER else None

    def follow(self, call: CallState, now: float) -> None:
        """Take a change in the calls or in the model."""
        tracker = self._tracker
        tracker.call = call
        if bool(call.gas) != bool(self._call.gas):
            self._call_check.call(bool(call.gas), call.delayed, now)
            if not call.delayed:
                tracker.lightings.forget()
            for start in tracker.starts:
                start.called |= bool(call.gas) and now <= start.on + SHORTEST_PURGE
        super().follow(call, now)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take a reading in watts. One that `holds` has refused may have been taken by the `ValveWatch`."""
        meter = self._meter
        if value is None:
            self._lost_at = min(self._lost_at, now)
            meter.interrupt()
        elif not meter.shifted and meter.holds(value, now):
            return
        elif not meter.shifted:
            lost = self._resume(now)
            steps = meter.read(value, now)
            if meter.moving and not (steps or lost or meter.shifted or meter.slow) and self._call.gas is None:
                self.deadline = min(self._due, meter.deadline)  # nothing changes until the step is over
                return
            self._take(steps)
        self.review(now)

    def review(self, now: float) -> None:
        """Check the runs, the burn, the supply and the call."""
        meter, tracker = self._meter, self._tracker
        if now >= meter.deadline:
            self._take(meter.review(now))
        if not meter.levels or self._lost_at < NEVER:
            self._call_check.pause()
            self.inferred, self.deadline = NO_CLAIMS, meter.deadline
            return
        if meter.slow:
            self._slow.review(self._call)
            tracker.drop_all(now)
        due = tracker.review(now), self._check_supply(now), self._check_call(meter.level.watts, now)
        self.finished = self._slow.finished if meter.slow else tracker.finished
        self.cycle = self.finished if meter.slow else tracker.cycle
        self.inferred, self.notes = claims_of(tracker, self._site), self._notes()
        self._due, meter.valve = next_after(now, *due), tracker.burn.valve if tracker.burn else None
        self.deadline = min(self._due, meter.deadline)

    def _resume(self, now: float) -> bool:
        lost_at, self._lost_at = self._lost_at, NEVER
        if now > lost_at + _BRIEF_OUTAGE and self._site.running(self._meter.level.watts):
            self._tracker.drop_all(lost_at)
            self._meter.forget()
        return lost_at < NEVER

    def _take(self, steps: list[Step]) -> None:
        for step in steps:
            if step.at >= self._stepped + PUMP_SECONDS:
                self._site.note_level(step.before)
            self._stepped = step.end
            self._tracker.take(step)

    def _check_supply(self, now: float) -> float:
        site, level = self._site, self._meter.level
        if level.watts >= DEAD:
            self._findings.clear("power_lost")
            return NEVER
        a_furnace = site.learned or self._call.gas or site.memory.burns
        if now >= level.at + _NO_POWER and site.rest >= _LEAST_STANDBY and a_furnace:
            self._findings.diagnose(Finding("power_lost", "inferred"))
        return level.at + _NO_POWER

    def _check_call(self, watts: float, now: float) -> float:
        if self._call.gas is None:
            return NEVER
        check, burning = self._call_check, None if self._meter.slow else self._tracker.burning
        check.review(watts, burning, self._call.delayed, now)
        if check.failed:
            self._findings.infer(Finding("no_heat", "inferred"))
        elif (burn := self._tracker.burn) and burn.start.called and burn.flame.shortfall:
            return min(check.deadline, self._doubt_flame(burn, now))
        elif check.heats and burning:
            self._findings.good_start()
        elif check.heats:
            self._findings.clear("no_heat")
            self._findings.clear("limit_open")
        elif check.cycling and self._meter.slow:
            self._findings.diagnose(CYCLING)
        return check.deadline

    def _doubt_flame(self, burn: Burn, now: float) -> float:
        """Wait to raise `no_heat` for missing watts. If the call ends first, so many are noise in future."""
        site, start, valve, short = self._site, burn.start, burn.valve, burn.flame.shortfall
        noise = valve.noise if valve and valve.measures and site.pace < SLACK else NEVER
        due = start.on + site.plan.proof + DIP_LASTS * (short < 2 * noise / sqrt(start.purge.readings))
        if now >= due:
            self._findings.infer(Finding("no_heat", "inferred", detail=say("fan_may_hide_flame")))
        elif not self._call.gas:
            site.note_false_dip(short)
        return next_after(now, due)

    def _notes(self) -> tuple[str, ...]:
        site, meter = self._site, self._meter
        unrecognised = not (site.learned or meter.slow) and self._tracker.unrecognised_loads >= _MANY_LOADS
        notes = {
            "meter_too_slow": meter.slow,
            "meter_reversed": meter.reversed,
            "no_furnace_seen": unrecognised,
            "shared_circuit": site.learned and site.shared,
        }
        return tuple(note for note, holds in notes.items() if holds)
