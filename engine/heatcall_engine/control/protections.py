"""The one layer between any demand and the terminals.

Each load has the minimum run and the rest that `terminals.py` gives it. Loads that exclude each other never
run together, and are kept apart by a pause; but strips may join a compressor that heats. Only an urgent
demand cuts a run short, and nothing cuts a rest short after a run. Where relays report back, a rest counts
from the moment the relay says that it is open. `resets.py` has the rules for a furnace that has stopped.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from ..core.equipment import Equipment
from ..core.saved import Key, dump, load, restore, saved_record, split
from ..core.signals import NEVER, Demand
from ..core.terminals import FAN, LOADS, NO_CALLS, VALVE, Calls, Load
from .relays import Relay
from .resets import Resets, SavedResets, Wait

CHANGEOVER_PAUSE = min(load.rest for load in LOADS if load.excludes)
"""Between loads that exclude each other. No longer than a rest, so that the rests after a crash cover it."""
VALVE_DELAY = 5.0
"""Between the compressor stopping, the reversing valve moving, and the compressor starting."""
_MAY_BE_RUNNING = 1800.0
"""How long heat waits for a compressor whose relay fell silent while it was closed."""

REASONS = (
    *dict.fromkeys(load.run_reason for load in LOADS if load.minimum_run),
    *dict.fromkeys(load.rest_reason for load in LOADS if load.rest),
    "changeover_pause",
    "reversing_valve",
    "relay_unconfirmed",
    "lockout_wait",
    "reset_forbidden",
    "overheat",
    "conflicting_calls",
    "outside_calls",
    "stopped",
)

_LONG_AGO = -NEVER


@saved_record
class SavedGuard:
    """Saved under its load's name."""

    called: bool = False
    held_until: Annotated[Wait, Key("on")] = 0.0
    rested_at: Annotated[Wait, Key("rest")] = 0.0
    paused_until: Annotated[Wait, Key("pause")] = 0.0


@saved_record
class SavedProtections(SavedResets):
    """`valve` is whether the reversing valve is energised."""

    valve: bool = False


class _Guard(SavedGuard):
    """One load, and the instants at which it is free again. Real equipment may have run until `now`."""

    def __init__(self, load: Load, relay: Relay | None, saved: SavedGuard, now: float, real: bool) -> None:
        restore(self, saved)
        self.load = load
        # A load with no rest and that excludes no other has nothing to wait for, whatever its relay says.
        self.relay = relay if load.rest or load.excludes else None
        self.excluded: list[_Guard] = []
        self.live = self.called
        """Called, or not yet confirmed off."""
        if real:
            self.called, self.rested_at = False, now + load.rest
        self.still_at = now + VALVE_DELAY if real else now
        self._released_at = NEVER
        self.next_rest = load.rest

    def start(self, now: float) -> None:
        self.called = self.live = True
        self._released_at = NEVER
        self.held_until = now + self.load.minimum_run

    def may_stop_at(self) -> float:
        if self.relay is None or self.relay.closed_at is None:
            return self.held_until
        return max(self.held_until, self.relay.closed_at + self.load.minimum_run)

    def clear_at(self) -> float:
        """When other loads may take it to be off. A silent relay must not block heat for ever."""
        if not self.live:
            return _LONG_AGO
        relay = self.relay
        if relay is None or relay.reported is not None or self.load.maybe_closed_until_reported:
            return NEVER
        return self._released_at + (_MAY_BE_RUNNING if relay.last_reported else self.load.rest)

    def track(self, now: float) -> None:
        """Start the rest once the load is known to be off."""
        relay = self.relay
        if relay is not None and relay.dropped:
            self.called = False
        live = self.called or (relay is not None and relay.maybe_closed)
        self._released_at = NEVER if self.called or not live else min(self._released_at, now)
        if self.live and not live:
            self.rested_at, self.next_rest = now + self.next_rest, self.load.rest
            self.paused_until = now + CHANGEOVER_PAUSE if self.load.excludes else now
            self.still_at = now + VALVE_DELAY
        self.live = live


