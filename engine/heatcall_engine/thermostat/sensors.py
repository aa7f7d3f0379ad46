"""Temperature sensors, and when each one stops being believed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..signals import NEVER

ROOM_RANGE = (-30.0, 60.0)
OUTDOOR_RANGE = (-70.0, 60.0)
GRACE = 300.0
"""How long a sensor may be unavailable, implausible or unheard of."""
SILENCE = 6 * 3600.0
SILENT_CALLS = 45 * 60.0
STUCK_HEAT = 3 * 3600.0
_QUIET_CALLS, _STILL_HEAT = 20 * 60.0, 2 * 3600.0
_SHUTDOWN_TAKES = 30.0


class Stopwatch:
    """Adds up the time for which something has been on."""

    def __init__(self) -> None:
        self.running = False
        self.switched = -NEVER
        self._total = 0.0

    def switch(self, running: bool, now: float) -> None:
        """Start or stop."""
        if running != self.running:
            self._total = self.read(now)
            self.running, self.switched = running, now

    def read(self, now: float) -> float:
        """Return the total so far."""
        return self._total + now - self.switched if self.running else self._total

    def reaches(self, total: float) -> float:
        """Return when it will read `total`, if it is running."""
        return self.switched + total - self._total if self.running else NEVER


class Sensor:
    """One sensor. Its last good `value` serves until it is lost, and is None from then on.

    `calls` is what the stopwatch of calls reads. `expiry` is when the sensor will be lost, calls aside.
    """

    def __init__(self, plausible: tuple[float, float], now: float, saved: Mapping[str, Any] | None) -> None:
        self._lowest, self._highest = plausible
        self.value: float | None = None
        self.unavailable = self.lost = False
        self.stuck_at: float | None = None
        self.changed = self._reported = self._failing_since = now
        self.calls_at_report = 0.0
        self.earlier_heat = 0.0
        """Unbroken heat on this same value, from before a restart."""
        if saved is not None:
            self.value, self.lost, self.stuck_at = saved["value"], saved["lost"], saved["stuck_at"]
            self.calls_at_report, self.earlier_heat = -saved["calls_since"], saved["unchanged_heat"]
            self._reported = now - saved["age"]
            self.unavailable = saved.get("unavailable", False)
            if saved["failing_for"] is not None:
                self._failing_since = now - saved["failing_for"]
            elif self.value is not None:
                self._failing_since = NEVER
        self._takes_retained = not self.lost
        self._expire()

    @property
    def shown(self) -> float | None:
        """The value, unless the sensor says that it has none."""
        return None if self.unavailable else self.value

    def observe(self, value: float | None, now: float, calls: float, retained: bool) -> bool:
        """Take a reading, and return whether it was a good, fresh report."""
        good = value is not None and self._lowest <= value <= self._highest
        if retained:
            if good and self._takes_retained:
                self._recall(value, now, calls)
            return False
        self._takes_retained = False
        if not good:
            self.unavailable |= value is None
            self._failing_since = min(self._failing_since, now)
            self._expire()
            return False
        if value != self.value:
            if value == self.stuck_at:
                return False
            self.value, self.changed, self.stuck_at, self.earlier_heat = value, now, None, 0.0
        self._reported, self.calls_at_report, self._failing_since = now, calls, NEVER
        self.lost = self.unavailable = False
        self.expiry = now + SILENCE
        return True

    def lose(self, stuck: bool = False) -> None:
        """Stop believing it. A stuck sensor must read something else to be believed again."""
        self._takes_retained = self._takes_retained and self.value is None
        self.stuck_at = self.value if stuck else None
        self.value, self.lost, self.expiry = None, True, NEVER

    def snapshot(self, now: float, calls: float, unchanged_heat: float) -> dict[str, Any]:
        """Return what a restart needs."""
        return {
            "value": self.value,
            "lost": self.lost,
            "unavailable": self.unavailable,
            "stuck_at": self.stuck_at,
            "age": now - self._reported,
            "calls_since": max(calls - self.calls_at_report, 0.0),
            "unchanged_heat": unchanged_heat,
            "failing_for": None if self._failing_since == NEVER else now - self._failing_since,
        }

    def _recall(self, value: float | None, now: float, calls: float) -> None:
        """A retained value may be newer than a saved one, but restarts no clock that is already running."""
        if self.value is None:
            self._reported, self.changed, self.calls_at_report = now, now, calls
        elif value != self.value:
            self.changed, self.earlier_heat = now, 0.0
        self.value, self._failing_since = value, NEVER
        self.lost = self.unavailable = False
        self._expire()

    def _expire(self) -> None:
        self.expiry = NEVER if self.lost else min(self._failing_since + GRACE, self._reported + SILENCE)


class Rooms:
    """The room sensors, averaged over the healthy ones. The room is `lost` when they all are."""

    def __init__(self, names: Iterable[str], now: float, saved: Mapping[str, Mapping[str, Any]]) -> None:
        self._sensors = {name: Sensor(ROOM_RANGE, now, saved.get(name)) for name in names}
        self.heat = Stopwatch()
        self.calls = Stopwatch()
        self._heat_cut: dict[str, float] = {}
        self.temperature: float | None = None
        self.lost = False
        self.deadline = NEVER
        self._calls_at_report = 0.0
        self._changed = now
        self.review(now)

    @property
    def shown(self) -> float | None:
        """The temperature, unless every sensor says that it has none. It still serves for control."""
        for sensor in self._sensors.values():
            if sensor.shown is not None:
                return self.temperature
        return None

    @property
    def stuck(self) -> bool:
        """Whether a sensor was lost for not moving under heat."""
        return any(sensor.stuck_at is not None for sensor in self._sensors.values())

    def observe(self, name: str, value: float | None, now: float, retained: bool) -> bool:
        """Take a reading, and return whether it was a good, fresh report."""
        calls = self.calls.read(now)
        if (sensor := self._sensors.get(name)) is None:
            sensor = self._sensors[name] = Sensor(ROOM_RANGE, now, None)
            sensor.calls_at_report = calls
        if good := sensor.observe(value, now, calls, retained):
            self._calls_at_report = calls
            if sensor.changed == now:
                self._changed = now
        self.review(now)
        return good

    def follow(self, heating: bool, cooling: bool, now: float) -> None:
        """Note what is being called for."""
        if self.heat.running and not heating:
            for name, sensor in self._sensors.items():
                self._heat_cut[name] = now - self._unchanged_since(sensor)
                sensor.earlier_heat = 0.0
        self.heat.switch(heating, now)
        self.calls.switch(heating or cooling, now)
        self.review(now)

    def review(self, now: float) -> None:
        """Lose the sensors whose time has run out, and average the rest."""
        deadline = NEVER
        serving = []
        for sensor in self._sensors.values():
            due, stuck = sensor.expiry, NEVER
            if self.calls.running and not sensor.lost:
                stuck = self._unchanged_since(sensor) + STUCK_HEAT if self.heat.running else NEVER
                due = min(due, stuck, self.calls.reaches(sensor.calls_at_report + SILENT_CALLS))
            if now >= due:
                sensor.lose(stuck=now >= stuck)
            elif due < deadline:
                deadline = due
            if sensor.value is not None:
                serving.append(sensor)
        self.deadline = deadline
        self.lost = deadline == NEVER and bool(self._sensors)
        self.temperature = serving[0].value if len(serving) == 1 else _average(serving)

    def overdue(self, now: float) -> bool:
        """Whether the reading must be made to move. Good control can hold it still until it is lost."""
        if (
            self.heat.running
            and now - _STILL_HEAT >= self._changed
            and now - _STILL_HEAT >= self.heat.switched
        ):
            return True
        return self.calls.read(now) - self._calls_at_report >= _QUIET_CALLS

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        calls = self.calls.read(now)
        return {
            name: sensor.snapshot(now, calls, self._unchanged_heat(name, now))
            for name, sensor in self._sensors.items()
        }

    def _unchanged_since(self, sensor: Sensor) -> float:
        return max(sensor.changed, self.heat.switched) - sensor.earlier_heat

    def _unchanged_heat(self, name: str, now: float) -> float:
        """Heat that a shutdown has only just ended still counts as unbroken."""
        sensor = self._sensors[name]
        if self.heat.running:
            return now - self._unchanged_since(sensor)
        just_cut = sensor.changed <= self.heat.switched > now - _SHUTDOWN_TAKES
        return self._heat_cut.get(name, 0.0) if just_cut else sensor.earlier_heat


def _average(sensors: list[Sensor]) -> float | None:
    """A sensor that says it is unavailable is left out at once, unless they all do."""
    healthy = [sensor for sensor in sensors if not sensor.unavailable] or sensors
    readings = [sensor.value for sensor in healthy if sensor.value is not None]
    return round(sum(readings) / len(readings), 6) if readings else None
