"""All that a start is compared with: the template, the board's plan and the meter's pace."""

from __future__ import annotations

from collections import deque

from ..plan import Plan
from .meter import DEAD, MOST, RAMP, SLOW, Meter
from .parts import HUMIDIFIER, IDLE
from .template import LOADS_KEPT, SAME_MOTOR, STARTS_KEPT, Learned, Shape, like_starts, near, template_of
from .timings import LONGEST_SPARK, SLACK

_ENOUGH_STARTS = 2  # other appliances can mimic one start by chance, but hardly two alike
_MOST_AT_REST = 115.0  # W of standby and a constant fan: a circuit that has never drawn less has a blower on
_SIMILAR_LOAD = 1.25  # ratio within which an appliance could pass for the inducer: a fridge varies that much
_LARGEST_RATE_STEP = 250.0  # W by which a modulating furnace moves at once: a carbide igniter draws more
_DIP_FADES = 0.995  # share of a false dip that is remembered after each good start
_SEVERAL = 3  # so many sizes of other load are more than a furnace's fan speeds


class Site:
    """One furnace on one circuit."""

    def __init__(self, plan: Plan, learned: Learned) -> None:
        self.plan = plan
        self.meter = Meter(learned.pace, learned.lowest or 0.0)
        self.memory = learned
        self.blower_ramps: deque[float] = deque(maxlen=STARTS_KEPT)
        """The seconds that the blower has lately taken to reach its speed."""
        self.noise = 0.0
        """Of one reading in the latest burn, in watts, if that was measured."""
        self._overloaded = False
        self._fit()

    @property
    def pace(self) -> float:
        """How late a step may be seen, in seconds."""
        return self.meter.pace or min(self.meter.lag, SLOW)

    @property
    def slack(self) -> float:
        """How late a step may be seen, if the board's timer also runs long."""
        return self.pace + SLACK

    @property
    def rest(self) -> float:
        """What the circuit draws with the furnace idle."""
        if self.usual and self.usual.standby is not None:
            return self.usual.standby
        return min(self.meter.bottom or max(0.0, self.meter.level.watts), _MOST_AT_REST)

    def running(self, watts: float) -> bool:
        """Whether a level is high enough to hold a motor."""
        return watts >= self.rest + IDLE

    def blowing(self, watts: float) -> bool:
        """Whether a level is high enough to hold the blower, and not only a constant fan."""
        return watts > self.rest + _MOST_AT_REST or self.is_blower(watts)

    def is_blower(self, watts: float) -> bool:
        """Whether a level is that of the blower alone, at its heating speed."""
        run_on = self.usual and self.usual.run_on
        return near(watts, self.rest + run_on if run_on else None, SAME_MOTOR)

    def note_level(self, watts: float) -> None:
        """Take a level that has held."""
        if watts > MOST:
            self._overloaded = self.shared = True
        if DEAD <= watts < (self.meter.bottom or MOST):
            self.meter.bottom = watts

    def note_other_load(self, watts: float) -> None:
        """Take a load that ran alone."""
        self.memory = self.memory._replace(other_loads=(*self.memory.other_loads, watts)[-LOADS_KEPT:])
        self._fit()

    def note_false_dip(self, watts: float) -> None:
        """Take the watts that seemed to be missing from a burn which went on."""
        self.memory = self.memory._replace(false_dip=max(watts, self.memory.false_dip))

    def learn(self, start: Shape) -> None:
        """Take a good start."""
        starts = (*self.memory.starts, start)[-STARTS_KEPT:]
        self.memory = self.memory._replace(starts=starts, false_dip=self.memory.false_dip * _DIP_FADES)
        self.note_other_load(0.0)

    def _fit(self) -> None:
        starts = like_starts(self.memory.starts)
        self.usual = usual = template_of(starts)
        self.learned = len(starts) >= _ENOUGH_STARTS
        # A spark and a humidifier together have a small hot surface's size, but not its length.
        self.glows = usual is not None and (usual.igniter > HUMIDIFIER or usual.glow_seconds > LONGEST_SPARK)
        """Whether its igniter is a hot surface."""
        self.run_up = max((x.run_up for x in starts if x.run_up is not None), default=RAMP)
        """The longest that the inducer has taken to reach its speed."""
        self.has_pump = any(x.pump != 0 for x in starts) or len(starts) < STARTS_KEPT / 2
        """Whether a condensate pump may be on the plug."""
        self.shared = self._overloaded or self._has_other_appliances()
        """Whether other appliances are on the circuit."""
        varies = 4 * sum((x.changes or 0) > 1 for x in starts) > len(starts)
        self.modulates = varies and not self.shared and self.plan.trials is None  # no modelled board does
        self.rate_step = _LARGEST_RATE_STEP * self.modulates
        """The watts below which a load over a running blower may be only a change of firing rate."""
        self.steady = not self.modulates and (self.learned or self.plan.trials is not None)
        """Whether a burn is known to hold its level, so that a small step in it means something."""

    def _has_other_appliances(self) -> bool:
        sizes: list[float] = []
        for watts in filter(None, self.memory.other_loads):
            if not any(near(watts, size, _SIMILAR_LOAD) for size in sizes):
                sizes.append(watts)
        mimic = self.usual is not None and any(near(x, self.usual.inducer, _SIMILAR_LOAD) for x in sizes)
        return mimic or len(sizes) >= _SEVERAL
