"""Random furnaces and meters. This shares no code with the engine, so they cannot share a mistake."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

STOPS = (
    "ignition_lockout",
    "igniter_fault",
    "pressure_switch_open",
    "limit_open",
    "blower_fault",
    "power_lost",
)
METERS = ("3 s", "10 s", "on change")
RARER = {
    "trials": (2,),
    "pre_purge": (10, 45),
    "warm_up": (10, 34, 45),
    "trial": (9,),
    "inter_purge": (90,),
    "on_delay": (15, 66),
    "off_delay": (60, 225),
    "post_purge": (60,),
    "inducer": (35, 45, 235, 280),
    "standby": (35,),
}
"""What boards in the field also have. A `wide` furnace takes each of these one time in three."""
GRACE = 120
"""A stop is due this many seconds after it can first be told."""

_FINE = 5
"""Seconds between the samples that make a mean."""

Readings = list[tuple[float, float]]


class Part(NamedTuple):
    """Something that runs for a while, and its watts by age. A blower replaces the constant fan."""

    on: float
    off: float
    watts: Callable[[float], float]
    blows: bool = False


class Furnace:
    """One furnace's build and timings, drawn from the ranges of ordinary ones."""

    def __init__(self, seed: int, wide: bool = False) -> None:
        self.chance = chance = random.Random(seed)
        between, sometimes = chance.uniform, lambda share: chance.random() < share
        self.standby, self.valve, self.inducer = between(4, 30), between(7, 12), between(55, 190)
        self.igniter = chance.choice(["carbide", "nitride", "spark"])
        self.glow = between(*{"carbide": (330, 480), "nitride": (60, 130), "spark": (10, 22)}[self.igniter])
        self.ecm = sometimes(0.5)
        self.blower = between(130, 450) if self.ecm else between(330, 750)
        self.ramp = between(12, 35)
        self.two_stage = sometimes(0.35)
        self.constant_fan = between(45, 80) * (self.ecm and sometimes(0.3))
        self.pump = between(60, 90) * sometimes(0.35)
        self.humidifier = between(15, 45) * sometimes(0.3)
        self.pre_purge, self.inter_purge, self.post_purge = between(15, 30), between(15, 60), between(5, 30)
        self.warm_up = between(17, 30) * (self.igniter != "spark")
        self.trial, self.trials = between(4, 7), chance.randint(3, 5)
        self.on_delay, self.off_delay = between(25, 45), between(90, 180)
        self.rests_when_blocked, self.limit_stops_inducer = sometimes(0.5), sometimes(0.5)
        self.noise, self.mains_phase = between(0.003, 0.008), between(0, math.tau)
        for name, values in RARER.items() if wide else ():
            if sometimes(1 / 3) and getattr(self, name):
                setattr(self, name, chance.choice(values))
        self.parts: list[Part] = []
        self.burns: list[tuple[float, float]] = []

    def healthy(self, cycles: int) -> tuple[list[float], float]:
        """Run some good cycles among healthy oddities. Return their starts, and a time when all is quiet."""
        chance, starts, now = self.chance, [], 600.0
        while len(starts) < cycles:
            oddity = chance.random()
            if oddity < 0.05:
                now = self._blow(now, now + chance.uniform(300, 1200))
            elif oddity < 0.10:
                now = self._short_call(now)
            elif oddity < 0.13:
                now = self._fan_on(now, starts)
            else:
                starts.append(now)
                now = self._cycle(now)
            now += chance.uniform(400, 1000)
        return starts, now

    def fail(self, stop: str, now: float) -> float:
        """Make a call that fails and stays on. Return when the stop can first be told."""
        if stop == "power_lost":
            return now
        if stop == "pressure_switch_open":
            runs = [(now + 1200 * n, 300) for n in range(3)] if self.rests_when_blocked else [(now, 3600)]
            for on, seconds in runs:
                self._draft(on, on + seconds)
            return now + 120
        if stop == "limit_open":
            return self._cycle_on_limit(now)
        if stop == "blower_fault":
            ends = []
            for _ in range(3):
                lit = self._trials(now, 1)
                ends.append(lit + self.chance.uniform(75, 150))
                self._burn(lit, ends[-1])
                self._draft(now, ends[-1] + self.post_purge, lit)
                now = ends[-1] + self.chance.uniform(150, 300)
            return ends[0]
        last = self._trials(now, self.trials, lights=False, glows=stop != "igniter_fault")
        self._draft(now, last + self.trial + self.post_purge)
        return last + self.trial + self.post_purge

    def _cycle(self, now: float, blows: bool = True) -> float:
        chance = self.chance
        lit = self._trials(now, 1 + (chance.random() < 0.01))
        end = lit + chance.uniform(240, 900)
        high = lit + 600 if self.two_stage and end > lit + 630 else math.inf
        self._burn(lit, end)
        self._draft(now, end + self.post_purge, lit, high)
        return self._blow(lit + self.on_delay, end + self.off_delay, high) if blows else end + self.off_delay

    def _fan_on(self, now: float, starts: list[float]) -> float:
        on = now
        for _ in range(3):
            starts.append(now + self.chance.uniform(300, 800))
            now = self._cycle(starts[-1], blows=False)
        return self._blow(on, now + 300)

    def _short_call(self, now: float) -> float:
        end = now + self.chance.uniform(5, self.pre_purge + self.warm_up)
        if end > now + self.pre_purge:
            self._ignite(now + self.pre_purge, end)
        self._draft(now, end + self.post_purge)
        return end + self.post_purge

    def _cycle_on_limit(self, now: float) -> float:
        first, lightings = now, []
        burns, cools = self.chance.uniform(100, 260), self.chance.uniform(70, 200)
        for _ in range(6):
            lightings.append(lit := self._trials(now, 1))
            end = lit + burns * self.chance.uniform(0.85, 1.15)
            again = end + cools * self.chance.uniform(0.85, 1.15)
            self._burn(lit, end)
            if self.limit_stops_inducer:
                self._draft(now, end + self.post_purge, lit)
            else:
                self._draft(now, again, lit, starts=now == first)
            now = again
        self._blow(lightings[0] + self.on_delay, now)
        return lightings[2]

    def _trials(self, now: float, count: int, lights: bool = True, glows: bool = True) -> float:
        """Return when the gas last opened."""
        gas = now + self.pre_purge + self.chance.uniform(0, 2) + self.warm_up
        for index in range(count):
            gas += (self.trial + self.inter_purge + self.warm_up) * (index > 0)
            catches = lights and index == count - 1
            if glows:
                self._ignite(gas - self.warm_up, gas + (self.chance.uniform(1, 4) if catches else self.trial))
            if not catches:
                self.parts.append(Part(gas, gas + self.trial, lambda _: self.valve))
        return gas

    def _ignite(self, on: float, off: float) -> None:
        watts = self.glow * self.chance.gauss(1, 0.018)
        cold = {"carbide": -0.15, "nitride": 0.25, "spark": 0}[self.igniter]
        self.parts.append(Part(on, off, lambda age: watts * (1 + cold * math.exp(-age / 4))))

    def _burn(self, on: float, off: float) -> None:
        self.burns.append((on, off))
        self.parts.append(Part(on, off, lambda _: self.valve))
        self.parts.append(Part(on + self.on_delay, off, lambda _: self.humidifier))
        while (on := on + self.chance.uniform(150, 700)) < off:
            self.parts.append(Part(on, on + 12, lambda _: self.pump))

    def _draft(
        self, on: float, off: float, lit: float = math.inf, high: float = math.inf, starts: bool = True
    ) -> None:
        full = self.inducer * self.chance.gauss(1, 0.02)

        def watts(age: float) -> float:
            low = self.two_stage and lit + 5 < on + age < high
            rising = (min(1, (age + 0.5) / 4) if self.ecm else 1 + 0.45 * (age < 1.5)) if starts else 1
            return full * rising * (0.67 if low else 1) * (0.97 + 0.03 * math.exp(-age / 60))

        self.parts.append(Part(on, off, watts))

    def _blow(self, on: float, off: float, high: float = math.inf) -> float:
        full = self.blower * self.chance.gauss(1, 0.015)

        def watts(age: float) -> float:
            speed = (1.6 if self.ecm else 1.25) if on + age > high else 1
            if self.ecm:
                return full * speed * min(1, age / self.ramp, (off - on - age) / 8) ** 2
            return full * speed * (1.75 if age < 1.5 else 1 + 0.035 * math.exp(-age / 100))

        self.parts.append(Part(on, off, watts, blows=True))
        return off

    def watts(self, times: Iterator[float]) -> Iterator[tuple[float, float]]:
        """What a meter would read at some times, in order."""
        coming = sorted(self.parts, key=lambda part: -part.on)
        running: list[Part] = []
        for now in times:
            while coming and coming[-1].on <= now:
                running.append(coming.pop())
            running = [part for part in running if part.off > now]
            air = max([self.constant_fan] + [x.watts(now - x.on) for x in running if x.blows])
            total = self.standby + air + sum(x.watts(now - x.on) for x in running if not x.blows)
            total *= 1 + 0.03 * math.sin(self.mains_phase + math.tau * now / 86_400)
            yield now, round(self.chance.gauss(total, 0.3 + self.noise * total), 1)


