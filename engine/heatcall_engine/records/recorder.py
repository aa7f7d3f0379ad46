"""The one recorder. The simulator, the board model and every sensor reach it as `Observation`.

A record lasts as long as its call or, where the call is not known, as long as the burner is running. It is
written later, when the blower has run on and the meter has reported. The next may be open by then.
"""

from __future__ import annotations

from collections.abc import Callable, Collection

from ..core.equipment import Equipment
from ..core.faults import BOARD_FAULTS
from ..core.signals import NEVER, FurnaceView, Source
from ..core.terminals import BURNER, COMPRESSOR, Calls
from ..evidence.detector import Cycle
from .call import Call
from .cycle import Air, CycleRecord, Observation
from .totals import Totals

_LONGEST_RUN_ON = 300.0
"""A blower that runs longer than this after a call is running for some other reason."""
_METER_LAG = 30.0
"""Seconds after the blower's stop by which a meter has reported it."""
_LONGEST_WAIT = 1200.0
"""Seconds for which a meter's measures are awaited. Under a fan that never stops, they come late."""
_HOT_AFTER = 300.0
"""Seconds of flame after which the supply air has all but stopped warming."""
_RESUMES_WITHIN = 90.0
"""Seconds after a restart within which a call that shows is taken for the one that was under way."""


