"""How fast a room is cooling, as measured. It is no forecast: a house cools ever more slowly."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from ..contract import StateDocument, news_in
from ..core.clock import DAY
from ..core.faults import TOO_MILD_TO_FREEZE
from ..core.saved import Since, rounded

_LEAST_CHANGE = 0.25
"""Kelvin. Less is a sensor's noise."""
_LEAST_FALL, _SHORTEST, _LONGEST = 1.0, 1800.0, 12 * 3600.0
"""A rate is measured over a fall of this many kelvin, more than a heating cycle's, and these seconds."""
_LONGEST_OUTLOOK = 3 * DAY


class RoomChange(NamedTuple):
    """The room's reading became this."""

    at: Annotated[Since, rounded(None)]
    celsius: float


class Fall:
    """Keeps the instants at which the reading changed, which suits a sensor with coarse steps too."""

    def __init__(self) -> None:
        self._changes: deque[RoomChange] = deque(maxlen=200)

    def add(self, celsius: float | None, now: float) -> None:
        """Take the room's temperature."""
        last = self._changes[-1].celsius if self._changes else None
        if celsius is not None and (last is None or abs(celsius - last) >= _LEAST_CHANGE):
            self._changes.append(RoomChange(now, celsius))

    def recent(self, now: float) -> list[RoomChange]:
        """What a restart needs."""
        return [each for each in self._changes if 0 <= now - each.at <= _LONGEST]

    def resume(self, earlier: list[RoomChange], missed: float) -> None:
        """Take what was saved, now that the seconds for which the host was stopped are known."""
        moved = [RoomChange(at - missed, celsius) for at, celsius in earlier]
        self._changes = deque([*moved, *self._changes], self._changes.maxlen)

    def room(self, state: StateDocument, incident: Mapping[str, Any] | None, now: float) -> dict[str, Any]:
        """What an alert says of the room. One that falls while the heat works only follows its schedule."""
        celsius, outdoor = state["thermostat"]["temperature"], state["thermostat"]["outdoor"]
        troubles = news_in(incident, 0) if incident and not incident["rehearsal"] else []
        stopped = celsius is not None and any(map(_lets_room_fall, troubles))
        falling = self.per_hour(now) if stopped else None
        freezes_in = celsius / falling * 3600 if falling and celsius else 0
        cold_outside = outdoor is None or outdoor < TOO_MILD_TO_FREEZE
        return {
            "temperature": celsius,
            "falling": falling,
            "warming": stopped and self.warming(now),
            "freezes_in": round(freezes_in) if cold_outside and 0 < freezes_in <= _LONGEST_OUTLOOK else None,
        }

    def warming(self, now: float) -> bool:
        """Whether it has risen lately by more than it does in a heating cycle, and has not fallen since."""
        recent = [celsius for at, celsius in self._changes if now - at <= 2 * _SHORTEST]
        return bool(recent) and recent[-1] == max(recent) >= min(recent) + _LEAST_FALL

    def per_hour(self, now: float) -> float | None:
        """Kelvin an hour, or None unless the room has been falling and still is."""
        if len(self._changes) < 2:
            return None
        last_at, last = self._changes[-1]
        step = abs(self._changes[-2][1] - last)
        for (at, celsius), (_, before) in pairwise(reversed(self._changes)):
            if now - at > _LONGEST or celsius < last:
                break
            if before > celsius >= last + _LEAST_FALL and last_at - at >= _SHORTEST:
                # Since its last change the room has fallen by less than another step.
                rate = min((celsius - last) / (last_at - at), (celsius - last + step) / (now - at))
                levelled_off = now - last_at > 2 * step / rate
                return None if levelled_off else round(rate * 3600, 2)
        return None


def _lets_room_fall(trouble: Mapping[str, Any]) -> bool:
    """Whether it may mean that the heating has failed. Overheating, or a cold spot alone, does not."""
    keys = {sentence["key"] for sentence in trouble["words"].get("description", ())}
    only_a_spot = "spot_too_cold" in keys and "too_cold" not in keys
    return bool(trouble["urgent"]) and trouble["fault"] != "overheat" and not only_a_spot
