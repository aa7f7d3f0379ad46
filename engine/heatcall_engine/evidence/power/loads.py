"""Steps up, paired with the steps down that end them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from ...signals import NEVER
from .habits import APPLIANCE_WATTS, Habits, near
from .steps import SETTLE, Step

_SURGE_SECONDS = 12
_YOUNG = 100
_MOST_RUNNING = 10
_SMALL_WATTS = 60
"""Standby, a spark and a gas valve draw less."""
_LEAST_DIP = 35
"""More than a gas valve, which also closes between trials."""
_DRIFT_WATTS = 15


@dataclass(eq=False)
class Load:
    """Something that was switched on. `floor` is what the circuit draws beneath it."""

    on: float
    watts: float
    peak: float
    floor: float
    off: float = NEVER
    faint: bool = False
    """Whether it stood barely clear of the noise."""
    split: bool = False
    """Whether this is only part of a rise, whose rest ran on."""

    @property
    def seconds(self) -> float:
        """How long it ran: for ever, while it still runs."""
        return self.off - self.on


class Circuit:
    """The loads that are running, oldest first, and those that ended lately."""

    def __init__(self, watts: float) -> None:
        self.running = [Load(-NEVER, watts, watts, 0)]
        self.ended: deque[Load] = deque(maxlen=80)
        self._unseen = 0.0
        """How much further the last drop went than the meter showed."""

    def since(self, instant: float) -> list[Load]:
        """The loads that started at or after an instant, in order."""
        return sorted((x for x in (*self.ended, *self.running) if x.on >= instant), key=lambda x: x.on)

    def rise(self, step: Step) -> Load:
        """Start a load."""
        for drift in [x for x in self.running[1:] if x.watts < _DRIFT_WATTS and step.at - x.on > 4 * _YOUNG]:
            self._end(drift, step.at, 0)
        if len(self.running) >= _MOST_RUNNING:
            self._end(min(self.running[:-3], key=lambda load: load.watts), step.at, 0)
        floor, self._unseen = step.before - self._unseen, 0.0
        watts = step.after - floor
        self.running.append(Load(step.at, watts, watts, floor, faint=watts < 1.5 * step.noise))
        return self.running[-1]

    def fall(self, step: Step, habits: Habits) -> None:
        """End the loads that best explain a drop, or else weaken the latest that can bear it."""
        drop = step.drop
        if resting := self._resting(step):
            self._unseen = step.after - resting.floor
            for load in self.running[self.running.index(resting) :][::-1]:
                self._end(load, step.at, 0)
            return
        loads = self._cause(step)
        latest = next((load for load in reversed(self.running) if load.watts > 0.2 * drop), None)
        if latest is None or not self._sheds(latest, step, habits, loads):
            for load in loads:
                self._end(load, step.at, drop if len(loads) == 1 else load.watts)
            if not loads and (bearer := next((x for x in reversed(self.running) if x.watts > drop), None)):
                self._weaken(bearer, drop)
        for load in [x for x in reversed(self.running) if x.floor + x.watts / 3 > step.after]:
            self._end(load, step.at, 0)  # the circuit draws too little for it to be running

    def divide(self, load: Load, watts: float) -> None:
        """Leave a running load only some of its watts: the rest is another, which started with it."""
        other = Load(load.on - SETTLE, load.watts - watts, load.watts - watts, load.floor)
        self.running.insert(self.running.index(load), other)
        load.watts, load.floor = watts, load.floor + other.watts

    def _resting(self, step: Step) -> Load | None:
        """The igniter behind a dip. It may rest so briefly between trials that a meter shows only part."""
        if not step.rebounds or step.drop < max(_LEAST_DIP, 2 * step.noise):
            return None
        load = next((x for x in reversed(self.running) if x.watts > _SMALL_WATTS), None)
        if load is None or step.after <= load.floor:
            return None
        return load if _SURGE_SECONDS <= step.at - load.on <= 2 * _YOUNG else None

    def _sheds(self, latest: Load, step: Step, habits: Habits, rivals: list[Load]) -> bool:
        """Take a drop off a young load, if it is a motor's surge or one of two things that started as one."""
        drop, age = step.drop, step.at - latest.on
        # A hot surface draws less as it warms, so it ends with a smaller step than it began.
        leeway = step.noise + (0.13 * drop if drop > _SMALL_WATTS else 0)
        if age > _YOUNG or latest.watts - drop <= (min(leeway, 40) if age <= SETTLE else leeway):
            return False
        # A drop that matches an appliance is that appliance. One that matches the inducer may be a surge.
        large = drop > APPLIANCE_WATTS
        if large and age > 4.5 and len(rivals) == 1 and near(drop, rivals[0].watts, 1.06):
            return False
        igniter = large and near(drop, habits.igniter, 1.2) and near(age, habits.trial_seconds, 1.3)
        if igniter or age > _SURGE_SECONDS + habits.interval:
            lately = [x.watts for x in self.ended if step.at - x.off < _YOUNG]
            again = any(near(drop, watts, 1.2) for watts in (habits.igniter, *lately))
            if not (igniter or drop >= 0.6 * latest.watts or (again and len(rivals) != 1)):
                return False
            self.ended.append(Load(latest.on, drop, drop, step.after, step.at, split=not again))
            latest.peak -= drop
        self._weaken(latest, drop)
        return True

    def _cause(self, step: Step) -> list[Load]:
        """The loads that fit a drop best."""
        fitting = [
            (misfit + _surprise(x, step.at), x) for misfit, x in self._explanations(step) if misfit <= 1
        ]
        return min(fitting, key=lambda each: each[0], default=(0, []))[1]

    def _explanations(self, step: Step) -> Iterator[tuple[float, list[Load]]]:
        """Sets of loads, each with a misfit that is at most 1 if it may have caused the drop."""
        drop = step.drop
        leeway = step.noise + 0.18 * drop
        for index, load in enumerate(self.running):
            if load.on == -NEVER and load.watts < _SMALL_WATTS:
                continue
            yield abs(load.watts - drop) / leeway + 0.1, [load]
            yield abs(load.floor - step.after) / (step.noise + 0.18 * load.watts), self.running[index:]
            for other in self.running[index + 1 :]:
                yield abs(load.watts + other.watts - drop) / leeway + 0.4, [load, other]

    def _weaken(self, load: Load, watts: float) -> None:
        load.watts -= watts
        self._lower_above(load, watts)

    def _end(self, load: Load, at: float, watts: float) -> None:
        self._lower_above(load, watts)
        self.running.remove(load)
        load.off = at
        self.ended.append(load)

    def _lower_above(self, load: Load, watts: float) -> None:
        for later in self.running[self.running.index(load) + 1 :]:
            later.floor -= watts


def _surprise(loads: list[Load], now: float) -> float:
    """Young loads are likelier to end than old ones, and one large load likelier than several at once."""
    large = [load for load in loads if load.watts > _SMALL_WATTS]
    youngest = large[-1] if large else loads[0]
    return 0.5 * (now - youngest.on > _YOUNG) + 0.5 * max(0, len(large) - 1)