class Modulating(Furnace):
    """Its inducer and its ECM blower follow the firing rate, which moves every few minutes."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.ecm, self.constant_fan, self.blower = True, 0, self.chance.uniform(250, 450)
        self.stride = self.chance.choice([0.05, 0.15, 0.4])
        self.calls = [(0.0, "line_off")]

    def _cycle(self, now: float, blows: bool = True) -> float:
        chance, lit = self.chance, self._trials(now, 1)
        end, rates, rate = lit + chance.uniform(600, 5400), [(lit + 45, 0.7)], chance.uniform(0.35, 0.7)
        while rates[-1][0] < end:
            rates.append((rates[-1][0] + chance.uniform(120, 600), rate))
            rate = min(1, max(0.35, rate + chance.uniform(-1, 1) * self.stride))

        def rate_at(at: float) -> float:
            return next(rate for until, rate in rates if min(at, end) <= until)

        def blower(age: float) -> float:
            return self.blower * rate_at(lit + self.on_delay + age) ** 1.5 * min(1, age / self.ramp) ** 2

        self._burn(lit, end)
        self.calls += [(now - 1, "line_on"), (end, "line_off")]
        self.parts.append(Part(now, end + self.post_purge, lambda x: self.inducer * rate_at(now + x) / 0.7))
        self.parts.append(Part(lit + self.on_delay, end + self.off_delay, blower, blows=True))
        return end + self.off_delay

    def _short_call(self, now: float) -> float:
        end = super()._short_call(now)
        self.calls += [(now - 1, "line_on"), (end - self.post_purge, "line_off")]
        return end

    def _fan_on(self, now: float, starts: list[float]) -> float:
        return now


class OilFurnace(Furnace):
    """Motor and ignition start together. A start that fails is one short run."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        between = self.chance.uniform
        self.inducer, self.on_delay, self.trial = between(150, 300), between(30, 80), between(15, 45)
        self.ignition = self.chance.choice([0, between(30, 50)])
        self.two_stage, self.pump = False, 0

    def fail(self, stop: str, now: float) -> float:
        self._fire(now, now + self.trial)
        return now + self.trial

    def _cycle(self, now: float, blows: bool = True) -> float:
        end = now + self.chance.uniform(240, 900)
        self._fire(now, end)
        self.burns.append((now, end))
        blower_on = now + self.on_delay + self.chance.uniform(0, 10)
        return self._blow(blower_on, end + self.off_delay) if blows else end + self.off_delay

    def _short_call(self, now: float) -> float:
        return now

    def _fire(self, on: float, off: float) -> None:
        self._draft(on, off)
        self.parts.append(Part(on, min(off, on + 20), lambda _: self.ignition))


def means(furnace: Furnace, start: float, until: float, window: int = 60, pace: int = 60) -> Readings:
    """The mean of the last `window` seconds, every `pace`."""
    watts = [each for _, each in furnace.watts(start + x for x in range(0, int(until - start), _FINE))]
    size, stride = window // _FINE, pace // _FINE
    ends = range(size, len(watts), stride)
    return [(start + _FINE * end, round(sum(watts[end - size : end]) / size, 1)) for end in ends]


def metered(furnace: Furnace, meter: str, start: float, until: float, dead: bool = False) -> Readings:
    """Polled readings, or those of a plug that reports each change of 5%, and once a minute."""
    pace = 1 if meter == "on change" else int(meter.split()[0])
    times = map(float, range(math.ceil(start / pace) * pace, math.ceil(until), pace))
    readings = [(now, 0.0) for now in times] if dead else list(furnace.watts(times))
    if meter != "on change":
        return readings
    sent = readings[:1]
    for now, watts in readings:
        then, before = sent[-1]
        if abs(watts - before) >= max(2, 0.05 * before) or now >= then + 60:
            sent.append((now, watts))
    return sent
