"""Turns reports and calls, which come at any time, into the model's slots. It keeps the last few hours."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import field
from itertools import accumulate, repeat
from math import sqrt
from typing import Annotated

from ..core.documents.typed import Range
from ..core.equipment import LOW_FIRE, Equipment
from ..core.saved import Count, Deadline, Most, record_of, restore, saved_record
from ..core.terminals import COMPRESSOR, Calls
from .model import SLOT, SLOTS_AN_HOUR, SOURCES, Number, Slot, Source
from .sensors import LEAP, RoomSensor

KEPT_SLOTS, CYCLE = 3 * SLOTS_AN_HOUR, 4
"""Slots: those that are kept, and those of a usual cycle."""
NEAR, CLEAR = 0.35, 1.0
"""Kelvin: a move that is only a cycle's ripple, and one that neither that nor a sensor's step explains."""
MUCH, FAR = 3.0, 4.6
"""Kelvin from the target: more than any thermostat's swing, and too near 5 K to be left in silence."""
_LEAST_NOISE = 0.02
"""Kelvin. A slot's mean is not quite a reading at its mean time."""
_PUMP_RATED_AT, _PUMP_LOSS = 8.3, 0.025
"""An ordinary heat pump loses this share of its output for each kelvin that it is colder outdoors."""

_Share = Annotated[float, Range(0, 3)]
_Sum = Annotated[float, Range(-1e9, 1e9)]


def outputs_of(calls: Calls, equipment: Equipment, outdoor: float | None) -> dict[str, float]:
    """The share of its full output that these calls ask of each source."""
    outputs = {}
    if stage := equipment.heater.stage(calls):
        outputs["heater"] = 1.0 if stage >= equipment.heat_stages else LOW_FIRE
    if stage := COMPRESSOR.stage(calls):
        share = 1.0 if stage >= equipment.cool_stages else LOW_FIRE
        if equipment.pump_heats(calls):
            colder = 0.0 if outdoor is None else _PUMP_RATED_AT - outdoor
            outputs["pump"] = share * min(max(1 - _PUMP_LOSS * colder, 0.2), 1.2)
        else:
            outputs["cooling"] = share
    return outputs


@saved_record
class SavedSlots:
    """`levels` and `calls` are each slot's reading and share of calls, oldest first. Cooling is negative."""

    levels: Annotated[list[Number], Most(KEPT_SLOTS)] = field(default_factory=list)
    calls: Annotated[list[Annotated[float, Range(-2, 2)]], Most(KEPT_SLOTS)] = field(default_factory=list)
    ends: Annotated[Deadline, Range(0, 2 * SLOT)] | None = None
    """When the open slot does. The rest are what it has gathered."""
    given: dict[Source, _Share] = field(default_factory=dict)
    carried: dict[Source, _Share] = field(default_factory=dict)
    called: _Sum = 0.0
    reports: Count = 0
    readings: _Sum = 0.0
    ages: _Sum = 0.0


