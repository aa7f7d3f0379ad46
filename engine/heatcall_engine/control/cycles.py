"""When to run, given the error: how far the room is from its target, on the side that a call corrects.

Far from the target, a call simply runs or stays off. Near it, a reading is minutes behind the air, and so
are the flame and the blower behind the call. Waiting for the sensor would overshoot, so runs are timed:

    duty = load + gain × error        one start a period, lasting duty × period

`load` is the duty that holds the target. It is corrected after each cycle by that cycle's mean error, which
takes up ignition delay, run-on and sensor lag without knowing any of them. `swing` is how far a cycle
moves the sensor. A room with a large swing gets a lower gain and more leeway.
"""

from __future__ import annotations

from typing import NamedTuple

from ..core import terminals
from ..core.signals import NEVER
from ..core.targets import ROUNDING

LOAD_RANGE = (-0.3, 1.2)
SWING_RANGE = (0.2, 2.0)
USUAL_SWING = 0.5

_GAIN_TIMES_SWING, _MAX_GAIN = 0.18, 0.65
_RESET = 0.4
"""The share of a cycle's proportional correction that the load keeps."""
_STEADYING = 0.4
"""The share of the error that is the last cycle's mean, which has no ripple, and not the reading."""
_MAX_LOAD_STEP = 0.25
_SWINGS_AT_FULL_DUTY = 8.5
"""Roughly how many swings a period of unbroken running would warm a room that lost nothing."""
_UPSET = 1.5
"""Times the leeway. A wrong load is overridden sooner, so a room that is so far short says nothing of it."""
_SATURATED = 1.05
_LONG_IDLE = 6
"""Periods without a run."""
_LEAST_REQUEST = 0.2 - ROUNDING


class Shortest(NamedTuple):
    """The shortest run and rest that are worth planning, in seconds."""

    run: float
    rest: float

    def stretch(self, period: float, duty: float) -> float:
        """Lengthen a period until it holds both."""
        return max(period, self.run / duty, self.rest / (1 - duty))


BURNER = Shortest(terminals.BURNER.minimum_run, terminals.BURNER.rest)
COMPRESSOR = Shortest(terminals.COMPRESSOR.rest, terminals.COMPRESSOR.rest)


class Hysteresis:
    """A plain band round the target. It learns nothing."""

    load = 0.0
    swing = USUAL_SWING
    deadline = NEVER

    def __init__(self, width: float) -> None:
        self._half = width / 2 - ROUNDING
        self.wanted = self.recovering = False

    def interrupt(self) -> None:
        """Start afresh at the next decision."""
        self.wanted = False

    def retarget(self, change: float) -> None:
        """The band moves with the target."""

    def saturate(self) -> None:
        """The band does not depend on the load."""

    def follow(self, running: bool, now: float) -> None:
        """The band does not depend on what is running."""

    def decide(self, error: float, now: float, doubtful: bool, shortest: Shortest) -> None:
        """Set `wanted`."""
        self.wanted = self.recovering = error > -self._half if self.wanted else error >= self._half


class _Record:
    """What the error has done since a run started."""

    def __init__(self, error: float, now: float) -> None:
        self.error = self._least = self._most = error
        self._began = self._at = now
        self._area = self._leap = 0.0

    def add(self, error: float, now: float) -> None:
        self._area += self.error * (now - self._at)
        if (leap := abs(error - self.error)) > self._leap:
            self._leap = leap
        self.error, self._at = error, now
        if error < self._least:
            self._least = error
        elif error > self._most:
            self._most = error

    def mean(self, now: float) -> float:
        return (self._area + self.error * (now - self._at)) / (now - self._began)

    def movement(self) -> float:
        """A sensor that reports in large steps has missed the peaks, and is late with the rest."""
        return self._most - self._least + 1.5 * max(self._leap - 0.1, 0.0)


