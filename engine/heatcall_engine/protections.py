"""The one layer between any demand and the terminals.

The burner and the compressor each have a minimum on-time and a rest, never run together, and are kept
apart by a pause. Only an urgent demand cuts an on-time short, and nothing cuts a rest short. Where relays
report back, a rest counts from the moment the relay says that it is open.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .documents import values
from .documents.schema import Validator, record, validate
from .equipment import Equipment
from .relays import Relay
from .signals import NEVER, NO_CALLS, Calls, Demand

MINIMUM_ON = 180.0
HEAT_REST = 120.0
COMPRESSOR_REST = 300.0
CHANGEOVER_PAUSE = HEAT_REST
"""Between the burner and the compressor. No longer than a rest, so that the rests after a crash cover it."""
VALVE_DELAY = 5.0
"""Between the compressor stopping, the reversing valve moving, and the compressor starting."""
LOCKOUT_WAIT = 3600.0
"""Ending a call resets most boards' lockouts, so W is remade no more often than this during one."""

REASONS = (
    "minimum_burn",
    "minimum_run",
    "heat_rest",
    "compressor_rest",
    "changeover_pause",
    "reversing_valve",
    "relay_unconfirmed",
    "lockout_wait",
    "overheat",
    "conflicting_calls",
    "outside_calls",
    "stopped",
)

_LONG_AGO = -NEVER
_wait = values.duration(0, LOCKOUT_WAIT + 1)
_load: Validator[dict[str, Any]] = record(
    dict, {"called": values.boolean, "on": _wait, "rest": _wait, "pause": _wait}
)
_saved: Validator[dict[str, Any]] = record(
    dict, {"burner": _load, "compressor": _load, "valve": values.boolean, "lockout_wait": _wait}
)


class _Load:
    """The burner or the compressor, and the instants at which it is free again."""

    def __init__(self, rest: float, relay: Relay | None) -> None:
        self.rest = rest
        self.relay = relay
        self.called = False
        self.live = False
        """Called, or not yet confirmed off."""
        self.held_until = self.rested_at = self.paused_until = self.still_at = _LONG_AGO

    def restore(self, saved: Mapping[str, Any], now: float, real: bool) -> None:
        """Real equipment may have run until this moment. A simulated load goes on where it was."""
        self.rested_at = now + (self.rest if real else saved.get("rest", 0))
        self.paused_until = now + saved.get("pause", 0)
        self.held_until = now + saved.get("on", 0)
        self.still_at = now + VALVE_DELAY if real else now
        self.live = saved.get("called", False)
        self.called = self.live and not real

    def start(self, now: float) -> None:
        self.called = self.live = True
        self.held_until = now + MINIMUM_ON

    def may_stop_at(self) -> float:
        if self.relay is None or self.relay.closed_at is None:
            return self.held_until
        return max(self.held_until, self.relay.closed_at + MINIMUM_ON)

    def track(self, now: float) -> None:
        """Start the rest once the load is known to be off."""
        relay = self.relay
        if relay is not None and relay.dropped:
            self.called = False
        live = self.called or (relay is not None and relay.maybe_closed)
        if self.live and not live:
            self.rested_at = now + self.rest
            self.paused_until = now + CHANGEOVER_PAUSE
            self.still_at = now + VALVE_DELAY
        self.live = live

    def snapshot(self, now: float) -> dict[str, Any]:
        waits = {"on": self.held_until, "rest": self.rested_at, "pause": self.paused_until}
        return {"called": self.called} | {name: max(0.0, at - now) for name, at in waits.items()}


