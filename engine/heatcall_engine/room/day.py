"""The model over a whole day, which says how long to run the equipment when no sensor can."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from math import exp
from typing import Annotated

from ..core.documents.typed import Range
from ..core.saved import saved_record
from .model import SLOT, SLOTS_AN_HOUR, SOURCES, Estimate, Number, Slot, Source

_DAY = 24 * SLOTS_AN_HOUR
_KNOWN = 6 * SLOTS_AN_HOUR
"""Slots. A shorter history may be mostly the warming of a cold house, and counts only in part."""
_DUTY_PER_KELVIN, _FREE_HEAT = 0.02, 2.0
"""Equipment of the usual size runs flat out 50 K from the outdoors. People and appliances give 2 K."""
_BLIND_DUTY, _BLIND_RANGE = 0.3, (0.2, 0.7)
"""For heat with no outdoor reading: enough against a frost, and not enough to bake a house."""
_MOST_DUTY = 0.9
"""The timer always rests a little, in case its guess is too high."""
SAFE = 12.0
"""°C. What the timer aims for when only the pipes matter, with room for its guess to be wrong."""


@saved_record
class Day:
    """Means over about a day, or as many `slots` as there have been: each source's output, and the lift."""

    slots: Annotated[int, Range(0, _DAY)] = 0
    outputs: Mapping[Source, Annotated[float, Range(0, 3)]] = field(default_factory=dict)
    lift: Number | None = None
    """Of the room over the outdoors."""

    @property
    def is_known(self) -> bool:
        """Whether there is enough history to go by."""
        return self.slots >= _KNOWN

    def share(self, sign: int) -> float:
        """Of the time, for heating (1) or for cooling (-1)."""
        return sum(output for source, output in self.outputs.items() if SOURCES[source] == sign)

    def has_relied_on(self, source: str) -> bool:
        """Whether a source has been carrying the house. One that never stops shows the model little."""
        return self.is_known and self.outputs.get(source, 0.0) >= _BLIND_RANGE[0]

    def after(self, slot: Slot, room: float) -> Day:
        """With one more slot."""
        slots, outputs, lift = min(self.slots + 1, _DAY), dict(self.outputs), self.lift
        for source in outputs.keys() | slot.outputs.keys():
            mean = outputs.get(source, 0.0)
            outputs[source] = mean + (slot.outputs.get(source, 0.0) - mean) / slots
        if slot.outdoor is not None:
            lift = room - slot.outdoor if lift is None else lift + (room - slot.outdoor - lift) / slots
        return Day(slots, dict(sorted(outputs.items())), lift)

    def duty(
        self,
        house: Estimate,
        outputs: Mapping[str, float],
        target: float,
        outdoor: float | None,
        since: float,
    ) -> float:
        """The share of the time for which `outputs` should run, `since` seconds after the last reading.

        Over a day the model's walls give back what they take, so the heat balances the weather and the rest.
        """
        gain = house.gain(outputs)
        sign, trust = 1 if gain > 0 else -1, min(self.slots / _KNOWN, 1.0) ** 2
        had = max(house.gain({s: x for s, x in self.outputs.items() if SOURCES[s] == sign}) / gain, 0.0)
        if outdoor is not None:
            lift = target - outdoor
            ordinary = (1 if sign > 0 else -2) * _DUTY_PER_KELVIN
            then = lift if self.lift is None else self.lift
            telling = min(5 * had, 1.0) if sign > 0 and then > 4 * _FREE_HEAT else 0.0
            slope = ordinary + telling * (had / max(then - _FREE_HEAT, 1.0) - ordinary)
            duty = trust * (had + slope * (lift - then)) + (1 - trust) * ordinary * (lift - _FREE_HEAT)
            return min(max(duty, 0.0), _MOST_DUTY)
        fresh = exp(min(2 - since / (_DAY * SLOT), 0.0))
        if sign < 0:
            return trust * fresh * min(had, _BLIND_RANGE[1])
        had = _BLIND_DUTY + trust * (had - _BLIND_DUTY)
        safe = min(had - _DUTY_PER_KELVIN * max(target - SAFE, 0.0), _MOST_DUTY)
        first, last = min(max(had, _BLIND_RANGE[0]), _BLIND_RANGE[1]), max(safe, _BLIND_DUTY)
        return max(last + fresh * (first - last), safe)