class Protections:
    """Turns a demand into `calls`. While they differ, `reason` says why, and `wait_ends` for how long."""

    def __init__(
        self, equipment: Equipment, relays: Mapping[str, Relay], now: float, saved: object, real: bool
    ) -> None:
        own, guards = split(saved, [each.name for each in LOADS])
        section = load(SavedProtections, own, "protections", now)
        self.resets = Resets(section)
        self._equipment = equipment
        self._guards = []
        for each in equipment.loads:
            kept = load(SavedGuard, guards.get(each.name), f"protections.{each.name}", now)
            self._guards.append(_Guard(each, relays.get(each.terminal), kept, now, real))
        for guard in self._guards:
            guard.excluded = [other for other in self._guards if _exclude(guard.load, other.load)]
        self._reversible = [guard for guard in self._guards if guard.load.reversible]
        self._with_heat = {load.terminal: False for load in equipment.loads if load.needs_heat}
        self.valve = section.valve and not real and equipment.heat_pump is not None
        self._valve_relay = relays.get(VALVE)
        self._valve_set_at = _LONG_AGO
        self.calls = NO_CALLS
        self.reason: str | None = None
        self.wait_ends = self.deadline = NEVER

    def end_calls(self, now: float, reset_break: float = NEVER) -> None:
        """Stop every load that rests between runs. A burner that is locked out rests for `reset_break`."""
        for guard in self._guards:
            if guard.load.rest and guard.called:
                guard.called = False
                guard.next_rest = min(guard.load.rest, reset_break if guard.load.locks_out else NEVER)
                guard.track(now)

    def pump_fails_at(self) -> float:
        """When a heat pump counts as out of reach: its relay is silent, or its valve's will not confirm."""
        relays = [guard.relay for guard in self._reversible if guard.relay and guard.relay.reported is None]
        return min((relay.mismatch_at for relay in (*relays, self._valve_relay) if relay), default=NEVER)

    def decide(self, demand: Demand, now: float, overheated: bool = False) -> None:
        """Let through as much of the demand as is safe now."""
        self.reason, self.wait_ends, self.deadline = None, NEVER, NEVER
        valve: bool = getattr(demand.calls, VALVE)
        wanted = self._feasible(demand.calls, overheated)
        for guard in self._guards:
            if guard.called:
                self._keep(guard, guard in wanted, valve, now, demand.at_once, overheated)
            guard.track(now)
        if valve != self.valve:
            self._move_valve(valve, now)
        for guard in wanted:
            if not guard.called:
                self._start(guard, valve, now)
        closed = {VALVE: self.valve}
        for guard in self._guards:
            if guard.called:
                closed |= dict.fromkeys(guard.load.terminals[: wanted.get(guard, 1)], True)
                if guard.load.needs_fan and self._equipment.fan:
                    closed[FAN.terminal] = True
        self.calls = Calls(**closed)
        if self._with_heat and not self._equipment.heats(self.calls):
            self.calls = self.calls._replace(**self._with_heat)

    def release(self, now: float) -> None:
        """End every call, the valve's too, for a shutdown."""
        self.valve = False
        self.decide(Demand(NO_CALLS, "stopped", at_once=True), now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """The waits that are left."""
        own = dump(SavedProtections(valve=self.valve), now) | dump(self.resets, now)
        timed = (guard for guard in self._guards if guard.load.minimum_run or guard.load.rest)
        return {guard.load.name: dump(guard, now) for guard in timed} | own

    def _feasible(self, want: Calls, overheated: bool) -> dict[_Guard, int]:
        """The stage of each load that is asked for, less those that overheating or another load rules out."""
        wanted = {guard: stage for guard in self._guards if (stage := guard.load.stage(want))}
        for guard in list(wanted) if overheated else ():
            if self._heats(guard.load, getattr(want, VALVE)):
                self.reason = "overheat"
                del wanted[guard]
        for guard in reversed(list(wanted)) if len(wanted) > 1 else ():
            excluded = self._excluded(guard, getattr(want, VALVE))
            if not guard.called and any(other in wanted for other in excluded):
                self.reason = "conflicting_calls"
                del wanted[guard]
        return wanted

    def _excluded(self, guard: _Guard, valve: bool) -> list[_Guard]:
        """The loads that it must not run with, while the reversing valve is so."""
        if not self._equipment.valve_heats(valve):
            return guard.excluded
        return [one for one in guard.excluded if not (guard.load.joins_heat_pump or one.load.joins_heat_pump)]

    def _heats(self, load: Load, valve: bool) -> bool:
        return load.heats or (load.reversible and self._equipment.valve_heats(valve))

    def _keep(self, guard: _Guard, wanted: bool, valve: bool, now: float, at_once: bool, hot: bool) -> None:
        """Stop a running load if it is no longer wanted and has run its minimum, or if it must stop."""
        load, relay = guard.load, self._valve_relay
        valve_moved = load.reversible and relay is not None and relay.reported == (not self.valve)
        if valve_moved or (hot and self._heats(load, self.valve)):
            guard.called = False
        elif load.locks_out and self.resets.holds_call and not at_once:
            self._waiting(now, NEVER, "reset_forbidden")
        elif not wanted or (load.reversible and valve != self.valve):
            guard.called = not at_once and self._waiting(now, guard.may_stop_at(), load.run_reason)

    def _move_valve(self, energised: bool, now: float) -> None:
        if any(guard.live for guard in self._reversible):
            return
        still_at = max((guard.still_at for guard in self._reversible), default=now)
        if now >= still_at:
            self.valve, self._valve_set_at = energised, now + VALVE_DELAY
        else:
            self.deadline = min(self.deadline, still_at)

    def _start(self, guard: _Guard, valve: bool, now: float) -> None:
        load = guard.load
        excluded = self._excluded(guard, valve if load.reversible else self.valve)
        remake_at = self.resets.remake_at if load.locks_out else None
        clear_at = NEVER if guard.live else max((other.clear_at() for other in excluded), default=now)
        if (
            (load.locks_out and self.resets.forbidden and self._waiting(now, NEVER, "reset_forbidden"))
            or (remake_at is not None and self._waiting(now, remake_at, "lockout_wait"))
            or self._waiting(now, clear_at, "relay_unconfirmed")
            or self._waiting(now, guard.rested_at, load.rest_reason)
            or any(self._waiting(now, other.paused_until, "changeover_pause") for other in excluded)
            or (load.reversible and self._waiting_for_valve(valve, now))
        ):
            return
        guard.start(now)
        if load.locks_out:
            self.resets.note_start(now)

    def _waiting_for_valve(self, energised: bool, now: float) -> bool:
        relay = self._valve_relay
        unconfirmed = relay is not None and relay.reported != self.valve
        set_at = self._valve_set_at if energised == self.valve else NEVER
        if relay is not None and not unconfirmed:
            set_at = max(set_at, relay.changed_at + VALVE_DELAY)
        return self._waiting(now, set_at, "reversing_valve") or self._waiting(
            now, NEVER if unconfirmed else now, "relay_unconfirmed"
        )

    def _waiting(self, now: float, until: float, reason: str) -> bool:
        if now >= until:
            return False
        if self.reason is None:
            self.reason, self.wait_ends = reason, until
        self.deadline = min(self.deadline, until)
        return True


def _exclude(one: Load, other: Load) -> bool:
    return other.name in one.excludes or one.name in other.excludes
