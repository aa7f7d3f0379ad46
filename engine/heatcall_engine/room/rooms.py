"""The room's sensors together: which of them to believe, and the temperature that they give."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field
from math import exp
from statistics import fmean, median
from typing import Annotated, Any

from ..core.saved import Key, Name, dump, record_of, restore, saved_record
from ..core.signals import NEVER
from .sensors import RoomSensor, SavedRoomSensor, Stopwatch

_APART, _TOGETHER = 8.0, 6.0
"""Healthy rooms can be 5 K apart. At 8 K, averaging with a wrong sensor would put the house 4 K out."""
_CLEARLY_FARTHER = 2.5
"""Kelvin by which one of two sensors must have strayed more than the other, to be the wrong one."""
_USUAL_OVER, _SHARED_OVER, _SETTLES = 72 * 3600.0, 12 * 3600.0, 2 * 3600.0
"""Seconds: for one room's change to become usual, for one that all share, and to follow a new target."""
LIVED_IN = 20.0
"""Stands for the target where there is none of ours."""
_NOISY = 0.04
"""Kelvin. From here on, smoothing gains more comfort than its lag costs."""
_LONG_STILL = 1.5 * 3600.0
"""Seconds. A sound sensor moves sooner, while the heat drives another far off."""


@saved_record
class SavedRooms:
    """The `doubted` sensors are left out, because they `disagree` with the others."""

    sensors: Annotated[Mapping[Name, SavedRoomSensor], Key("rooms")] = field(default_factory=dict)
    doubted: tuple[Name, ...] = ()
    disagree: bool = False


