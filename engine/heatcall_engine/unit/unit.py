"""One furnace with its cooling: the engine's interface. Only this module knows the caller's clock."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar, cast, get_args

from ..alerts.incidents import Alert
from ..alerts.problems import Change
from ..contract import CycleDocument, DayDocument
from ..control.commands import Command, parse_command
from ..core.clock import Clock, is_plausible
from ..core.documents import values
from ..core.documents.schema import validate
from ..core.errors import HeatCallError, shown, suggestion
from ..core.inputs import BUILT_IN, THERMOSTAT_KINDS, Input, Reading
from ..core.salvage import salvage
from ..core.signals import NEVER, Role
from ..records import CycleRecord, Raised
from .circuit import Circuit
from .commands import apply_command
from .installations import Real
from .settings import UnitSettings
from .state import State, capture
from .upgrade import upgraded

SNAPSHOT_VERSION = 1

Timed = TypeVar("Timed", Change, Alert, Raised)

_RELAY = Input("relay")
_INDIVISIBLE = ("furnace", "home")
"""Sections whose values make sense only together."""


def check_version(saved: object, newest: int) -> None:
    """Refuse saved state that has no format version, or one from a later release."""
    version = saved.get("version") if isinstance(saved, Mapping) else None
    if validate(values.integer(1), version, "saved.version") > newest:
        raise HeatCallError("saved.version", f"{version} is from a later release; this one reads {newest}")


class Unit:
    """A thermostat, a furnace and all that lies between them.

    `now` is in seconds on any monotonic scale. Call `advance` when `deadline` comes; calling it later or
    more often gives the same results. `saved` is an earlier `snapshot`. `run` prefixes new problems' ids.
    """

    def __init__(self, settings: UnitSettings, now: float, saved: object = None, run: str = "") -> None:
        self.settings = settings
        self._origin = _finite(now)
        self._speed = settings.speed
        self._time = 0.0
        self._inputs = (
            BUILT_IN | dict(settings.inputs) | {f"relay_{name}": _RELAY for name in settings.relays}
        )
        if saved is not None:
            check_version(saved, SNAPSHOT_VERSION)
        kept = _usable(settings, cast(Mapping[str, Any] | None, saved))

        def build(left: dict[str, Any]) -> Circuit:
            thermostat = left.get("thermostat")
            has_choices = isinstance(thermostat, Mapping) and "choices" in thermostat
            return Circuit(settings, upgraded(left), run, choices_lost="version" in left and not has_choices)

        self._circuit, lost = salvage(build, kept, _INDIVISIBLE)
        self.lost = [error.within("saved") for error in lost]
        """What was damaged in the snapshot, and had to be left out."""

    @property
    def deadline(self) -> float | None:
        """When something is next due, or None."""
        return self._clock(self._circuit.deadline)

    @property
    def state(self) -> State:
        """The unit as of the latest call."""
        return capture(self._circuit, self.settings.equipment, self._clock)

    def advance(self, now: float) -> None:
        """Run every timer that is due by `now`."""
        circuit, origin, speed = self._circuit, self._origin, self._speed
        reached = (_finite(now) - origin) * speed
        while origin + (due := circuit.deadline) / speed <= now:
            circuit.settle(due)
            self._time = due
        self._time = max(self._time, reached)

    def command(self, command: Command | Mapping[str, object], now: float) -> None:
        """Apply a command, or its document, whole; or raise `HeatCallError` and change nothing."""
        if not isinstance(command, Command):
            command = parse_command(command)
        self.advance(now)
        apply_command(command, self._circuit, self._time)
        self._circuit.settle(self._time)

    def observe(self, reading: Reading, now: float) -> None:
        """Take a reading of a named input or relay. A name that the unit lacks raises `HeatCallError`."""
        if (declared := self._inputs.get(reading.name)) is None:
            hint = suggestion(reading.name, self._inputs)
            raise HeatCallError("input", f"{shown(reading.name)} is not an input of this unit; {hint}")
        self.advance(now)
        circuit, time = self._circuit, self._time
        value, stamp = declared.clean(reading)
        if declared is _RELAY:
            circuit.report_relay(reading.name.removeprefix("relay_"), value, time)
        elif declared.kind in THERMOSTAT_KINDS:
            circuit.read(reading.name, value, time, reading.retained)
        elif isinstance(circuit.plant, Real):
            circuit.plant.observe(declared.kind, value, time, stamp, reading.retained)
        circuit.settle(time)

    def set_clock(self, local: datetime | None, now: float) -> None:
        """Say what the local time is at `now`, or None while the clock cannot be trusted.

        Give it with its `ZoneInfo`, which knows of daylight saving. It costs little to say it often.
        """
        given = None if local is None else Clock.reading(local, (_finite(now) - self._origin) * self._speed)
        if self._circuit.timekeeping.differs_from(given):
            self.advance(now)
            self._circuit.timekeeping.set(given, self._time)
            self._circuit.settle(self._time)

    @property
    def local_time(self) -> datetime | None:
        """The local time as of the latest call, or None while the unit has no clock that it trusts."""
        clock = self._circuit.wires.clock
        return clock.local(self._time) if clock else None

    def believed(self, utc: datetime | None) -> datetime | None:
        """The host's wall time, if it is fit to publish: its clock has been set, and is not in doubt."""
        plausible = utc is not None and is_plausible(utc.timestamp())
        return utc if plausible and not self._circuit.timekeeping.doubts(self._time) else None

    def stop(self, now: float) -> None:
        """End every call to real equipment, at once and for good, leaving the user's mode as it is."""
        self.advance(now)
        self._circuit.counting.stop(self._time)
        if self.settings.role == "control":
            self._circuit.stop(self._time)
        self._circuit.settle(self._time)

    def snapshot(self) -> dict[str, Any]:
        """What should outlive a restart, as plain data, with its timers as durations."""
        header = {"version": SNAPSHOT_VERSION, "role": self.settings.role, "board": self.settings.board.id}
        return header | self._circuit.snapshot(self._time)

    def take_changes(self) -> list[Change]:
        """Hand over the problems raised and cleared since the last time."""
        return self._take(self._circuit.reporting.ledger.changes)

    def take_alerts(self) -> list[Alert]:
        """Hand over the incidents that began, got worse or ended since the last time."""
        return self._take(self._circuit.reporting.incidents.alerts)

    def take_advisories(self) -> list[Raised]:
        """Hand over the advisories raised since the last time."""
        return self._take(self._circuit.counting.records.advisor.raised)

    def take_cycles(self, now: float, utc: datetime | None) -> list[CycleDocument]:
        """Hand over the cycle records written since the last time. `utc` is the wall time at `now`.

        A sped-up simulation's are timed by its own clock, as its days are. Others wait for a time to believe.
        """
        cycles, own = self._circuit.counting.records.cycles, self._circuit.wires.clock
        if not cycles:
            return []
        if own and self._speed != 1:
            clock = own
        elif utc := self.believed(utc):
            clock = Clock.reading(utc, now - self._origin)
        else:
            return []
        return [cycles.popleft().to_dict(clock) for _ in range(len(cycles))]

    @property
    def undated_cycles(self) -> list[CycleRecord]:
        """Those that `take_cycles` has yet to hand over, with each `start` on the caller's clock."""
        return [x._replace(start=self._origin + x.start) for x in self._circuit.counting.records.cycles]

    def add_undated_cycles(self, cycles: Iterable[CycleRecord]) -> None:
        """Take over those of an earlier unit that ran on the same clock."""
        self._circuit.counting.records.cycles += [x._replace(start=x.start - self._origin) for x in cycles]

    @property
    def days(self) -> list[DayDocument]:
        """The last 60 days, with today last. There are none until the unit has had a clock."""
        return self._circuit.counting.records.days.shown(self._circuit.wires.furnace)

    def take_switching(self) -> list[tuple[str, bool]]:
        """Hand over the relay commands that are due, in the order to give them."""
        return self._circuit.switching.relays.take()

    def take_errors(self) -> list[str]:
        """Hand over the tracebacks of faults in the evidence or the records, which did not stop the unit."""
        errors = self._circuit.errors
        return [errors.popleft() for _ in range(len(errors))] if errors else []

    @property
    def durable(self) -> object:
        """Compares unequal after any change that a crash must not lose."""
        return self._circuit.durable

    def _take(self, queue: deque[Timed]) -> list[Timed]:
        if not queue:
            return []
        taken = [each._replace(at=self._origin + each.at / self._speed) for each in queue]
        queue.clear()
        return taken

    def _clock(self, time: float | None) -> float | None:
        return None if time is None or time == NEVER else self._origin + time / self._speed


def _usable(settings: UnitSettings, saved: Mapping[str, Any] | None) -> dict[str, Any]:
    """Keep of a snapshot what still holds after the role or the board was changed."""
    kept = dict(saved or {})
    if kept.get("board") != settings.board.id:
        kept.pop("furnace", None)
    if kept.get("role") in get_args(Role) and (kept["role"] == "simulate") != (settings.role == "simulate"):
        return {"problems": kept.get("problems")}  # simulated and real readings and totals never mix
    return kept


def _finite(now: float) -> float:
    if not math.isfinite(now):
        raise HeatCallError("now", f"must be a finite number of seconds, not {now}")
    return now
