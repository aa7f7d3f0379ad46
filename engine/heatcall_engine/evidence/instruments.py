"""Simulated sensors: what a meter, a light sensor and a duct probe would report of a furnace's timeline."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, groupby, pairwise
from typing import NamedTuple

from ..boards import Board
from ..boards.led import Pattern
from ..signals import Signals

Timeline = Iterable[tuple[float, Signals]]
"""The signals at 0, and at each later change."""

_INDUCER_SHARE = {"off": 0.0, "low": 0.65, "on": 1.0, "high": 1.0}
_BLOWER_SHARE = {"off": 0, "creep": 0.15, "fan": 0.7, "heat": 1, "heat2": 1.3, "cool": 1.25, "cool2": 1.5}
_HEAT_PHASES = ("pre_purge", "igniter_warm_up", "ignition", "inter_purge", "heating")
_GLITCH = 0.01


class Draw(NamedTuple):
    """The watts of a made-up furnace's parts. A motor draws `surge` times as much for its first second."""

    standby: float = 6.0
    inducer: float = 110.0
    hot_surface: float = 400.0
    spark: float = 20.0
    gas_valve: float = 10.0
    blower: float = 550.0
    surge: float = 1.6


class Blinking(NamedTuple):
    """How flashes differ from the board's file: a factor on time, seconds of jitter, glitches a second."""

    stretch: float = 1.0
    jitter: float = 0.0
    glitches: float = 0.0


def power_readings(
    board: Board, timeline: Timeline, until: float, interval: float, noise: float, seed: int, draw: Draw
) -> Iterator[tuple[float, float]]:
    """A polled meter's watts. Its noise is `noise` watts at 100 W, and grows with the root of the load."""
    chance = random.Random(seed)
    igniter = draw.spark if board.rules.burner.igniter == "spark" else draw.hot_surface
    started = {"inducer": 0.0, "blower": 0.0}
    for start, end, signals, times in _sampled(timeline, until, interval):
        motors = {
            "inducer": draw.inducer * _INDUCER_SHARE[signals.inducer],
            "blower": draw.blower * _BLOWER_SHARE[signals.blower] * signals.airflow**2,
        }
        steady = draw.standby + igniter * signals.igniter + draw.gas_valve * signals.gas
        for now in times:
            watts = steady + sum(w * (draw.surge if now < started[m] + 1 else 1) for m, w in motors.items())
            yield now, round(max(0.0, chance.gauss(watts, noise * math.sqrt(watts / 100))), 1)
        started = {motor: min(started[motor], start) if watts else end for motor, watts in motors.items()}


def supply_readings(
    timeline: Timeline, until: float, interval: float, noise: float, seed: int
) -> Iterator[tuple[float, float]]:
    """A duct probe's °C, lagging 90 s behind the air of a house at 20 °C."""
    chance = random.Random(seed)
    probe = 20.0
    for start, end, signals, times in _sampled(timeline, until, interval):
        burner = 18 + 10 * signals.gas if signals.flame and signals.gas else 0
        air = 20 + (burner - 9 * bool(signals.compressor)) * (1 if signals.airflow else 0.3)
        for now in times:
            yield now, round(chance.gauss(air + (probe - air) * math.exp((start - now) / 90), noise), 1)
        probe = air + (probe - air) * math.exp((start - end) / 90)


def led_edges(
    board: Board, timeline: Timeline, until: float, blinking: Blinking, seed: int
) -> Iterator[tuple[float, int]]:
    """A light sensor's level at 0, at each edge and at the end."""
    patterns = ((now, board.led.pattern(x.code, x.phase in _HEAT_PHASES)) for now, x in timeline)
    changes = (next(same) for _, same in groupby(patterns, key=lambda change: change[1]))
    return blink(changes, until, blinking, seed)


def blink(
    changes: Iterable[tuple[float, Pattern]], until: float, blinking: Blinking, seed: int
) -> Iterator[tuple[float, int]]:
    """The edges of an LED that starts each pattern at its time, and its level at the end."""
    chance = random.Random(seed)
    clean = (next(same) for _, same in groupby(_levels(changes, until, blinking.stretch), lambda x: x[1]))
    jittered = ((now and now + chance.uniform(-1, 1) * blinking.jitter, level) for now, level in clean)
    latest, level = 0.0, 0
    for (start, level), (end, _) in pairwise(chain(jittered, [(until, 0)])):
        latest = max(latest, min(start, until))
        yield round(latest, 4), level
        while blinking.glitches and (at := latest + chance.expovariate(blinking.glitches)) + _GLITCH < end:
            latest = at + _GLITCH
            yield round(at, 4), int(not level)
            yield round(latest, 4), level
    yield until, level


def _levels(
    changes: Iterable[tuple[float, Pattern]], until: float, stretch: float
) -> Iterator[tuple[float, int]]:
    for (now, pattern), (end, _) in pairwise(chain(changes, [(until, ())])):
        for level, seconds in cycle(pattern):
            if now >= end:
                break
            yield now, level
            now = now + seconds * stretch if len(pattern) > 1 else end


def _sampled(
    timeline: Timeline, until: float, interval: float
) -> Iterator[tuple[float, float, Signals, Iterator[float]]]:
    """Each stretch of unchanged signals, with the times of the readings that fall in it."""
    for (start, signals), (end, _) in pairwise(chain(timeline, [(until + 1e-6, Signals())])):
        indices = range(math.ceil(start / interval), math.ceil(end / interval))
        yield start, end, signals, (round(index * interval, 6) for index in indices)
