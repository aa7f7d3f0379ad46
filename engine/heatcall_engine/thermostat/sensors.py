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
    """One sensor. Its last good `value` serves until it is lost, and is None from then on."""

    def __init__(self, plausible: tuple[float, float], now: float, saved: Mapping[str, Any] | None) -> None:
        self._lowest, self._highest = plausible
        self._heard = False
        self.value: float | None = None
        self.unavailable = False
        self.lost = False
        self.stuck_at: float | None = None
        self.reported = self.changed = now
        self.calls_at_report = 0.0
        self.failing_since = now
        if saved is not None:
            self.value, self.lost, self.stuck_at = saved["value"], saved["lost"], saved["stuck_at"]
            self.reported = now - saved["age"]
            self.calls_at_report = -saved["calls_since"]
            failing = saved["failing_for"]
            self.failing_since = now - (failing or 0) if failing is not None or self.value is None else NEVER

    def report(self, value: float | None, now: float, calls: float) -> bool:
        """Take a fresh report, when the calls' stopwatch reads `calls`. Return whether it was good."""
        self._heard = True
        if value is None or not self._lowest <= value <= self._highest:
            self.unavailable = value is None
            self.failing_since = min(self.failing_since, now)
            return False
        if value != self.value:
            if value == self.stuck_at:
                return False
            self.value, self.changed, self.stuck_at = value, now, None
        self.reported, self.calls_at_report, self.failing_since = now, calls, NEVER
        self.lost = self.unavailable = False
        return True

    def recall(self, value: float | None) -> None:
        """Take a retained value. It may be newer than a saved one, but proves nothing about the sensor."""
        if not (self._heard or self.lost) and value is not None and self._lowest <= value <= self._highest:
            self.value, self.failing_since = value, NEVER

    def expiry(self) -> float:
        """Return when it will be lost if it says nothing more, calls aside."""
        return NEVER if self.lost else min(self.failing_since + GRACE, self.reported + SILENCE)

    def lose(self, stuck: bool = False) -> None:
        """Stop believing it. A stuck sensor must read something else to be believed again."""
        self.stuck_at = self.value if stuck else None
        self.value, self.lost = None, True

    def snapshot(self, now: float, calls: float) -> dict[str, Any]:
        """Return what a restart needs."""
        return {
            "value": self.value,
            "lost": self.lost,
            "stuck_at": self.stuck_at,
            "age": now - self.reported,
            "calls_since": max(calls - self.calls_at_report, 0.0),
            "failing_for": None if self.failing_since == NEVER else now - self.failing_since,
        }


class Rooms:
    """The room sensors, averaged over the healthy ones. The room is `lost` when they all are."""

    def __init__(self, names: Iterable[str], now: float, saved: Mapping[str, Mapping[str, Any]]) -> None:
        self._sensors = {name: Sensor(ROOM_RANGE, now, saved.get(name)) for name in names}
        self.heat = Stopwatch()
        self.calls = Stopwatch()
        self.temperature: float | None = None
        self.lost = False
        self.deadline = NEVER
        self.review(now)

    @property
    def stuck(self) -> bool:
        """Whether a sensor was lost for not moving under heat."""
        return any(sensor.stuck_at is not None for sensor in self._sensors.values())

    def observe(self, name: str, value: float | None, now: float, retained: bool) -> bool:
        """Take a reading, and return whether it was a good, fresh report."""
        if (sensor := self._sensors.get(name)) is None:
            sensor = self._sensors[name] = Sensor(ROOM_RANGE, now, None)
            sensor.calls_at_report = self.calls.read(now)
        good = False
        if retained:
            sensor.recall(value)
        else:
            good = sensor.report(value, now, self.calls.read(now))
        self.review(now)
        return good

    def follow(self, heating: bool, cooling: bool, now: float) -> None:
        """Note what is being called for."""
        self.heat.switch(heating, now)
        self.calls.switch(heating or cooling, now)
        self.review(now)

    def review(self, now: float) -> None:
        """Lose the sensors whose time has run out, and average the rest."""
        self.deadline = NEVER
        serving = []
        for sensor in self._sensors.values():
            if sensor.lost:
                continue
            stuck = max(sensor.changed, self.heat.switched) + STUCK_HEAT if self.heat.running else NEVER
            due = min(sensor.expiry(), self.calls.reaches(sensor.calls_at_report + SILENT_CALLS), stuck)
            if now >= due:
                sensor.lose(stuck=now >= stuck)
                continue
            self.deadline = min(self.deadline, due)
            if sensor.value is not None:
                serving.append((sensor.value, sensor.unavailable))
        self.lost = self.deadline == NEVER and bool(self._sensors)
        if len(serving) == 1:
            self.temperature = serving[0][0]
        else:
            values = [value for value, away in serving if not away] or [value for value, _ in serving]
            self.temperature = round(sum(values) / len(values), 6) if values else None

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        return {name: sensor.snapshot(now, self.calls.read(now)) for name, sensor in self._sensors.items()}