class TimedCycles:
    """Timed runs near the target. It is `recovering` when far short of it, and coasting when far past it."""

    def __init__(self, period: float, load: float, swing: float) -> None:
        self._period = period
        self.load = load
        self._set_swing(swing)
        self.wanted = self.recovering = self._coasting = self._running = False
        self.deadline = NEVER
        self._fresh = True
        self._lead = 0.0
        """The error at which a recovery ends."""
        self._last_far = (-NEVER, 0.0)
        self._started = self._stopped = -NEVER
        self._measuring = self._overridden = False
        self._record = _Record(0.0, 0.0)
        self._mean = 0.0

    def interrupt(self) -> None:
        """Start afresh at the next decision, and learn nothing from this cycle."""
        self._fresh = True
        self.wanted = self.recovering = self._measuring = False

    def retarget(self, change: float) -> None:
        """Answer a new target at once, unless it is one of a ramp's small steps."""
        if abs(change) >= _LEAST_REQUEST:
            self._fresh, self._measuring, self._mean = True, False, 0.0

    def saturate(self) -> None:
        """The first stage is not enough, so let it run unbroken while the second one cycles."""
        self.load, self._measuring = max(self.load, _SATURATED), False

    def follow(self, running: bool, now: float) -> None:
        """Note that the equipment has really started or stopped."""
        self._running = running
        if not running:
            self._stopped = now
            return
        self._mean = 0.0
        if self._measuring and now > self._started:
            self._learn(now)
        self._started, self._record = now, _Record(self._record.error, now)
        self._measuring, self._overridden = self.wanted, False

    def decide(self, error: float, now: float, doubtful: bool, shortest: Shortest) -> None:
        """Set `wanted` and `deadline`. While timed runs are `doubtful`, the run is unbroken."""
        self._record.add(error, now)
        if error > _UPSET * self._leeway:
            self._measuring = False
        if doubtful:
            self.wanted, self.deadline, self._coasting = True, NEVER, False
            self._mean = 0.0
            return
        if self._fresh or self.recovering or self._coasting or abs(error) >= self._leeway:
            self._override(error, now)
            if self.recovering or self._coasting:
                self.wanted, self.deadline = self.recovering, NEVER
                self._overridden, self._mean = True, 0.0
                return
        if error > 0 and now >= self._stopped + _LONG_IDLE * self._period and not self._running:
            # Only a start corrects these two, so an old overshoot could put off every start for good.
            self.load, self._mean = max(self.load, 0.0), 0.0
        self._time(self.load + self._gain * (error + _STEADYING * (self._mean - error)), now, shortest)

    def _override(self, error: float, now: float) -> None:
        if self._fresh or abs(error) >= self._leeway:
            self._fresh = False
            self.recovering, self._coasting = error > ROUNDING, error <= ROUNDING
            self._lead = min(self.swing / 2, error / 2, 0.4)
            self._last_far = (now, error)
        elif self._coasting:
            self._coasting = error <= ROUNDING
        elif error <= self._lead + ROUNDING:
            self.recovering, self._coasting = False, error < -ROUNDING
            self._arrive(error, now)

    def _time(self, duty: float, now: float, shortest: Shortest) -> None:
        if not 0.001 < duty < 0.99:
            self.wanted, self.deadline = duty > 0.5 and (self.wanted or self._may_start()), NEVER
            if self.wanted and self._running and now >= self._started + self._period:
                self._stopped = now  # an unbroken run must go on updating the load, a period at a time
                self.follow(True, now)
            return
        period = shortest.stretch(self._period, duty)
        if self.wanted:
            self.deadline = self._started + duty * period if self._running else NEVER
            if now < self.deadline:
                return
        self.wanted, self.deadline = False, NEVER
        if not self._running and self._may_start():
            rest = (1 - duty) * period
            start = max(self._started + period, self._stopped + rest / 2)
            if self._overridden:  # a run that was cut short must not cost a whole period
                start = min(start, self._stopped + rest)
            self.wanted, self.deadline = (True, NEVER) if now >= start else (False, start)

    def _may_start(self) -> bool:
        """A lagging sensor may be near its peak when a run is due, but no higher."""
        return self._record.error > -0.05 - self.swing / 2

    def _arrive(self, error: float, now: float) -> None:
        """After a long run the walls are cold. The slower the final approach, the more load they add."""
        then, error_then = self._last_far
        if self._running and now - self._started > self._period and self._started < then < now:
            gained = (error_then - error) * self._period / (now - then)
            spare = gained / (_SWINGS_AT_FULL_DUTY * self.swing)
            self.load = _clamp(min(1 - spare, 1.0), self.load, self.load + 2 * _MAX_LOAD_STEP)
            self._measuring = False

    def _learn(self, now: float) -> None:
        length = now - self._started
        mean = self._record.mean(now)
        duty = (self._stopped - self._started) / length
        load = self.load + _RESET * self._gain * _clamp(mean, -1.0, 1.0)
        self._mean = 0.0 if self._overridden else mean
        if self._overridden:
            load += _clamp((duty - load) / 2, -_MAX_LOAD_STEP, _MAX_LOAD_STEP)
        # Hours above the target mean that no heat is needed, and must not drive the load negative.
        least = LOAD_RANGE[0] if length < _LONG_IDLE * self._period else min(self.load, 0.0)
        self.load = _clamp(load, least, LOAD_RANGE[1])
        if length < 2 * self._period:
            seen = self._record.movement() / max(4 * duty * (1 - duty), 0.5)
            self._set_swing(self.swing + (min(seen, 2 * self.swing) - self.swing) / 4)

    def _set_swing(self, swing: float) -> None:
        self.swing = _clamp(swing, *SWING_RANGE)
        self._gain = min(_GAIN_TIMES_SWING / self.swing, _MAX_GAIN)
        self._leeway = min(0.4 + 0.7 * self.swing, 1.4)


def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
