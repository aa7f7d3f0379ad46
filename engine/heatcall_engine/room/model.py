"""The one model of the room. The verdicts, the timer and the on-time start all ask it.

In a slot of five minutes, the room's temperature T moves by

    Σ heat[s, k] × lagged[s, k]     each source's output, lagged by 5, 15 and 45 minutes: ducts and radiators
  + Σ walls[k] × (past[k] − T)      the walls, which are at T's own mean over the last 1, 3 and 9 hours
  + weather × (outdoors − T)
  + lasting + passing               all the rest: sun, wind and people. One wanders, and one fades in an hour

The sum is linear in the weights, so one Kalman filter estimates them along with T. It starts from an
ordinary house, and learns from its own errors how restless this one is. The weights are kept to what a
house can do: none pushes the wrong way, and working equipment gives at least `_LEAST_GAIN`.

A reading is an interval: the sensor's step, or the change that it leaves unreported, blurred by its noise.
The update takes the mean and variance of a Gaussian cut to that interval, which serves every kind of sensor.
One slot in a hundred may jump, as when a door opens. That teaches nothing about the house, and may go on.

Rates are in kelvin a slot. An `Estimate` is never changed, so a rival explanation can branch off from any.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import erfc, exp, log, pi, sqrt
from operator import mul
from typing import Annotated, NamedTuple

from ..core.clock import HOUR
from ..core.documents.typed import Range
from ..core.errors import HeatCallError
from ..core.saved import Most, one_of

SLOT = 300.0
"""Seconds: the pace of most thermostats' reports, and short beside a cycle."""
SLOTS_AN_HOUR = 12
SOURCES = {"heater": 1, "pump": 1, "cooling": -1}
"""The way in which each moves the room."""

_HEAT_LAGS = tuple(1 - exp(-SLOT / (minutes * 60)) for minutes in (5, 15, 45))
_WALL_LAGS = tuple(1 - exp(-SLOT / (hours * HOUR)) for hours in (1, 3, 9))
_FADES = exp(-SLOT / HOUR)
"""The lags above as shares of the gap that a slot closes, and what a slot leaves of `passing`."""

_USUAL_HEAT = (0.15, 0.4, 0.0)
_HEAT_DOUBTS = ((0.1, 0.28, 0.0), (0.3, -0.3, 0.0), (0.0, 0.25, -0.25))
"""An ordinary furnace's weights, and independent ways to differ: to be stronger, quicker, or slower."""
_USUAL_WALLS, _WALLS_DOUBT = (0.02, 0.05, 0.03), 0.06
_USUAL_WEATHER, _WEATHER_DOUBT = 0.011, 0.008
"""Weights and their doubts. With `_USUAL_HEAT`, a house that needs all its heat 50 K above the outdoors."""
_LEAST_GAIN = 0.1
"""1.2 K an hour. Less would not carry a house through a frost."""

_ROOM_NOISE, _LASTING_NOISE, _PASSING_NOISE = 0.025, 0.004, 0.012
"""A slot's chance change in each, in a house whose `unrest` is 1."""
_SWITCHING_NOISE = 0.15
"""The share of a slot's change in the heat that is uncertain."""
_HOUSE_NOISE = 0.001
"""A slot's change in a weight, as a share of its usual value: 2% in a day."""
_UNREST, _UNREST_RATE = (0.4, 25.0), 0.02
"""The range of the factor on those variances, and the share of it that one slot can correct."""
_JUMP, _JUMP_CHANCE = 1.5, 0.01
"""Kelvin by which a door or a sunbeam moves a reading, and the share of slots in which one does."""
_UNKNOWN_REST = 0.1
"""The doubt about `lasting` and `passing` when the last hours are unknown."""
_OTHER_WEATHER = 5.0
"""Kelvin. No outdoors changes so much in a slot, so the sensor has only just begun to tell of it."""

_T, _LASTING, _PASSING, _WEATHER, _WALLS, _HEAT = 0, 1, 2, 3, 4, 7
"""Where each begins in the state. A source's weights are added when it is first called."""
_LARGEST = 1000
"""No sound number in an estimate comes near this, so a saved one that does is damaged."""

Source = Annotated[str, one_of(SOURCES)]
Number = Annotated[float, Range(-_LARGEST, _LARGEST)]
_Numbers = Annotated[list[Number], Most(_HEAT + 3 * len(SOURCES))]


