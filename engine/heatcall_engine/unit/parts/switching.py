"""From a demand to the calls, and from the calls to the relays."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

from ...control.protections import Protections
from ...control.relays import Relays
from ...core.saved import Key, Name, dump, load, saved_record
from ...core.signals import NEVER, Finding
from ...core.terminals import Calls
from ...core.words import say
from ..settings import UnitSettings
from .part import Part, Wires
from .regulation import stops_heat

MISMATCH = Finding("relay_mismatch", "observed")
_CALL_BEFORE_BREAK = 5.0


class Protection(Part):
    """The calls are as much of the demand as the protections let through."""

    reads = (
        *("demand", "room_findings", "furnace_findings"),
        *("unsafe_faults", "may_hold_heat", "unanswered", "dual_fuel"),
    )

    def __init__(self, settings: UnitSettings, relays: Relays, saved: Mapping[str, Any]) -> None:
        real = settings.simulation is None
        lockout = settings.board.rules.lockout
        self._reset_break = (lockout.reset_after + lockout.reset_within) / 2
        """Some boards reset only on a break of a few seconds, and never on a whole rest."""
        self._break_at = NEVER
        self._has_backup = settings.thermostat.emergency_heat
        self.protections = Protections(
            settings.equipment, relays.by_terminal, 0.0, saved.get("protections"), real
        )
        self.resets = self.protections.resets

    def allow_remake(self, now: float) -> None:
        """The user asks for one start during a lockout."""
        self.resets.allow_remake(now)
        self.wake()

    def report_repair(self, now: float) -> None:
        """The owner says that the furnace has been serviced."""
        self.resets.report_repair(now)
        self.wake()

    def retry(self, stopped: bool, now: float) -> None:
        """The user asks for the call, to a furnace that may have `stopped`, to be ended and made again."""
        protections, self._break_at = self.protections, NEVER
        self.resets.retry_waiting = stopped and self._reset_break < NEVER and not protections.calls.w1
        protections.end_calls(now, self._reset_break if stopped else NEVER)
        self.allow_remake(now)

    def stop(self, now: float) -> None:
        """End every call at once."""
        self.protections.release(now)
        self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        protections, resets = self.protections, self.resets
        locked_out = any(x.lockout and x.source != "simulated" for x in wires.furnace_findings)
        unsafe = bool(wires.unsafe_faults) and _has_stopped(wires)
        resets.follow_furnace(locked_out, unsafe, wires.may_hold_heat, now)
        if now >= self._break_at:
            self._keep_retry(wires, now)
        # An outside thermostat chooses the source itself, and would be left with none.
        resets.follow_room(None if wires.demand.reason == "outside_calls" else wires.dual_fuel, now)
        protections.decide(wires.demand, now, any(x.fault == "overheat" for x in wires.room_findings))
        calls = wires.calls = protections.calls
        wires.burner_barred = resets.given_up or (resets.forbidden and not calls.w1)
        waiting = resets.retry_waiting and calls.w1
        self._break_at = min(self._break_at, now + _CALL_BEFORE_BREAK) if waiting else NEVER
        self.deadline = min(protections.deadline, resets.follow_call(calls.w1, now), self._break_at)
        if self._has_backup:
            fails_at = protections.pump_fails_at()
            wires.pump_unreachable = now >= fails_at
            if now < fails_at < self.deadline:
                self.deadline = fails_at

    def _keep_retry(self, wires: Wires, now: float) -> None:
        """A board that resets only on a short break gets one in the next call, if it is still stopped."""
        self.resets.retry_waiting = False
        if _has_stopped(wires) and (self.resets.repaired or not wires.unsafe_faults):
            self.retry(True, now)

    def snapshot(self, now: float) -> dict[str, Any]:
        return {"protections": self.protections.snapshot(now)}

    @property
    def durable(self) -> object:
        resets = self.resets
        return resets.remake_at, resets.repaired, resets.retry_waiting, resets.given_up


def _has_stopped(wires: Wires) -> bool:
    """A code of unknown effect may show on a furnace that heats, which must go on following the room."""
    found = wires.furnace_findings
    return "no_heat" in wires.unanswered or any(map(stops_heat, found))


class SensedCalls(Part):
    """In role watch the calls are another thermostat's, as far as inputs tell them."""

    reads = ("sensed",)

    def settle(self, wires: Wires, now: float) -> None:
        wires.calls, self.deadline = Calls(**wires.sensed), NEVER


@saved_record
class SavedRelays:
    """The terminals whose relays have dropped call after call."""

    dropping: Annotated[tuple[Name, ...], Key("letting_go")] = ()


class Switching(Part):
    """Gets the relays to follow the calls."""

    reads = ("calls",)

    def __init__(self, settings: UnitSettings, mismatch: bool, saved: Mapping[str, Any]) -> None:
        self.relays = Relays(settings.relays, 0.0, bool(settings.relays) and mismatch)
        dropping = load(SavedRelays, saved.get("relays"), "relays").dropping
        for terminal, relay in self.relays.by_terminal.items():
            relay.drops_calls = terminal in dropping

    def report(self, terminal: str, closed: bool | None, now: float) -> None:
        """Take a relay's state."""
        self.relays.by_terminal[terminal].report(closed, now)
        self.wake()

    def resend(self, now: float) -> None:
        """Command every relay again."""
        self.relays.resend(now)
        self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        self.relays.follow(wires.calls, now)
        failed = [terminal.upper() for terminal in self.relays.failed]
        detail = say("relays_not_following", terminals=", ".join(failed)) if failed else ""
        found = MISMATCH._replace(detail=detail, severity=max(len(failed) - 1, 0))
        wires.relay_findings = (found,) if self.relays.mismatch else ()
        self.deadline = self.relays.deadline

    def snapshot(self, now: float) -> dict[str, Any]:
        dropping = tuple(terminal for terminal, relay in self.relays.by_terminal.items() if relay.drops_calls)
        return {"relays": dump(SavedRelays(dropping))} if dropping else {}
