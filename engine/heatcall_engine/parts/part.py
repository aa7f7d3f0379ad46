"""The one shape of a part, and the wires between parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..clock import Clock
from ..evidence.witness import Cycle
from ..signals import NEVER, UNSEEN, Demand, Finding, FurnaceView
from ..terminals import NO_CALLS, Calls


@dataclass(slots=True)
class Wires:
    """Each is written by one part, which replaces its value and never changes one. Readings are used up."""

    clock: Clock | None = None
    """The local time, or None while it cannot be trusted."""
    house_readings: Sequence[tuple[str, float | None]] = ()
    defrosting: bool = False
    demand: Demand = field(default=Demand(NO_CALLS, "off"))
    calls: Calls = NO_CALLS
    pump_unheard: bool = False
    """A heat pump cannot be switched, since a relay of its does not answer."""
    sensed: Mapping[str, bool] = field(default_factory=dict)
    """The terminals whose state an input tells."""
    furnace: FurnaceView = UNSEEN
    judged: Cycle | None = None
    finished: Cycle | None = None
    made_up: Mapping[str, float] | None = None
    """These three are for the recorder: see `records.Seen`."""
    excused: Mapping[str, float] = field(default_factory=dict)
    """The faults that an advisory has told of, and the seconds for which one more of each is no news."""
    room_findings: tuple[Finding, ...] = ()
    furnace_findings: tuple[Finding, ...] = ()
    relay_findings: tuple[Finding, ...] = ()


class Part(ABC):
    """It is settled when its `deadline` comes, when a wire that it `reads` changes, and after it `wake`s."""

    reads: Callable[[Wires], object] = staticmethod(lambda wires: None)
    """An `attrgetter` of the wires that it reacts to."""
    last_read: object = None
    deadline = -NEVER

    @abstractmethod
    def settle(self, wires: Wires, now: float) -> None:
        """Run what is due, write its wires, and set `deadline`."""

    def snapshot(self, now: float) -> dict[str, Any]:
        """Its sections of the saved state, which hold durations and no instants."""
        return {}

    @property
    def durable(self) -> object:
        """Compares unequal after any change that a crash must not lose."""
        return None

    def wake(self) -> None:
        """Something from outside the circuit has changed it."""
        self.deadline = -NEVER