class Slot(NamedTuple):
    """Each source's mean share of its output, and the room's `reading`, `age` slots before the end.

    The room was `within` so many kelvin of that reading, but for its `noise`.
    """

    outputs: Mapping[str, float]
    outdoor: float | None
    reading: float | None
    age: float = 0.0
    within: float = 0.0
    noise: float = 0.0
    door_open: bool = False


@dataclass(eq=False, slots=True)
class Estimate:
    """The room and the house, at the end of a slot."""

    state: _Numbers
    covariance: Annotated[list[_Numbers], Most(_HEAT + 3 * len(SOURCES))]
    sources: list[Source]
    lagged: _Numbers
    past: _Numbers
    outdoor: Number | None = None
    """The last that was known."""
    unrest: Annotated[float, Range(*_UNREST)] = 1.0
    fit: Number = 0.0
    """The log-likelihood of the slot's reading."""
    surprise: Number = 0.0
    """Standard deviations by which that reading was above what was expected."""

    @staticmethod
    def ordinary(temperature: float, outdoor: float | None) -> Estimate:
        """A house of which nothing is known. With no outdoor reading, the rest takes the weather's place."""
        doubts = [_JUMP, _UNKNOWN_REST * (2.5 if outdoor is None else 1), _UNKNOWN_REST, _WEATHER_DOUBT]
        doubts += [_WALLS_DOUBT] * len(_USUAL_WALLS)
        covariance = [[doubt**2 * (i == j) for j in range(_HEAT)] for i, doubt in enumerate(doubts)]
        state = [temperature, 0.0, 0.0, _USUAL_WEATHER, *_USUAL_WALLS]
        return Estimate(state, covariance, [], [], [temperature] * len(_WALL_LAGS), outdoor)

    def check(self, path: str) -> None:
        """Refuse a saved estimate whose parts do not fit."""
        size, rows = _HEAT + 3 * len(self.sources), self.covariance
        sizes = {len(self.state), len(rows), *map(len, rows), _HEAT + len(self.lagged)}
        if sizes != {size} or len(self.past) != len(_WALL_LAGS) or any(rows[i][i] <= 0 for i in range(size)):
            raise HeatCallError(path, "its lists do not fit each other")

    @property
    def temperature(self) -> float:
        """The room, as its sensor would feel it."""
        return self.state[_T]

    @property
    def is_sane(self) -> bool:
        """False once damage to a saved one has made its numbers run away."""
        return sum(map(abs, self.state)) < _LARGEST / 4 and 0 < self.covariance[_T][_T] < _LARGEST

    @property
    def doubt(self) -> float:
        """The standard deviation of `temperature`."""
        return sqrt(max(self.covariance[_T][_T], 0.0))

    @property
    def walls_doubt(self) -> float:
        """The standard deviation of the walls' weight, which only a long run or a long rest can show."""
        return sqrt(max(sum(sum(row[_WALLS:_HEAT]) for row in self.covariance[_WALLS:_HEAT]), 0.0))

    def gain(self, outputs: Mapping[str, float]) -> float:
        """What these outputs give once they have had their time. Cooling is negative."""
        total = 0.0
        for source, output in outputs.items():
            at = _HEAT + 3 * self.sources.index(source) if source in self.sources else None
            total += output * (sum(self.state[at : at + 3]) if at else SOURCES[source] * sum(_USUAL_HEAT))
        return total

    def is_proven(self, source: str) -> bool:
        """Whether the room has shown what a source gives: surely more than the least, or else closely."""
        if source not in self.sources:
            return False
        at = _HEAT + 3 * self.sources.index(source)
        variance = sum(sum(row[at : at + 3]) for row in self.covariance[at : at + 3])
        return 4 * variance < max(abs(sum(self.state[at : at + 3])) - _LEAST_GAIN, _LEAST_GAIN) ** 2

    def course(self, outputs: Iterable[Mapping[str, float]], colder: float) -> Iterator[float]:
        """Yield the temperature after each slot of these outputs, in weather that is so much `colder`."""
        house, room, passing = self, self.temperature, self.state[_PASSING]
        outdoor = (room if self.outdoor is None else self.outdoor) - colder
        lagged, past = self.lagged, self.past
        for given in outputs:
            house = house._with(given)
            state = house.state
            lagged = _lagged(house.sources, lagged + house.lagged[len(lagged) :], given)
            rest = state[_WEATHER] * (outdoor - room) + state[_LASTING] + passing
            room += rest + sum(map(mul, state[_WALLS:], [wall - room for wall in past] + lagged))
            past, passing = _past(past, room), passing * _FADES
            yield room

    def moved(self, kelvin: float) -> Estimate:
        """The same room, by a sensor that reads so much higher."""
        state = [self.temperature + kelvin, *self.state[1:]]
        return replace(self, state=state, past=[wall + kelvin for wall in self.past])

    def resumed(self, temperature: float) -> Estimate:
        """The same house, after hours of which nothing is known."""
        rows = [list(row) for row in self.covariance]
        for at, doubt in ((_T, _JUMP), (_LASTING, _UNKNOWN_REST), (_PASSING, _UNKNOWN_REST)):
            rows[at][at] += doubt**2
        state, past = [temperature, *self.state[1:]], [temperature] * len(self.past)
        return replace(self, state=state, covariance=rows, past=past, lagged=[0.0] * len(self.lagged))

    def without_heat(self) -> Estimate:
        """The same course, put down to the rest and not to the equipment."""
        state = list(self.state)
        state[_LASTING] += sum(map(mul, state[_HEAT:], self.lagged))
        return replace(self, state=state, lagged=[0.0] * len(self.lagged))

    def after(self, slot: Slot, failed: Collection[str] = ()) -> Estimate:
        """Run a slot, in which the `failed` sources gave nothing, and take its reading."""
        outputs = {s: x for s, x in slot.outputs.items() if s not in failed} if failed else slot.outputs
        house = self._with(outputs)
        state, rows, room = list(house.state), house.covariance, house.state[_T]
        outdoor = house.outdoor if slot.outdoor is None else slot.outdoor
        lift, lift_before = (0.0 if x is None else x - room for x in (outdoor, house.outdoor))
        if abs(lift - lift_before) > _OTHER_WEATHER:
            state[_LASTING] -= state[_WEATHER] * (lift - lift_before)
        lagged = _lagged(house.sources, house.lagged, outputs)
        terms = [0.0, 1.0, 1.0, lift, *[wall - room for wall in house.past], *lagged]
        rise = sum(map(mul, state, terms))
        state[_T] += rise

        # `ahead` is the covariance of each part of the state with the new T, and `seen` with the reading.
        terms[_T] = 1 - sum(state[_WEATHER:_HEAT])
        ahead = [sum(map(mul, row, terms)) for row in rows]
        heat = state[_HEAT:]
        switched = _SWITCHING_NOISE * (sum(map(mul, heat, lagged)) - sum(map(mul, heat, house.lagged)))
        chance = house.unrest * _ROOM_NOISE**2 + switched**2 + slot.door_open * _JUMP**2
        age, both, variance = slot.age, ahead[_T], max(sum(map(mul, ahead, terms)), 0.0) + chance
        seen = [new + age * (old - new) for new, old in zip(ahead, rows[_T], strict=True)]
        seen[_T], ahead[_T] = variance + age * (both - variance), variance
        fit = surprise = shrink = begun = 0.0
        unrest = house.unrest
        if slot.reading is not None:
            spread = (1 - age) * seen[_T] + age * (both + age * (rows[_T][_T] - both))
            spread = max(spread, 0.0) + slot.noise**2 + switched**2
            miss = slot.reading - state[_T] + age * rise
            usual, surprise, left = _cut(miss, slot.within, spread)
            jumped, jump, jump_left = _cut(miss, slot.within, spread + _JUMP**2)
            fit = log(usual + _JUMP_CHANCE * jumped)
            if not slot.door_open:
                unrest *= exp(_UNREST_RATE * min(surprise**2 + left - 1, 4))
            pull = surprise
            if _JUMP_CHANCE * jumped > usual:
                pull, left, spread = jump, jump_left, spread + _JUMP**2
                begun = _UNKNOWN_REST**2
                seen[_T] += _JUMP**2
                ahead[_T] += _JUMP**2
            pull, shrink = pull / sqrt(spread), (1 - left) / spread
            state = [value + each * pull for value, each in zip(state, seen, strict=True)]

        rows = _next_covariance(rows, ahead, seen, shrink, unrest, state)
        state[_PASSING] *= _FADES
        rows[_PASSING][_PASSING] += begun
        state, cost = _kept_physical(state, rows, house.sources)
        unrest = min(max(unrest, _UNREST[0]), _UNREST[1])
        past = _past(house.past, state[_T])
        return Estimate(
            state, rows, house.sources, lagged, past, outdoor, unrest, fit - min(cost, 100), surprise
        )

    def _with(self, outputs: Mapping[str, float]) -> Estimate:
        """With an ordinary house's weights for any source that is new."""
        for source in outputs:
            if source not in self.sources:
                block = [[sum(way[i] * way[j] for way in _HEAT_DOUBTS) for j in range(3)] for i in range(3)]
                rows = [[*row, 0.0, 0.0, 0.0] for row in self.covariance]
                return replace(
                    self,
                    state=self.state + [SOURCES[source] * weight for weight in _USUAL_HEAT],
                    covariance=rows + [[0.0] * len(rows) + row for row in block],
                    sources=[*self.sources, source],
                    lagged=[*self.lagged, 0.0, 0.0, 0.0],
                )._with(outputs)
        return self


