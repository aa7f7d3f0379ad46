"""What every part has, and the wires between parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...control.resets import DualFuel
from ...control.supervision import LastOutdoor
from ...core.clock import Clock
from ...core.signals import NEVER, UNSEEN, Demand, Finding, FurnaceView
from ...core.terminals import NO_CALLS, Calls
from ...evidence.detector import Cycle

_UNSET = object()


@dataclass(slots=True)
class Wires:
    """Each is written by one part, which replaces its value and never changes one in place.

    A new value wakes the parts that read that wire.
    """

    _readers: dict[str, set[Part]] = field(default_factory=dict)
    clock: Clock | None = None
    """The local time, or None while it cannot be trusted."""
    house_readings: Sequence[tuple[str, float | None]] = ()
    """Its reader empties it."""
    outdoor: float | None = None
    humidity: float | None = None
    tank: float | None = None
    """These three are None unless they are believed."""
    last_outdoor: LastOutdoor | None = None
    cold_spots: tuple[Finding, ...] = ()
    defrosting: bool = False
    demand: Demand = field(default=Demand(NO_CALLS, "off"))
    calls: Calls = NO_CALLS
    pump_unreachable: bool = False
    """A heat pump cannot be switched, since one of its relays does not answer."""
    burner_barred: bool = False
    """The furnace has stopped, and W must not be made."""
    dual_fuel: DualFuel | None = None
    sensed: Mapping[str, bool] = field(default_factory=dict)
    """The terminals whose state an input tells."""
    furnace: FurnaceView = UNSEEN
    started: Cycle | None = None
    finished: Cycle | None = None
    simulated_watts: Mapping[str, float] | None = None
    """These three are for the recorder: see `records.Observation`."""
    excused: Mapping[str, float] = field(default_factory=dict)
    """The faults that an advisory has told of, and the seconds for which another of each raises no alert."""
    good_starts: int = 0
    room_rising: bool = False
    unanswered: tuple[str, ...] = ()
    """These three are evidence that a stop is over: see `alerts.proofs.Activity`."""
    only_thawing: bool = False
    may_freeze_unseen: bool = False
    """These two say how loudly the room's problems are told: see `Activity` too."""
    unsafe_faults: tuple[str, ...] = ()
    """The faults that forbid a reset, unless the board is seen to show their codes no longer."""
    may_hold_heat: bool = False
    """During such a fault: the mode heats and the room is not hot, so W may outlast the demand."""
    room_findings: tuple[Finding, ...] = ()
    furnace_findings: tuple[Finding, ...] = ()
    relay_findings: tuple[Finding, ...] = ()

    def connect(self, part: Part) -> None:
        """From now on it is woken by the wires that it `reads`, and by no others."""
        for readers in self._readers.values():
            readers.discard(part)
        for wire in part.reads:
            self._readers.setdefault(wire, set()).add(part)

    def __setattr__(self, wire: str, value: object) -> None:
        before = getattr(self, wire, _UNSET)
        if value is not before:
            object.__setattr__(self, wire, value)
            if value != before:
                for part in self._readers.get(wire, ()):
                    part.deadline = -NEVER


class Part(ABC):
    """It is settled when its `deadline` comes, when a wire that it `reads` changes, and after it `wake`s."""

    reads: tuple[str, ...] = ()
    deadline = -NEVER

    @abstractmethod
    def settle(self, wires: Wires, now: float) -> None:
        """Run what is due, write its wires, and then set `deadline`."""

    def snapshot(self, now: float) -> dict[str, Any]:
        """Its sections of the saved state, with its timers as durations."""
        return {}

    @property
    def durable(self) -> object:
        """Compares unequal after any change that a crash must not lose."""
        return None

    def wake(self) -> None:
        """Something from outside the circuit has changed it."""
        self.deadline = -NEVER
