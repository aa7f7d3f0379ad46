"""Running a closed-loop scenario, for its timeline or its summary. Memory stays flat however long it is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, takewhile
from math import sqrt
from typing import Any, NamedTuple

from ...alerts.problems import Change
from ...core.signals import NEVER
from ...unit.installations import Simulated
from ...unit.unit import Unit
from .closed_loop import ClosedLoop

MAX_CHANGES = 5000
_LEAST_SAMPLES = 4000
_LONGEST_SAMPLE = 547.0
"""A prime, so that samples do not synchronise with the cycles."""
_SHORT = 1.0


class Sample(NamedTuple):
    """The true temperatures at one time, the targets that the mode has, and what is being called for."""

    at: float
    air: float
    outdoor: float
    heat_to: float | None
    cool_to: float | None
    heating: bool
    cooling: bool


class Run(Unit):
    """A simulated unit that follows a scenario, and whose house can be inspected."""

    def __init__(self, scenario: ClosedLoop) -> None:
        super().__init__(scenario.unit, 0.0)
        assert isinstance(self._circuit.plant, Simulated)
        self._plant = self._circuit.plant
        self._scenario = scenario
        self._steps = scenario.steps()
        self._coming = next(self._steps, None)
        self.changes: list[Change] = []
        """The first problems raised and cleared."""
        self._raised = 0
        self._comfort = _Comfort()
        self._totals_before: dict[str, float] = {}

    def timeline(self) -> Iterator[dict[str, Any]]:
        """Yield a row at 0, and at each later instant at which something in it changed."""
        circuit, now, last = self._circuit, 0.0, None
        while now <= self._scenario.until:
            self._run_to(now)
            thermostat, wires = circuit.regulation.thermostat, circuit.wires
            view, signals = thermostat.view, wires.furnace.signals
            problems = circuit.reporting.ledger.problems
            if (shown := (view, signals, wires.calls, circuit.reason, problems)) != last:
                last = shown
                yield {
                    "t": round(now, 6),
                    "mode": view.mode,
                    "temperature": view.temperature,
                    "outdoor": view.outdoor,
                    "heat_to": thermostat.choices.heat_to,
                    "cool_to": thermostat.choices.cool_to,
                    "reason": circuit.reason,
                    **{name: getattr(wires.calls, name) for name in self.settings.equipment.terminals},
                    **signals._asdict(),
                    "problems": " ".join(problem.fault for problem in problems) or None,
                }
            now = min(circuit.deadline, self._coming.at if self._coming else NEVER)

    def samples(self) -> Iterator[Sample]:
        """Run to the end, yielding evenly spaced samples. The `summary` is then ready."""
        until, settle = self._scenario.until, self._scenario.settle
        spacing = min((until - settle) / _LEAST_SAMPLES, _LONGEST_SAMPLE)
        if settle:
            yield from self._sample_span(0.0, settle, min(settle / _LEAST_SAMPLES, _LONGEST_SAMPLE))
            self._totals_before = self._circuit.counting.totals.snapshot(settle)
        for sample in self._sample_span(settle, until, spacing):
            self._comfort.add(sample, spacing)
            yield sample

    def summary(self) -> dict[str, float | None]:
        """Return comfort, starts, run times and gas after settling, and the count of all problems."""
        until = self._scenario.until
        hours = (until - self._scenario.settle) / 3600
        totals = self._circuit.counting.totals.snapshot(until)
        totals = {name: total - self._totals_before.get(name, 0) for name, total in totals.items()}
        return {
            "hours": hours,
            **self._comfort.figures(),
            "burner_starts": totals["starts"],
            "compressor_starts": totals["compressor_starts"],
            **{
                f"{part}_hours": totals[f"{part}_seconds"] / 3600
                for part in ("burner", "compressor", "blower")
            },
            "gas_kwh": totals["gas_kwh"],
            "problems": self._raised,
        }

    def _sample_span(self, start: float, end: float, spacing: float) -> Iterator[Sample]:
        circuit, world, equipment = self._circuit, self._plant.world, self.settings.equipment
        for now in takewhile(end.__gt__, count(start + spacing / 2, spacing)):
            self._run_to(now)
            choices, calls = circuit.regulation.thermostat.choices, circuit.wires.calls
            air = world.house.state(now)[0]
            yield Sample(
                now,
                air,
                world.outdoor,
                choices.heat_to,
                choices.cool_to,
                equipment.heats(calls),
                equipment.cools(calls),
            )
        self._run_to(end)

    def _run_to(self, now: float) -> None:
        while self._coming and self._coming.at <= now:
            self.command(self._coming.command, self._coming.at)
            self._coming = next(self._steps, None)
        self.advance(now)
        if self._circuit.reporting.ledger.changes:
            changes = self.take_changes()
            self._raised += sum(change.type == "raised" for change in changes)
            self.changes += changes[: MAX_CHANGES - len(self.changes)]


class _Comfort:
    """Error is the air's distance from the target; in heat_cool, from the range between the two."""

    def __init__(self) -> None:
        self._lowest, self._highest = NEVER, -NEVER
        self._samples = 0
        self._sum = self._squares = self._short = 0.0

    def add(self, sample: Sample, seconds: float) -> None:
        _, air, _, heat_to, cool_to, _, _ = sample
        self._lowest, self._highest = min(self._lowest, air), max(self._highest, air)
        if (low := heat_to or cool_to) is None:
            return
        error = air - min(max(air, low), cool_to or low)
        self._samples += 1
        self._sum += error
        self._squares += error * error
        if (heat_to and error < -_SHORT) or (cool_to and error > _SHORT):
            self._short += seconds

    def figures(self) -> dict[str, float | None]:
        samples = self._samples
        return {
            "rms_error": sqrt(self._squares / samples) if samples else None,
            "bias": self._sum / samples if samples else None,
            "hours_short": self._short / 3600,
            "lowest": self._lowest,
            "highest": self._highest,
        }
