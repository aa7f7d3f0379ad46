"""When the flame goes out and lights again, while the inducer runs on."""

from __future__ import annotations

from statistics import fmean

from ...core.signals import NEVER
from .loads import Load
from .parts import HUMIDIFIER, IDLE, LARGE, LARGEST_PUMP, LARGEST_VALVE, SMALLEST_VALVE
from .start import Start
from .template import SAME_MOTOR, near
from .timings import BLOWER_AGE, LONGEST_SPARK, PUMP_SECONDS, SLACK

DIP_LASTS = 1320.0  # s after which a dip of the gas valve's size is believed


class Flame:
    """`alight` is None while that cannot be told."""

    def __init__(self, start: Start) -> None:
        self._start, self._site = start, start.site
        self.seen_at = start.tried if start.hot else start.gas_from
        lit = [x.watts for x in start.levels if x.at >= (start.tried if start.trials else self.seen_at)]
        self.watts = min(lit, default=start.levels[-1].watts)
        """Of the inducer and the gas valve."""
        assumed = max(start.tried, start.gas_due(start.site.plan.lit_after or 0))
        self.lightings = [self.seen_at if self.seen_at < NEVER else assumed]
        self._outs: list[float] = []
        """When it went out, after each of its `lightings`."""
        self.alight = True if start.went_on or start.site.plan.oil else None
        self.trials: list[Load] = []
        """Those since it went out."""
        self._dip, self._dipped_at = 0.0, NEVER
        """A small step that may have been the gas valve's closing."""
        self.pump = 0.0
        """The watts of a load that may have been a condensate pump."""
        self._has_changed = False
        self.changes = 0
        """How many lasting steps the gas valve and one rise to high fire do not explain."""

    @property
    def seconds(self) -> float:
        """For how long it has burned, until it last went out."""
        return sum(out - lit for lit, out in zip(self.lightings, self._outs, strict=False))

    @property
    def shortfall(self) -> float:
        """If no flame has shown: the watts by which it falls short of its purge and half a gas valve."""
        purge = self._start.purge
        levels = [x for x in self._site.meter.since(purge.at) if x.watts > purge.watts - IDLE]
        if self.alight is not None or self._outs or not levels:
            return 0.0
        mean = fmean([x.watts for x in levels], [x.readings for x in levels])
        short = purge.watts + SMALLEST_VALVE / 2 - mean
        return short if self._site.memory.false_dip < short < LARGEST_VALVE else 0.0

    def review(self, now: float) -> float:
        """A trial that no other follows has lit. Return when that will be so."""
        quiet = self.trials[-1].off + self._site.plan.quiet + self._site.pace if self.trials else NEVER
        if now >= quiet:
            self._light(self.trials[-1].off)
        out_at = self._dipped_at + DIP_LASTS if self.alight is None and not self.trials else NEVER
        if now >= out_at:
            self.alight = False
        return min(quiet, out_at)

    def take_load(self, load: Load, noise: float) -> bool:
        """Take a load that came and went, and return whether it was a trial. A pump can pass for one."""
        start, site = self._start, self._site
        if load.seconds <= PUMP_SECONDS and LARGE < load.watts < LARGEST_PUMP:
            self.pump = load.watts
        if start.hot:
            pump = site.has_pump and load.watts < LARGEST_PUMP and load.seconds <= PUMP_SECONDS + site.pace
            trial = near(load.watts, start.trials[0].watts, 2) and load.watts > LARGE
            trial &= start.trials[-1].seconds / 2 - site.pace < load.seconds < site.plan.longest_trial + SLACK
            trial &= not (pump and self.alight)
        else:
            trial = noise <= load.watts < LARGE + SLACK and load.seconds <= LONGEST_SPARK + site.pace
            # A two-stage inducer sheds a third once lit, and speeds up again to purge for a relight.
            sped_up = self.watts < start.inducer and abs(load.watts - start.inducer / 3) < IDLE
            trial |= sped_up and load.seconds > PUMP_SECONDS + site.pace * (load.watts > HUMIDIFIER)
            trial &= load.seconds < site.plan.longest_trial + SLACK
        if trial := trial and load.watts > site.rate_step:
            purge = start.trials[0].on - start.on if start.trials else 0
            self._go_out(min(self._dipped_at, load.on - purge))
            self.alight = None
            self.trials.append(load)
        return trial

    def take_shift(self, watts: float, at: float, above_low: float) -> None:
        """Take a lasting step. The gas valve's can come with a humidifier's, or a two-stage inducer's."""
        site, sparks = self._site, not self._start.hot and self._site.steady
        slowed = self._start.inducer - self.watts
        stage = slowed > SMALLEST_VALVE and abs(abs(watts) - slowed) < LARGEST_VALVE
        if abs(watts) > HUMIDIFIER + SMALLEST_VALVE and not stage:
            self.changes += watts < 0 or self._has_changed
            self._has_changed = True
            if not self.trials:
                self.never_went_out()
        elif self.trials:
            if watts * (self._dip or -1) < 0:
                self._light(self.trials[-1].off)
        elif watts * self._dip < 0 and sparks:
            self._light(at)
        elif watts * self._dip < 0:  # a relight would have glowed
            self.changes += 2
            self.never_went_out()
        elif self._dip:
            self.changes += at > self._dipped_at + site.plan.post_purge
        elif watts < 0 or stage:
            self._dip, self._dipped_at = watts, at
            if site.steady and SAME_MOTOR * site.memory.false_dip < -watts <= LARGEST_VALVE:
                self._go_out(at)
                self.alight = None
        elif sparks and above_low < SMALLEST_VALVE and at > self.lightings[-1] + site.plan.quiet:
            self._light(at)  # the blower's sag hid the valve's closing

    def stop(self, at: float) -> None:
        """The inducer has stopped, so a dip just before was the flame's end, and an earlier one was not."""
        plan = self._site.plan
        purge_began = at - plan.post_purge - self._site.slack
        if self.trials and self.trials[-1].off < purge_began:
            self._light(self.trials[-1].off)
        if not self.trials:
            del self._outs[len(self.lightings) - 1 :]
            if self._dipped_at < purge_began - BLOWER_AGE:  # a mean places a step only roughly
                self.changes += 1
                self.never_went_out()
        self._go_out(self._dipped_at if purge_began <= self._dipped_at < at else at - plan.usual_post_purge)

    def never_went_out(self) -> None:
        """Undo the flame's end, which was misread."""
        self._site.note_false_dip(-self._dip * (-self._dip <= LARGEST_VALVE))
        self.alight, self._dip, self._dipped_at = True, 0.0, NEVER
        del self._outs[len(self.lightings) - 1 :]

    def _light(self, at: float) -> None:
        self._go_out(min(self._dipped_at, at))
        self.lightings.append(at)
        self.alight, self._dip, self._dipped_at, self.trials = True, 0.0, NEVER, []

    def _go_out(self, at: float) -> None:
        if len(self._outs) < len(self.lightings):
            self._outs.append(max(at, self.lightings[-1]))
        self.alight = False
