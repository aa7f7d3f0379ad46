"""What a unit's calls drive: a simulated furnace in its house, or a real one known through evidence."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from ..boards import Furnace, PlantSettings
from ..core.signals import UNSEEN, Finding, FurnaceView, Signals, Source
from ..core.terminals import BURNER, Calls
from ..simulation import SimulationSettings, World
from ..simulation.wear import Ageing
from .boardless import Heater
from .guarded_evidence import GuardedEvidence
from .parts.house_sensors import HouseSensors
from .parts.part import Part, Wires
from .settings import UnitSettings

_NO_OTHER_SOURCES: dict[str, Source] = {}


class _Installation(Part):
    """The board model, driven by the calls."""

    reads: tuple[str, ...] = ("calls",)

    def __init__(self, settings: UnitSettings, plant: PlantSettings, saved: object) -> None:
        self.furnace = (
            Furnace(settings.board, plant, 0.0, saved, resume=settings.simulation is not None)
            if settings.equipment.heat_source == "gas"
            else Heater(settings.equipment)
        )
        self._board, self._equipment = settings.board, settings.equipment
        self._terminals: Calls | None = None

    def _drive(self, terminals: Calls, now: float) -> Signals:
        if terminals != self._terminals:
            self._terminals = terminals
            self.furnace.apply(now, terminals)
        elif now >= self.furnace.deadline:
            self.furnace.advance(now)
        signals = self.furnace.signals
        if signals.phase == "cooling" and self._equipment.pump_heats(terminals):
            return signals._replace(phase="heat_pump")  # the board cannot see the reversing valve
        return signals

    def _unsafe(self, findings: tuple[Finding, ...], last_read: str | None) -> tuple[str, ...]:
        """The faults that forbid a reset, less those whose code has given way to what was `last_read`."""
        if not findings:
            return ()
        shown = (x for x in findings if x.code is None or last_read in (None, x.code))
        return tuple(x.fault for x in shown if self._board.forbids_reset(x.fault, x.code))

    def _shown(self, view: FurnaceView) -> FurnaceView:
        return self.furnace.shown(view) if isinstance(self.furnace, Heater) else view


class Simulated(_Installation):
    """A modelled furnace and house, so every signal is known."""

    reads = ("calls", "defrosting")

    def __init__(
        self, settings: UnitSettings, simulation: SimulationSettings, saved: Mapping[str, Any]
    ) -> None:
        super().__init__(settings, simulation.plant, saved.get("furnace"))
        self.world = World(simulation, settings.equipment, saved.get("home"))
        self.house = HouseSensors(self.world, settings)
        self._ageing = Ageing(simulation.wear, saved.get("wear"))

    def inject(self, faults: Mapping[str, bool], now: float) -> None:
        """Add faults to the furnace, or remove them."""
        self.furnace.apply(now, faults=faults)
        self.wake()

    def renew(self, filter_only: bool, now: float) -> None:
        """The furnace has a new filter, or was serviced: replace the part that wears."""
        if (wear := self._ageing.wear) and (wear.part == "filter" or not filter_only):
            self._ageing.renew(now)

    def settle(self, wires: Wires, now: float) -> None:
        """Run the furnace on the calls, and the house on the furnace."""
        calls, equipment = wires.calls, self._equipment
        tempering = wires.defrosting and equipment.pump_heats(calls) and equipment.heat_stages
        if tempering and not calls.w1:
            calls = BURNER.at(1, calls)
        ageing = self._ageing
        if calls.w1 and not (self._terminals and self._terminals.w1):
            ageing.begin_call(now)
            wires.simulated_watts, self.world.output = ageing.watts, ageing.output
            self._wear(now)
        signals = self._drive(calls, now)
        if ageing.faults:
            ageing.follow(signals, now)
            self._wear(now)
            signals = self._drive(calls, now)
        faults = self.furnace.faults
        wires.furnace = self._shown(FurnaceView(signals, "simulated", _NO_OTHER_SOURCES))
        if (fault := _cause(signals, faults)) or wires.furnace_findings:
            found = (Finding(fault, "simulated", signals.code, signals.lockout),) if fault else ()
            wires.furnace_findings, wires.unsafe_faults = found, self._unsafe(found, None)
        # With no blower, the heat goes up the vent.
        self.house.follow(signals._replace(flame=False) if "blower_fault" in faults else signals, calls, now)
        if self.world.defrosting != wires.defrosting:
            self.house.wake()
        self.deadline = min(self.furnace.deadline, ageing.deadline)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Enough to go on from this instant."""
        return {
            "furnace": self.furnace.snapshot(now),
            "home": self.world.snapshot(now),
            **self._ageing.snapshot(now),
        }

    def _wear(self, now: float) -> None:
        if isinstance(self.furnace, Furnace) and self.furnace.worn != self._ageing.faults:
            self.furnace.worn = self._ageing.faults
            self.furnace.apply(now)

    @property
    def durable(self) -> object:
        return self.furnace.faults


def _cause(signals: Signals, faults: frozenset[str]) -> str | None:
    """A dead part, as a meter would name it, or else what the board finds."""
    if "power_lost" in faults:
        return "power_lost"
    if "igniter_fault" in faults and signals.fault == "ignition_lockout":
        return "igniter_fault"
    if "blower_fault" in faults and signals.fault in (None, "limit_open"):
        return "blower_fault"
    return signals.fault


class Real(_Installation):
    """The model says what to expect, and the evidence says how much of that may be shown."""

    reads = ("calls", "room_rising")

    def __init__(self, settings: UnitSettings, saved: Mapping[str, Any], log: Callable[[str], None]) -> None:
        super().__init__(settings, PlantSettings(), saved.get("furnace"))
        self.guarded = GuardedEvidence(settings, saved.get("evidence"), log)

    def observe(self, kind: str, value: Any, now: float, stamp: float | None, retained: bool) -> None:
        """Take a reading of the furnace."""
        self.guarded.observe(kind, value, now, stamp, retained)
        self.wake()

    def renew(self, filter_only: bool, now: float) -> None:
        """The furnace has a new filter, or was serviced."""
        if not filter_only and self.guarded.evidence:
            self.guarded.evidence.forget_unwatched()
            self.wake()

    def settle(self, wires: Wires, now: float) -> None:
        """Run the model on the calls, and compare it with the evidence."""
        guarded = self.guarded
        if wires.room_rising and guarded.findings and guarded.evidence and not wires.unsafe_faults:
            guarded.evidence.forget_unwatched()
        guarded.follow(wires.calls, self._drive(wires.calls, now), now)
        if evidence := guarded.evidence:
            wires.furnace, wires.sensed = self._shown(evidence.view), evidence.sensed
            wires.started, wires.finished = evidence.cycle, evidence.finished
            wires.good_starts = evidence.good_starts
        else:
            wires.furnace, wires.sensed = UNSEEN, {}
        found = wires.furnace_findings = guarded.findings
        wires.unsafe_faults = self._unsafe(found, evidence.last_read if evidence else None)
        self.deadline = min(self.furnace.deadline, guarded.deadline)

    def snapshot(self, now: float) -> dict[str, Any]:
        """What has been learned and found."""
        return {"furnace": self.furnace.snapshot(now), "evidence": self.guarded.snapshot(now)}