class Recorder:
    """`kinds` are those of the unit's inputs. Finished records go to `write`."""

    def __init__(
        self,
        totals: Totals,
        equipment: Equipment,
        kinds: Collection[str],
        air: Callable[[], Air],
        write: Callable[[CycleRecord, float], None],
    ) -> None:
        self._totals, self._equipment, self._air, self._write = totals, equipment, air, write
        self._metered, self._valve, self._ducted = "power" in kinds, "gas" in kinds, "supply" in kinds
        # Another thermostat's action can be minutes late, so a sensor at the furnace times the call better.
        self._timed_by_w = "action" not in kinds or "w1" in kinds or not (self._metered or self._valve)
        self._seen = Observation()
        self._open: Call | None = None
        self._ending: Call | None = None
        self._kind: str | None = None
        self._gas = self._alight = False
        self._written_until = -NEVER
        self._hot_at = self._write_at = self._resume_ends = self.deadline = NEVER

    @property
    def under_way(self) -> bool:
        """Whether a start has been counted whose call goes on."""
        return (self._open is not None and self._open.counted) or self._resume_ends < NEVER

    @property
    def _precise(self) -> bool:
        """Whether the meter can be trusted for more than that a furnace ran."""
        return not {"meter_too_slow", "no_furnace_seen"}.intersection(self._seen.furnace.notes)

    def resume(self, now: float) -> None:
        """A call was under way before a restart."""
        self._resume_ends = self.deadline = now + _RESUMES_WITHIN

    def follow(self, seen: Observation, now: float) -> None:
        """Take a change, or run what is due."""
        before, self._seen = self._seen, seen
        view = seen.furnace
        fire = self._totals.follow(view, now)
        if now >= self._resume_ends:
            self._resume_ends = NEVER
        if seen.calls is not before.calls:
            self._kind = self._kind_of(seen.calls)
        if seen.finished is not before.finished or seen.started is not before.started:
            self._take_cycles(seen, before, now)
        call, kind = self._open, self._kind
        if call and self._is_over(call, view, fire):
            self._end(call, before, now)
            call = None
        if call is None and (kind or (fire and not self._alight)):
            call = self._begin(kind or "heat", now)
        if call:
            call.called |= kind is not None
            self._watch(call, seen, before, fire, now)
        self._gas = view.signals.gas > 0
        self._alight = fire > 0 or (self._alight and self._gas)
        if self._ending:
            self._await_blower_stop(self._ending, view, now)
        self.deadline = min(self._hot_at, self._write_at, self._resume_ends)

    def interrupt(self, now: float) -> None:
        """HeatCall is stopping, so write what there is."""
        if call := self._open:
            self._end(call, self._seen, now)
            call.ending = "interrupted" if call.ending == "normal" else call.ending
            if call.counted:
                self.resume(now)
        self._flush(now)

    def _kind_of(self, calls: Calls) -> str | None:
        if BURNER.stage(calls):
            return "heat" if self._timed_by_w else None
        if COMPRESSOR.stage(calls):
            return "heat_pump" if self._equipment.pump_heats(calls) else "cool"
        return None

    def _is_over(self, call: Call, view: FurnaceView, fire: int) -> bool:
        if self._kind or call.called:
            return self._kind != call.kind
        return not (fire or view.signals.gas) and view.signals.inducer == "off"

    def _begin(self, kind: str, now: float) -> Call:
        view = self._seen.furnace
        if self._ending:
            self._ending.stop_meters(now)
        resumed, self._resume_ends = self._resume_ends < NEVER, NEVER
        source: Source = "simulated" if view.source == "simulated" else "expected"
        self._open = Call(self._totals, kind, source, now, resumed)
        self._open.locked_out = kind == "heat" and not resumed
        return self._open

    def _watch(self, call: Call, seen: Observation, before: Observation, fire: int, now: float) -> None:
        """Follow the signals. Only a simulation's show trials: a model always lights at the first."""
        view = seen.furnace
        signals = view.signals
        call.stage = max(call.stage, fire if call.kind == "heat" else signals.compressor)
        if call.locked_out:
            call.locked_out = all(any(x.lockout for x in each.findings) for each in (before, seen))
        if seen.findings is not before.findings:
            for finding in seen.findings:
                if finding.fault in BOARD_FAULTS and finding not in before.findings:
                    call.fault = finding.fault
        if call.source == "simulated":
            self._watch_simulation(call, seen, fire, now)
        elif fire and not call.sensed_starts:
            call.count()
            call.lit, call.source = True, view.source_of("flame")
        if not fire:
            self._hot_at = NEVER
        elif self._ducted and "rise" not in call.measures:
            self._hot_at = min(self._hot_at, now + _HOT_AFTER)
            if now >= self._hot_at:
                call.measures["rise"] = self._air().rise
                self._hot_at = NEVER

    def _watch_simulation(self, call: Call, seen: Observation, fire: int, now: float) -> None:
        signals = seen.furnace.signals
        if signals.igniter and not (call.measures or call.counted) and call.kind == "heat":
            call.measures = {"draft_seconds": now - call.start, **(seen.simulated_watts or {})}
        if signals.gas and not self._gas:
            call.tried(1)
        elif self._gas and not signals.gas and not self._alight:
            call.failed(1)
        if fire and not self._alight:
            call.light()

    def _take_cycles(self, seen: Observation, before: Observation, now: float) -> None:
        """Take the sensors' new cycles, the oldest first."""
        started = seen.started if seen.started is not before.started else None
        finished = seen.finished if seen.finished is not before.finished else None
        if finished and started and finished.start < started.start:
            self._measure(finished)
            finished = None
        if started and started.start >= self._written_until:
            call = self._call_of(started)
            # A call that is known can hold many starts. One that is known only by its burn holds one.
            belongs = call and call.kind == "heat" and (call.called or not call.sensed_starts)
            if call and call is self._open and not belongs:
                if call.called:
                    return  # a heat pump's defrost, or another load
                self._end(call, before, now)
                call = None
            (call or self._begin("heat", now)).add_sensed_start(started, self._valve or self._precise)
        if finished:
            self._measure(finished)

    def _measure(self, cycle: Cycle) -> None:
        if cycle.start >= self._written_until and (call := self._call_of(cycle)) and call.kind == "heat":
            call.measure(cycle, self._precise)

    def _call_of(self, cycle: Cycle) -> Call | None:
        return self._ending if self._ending and cycle.start < self._ending.ended else self._open

    def _end(self, call: Call, before: Observation, now: float) -> None:
        """A simulated fault goes with its call, while a sensor may find one only as the call ends."""
        self._flush(now)
        call.end((*before.findings, *self._seen.findings), now)
        self._open, self._ending, self._hot_at = None, call, NEVER

    def _await_blower_stop(self, call: Call, view: FurnaceView, now: float) -> None:
        rests_at = call.ended + _LONGEST_RUN_ON
        if self._open or view.signals.blower in ("off", "fan") or now >= rests_at:
            call.stop_meters(now)
            rests_at = min(rests_at, now)
        if not self._metered or call.kind != "heat" or call.measured >= max(1, call.sensed_starts):
            self._write_at = rests_at
        elif call.sensed_starts:
            self._write_at = call.ended + _LONGEST_WAIT
        else:
            self._write_at = call.ended + _LONGEST_RUN_ON + _METER_LAG
        if now >= self._write_at:
            self._flush(now)
        elif rests_at > now:
            self._write_at = min(self._write_at, rests_at)

    def _flush(self, now: float) -> None:
        call, self._ending, self._write_at = self._ending, None, NEVER
        if call and not call.ignored:
            self._written_until = call.ended
            blower_known = self._seen.furnace.source_of("blower") != "unknown"
            burns = self._equipment.is_furnace
            self._write(call.record(burns, blower_known, self._air().outdoor, now), now)