def chance_within(miss: float, within: float, variance: float) -> float:
    """The probability of a reading's interval, whose middle is `miss` from a Gaussian's."""
    return _cut(miss, within, variance)[0]


def _cut(miss: float, within: float, variance: float) -> tuple[float, float, float]:
    """The probability of an interval, and the mean and variance that it leaves of a standard Gaussian."""
    scale, far = sqrt(variance), abs(miss)
    low, high = (far - within) / scale, (far + within) / scale
    chance = (erfc(low / sqrt(2)) - erfc(high / sqrt(2))) / 2
    if chance < 1e-12:
        return 1e-12, min(low, 10.0) * (1 if miss > 0 else -1), 0.01
    at_low, at_high = exp(-low * low / 2) / sqrt(2 * pi), exp(-high * high / 2) / sqrt(2 * pi)
    mean = (at_low - at_high) / chance
    left = 1 + (low * at_low - high * at_high) / chance - mean * mean
    return chance, mean if miss > 0 else -mean, min(max(left, 0.0), 1.0)


def _lagged(sources: list[str], lagged: list[float], outputs: Mapping[str, float]) -> list[float]:
    new: list[float] = []
    quick, middle, slow = _HEAT_LAGS
    for index, source in enumerate(sources):
        (a, b, c), output = lagged[3 * index : 3 * index + 3], outputs.get(source, 0.0)
        new += a + quick * (output - a), b + middle * (output - b), c + slow * (output - c)
    return new


