"""Steps up, paired with the steps down that end them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from ...signals import NEVER
from .habits import near
from .steps import Step

_SURGE_SECONDS = 12
_RETRY_SECONDS = 100
_EXACT = 0.35
_MOST_RUNNING = 10
_MOST_STANDBY = 60


@dataclass(eq=False)
class Load:
    """Something that was switched on. `floor` is what the circuit draws beneath it."""

    on: float
    watts: float
    peak: float
    floor: float
    off: float = NEVER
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

    def since(self, instant: float) -> list[Load]:
        """The loads that started at or after an instant, in order."""
        return sorted((x for x in (*self.ended, *self.running) if x.on >= instant), key=lambda x: x.on)

    def rise(self, step: Step) -> Load:
        """Start a load."""
        if len(self.running) >= _MOST_RUNNING:
            self._end(min(self.running[:-3], key=lambda load: load.watts), step.at, 0)
        watts = step.after - step.before
        self.running.append(Load(step.at, watts, watts, step.before))
        return self.running[-1]

    def fall(self, step: Step, interval: float) -> None:
        """End the loads that best explain a drop, or else weaken the latest that can bear it."""
        drop = step.before - step.after
        misfit, loads = min(self._explanations(step), key=lambda each: each[0], default=(NEVER, []))
        latest = next((load for load in reversed(self.running) if load.watts > 0.2 * drop), None)
        age = step.at - latest.on if latest else NEVER
        partial = latest is not None and latest.watts - drop > step.noise + (0.2 * drop if drop > 60 else 0)
        again = any(step.at - x.off < _RETRY_SECONDS and near(drop, x.watts, 1.2) for x in self.ended)
        surge = age <= _SURGE_SECONDS + interval and not (age > 4.5 and (again or misfit < _EXACT))
        if latest and partial and surge:
            self._weaken(latest, drop)
        elif (
            latest
            and partial
            and age < _RETRY_SECONDS
            and (drop > 0.6 * latest.watts or (again and misfit > 1))
        ):
            # Two things switched as one, such as an igniter and an inducer, or an igniter and another load.
            self.ended.append(Load(latest.on, drop, drop, step.after, step.at, split=not again))
            self._weaken(latest, drop)
        elif misfit <= 1:
            for load in loads:
                self._end(load, step.at, drop if len(loads) == 1 else load.watts)
        elif bearer := next((load for load in reversed(self.running) if load.watts > drop), None):
            self._weaken(bearer, drop)
        while self.running and (top := self.running[-1]).floor + top.watts / 3 > step.after:
            self._end(top, step.at, 0)

    def _explanations(self, step: Step) -> Iterator[tuple[float, list[Load]]]:
        """Sets of loads, each with a misfit that is at most 1 if it may have caused the drop."""
        drop = step.before - step.after
        leeway = step.noise + 0.18 * drop
        for index, load in enumerate(self.running):
            if load.on == -NEVER and load.watts < _MOST_STANDBY:
                continue
            age = 0.2 * (step.at - load.on > 600)
            yield abs(load.watts - drop) / leeway + age + 0.1, [load]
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
