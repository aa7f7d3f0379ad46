"""Rival explanations of the readings. Each is the model with one assumption changed.

| Rival       | Assumes that                                               |
|-------------|------------------------------------------------------------|
| `no_output` | the equipment that is called gives nothing                 |
| `repaired`  | equipment that had `failed` gives its usual output         |
| `uncalled`  | the equipment runs, whether or not it is called            |
| `stuck`     | the reading keeps still, whatever the room does            |

A rival's `lead` is its log-likelihood less that of the `best` estimate, summed since it branched off. It is
dropped when it falls behind, and branches off again at the next slot that favours it. So a rival that leads
dates from the likeliest start of its fault, and still knows the house as it was before.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import field
from math import inf, log
from typing import Annotated

from ..core.documents.typed import Range
from ..core.equipment import Equipment
from ..core.saved import Count, record_of, restore, saved_record
from ..core.targets import ROUNDING
from .day import Day
from .model import SOURCES, Estimate, Number, Slot, Source, chance_within
from .sensors import LEAP
from .slots import Slots
from .traits import FLICKER

LIKELY, SURE = 2.5, 6.0
"""Leads: odds of 12 and of 400 to one, if the model were the whole truth."""
_WORTH_A_LOOK, _IN_DOUBT = 1.0, 0.25
"""Standard deviations in its favour that start a rival. A coarse sensor or a new house surprises less."""
_SLOW_TO_SHOW = 9
"""Slots for which a rival that is not far behind is kept. Radiators take so long to make a difference."""


@saved_record
class Rival:
    """`began_at` is the reading when it branched off, `slots` ago."""

    estimate: Estimate
    began_at: Number
    lead: Annotated[float, Range(-SURE, inf)] = 0.0
    slots: Count = 0


@saved_record
class Stuck(Rival):
    """Its estimate takes no readings, and so says where the room would be."""

    low: Number = 0.0
    high: Number = 0.0
    """The range in which the readings have kept."""
    changes: Count = 0
    unchanged: Count = 0
    """The slots in which the reading has changed, and those since it last did."""
    over_no_output: Annotated[float, Range(-inf, inf)] = 0.0
    """Its lead over that rival, since both have stood."""
    after_fall: bool = False
    """That rival already led when the reading came to rest, as it does where weak equipment holds a room."""
    day: Day = field(default_factory=Day)
    failed: tuple[Source, ...] = ()
    """These two are as they were when it branched off."""

    @property
    def level(self) -> float:
        """The middle of that range."""
        return (self.low + self.high) / 2

    @property
    def flickers(self) -> bool:
        """Whether the reading has been going to and fro."""
        return self.changes > 2 and self.unchanged < self.slots / 2

    @property
    def departure(self) -> float:
        """How much warmer than the reading the room would be by now."""
        return self.estimate.temperature - self.level

    def holds(self, reading: float, band: float) -> bool:
        """Whether a reading is within its range, or leaves that no wider than `band`."""
        return max(self.high, reading) - min(self.low, reading) <= max(band, self.high - self.low)

    def take(self, reading: float, changed: bool, slot: Slot) -> float:
        """Count a reading, and return its log-likelihood."""
        flips = (self.changes + 0.5) / (self.slots + 2)
        self.low, self.high, self.slots = min(self.low, reading), max(self.high, reading), self.slots + 1
        self.changes, self.unchanged = self.changes + changed, 0 if changed else self.unchanged + 1
        chance = chance_within(reading - self.level, slot.within, slot.noise**2)
        return log(flips * chance + (1 - flips) * (not changed))


@saved_record
class SavedRivals:
    """`sign` is that of the last call: 1 for heat, and -1 for cooling."""

    best: Estimate | None = None
    failed: tuple[Source, ...] = ()
    sign: Annotated[int, Range(-1, 1)] = 1
    day: Day = field(default_factory=Day)
    failed_at: Number | None = None
    """The reading when they were found to have, until a move shows that the sensor had not just stuck."""
    no_output: Rival | None = None
    repaired: Rival | None = None
    uncalled: Rival | None = None
    stuck: Stuck | None = None


class Rivals(SavedRivals):
    """In the `best` estimate, the `failed` sources give nothing."""

    def __init__(self, saved: SavedRivals, path: str, equipment: Equipment) -> None:
        restore(self, saved)
        fitted = {
            "heater": equipment.heat_stages,
            "pump": equipment.heat_pump,
            "cooling": equipment.cool_stages,
        }
        self.failed = tuple(source for source in self.failed if fitted[source])
        self._dual_fuel = bool(fitted["heater"] and fitted["pump"]) and not equipment.heater.joins_heat_pump
        """Its burner never runs with its heat pump, so a pump that works again says nothing of it."""
        self._last_called: Collection[str] = ()
        self.sign = self.sign or 1
        if self.best:
            self.best.check(f"{path}.best")
        for name in ("no_output", "repaired", "uncalled", "stuck"):
            if rival := getattr(self, name):
                rival.estimate.check(f"{path}.{name}")

    def lead(self, rival: Rival | None) -> float:
        """Its lead, which is none if it has been dropped."""
        return max(rival.lead, 0.0) if rival else 0.0

    @property
    def favours_stuck(self) -> bool:
        """Whether `stuck` explains a still reading far better than `no_output`, and no fall led to it."""
        return self.stuck is not None and self.stuck.over_no_output >= SURE and not self.stuck.after_fall

    def is_proven(self, house: Estimate, called: Collection[str]) -> bool:
        """Whether the room has shown what a source gives that is `called`, or else any on the same side."""
        sources = [source for source in called or house.sources if SOURCES[source] == self.sign]
        return any(house.is_proven(source) or self.day.has_relied_on(source) for source in sources)

    def resume(self, temperature: float, outdoor: float | None) -> None:
        """Go on from a reading, after a time of which nothing is known."""
        best = self.best.resumed(temperature) if self.best else Estimate.ordinary(temperature, outdoor)
        restore(self, SavedRivals(best, self.failed, self.sign, self.day))

    def lose_sight(self) -> None:
        """No sensor is left. What was learned while the reading kept still is not to be trusted."""
        best, day = (self.stuck.estimate, self.stuck.day) if self.stuck else (self.best, self.day)
        restore(self, SavedRivals(best, self.failed, self.sign, day))

    def move(self, kelvin: float) -> None:
        """The sensors now read so much higher."""
        self.best = self.best and self.best.moved(kelvin)
        for rival in filter(None, (self.no_output, self.repaired, self.uncalled)):
            rival.estimate, rival.began_at = rival.estimate.moved(kelvin), rival.began_at + kelvin
        if abs(kelvin) > LEAP:
            self.uncalled = None
        if self.stuck and abs(kelvin) > self.stuck.high - self.stuck.low + ROUNDING:
            self.stuck = None

    def weigh(self, slot: Slot, slots: Slots, could_run: str | None) -> None:
        """Take the last of the `slots`. A stuck relay would keep `could_run` on."""
        before, failed, outputs = self.best, self.failed, slot.outputs
        if before is None or slot.reading is None:
            return
        best = self.best = before.after(slot, failed)
        if not best.is_sane:
            self.best = None
            self.resume(slot.reading, slot.outdoor)
            return
        self._last_called = outputs or self._last_called
        for source in outputs:
            if SOURCES[source] != self.sign:
                self.sign, self.no_output, self.repaired = SOURCES[source], None, None
        ahead, previous = self.sign * best.surprise, slots.previous
        least = _WORTH_A_LOOK if slot.within < FLICKER and self.day.is_known else _IN_DOUBT
        if self.no_output or (ahead < -least and any(source not in failed for source in outputs)):
            self.no_output = self._tried(self.no_output, before, previous, slot, SOURCES)
        if self.repaired or (ahead > 0 and any(source in failed for source in outputs)):
            self.repaired = self._tried(self.repaired, before, previous, slot, ())
        if could_run is None:
            self.uncalled = None
        elif self.uncalled or (not outputs and SOURCES[could_run] * best.surprise > _WORTH_A_LOOK):
            running = slot._replace(outputs={**outputs, could_run: 1.0})
            self.uncalled = self._tried(self.uncalled, before, previous, running, ())
        if self.failed_at is not None:
            moved = abs(slot.reading - self.failed_at) > 2 * max(FLICKER, slot.within) + 4 * slot.noise
            self.failed_at = None if moved else self.failed_at
        self.stuck = self._still(before, best, slot, slots)
        if self.lead(self.no_output) < SURE and not (failed and any(source in failed for source in outputs)):
            self.day = self.day.after(slot, slot.reading)

    def fail(self, sources: Collection[str], reading: float) -> None:
        """Take it that these sources give nothing."""
        if self.best and any(source not in self.failed for source in sources):
            self.best = self.no_output.estimate if self.no_output else self.best.without_heat()
        self.failed_at = reading
        self.failed = tuple(source for source in SOURCES if source in sources or source in self.failed)
        self.no_output = self.repaired = None

    def mend(self, sign: int) -> None:
        """Take it that the heating (1) or the cooling (-1) works again."""
        self.best = self.repaired.estimate if self.repaired else self.best
        unseen = "heater" if self._dual_fuel and "heater" not in self._last_called else None
        self.failed = tuple(source for source in self.failed if SOURCES[source] != sign or source == unseen)
        self.no_output = self.repaired = None

    def to_save(self) -> SavedRivals:
        """Its record."""
        return record_of(self)

    def _tried(
        self, rival: Rival | None, before: Estimate, previous: float, slot: Slot, failed: Collection[str]
    ) -> Rival | None:
        rival = rival or Rival(before, previous)
        estimate = rival.estimate.after(slot, failed)
        lead = rival.lead + estimate.fit - (self.best or before).fit
        kept = estimate.is_sane and (lead > 0 or (lead > -1 and rival.slots < _SLOW_TO_SHOW))
        return Rival(estimate, rival.began_at, lead, rival.slots + 1) if kept else None

    def _still(self, before: Estimate, best: Estimate, slot: Slot, slots: Slots) -> Stuck | None:
        """A stuck reading repeats itself, or else flips within its range as often as it has so far."""
        stuck, dead, reading = self.stuck, self.no_output, slots.levels[-1]
        previous = slots.previous
        if stuck and not stuck.holds(reading, slots.band):
            # A sensor that reports only large changes may have stuck a little way from its last report.
            unexplained = max(best.fit, dead.estimate.fit if dead else -inf) <= -SURE
            if unexplained and abs(reading - stuck.level) < slots.hidden - slots.step:
                stuck.low = stuck.high = previous = reading
            else:
                stuck = None
        if stuck is None:
            if abs(reading - previous) > slots.band:
                return None
            failed = self.failed if self.failed_at is None else ()
            stuck = Stuck(before, previous, low=previous, high=previous, day=self.day, failed=failed)
            stuck.after_fall = self.lead(dead) >= SURE
        fit = stuck.take(reading, abs(reading - previous) > ROUNDING, slot)
        stuck.lead += fit - best.fit
        stuck.over_no_output = stuck.over_no_output + fit - dead.estimate.fit if dead else 0.0
        if stuck.lead <= -SURE:
            return None
        # Most stillness ends at once, so the model is not run for it until it lasts or leads.
        fleeting = stuck.lead <= 0 and stuck.slots <= 2
        stuck.estimate = best if fleeting else stuck.estimate.after(slot._replace(reading=None), stuck.failed)
        return stuck if stuck.estimate.is_sane else None
