"""When to run, given the error: how far the room is from its target, on the side that a call corrects.

Far from the target, a call simply runs or stays off. Near it, a reading is minutes behind the air, and so
are the flame and the blower behind the call. Waiting for the sensor would overshoot, so runs are timed:

    duty = load + gain × error        one start a period, lasting duty × period

`load` is the duty that holds the target. It is corrected after each cycle by that cycle's mean error, which
takes up ignition delay, run-on and sensor lag without knowing any of them. `swing` is how far a cycle
moves the sensor. A lively room gets a lower gain and more leeway than a sluggish one.
"""

from __future__ import annotations

from ..signals import NEVER
from .settings import ROUNDING

LOAD_RANGE = (-0.3, 1.2)
SWING_RANGE = (0.2, 2.0)
USUAL_SWING = 0.5

GAIN = 0.15
RESET = 0.4
LEEWAY = 0.35
LEEWAY_SWING = 0.7
BOOST = 0.25
MAX_GAIN = 0.5
SPARE = 8
ARRIVE = 0.5


def stretched(period: float, duty: float, shortest: float) -> float:
    """Lengthen a period until neither its run nor its rest is under `shortest`."""
    return max(period, shortest / min(duty, 1 - duty))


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

    def follow(self, running: bool, now: float) -> None:
        """The band does not depend on what is running."""

    def decide(self, error: float, now: float, doubtful: bool, shortest: float) -> None:
        """Set `wanted`."""
        self.wanted = self.recovering = error > -self._half if self.wanted else error >= self._half


class TimedCycles:
    """Timed runs near the target. It is `recovering` when far short of it, and coasting when far past it."""

    def __init__(self, period: float, load: float, swing: float) -> None:
        self._period = period
        self.load = load
        self._set_swing(swing)
        self.wanted = self.recovering = self._coasting = self._running = False
        self.deadline = NEVER
        self._started = self._stopped = -NEVER
        self._fresh = True
        self._measuring = False
        self._error = self._error_at = self._area = self._least = self._most = 0.0
        self._overridden = False
        self._far = (-NEVER, 0.0)

    def interrupt(self) -> None:
        """Start afresh at the next decision, and learn nothing from this cycle."""
        self._fresh = True
        self.wanted = self.recovering = self._measuring = False

    def retarget(self, change: float) -> None:
        """Answer a new target at once, unless it is one of a ramp's small steps."""
        if abs(change) >= 0.2:
            self._fresh, self._measuring = True, False

    def follow(self, running: bool, now: float) -> None:
        """Note that the equipment has really started or stopped."""
        self._running = running
        if not running:
            self._stopped = now
            return
        if self._measuring and now > self._started:
            self._learn(now)
        self._started = self._error_at = now
        self._measuring = self.wanted
        self._overridden = self.recovering
        self._area = 0.0
        self._least = self._most = self._error

    def decide(self, error: float, now: float, doubtful: bool, shortest: float) -> None:
        """Set `wanted` and `deadline`. While timed runs are `doubtful`, only the reading counts."""
        self._area += self._error * (now - self._error_at)
        self._error, self._error_at = error, now
        if error < self._least:
            self._least = error
        elif error > self._most:
            self._most = error
        if self._fresh or doubtful:
            self._fresh = False
            self.recovering, self._coasting = error > ROUNDING, error <= ROUNDING
            self._lead = 0.0 if doubtful else min(self.swing / 2, 0.4, error / 2)
        elif error >= self._leeway:
            self.recovering, self._coasting = True, False
            self._lead = min(self.swing / 2, 0.4)
        elif error <= -self._leeway:
            self.recovering, self._coasting = False, True
        elif self.recovering:
            self.recovering, self._coasting = error > self._lead + ROUNDING, error < -ROUNDING
            if not self.recovering:
                self._arrive(error, now)
        elif self._coasting:
            self._coasting = error <= ROUNDING
        if error >= self._leeway:
            self._far = (now, error)
        if self.recovering or self._coasting:
            self.wanted, self.deadline = self.recovering, NEVER
            self._overridden = True
        else:
            self._time(error, now, shortest)

    def _time(self, error: float, now: float, shortest: float) -> None:
        duty = self.load + self._gain * error
        if duty >= 0.99 or duty <= 0.001:
            self.wanted, self.deadline = duty > 0.5, NEVER
            return
        period = stretched(self._period, duty, shortest)
        if self.wanted:
            self.deadline = self._started + duty * period if self._running else NEVER
            if now < self.deadline:
                return
        self.wanted, self.deadline = False, NEVER
        if not self._running and error > -0.05 - self.swing / 2:
            start = max(self._started + period, self._stopped + (1 - duty) * period / 2)
            self.wanted, self.deadline = (True, NEVER) if now >= start else (False, start)

    def _arrive(self, error: float, now: float) -> None:
        """After a long run the walls are cold. The slower the final approach, the more load they add."""
        then, error_then = self._far
        if self._running and now - self._started > self._period and self._started < then < now:
            spare = (error_then - error) / (now - then) * self._period / (SPARE * self.swing)
            self.load = max(self.load, min(1 - spare, self.load + ARRIVE))
            self._measuring = False

    def _learn(self, now: float) -> None:
        length = now - self._started
        mean = (self._area + self._error * (now - self._error_at)) / length
        duty = (self._stopped - self._started) / length
        load = self.load + RESET * self._gain * _clamp(mean, -1.0, 1.0)
        if self._overridden:
            load += _clamp((duty - load) / 2, -BOOST, BOOST)
        self.load = _clamp(load, *LOAD_RANGE)
        if length < 2 * self._period:
            seen = (self._most - self._least) / max(4 * duty * (1 - duty), 0.5)
            self._set_swing(self.swing + (min(seen, 2 * self.swing) - self.swing) / 4)

    def _set_swing(self, swing: float) -> None:
        self.swing = _clamp(swing, *SWING_RANGE)
        self._gain = min(GAIN / self.swing, MAX_GAIN)
        self._leeway = min(LEEWAY + LEEWAY_SWING * self.swing, 1.4)


def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