class Protections:
    """Turns a demand into `calls`. `reason` is set while they differ, and `deadline` is when that may end."""

    def __init__(
        self, equipment: Equipment, relays: Mapping[str, Relay], now: float, saved: object, real: bool
    ) -> None:
        kept = validate(_saved, saved, "protections")
        self._equipment = equipment
        self._burner = _Load(HEAT_REST, relays.get("w1"))
        self._compressor = _Load(COMPRESSOR_REST, relays.get("y1"))
        self._burner.restore(kept.get("burner", {}) if equipment.heat_stages else {}, now, real)
        self._compressor.restore(kept.get("compressor", {}) if equipment.cool_stages else {}, now, real)
        self._valve: bool = kept.get("valve", False) and not real and equipment.heat_pump is not None
        self._valve_relay = relays.get("o")
        self._valve_set_at = _LONG_AGO
        self.remake_at: float | None = now + kept["lockout_wait"] if "lockout_wait" in kept else None
        """During a real lockout, when W may next be made."""
        self.calls = NO_CALLS
        self.reason: str | None = None
        self.deadline = NEVER

    def lockout(self, locked_out: bool, now: float) -> None:
        """Say whether the evidence shows a lockout."""
        if not locked_out:
            self.remake_at = None
        elif self.remake_at is None:
            self.remake_at = now + LOCKOUT_WAIT

    def allow_remake(self, now: float) -> None:
        """The user changed the mode, which buys one start during a lockout."""
        if self.remake_at is not None:
            self.remake_at = now

    def decide(self, demand: Demand, now: float, overheated: bool = False) -> None:
        """Let through as much of the demand as is safe now."""
        self.reason, self.deadline = None, NEVER
        burner, compressor = self._burner, self._compressor
        want = self._feasible(demand.calls, overheated)
        if burner.called and not want.w1:
            self._stop(burner, now, "minimum_burn", demand.at_once or overheated)
        if compressor.called:
            self._keep_compressor(want, now, demand.at_once, overheated)
        burner.track(now)
        compressor.track(now)
        if want.o != self._valve:
            self._move_valve(want.o, now)
        if want.w1 and not burner.called:
            self._start_burner(now)
        if want.y1 and not compressor.called:
            self._start_compressor(want, now)
        gas, pumping = burner.called, compressor.called
        fan = (want.g or pumping) and self._equipment.fan
        self.calls = Calls(
            gas, gas and want.w1 and want.w2, pumping, pumping and want.y1 and want.y2, fan, self._valve
        )

    def release(self, now: float) -> None:
        """End every call, the valve's too, for a shutdown."""
        self._valve = False
        self.decide(Demand(NO_CALLS, "stopped", at_once=True), now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """The waits that are left."""
        return {
            "burner": self._burner.snapshot(now),
            "compressor": self._compressor.snapshot(now),
            "valve": self._valve,
        } | ({} if self.remake_at is None else {"lockout_wait": max(0.0, self.remake_at - now)})

    def _feasible(self, want: Calls, overheated: bool) -> Calls:
        if overheated and self._equipment.heats(want):
            self.reason = "overheat"
            want = want._replace(w1=False, y1=self._equipment.cools(want))
        if want.w1 and want.y1:
            self.reason = "conflicting_calls"
            want = want._replace(w1=not self._compressor.called, y1=self._compressor.called)
        return want

    def _keep_compressor(self, want: Calls, now: float, at_once: bool, overheated: bool) -> None:
        relay = self._valve_relay
        valve_slipped = relay is not None and relay.reported == (not self._valve)
        too_hot = overheated and self._equipment.pump_heats(Calls(y1=True, o=self._valve))
        if valve_slipped or too_hot or not want.y1 or want.o != self._valve:
            self._stop(self._compressor, now, "minimum_run", at_once or valve_slipped or too_hot)

    def _stop(self, load: _Load, now: float, reason: str, at_once: bool) -> None:
        if at_once or not self._waiting(now, load.may_stop_at(), reason):
            load.called = False

    def _move_valve(self, energised: bool, now: float) -> None:
        if self._compressor.live:
            return
        if now >= self._compressor.still_at:
            self._valve, self._valve_set_at = energised, now + VALVE_DELAY
        else:
            self.deadline = min(self.deadline, self._compressor.still_at)

    def _start_burner(self, now: float) -> None:
        if self.remake_at is not None and self._waiting(now, self.remake_at, "lockout_wait"):
            return
        if self._free(self._burner, self._compressor, now, "heat_rest"):
            self._burner.start(now)
            if self.remake_at is not None:
                self.remake_at = now + LOCKOUT_WAIT

    def _start_compressor(self, want: Calls, now: float) -> None:
        if not self._free(self._compressor, self._burner, now, "compressor_rest"):
            return
        if self._waiting(now, self._valve_set_at if want.o == self._valve else NEVER, "reversing_valve"):
            return
        if self._valve_relay is not None and self._valve_relay.reported != self._valve:
            self._waiting(now, NEVER, "relay_unconfirmed")
            return
        self._compressor.start(now)

    def _free(self, load: _Load, other: _Load, now: float, resting: str) -> bool:
        return not (
            self._waiting(now, NEVER if load.live or other.live else now, "relay_unconfirmed")
            or self._waiting(now, load.rested_at, resting)
            or self._waiting(now, other.paused_until, "changeover_pause")
        )

    def _waiting(self, now: float, until: float, reason: str) -> bool:
        if now >= until:
            return False
        self.reason = self.reason or reason
        self.deadline = min(self.deadline, until)
        return True
