"""A house as two heat stores, air and mass, with a lagging heat exchanger and a lagging sensor.

The system is linear, and its inputs are constant between events. Every temperature is then a constant plus a
few decaying exponentials, so any instant can be computed directly, without steps.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, sqrt
from typing import NamedTuple

_BLOWN_LAG = 90.0
_STILL_LAG, _STILL_SHARE = 600.0, 0.5
_RADIATOR_LAG = 1200.0


@dataclass(frozen=True)
class HouseSettings:
    """Heat capacities are MJ/K, conductances W/K and outputs W. The defaults are the medium house."""

    temperature: float = 18.0
    air: float = 4.0
    mass: float = 25.0
    air_to_mass: float = 1500.0
    air_to_outdoors: float = 150.0
    mass_to_outdoors: float = 107.0
    furnace_output: float = 12_400.0
    cooling_output: float = 7000.0
    heat_pump_output: float = 9000.0
    sensor_lag: float = 240.0
    sensor_noise: float = 0.0
    sensor_step: float = 0.1
    sun: float = 0.0
    """At noon."""


class HouseState(NamedTuple):
    """Three temperatures, and the joules held in the heat exchanger."""

    air: float
    mass: float
    sensor: float
    stored: float = 0.0


class House:
    """The sensor reads `level` plus the sum of `terms`, each decaying at its one of `rates` from `since`."""

    def __init__(
        self, settings: HouseSettings, state: HouseState, outdoor: float, now: float, radiators: bool = False
    ) -> None:
        link, leak = settings.air_to_mass, settings.mass_to_outdoors
        self._air_capacity = settings.air * 1e6
        self._air_rate = (link + settings.air_to_outdoors) / self._air_capacity
        self._mass_rate = (link + leak) / (settings.mass * 1e6)
        self._air_to_mass_rate = link / (settings.mass * 1e6)
        self._mass_share = link / (link + leak)
        self._conductance = settings.air_to_outdoors + leak * self._mass_share
        middle = (self._air_rate + self._mass_rate) / 2
        spread = sqrt((self._air_rate - middle) ** 2 + link / self._air_capacity * self._air_to_mass_rate)
        fast, slow = middle + spread, middle - spread
        blown = _distinct_rate(1 / _BLOWN_LAG, fast, slow, self._mass_rate)
        still = _distinct_rate(1 / (_RADIATOR_LAG if radiators else _STILL_LAG), fast, slow, self._mass_rate)
        sensor = _distinct_rate(1 / settings.sensor_lag, fast, slow, blown, still)
        self._modes = {
            True: self._mode(fast, slow, blown, sensor, 1.0),
            False: self._mode(fast, slow, still, sensor, 1.0 if radiators else _STILL_SHARE),
        }
        self.restart(state, 0.0, False, outdoor, now)

    def restart(
        self, state: HouseState | tuple[float, ...], power: float, blown: bool, outdoor: float, now: float
    ) -> None:
        """Solve from `state`, with `power` watts going into the heat exchanger from now on."""
        air, mass, sensor, stored = state
        self.rates, self._in_mass, (seen_fast, seen_slow, seen_late), per_joule, share = self._modes[blown]
        mass_fast, mass_slow, mass_late = self._in_mass
        rise = share * power / self._conductance
        self.since, self.level, self._mass_level = now, outdoor + rise, outdoor + rise * self._mass_share
        self._stored_level = power / self.rates[2]
        self._stored_excess = stored - self._stored_level
        late = self._stored_excess * per_joule
        air -= self.level + late
        fast = (mass - self._mass_level - late * mass_late - air * mass_slow) / (mass_fast - mass_slow)
        self._air = (fast, air - fast, late)
        fast, slow, late = fast * seen_fast, (air - fast) * seen_slow, late * seen_late
        self.terms = (fast, slow, late, sensor - self.level - fast - slow - late)

    def state(self, now: float) -> tuple[float, float, float, float]:
        """Return the fields of a `HouseState`."""
        ago = self.since - now
        r1, r2, r3, r4 = self.rates
        e1, e2, e3 = exp(r1 * ago), exp(r2 * ago), exp(r3 * ago)
        a1, a2, a3 = self._air
        m1, m2, m3 = self._in_mass
        s1, s2, s3, s4 = self.terms
        a1, a2, a3 = a1 * e1, a2 * e2, a3 * e3
        return (
            self.level + a1 + a2 + a3,
            self._mass_level + a1 * m1 + a2 * m2 + a3 * m3,
            self.level + s1 * e1 + s2 * e2 + s3 * e3 + s4 * exp(r4 * ago),
            self._stored_level + self._stored_excess * e3,
        )

    def sensed(self, first: float, step: float) -> Iterator[float]:
        """Yield the sensor's temperature at `first` and after every `step`. A `restart` outdates them."""
        level, ago = self.level, self.since - first
        (t1, t2, t3, t4), (r1, r2, r3, r4) = self.terms, self.rates
        t1, t2, t3, t4 = t1 * exp(r1 * ago), t2 * exp(r2 * ago), t3 * exp(r3 * ago), t4 * exp(r4 * ago)
        d1, d2, d3, d4 = exp(-r1 * step), exp(-r2 * step), exp(-r3 * step), exp(-r4 * step)
        while True:
            yield level + t1 + t2 + t3 + t4
            t1, t2, t3, t4 = t1 * d1, t2 * d2, t3 * d3, t4 * d4

    def _mode(self, fast: float, slow: float, late: float, sensor: float, share: float) -> _Mode:
        rates = (fast, slow, late)
        return _Mode(
            (*rates, sensor),
            tuple(self._air_to_mass_rate / (self._mass_rate - rate) for rate in rates),
            tuple(sensor / (sensor - rate) for rate in rates),
            share * late / self._air_capacity * (self._mass_rate - late) / ((fast - late) * (slow - late)),
            share,
        )


class _Mode(NamedTuple):
    """Constants for the blower on, or off. A term of the air shows in the mass and the sensor by a factor."""

    rates: tuple[float, ...]
    in_mass: tuple[float, ...]
    in_sensor: tuple[float, ...]
    air_per_joule: float
    share_delivered: float


def _distinct_rate(rate: float, *others: float) -> float:
    """Shift a rate slightly if it equals another, where the solution would divide by zero."""
    while any(abs(rate - other) < rate * 1e-4 for other in others):
        rate *= 1.0003
    return rate