class Rooms(SavedRooms):
    """`temperature` is the mean of the `believed` sensors. The room is `lost` when none is left.

    `level` is the same mean, smoothed. `shift` adds up its changes that were not the room's doing, as when a
    sensor drops out, until someone takes them.
    `origins` names what feeds each sensor: what was saved of another is forgotten.
    """

    sensors: dict[str, RoomSensor]

    def __init__(
        self, origins: Mapping[str, str | None], now: float, saved: SavedRooms, in_control: bool
    ) -> None:
        restore(self, saved)
        self.calls = Stopwatch()
        self._origins, self.in_control = origins, in_control
        kept = {
            name: x
            for name, x in saved.sensors.items()
            if name in origins and x.origin in (None, origins[name])
        }
        self.sensors = {name: RoomSensor(self.calls, now, kept.get(name)) for name in origins}
        self.doubted = tuple(name for name in saved.doubted if name in kept)
        self.aim = LIVED_IN
        """The target. A room that follows a new one has not strayed."""
        self.believed: list[RoomSensor] = []
        self.missing: tuple[str, ...] = ()
        """The sensors that are lost."""
        self.temperature: float | None = None
        self.level = self.shift = self.coldest = self.warmest = 0.0
        self.lost = False
        self.confirmed = True
        """False while a sensor's leap to a frost is waiting for its next reading."""
        self.deadline = NEVER
        self._preferred: Sequence[str] = ()
        self._compared, self._aimed = now, self.aim
        self._unsettled = 0.0
        """The target's recent changes, which the rooms may not have followed yet."""
        self.review(now)

    @property
    def shown(self) -> float | None:
        """The temperature, unless every sensor says that it has none. It still serves for control."""
        for sensor in self.believed:
            if not sensor.unavailable:
                return self.temperature
        return None

    @property
    def steadied(self) -> float | None:
        """The temperature to control by. Smoothing costs lag, so only a noisy reading gets it."""
        believed = self.believed
        return self.level if believed and believed[0].traits.noise > _NOISY else self.temperature

    @property
    def awaited(self) -> bool:
        """Whether a sensor that has served is yet to be heard again."""
        return any(
            sensor.served and sensor.value is None and not sensor.lost for sensor in self.sensors.values()
        )

    def observe(self, name: str, value: float | None, now: float, retained: bool) -> None:
        """Take a reading."""
        if (sensor := self.sensors.get(name)) is None:
            sensor = self.sensors[name] = RoomSensor(self.calls, now, None)
        sensor.observe(value, now, retained)
        self.review(now)

    def prefer(self, names: Sequence[str], now: float) -> None:
        """Believe only these sensors, for as long as any of them can be."""
        if names != self._preferred:
            self._preferred = names
            self.review(now)

    def difference_in(self, names: Sequence[str]) -> float:
        """By how much the level would rise if these sensors were preferred."""
        sound = {
            name: s for name, s in self.sensors.items() if s.shown is not None and name not in self.doubted
        }
        chosen = [s for name, s in sound.items() if name in names] or list(sound.values())
        return fmean([sensor.traits.level for sensor in chosen]) - self.level if chosen else 0.0

    def mark_stuck(self, level: float, flickers: bool, now: float) -> None:
        """The reading is stuck at about that level, and so is every sensor behind it."""
        for sensor in self.believed:
            sensor.mark_stuck(level if len(self.believed) == 1 else sensor.traits.level, flickers)
        self.review(now)

    def outdate(self, now: float) -> None:
        """What was saved of the readings is hours old."""
        for sensor in self.sensors.values():
            sensor.outdate(now)
        self.review(now)

    def review(self, now: float) -> None:
        """Run the sensors' timers, and take the temperature from those that are left."""
        before, sensors = self.believed, self.sensors
        if len(before) == 1 == len(sensors) and not self.disagree:
            sensor = before[0]
            self.deadline = sensor.review(now)
            if (value := sensor.value) is not None:
                self.confirmed = sensor.unconfirmed_until == NEVER
                self.shift, sensor.jump = self.shift + sensor.jump, 0.0
                self.temperature = self.coldest = self.warmest = value
                self.level = sensor.traits.level
                return
        self.deadline = min((sensor.review(now) for sensor in sensors.values()), default=NEVER)
        serving = {name: sensor for name, sensor in sensors.items() if sensor.value is not None}
        # A sensor that says it is unavailable is left out at once, unless they all do.
        heard = {name: sensor for name, sensor in serving.items() if not sensor.unavailable} or serving
        self.confirmed = all(sensor.unconfirmed_until == NEVER for sensor in heard.values())
        if self.confirmed:
            self._compare({name: s for name, s in heard.items() if name in self._preferred} or heard, now)
        sound = {name: s for name, s in heard.items() if name not in self.doubted and not s.lost}
        self.believed = [s for name, s in sound.items() if name in self._preferred] or list(sound.values())
        self.missing = tuple(name for name, sensor in sensors.items() if sensor.lost)
        self.lost = not self.believed and 0 < len(self.missing) + len(self.doubted) >= len(sensors)
        self._average(before, [sensor.value for sensor in heard.values() if sensor.value is not None])

    def snapshot(self, now: float) -> dict[str, Any]:
        """Return what a restart needs."""
        sensors = {name: x.to_save(self._origins.get(name), now) for name, x in self.sensors.items()}
        return dump(record_of(self, sensors=sensors), now)

    def _average(self, before: list[RoomSensor], heard: list[float]) -> None:
        believed = self.believed
        readings = [sensor.value for sensor in believed if sensor.value is not None]
        self.temperature = round(fmean(readings), 6) if readings else None
        if readings:
            level = fmean([sensor.traits.level for sensor in believed])
            if believed == before:
                self.shift += fmean([sensor.jump for sensor in believed])
            elif before:
                self.shift += level - self.level
            # A sensor in doubt may still be right about a freezing room, but must not shut off the heat.
            self.level, self.coldest, self.warmest = level, min(heard), max(readings)
        for sensor in self.sensors.values():
            sensor.jump = 0.0

    def _compare(self, heard: dict[str, RoomSensor], now: float) -> None:
        levels = {name: sensor.traits.level - self.aim for name, sensor in heard.items()}
        strays = [levels[name] - s.usual for name, s in heard.items() if s.usual is not None]
        spread = max(max(each, default=0.0) - min(each, default=0.0) for each in (levels.values(), strays))
        since, self._compared = now - self._compared, now
        # What all rooms share, as after a cold start, is soon usual. A slow drift of one must not become so.
        weight, settling = 1 - exp(-since / _USUAL_OVER), 1 - exp(-since / _SHARED_OVER)
        self._unsettled = self._unsettled * exp(-since / _SETTLES) + abs(self.aim - self._aimed)
        self._aimed = self.aim
        if spread >= (_TOGETHER if self.disagree else _APART):
            self.disagree = True
            if len(heard) > 2 or len(self.doubted) != 1:
                self.doubted = self._odd_ones(heard, levels, now)
        elif len(heard) > 1 or self._preferred or len(self.sensors) - len(self.missing) < 2:
            self.disagree, self.doubted = False, ()
            for name, sensor in heard.items():
                if sensor.usual is not None:
                    sensor.usual += weight * (levels[name] - sensor.usual) + settling * median(strays)
                elif len(heard) > 1:
                    sensor.usual = levels[name] - median(strays or [0.0])

    def _odd_ones(
        self, heard: dict[str, RoomSensor], levels: dict[str, float], now: float
    ) -> tuple[str, ...]:
        """Of many, those far from the middle. Of two, the one that leapt, stuck or strayed; or else both."""
        if len(heard) > 2:
            middle = median(levels.values())
            farthest = max(abs(level - middle) for level in levels.values())
            odd = tuple(name for name in heard if abs(levels[name] - middle) >= min(farthest, _TOGETHER))
            return odd if len(odd) < len(heard) else ()
        strayed = {name: abs(levels[name] - (sensor.usual or 0.0)) for name, sensor in heard.items()}
        nearer, farther = sorted(strayed, key=strayed.__getitem__)
        still = tuple(name for name, sensor in heard.items() if now - sensor.traits.moved >= _LONG_STILL)
        if self.in_control and len(still) == 1 and not heard[farther].leapt and not self.doubted:
            return still  # Our own heat has driven the good one away, to make up for it.
        unsettled = 0.0 if heard[farther].leapt else self._unsettled
        if strayed[farther] - strayed[nearer] >= _CLEARLY_FARTHER + 2 * unsettled:
            return (farther,)
        # Holding the mean of a drifting sensor and a good one moves both alike. The timer tells them apart.
        return () if heard[farther].usual is None or not self.in_control else (nearer, farther)
