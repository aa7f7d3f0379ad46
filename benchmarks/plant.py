"""The reference plant, stepped once a second. It shares no code with the engine's simulated house."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

HOUR = 3600
DAY = 24 * HOUR
TARGET = 20.5


@dataclass(frozen=True)
class Case:
    """A house, its furnace, its sensor and its weather, in SI units. A negative output is a cooler."""

    air: float = 4e6
    mass: float = 25e6
    air_to_mass: float = 1500
    air_to_outdoors: float = 150
    mass_to_outdoors: float = 107
    output: float = 12_400
    ignition: int = 60
    exchanger_lag: float = 90
    run_on: int = 120
    sensor_lag: float = 240
    noise: float = 0.02
    resolution: float = 0.1
    interval: int = 60
    mean: float = -5
    swing: float = 5


HOUSES = {"light": Case(air=2e6), "medium": Case(), "heavy": Case(air=8e6)}


class Plant:
    """Starts at the target, with the mass settled for the mean weather."""

    def __init__(self, case: Case, target: float = TARGET) -> None:
        self.case = case
        self.time = 0
        self.air = self.sensed = target
        self.mass = target + (case.mean - target) / (1 + case.air_to_mass / case.mass_to_outdoors)
        self.working = True
        self.gain = 0.0
        """Watts from elsewhere: sun, people, or an open door."""
        self._stored = 0.0
        self._called_for = 0
        self._blower_left = 0
        self._random = random.Random(1)

    @property
    def outdoor(self) -> float:
        """The outdoor temperature now."""
        return self.case.mean + self.case.swing * math.sin(self.time * math.tau / DAY)

    def step(self, called: bool) -> None:
        """Run for one second."""
        case, outdoor = self.case, self.outdoor
        self._called_for = self._called_for + 1 if called else 0
        if self._called_for > case.ignition and self.working:
            self._stored += case.output
            self._blower_left = case.run_on + 1
        if self._blower_left:
            self._blower_left -= 1
            released = delivered = self._stored / case.exchanger_lag
        else:
            released = self._stored / 600
            delivered = released / 2
        self._stored -= released
        to_mass = case.air_to_mass * (self.air - self.mass)
        self.air += (delivered + self.gain - to_mass - case.air_to_outdoors * (self.air - outdoor)) / case.air
        self.mass += (to_mass - case.mass_to_outdoors * (self.mass - outdoor)) / case.mass
        self.sensed += (self.air - self.sensed) / case.sensor_lag
        self.time += 1

    def reading(self) -> float | None:
        """Return the sensor's report, if one is due this second."""
        if self.time % self.case.interval:
            return None
        steps = round(self._random.gauss(self.sensed, self.case.noise) / self.case.resolution)
        return round(steps * self.case.resolution, 3)


class Score:
    """Error and starts over the 24 hours that follow 12 hours of settling."""

    SETTLE = 12 * HOUR
    END = SETTLE + DAY

    def __init__(self) -> None:
        self.errors: list[float] = []
        self._starts = 0
        self._called = False

    def add(self, plant: Plant, called: bool) -> None:
        """Count one second."""
        if plant.time >= self.SETTLE:
            self.errors.append(plant.air - TARGET)
            self._starts += called and not self._called
        self._called = called

    def figures(self) -> dict[str, float]:
        """Return the RMS error and the bias in kelvin, and starts an hour."""
        seconds = len(self.errors)
        return {
            "rms": math.sqrt(sum(error * error for error in self.errors) / seconds),
            "bias": sum(self.errors) / seconds,
            "starts": self._starts * HOUR / seconds,
        }


def floor(case: Case, period: int = 1200) -> float:
    """Return the ripple of evenly spaced runs, each sized from the true state, with all drift taken out."""
    plant, score, run = Plant(case), Score(), 0.0
    kept = math.exp(-case.run_on / case.exchanger_lag) * case.exchanger_lag / 2
    while plant.time < Score.END:
        if plant.time % period == 0:
            need = case.air_to_mass * (TARGET - plant.mass) + case.air_to_outdoors * (TARGET - plant.outdoor)
            run = need / case.output * period + case.ignition + kept
        called = plant.time % period < run
        score.add(plant, called)
        plant.step(called)
    cycles = [score.errors[start : start + period] for start in range(0, DAY, period)]
    variances = [sum(e * e for e in cycle) / period - (sum(cycle) / period) ** 2 for cycle in cycles]
    return math.sqrt(sum(variances) / len(variances))