class Slots(SavedSlots):
    """Call `close` for each slot that has ended, before anything that happened later is noted."""

    def __init__(self, now: float, saved: SavedSlots) -> None:
        restore(self, saved)
        self.outputs: Mapping[str, float] = {}
        """What is being called."""
        self.step = self.hidden = self.noise = 0.0
        """The sensors' step, how far the room could move without their saying so, and a slot's noise."""
        self.band = 0.0
        """Kelvin within which a stuck reading would keep."""
        self.is_fresh = False
        """Whether the last slot had a report."""
        self._counted, self._due = now, self.given

    @property
    def jitter(self) -> float:
        """The range that noise alone gives the slots' readings."""
        return 5 * self.noise

    @property
    def previous(self) -> float:
        """The reading of the slot before the last, or else of the only one."""
        return self.levels[-2:][0]

    def begin(self, now: float) -> None:
        """Start afresh. A sensor that reports every five minutes will do so just before each slot ends."""
        restore(self, SavedSlots(ends=now + SLOT + 1))
        self._counted = now

    def stop(self) -> None:
        """There is no reading."""
        restore(self, SavedSlots())

    def call(self, outputs: Mapping[str, float], now: float) -> None:
        """Note a change of calls."""
        self._count(now)
        self.outputs = outputs

    def report(self, reading: float, now: float) -> None:
        """Note a fresh reading."""
        if self.ends is not None:
            self.reports += 1
            self.readings += reading
            self.ages += self.ends - now

    def move(self, kelvin: float) -> None:
        """The sensors now read so much higher. What came before a leap says little of what follows."""
        kept = 1 if abs(kelvin) > LEAP else KEPT_SLOTS
        self.levels, self.calls = [level + kelvin for level in self.levels[-kept:]], self.calls[-kept:]
        self.readings += kelvin * self.reports

    def close(
        self, ends: float, standing: float, sensors: Sequence[RoomSensor], outdoor: float | None, door: bool
    ) -> Slot:
        """Return the slot. With no report in it, the room is somewhere near the `standing` reading."""
        self._count(ends)
        within = step = hidden = noise = 0.0
        for sensor in sensors:
            traits = sensor.traits
            fresh = self.reports and sensor.reported > ends - SLOT
            within += traits.step / 2 if fresh else traits.silent_within
            step += traits.step
            hidden += traits.hides
            noise += traits.scatter
        reports, count = self.reports, len(sensors)
        reading, age = (self.readings / reports, self.ages / reports / SLOT) if reports else (standing, 0.0)
        self.step, self.is_fresh = step / count, reports > 0
        self.hidden, self.noise = hidden / count, noise / count / sqrt(max(reports, count))
        self.band = max(sensor.traits.flicker for sensor in sensors) + self.jitter
        outputs = self.given
        self.levels = [*self.levels[1 - KEPT_SLOTS :], reading]
        self.calls = [*self.calls[1 - KEPT_SLOTS :], self.called / SLOT]
        self.ends, self.given, self.carried, self.reports = ends + SLOT, self.carried, {}, 0
        self.called = self.readings = self.ages = 0.0
        self._due = self.given
        return Slot(outputs, outdoor, reading, min(age, 1.0), within / count, self.noise + _LEAST_NOISE, door)

    def coming(self, outputs: Mapping[str, float], pause: bool) -> Iterator[Mapping[str, float]]:
        """Yield each slot's outputs, if these are called from the last slot's end, or one slot later."""
        half = {source: output / 2 for source, output in outputs.items()}
        first = {} if pause else half
        yield {source: first.get(source, 0.0) + self._due.get(source, 0.0) for source in first | self._due}
        yield half if pause else outputs
        yield from repeat(outputs)

    def duty(self, sign: int, slots: int) -> float:
        """The share of the last slots that had a call for heat (1) or for cooling (-1)."""
        return max(sign * sum(self.calls[-slots:]), 0.0) / slots

    def is_unbroken(self, sign: int, slots: int) -> bool:
        """Whether the call was on for all but a little of the last slots."""
        return self.duty(sign, slots) > 0.9

    def is_busy(self, sign: int, slots: int) -> bool:
        """Whether it was on for about half of them, or more."""
        return self.duty(sign, slots) > 0.45

    def is_still(self, slots: int) -> bool:
        """Whether the reading has kept its level in the last slots, if only by flipping between two steps."""
        last, third, width = self.levels[-slots:], slots // 3, max(self.band, 1.05 * self.step)
        if len(last) < slots or max(last) - min(last) > width:
            return False
        return abs(sum(last[:third]) - sum(last[-third:])) / third <= width / 3

    def risen(self, sign: int, slots: int) -> float:
        """How far the room has come that way since its worst of the last slots, beyond its noise."""
        last = self.levels[-1 - max(slots, 0) :]
        return (last[-1] - min(last) if sign > 0 else max(last) - last[-1]) - 3 * self.noise

    def best_gain(self, sign: int, slots: int) -> float:
        """The most that the room has come that way at any time in the last slots."""
        levels = [sign * level for level in self.levels[-1 - slots :]]
        lows = accumulate(levels, min)
        return max(level - low for level, low in zip(levels, lows, strict=True)) - 3 * self.noise

    def gained(self, sign: int, slots: int) -> float:
        """How far the room has come that way in the last slots."""
        return sign * (self.levels[-1] - self.levels[max(-1 - slots, -len(self.levels))])

    def to_save(self, now: float) -> SavedSlots:
        """Its record."""
        if self.ends is None:
            return SavedSlots()
        until = copy(self)
        until._count(min(now, self.ends))
        return record_of(until)

    def _count(self, now: float) -> None:
        """Heat takes time to arrive: the later in a slot it is called, the more counts in the next."""
        seconds, self._counted = now - self._counted, now
        if self.outputs and self.ends is not None and seconds > 0:
            soon = min((self.ends - now + seconds / 2) / SLOT, 1.0) * seconds / SLOT
            given, carried = dict(self.given), dict(self.carried)
            for source, output in self.outputs.items():
                given[source] = given.get(source, 0.0) + output * soon
                carried[source] = carried.get(source, 0.0) + output * (seconds / SLOT - soon)
            self.given, self.carried, self.called = given, carried, self.called + SOURCES[source] * seconds
