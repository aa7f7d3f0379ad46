"""Joins the equipment's output to the house, and the house to the thermostat's sensors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import cos, inf, tau
from typing import Annotated, Any, NamedTuple

from ..core.clock import HOUR
from ..core.documents.typed import Range
from ..core.equipment import LOW_FIRE, Equipment
from ..core.faults import SENSOR_FAULTS
from ..core.inputs import BUILT_IN, OUTDOOR_RANGE, ROOM_RANGE
from ..core.saved import Key, dump, load, one_of
from ..core.signals import AT_REST, Signals
from ..core.terminals import NO_CALLS, Calls
from .defrost import FROSTED_AFTER, Defrost
from .house import House, HouseState
from .settings import SimulationSettings
from .thermometer import Thermometer

SAMPLE = 60.0
HEARTBEAT_SAMPLES = 20
REPORTABLE_CHANGE = 0.1
_PUMP_RATED_AT, _PUMP_LOSS_PER_KELVIN = 8.3, 0.025
_Sensor = Annotated[str, one_of(BUILT_IN)]
_Degrees = Annotated[float, Range(-1e6, 1e6)]


class SavedWorld(NamedTuple):
    """`clock` is seconds into the weather. `bad_readings` are those of sensors that were made to fail."""

    air: _Degrees
    mass: _Degrees
    clock: Annotated[float, Range(0, 1e13)] = 0.0
    frost: Annotated[float, Range(0, FROSTED_AFTER)] = 0.0
    fixed_outdoor: Annotated[float, Range(*OUTDOOR_RANGE)] | None = None
    bad_readings: Annotated[Mapping[_Sensor, Annotated[float, Range(-inf, inf)] | None], Key("junk")] = {}
    sensor_fault: Annotated[str, one_of(SENSOR_FAULTS)] | None = None
    stuck_at: _Degrees = 0.0


class World:
    """The room sensor samples once a minute. It reports in tenths, on a change and as a heartbeat."""

    def __init__(self, settings: SimulationSettings, equipment: Equipment, saved: object) -> None:
        start = settings.house.temperature
        kept = SavedWorld(start, start) if saved is None else load(SavedWorld, saved, "home")
        self._settings, self._equipment = settings, equipment
        self.elapsed = kept.clock
        """The seconds of weather that had passed before time zero."""
        self._hour = int(kept.clock // HOUR)
        self._fixed_outdoor = kept.fixed_outdoor
        self._defrost = Defrost(kept.frost)
        self.defrosting = False
        self.output = 1.0
        """The share of its heat that a worn furnace still gives."""
        self._signals, self._calls = AT_REST, NO_CALLS
        self._bad_readings = dict(kept.bad_readings)
        self._due: list[tuple[str, float | None]] = []
        self.thermometer = Thermometer(settings.house, kept.sensor_fault, kept.stuck_at)
        self._update_outdoor(0.0)
        self._drive = (0.0, False, self._sunlit)
        self._radiators = equipment.heat_source == "boiler"
        state = HouseState(kept.air, kept.mass, kept.air)
        self.house = House(self._settings.house, state, self._sunlit, 0.0, self._radiators)
        self._send_reading(round(kept.air, 1), 0.0)
        self._sample_afresh(0.0)

    def follow(self, signals: Signals, calls: Calls, now: float) -> None:
        """Note what the equipment is doing."""
        self._signals, self._calls = signals, calls
        self._update(now)

    def advance(self, now: float) -> Sequence[tuple[str, float | None]]:
        """Return the readings that are due."""
        if now >= self._report_at:
            self._send_reading(self._report, self._report_at)
            self._predict(1)
        if now >= self._next_hour:
            self._update_outdoor(now)
            self._update(now)
        elif now >= self._defrost.deadline:
            self._update(now)
        due, self._due = self._due, []
        return due

    def set(self, name: str, value: float | None, now: float) -> None:
        """Set a temperature. None, or an impossible value, changes only what that sensor reads."""
        low, high = OUTDOOR_RANGE if name == "outdoor" else ROOM_RANGE
        if value is None or not low <= value <= high:
            self._bad_readings[name] = value
            self._due.append((name, value))
            return
        self._bad_readings.pop(name, None)
        if name == "outdoor":
            self._fixed_outdoor = value
            self._update_outdoor(now)
            self._update(now)
        else:
            self.house.restart(HouseState(value, value, value, self.house.state(now)[3]), *self._drive, now)
            for _ in range(2):  # A thermostat accepts a sudden change once it is repeated.
                self._send_reading(value, now)
            self._sample_afresh(now)

    def break_sensor(self, fault: str | None, now: float) -> None:
        """Give the room sensor a fault, or clear it."""
        self.thermometer.fault = fault
        self._send_reading(round(self.house.state(now)[2], 1), now)
        self._sample_afresh(now)

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        air, mass, _, _ = self.house.state(now)
        clock, frost = now + self.elapsed, self._defrost.frost(now)
        sensor = self.thermometer.fault, self.thermometer.stuck_at
        return dump(SavedWorld(air, mass, clock, frost, self._fixed_outdoor, self._bad_readings, *sensor))

    def _update_outdoor(self, now: float) -> None:
        while now >= (next_hour := (self._hour + 1) * HOUR - self.elapsed):
            self._hour += 1
        self._next_hour = next_hour
        weather, fixed = self._settings.weather, self._fixed_outdoor
        self.outdoor = weather[self._hour % len(weather)] if fixed is None else fixed
        house = self._settings.house
        sun = house.sun * max(-cos((self._hour + 0.5) * tau / 24), 0.0)
        self._sunlit = self.outdoor + sun / (house.air_to_outdoors + house.mass_to_outdoors)
        """The sun warms the house as a milder day would."""
        reading = round(self.outdoor, 1) if fixed is None else fixed
        self._due.append(("outdoor", self._bad_readings.get("outdoor", reading)))

    def _update(self, now: float) -> None:
        signals, equipment = self._signals, self._equipment
        if equipment.heat_pump:
            self._defrost.update(equipment.pump_heats(self._calls), signals.compressor > 0, self.outdoor, now)
            self.defrosting = self._defrost.active
        power = self._compressor_power() if signals.compressor else 0.0
        burns_gas = equipment.heat_source == "gas"
        fire = signals.gas * signals.flame if burns_gas else equipment.heater.stage(self._calls)
        if fire:
            share = LOW_FIRE if fire < equipment.heat_stages else 1.0
            power += self._settings.house.furnace_output * self.output * share
        blown = signals.compressor > 0 if self._radiators else power != 0 or signals.blower != "off"
        drive = (power, blown, self._sunlit)
        if drive != self._drive:
            self._drive = drive
            self.house.restart(self.house.state(now), *drive, now)
            self._sample_afresh(now)
        else:
            self.deadline = min(self._report_at, self._next_hour, self._defrost.deadline)

    def _compressor_power(self) -> float:
        house, equipment = self._settings.house, self._equipment
        share = LOW_FIRE if self._signals.compressor < equipment.cool_stages else 1.0
        if self.defrosting or not equipment.pump_heats(self._calls):
            return -house.cooling_output * share
        capacity = 1 + _PUMP_LOSS_PER_KELVIN * (self.outdoor - _PUMP_RATED_AT)
        return house.heat_pump_output * share * min(max(capacity, 0.1), 1.3)

    def _send_reading(self, reading: float, now: float) -> None:
        if (report := self.thermometer.read(reading, round((now + self.elapsed) / SAMPLE))) is not None:
            self._due.append(("temperature", self._bad_readings.get("temperature", report)))
        self._reported, self._reported_at = reading, now

    def _sample_afresh(self, now: float) -> None:
        """The house has changed course, or the sensor has reported out of turn."""
        sample = int((now - self._reported_at) / SAMPLE + 1e-6) + 1
        self._samples = self.house.sensed(self._reported_at + sample * SAMPLE, SAMPLE)
        self._predict(sample)

    def _predict(self, sample: int) -> None:
        """Find the next report, if nothing changes. The coming `sample` is counted from the last report."""
        change = 0.0 if self.thermometer.varies_by_itself else REPORTABLE_CHANGE
        for sensed in self._samples:
            if sample >= HEARTBEAT_SAMPLES or not -change < sensed - self._reported < change:
                break
            sample += 1
        self._report, self._report_at = round(sensed * 10) / 10, self._reported_at + sample * SAMPLE
        self.deadline = min(self._report_at, self._next_hour, self._defrost.deadline)