def _past(past: list[float], room: float) -> list[float]:
    return [wall + lag * (room - wall) for wall, lag in zip(past, _WALL_LAGS, strict=True)]


def _next_covariance(
    rows: list[list[float]],
    ahead: list[float],
    seen: list[float],
    shrink: float,
    unrest: float,
    state: list[float],
) -> list[list[float]]:
    """Put the new T in the old one's place, take out what the reading told, and add a slot's chance."""
    new = []
    for row, first, one in zip([ahead, *rows[1:]], ahead, seen, strict=True):
        told = one * shrink
        row = [cell - told * other for cell, other in zip(row, seen, strict=True)]
        row[_T] = first - told * seen[_T]
        row[_PASSING] *= _FADES
        new.append(row)
    new[_PASSING] = [cell * _FADES for cell in new[_PASSING]]
    new[_LASTING][_LASTING] += unrest * _LASTING_NOISE**2
    new[_PASSING][_PASSING] += unrest * _PASSING_NOISE**2
    for at in range(_WEATHER, len(new)):
        if new[at][at] < state[at] ** 2:  # a weight that is not in use must not grow ever more doubtful
            new[at][at] += (_HOUSE_NOISE * state[at]) ** 2
    return new


def _kept_physical(
    state: list[float], rows: list[list[float]], sources: list[str]
) -> tuple[list[float], float]:
    """Return the likeliest state that keeps the limits, and what the least gain costs in likelihood."""
    cost = 0.0
    for first, end, sign, least in _limits(tuple(sources)):
        if (lack := least - sign * sum(state[first:end])) > 0:
            along = [sum(row[first:end]) for row in rows]
            pull = sign * lack / max(sum(along[first:end]), 1e-12)
            state = [value + each * pull for value, each in zip(state, along, strict=True)]
            cost += lack * abs(pull) / 2 if least else 0.0
    return state, cost


@cache
def _limits(sources: tuple[str, ...]) -> list[tuple[int, int, int, float]]:
    """Each is a run of weights, a sign, and the least that their sum times that sign may be."""
    limits = [(at, at + 1, 1, 0.0) for at in range(_WEATHER, _HEAT)]
    for index, source in enumerate(sources):
        at, sign = _HEAT + 3 * index, SOURCES[source]
        limits += (at + 2, at + 3, sign, 0.0), (at + 1, at + 3, sign, 0.0), (at, at + 3, sign, _LEAST_GAIN)
    return limits
