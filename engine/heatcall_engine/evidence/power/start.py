"""What a start has shown so far: its inducer, its trials, the gas valve and the blower."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ...core.signals import NEVER
from .loads import Load, brief_loads, large_loads
from .meter import RAMP, Level, Step
from .parts import GONE, HUMIDIFIER, IDLE, LARGE, LARGEST_BLOWER, LARGEST_PUMP, LARGEST_VALVE, SMALLEST_VALVE
from .site import Site
from .template import SAME_GLOW, SAME_MOTOR, Shape, near
from .timings import BLOWER_AGE, LONGEST_SPARK, SHORTEST_PURGE, SLACK

_LARGEST_GLOW = 700.0  # W: a silicon carbide igniter draws up to 5 A
_LONGEST_GLOW = 300.0  # s of five long warm-ups that run together
_REPORTED_SHARE = 0.05  # of its watts, from which a plug that reports on change sends a step at once
_SAG = 0.09  # share of its watts by which an inducer sags as it warms, at most: on low fire it sheds more


class Start:
    """Opens at any rise, which may prove to be no inducer. `read` works it all out again from the levels."""

    inducer: float
    """Its watts, after the `run_up` seconds that it took to reach its speed."""
    usual: Shape | None
    """The furnace's template, if this is its inducer."""
    stopped: float
    """When the inducer stopped, or NEVER."""
    trials: list[Load]
    """The glows of a hot surface if it is `hot`, or else the sparks and openings of the gas valve."""
    load: Load | None
    """The large load that is on. It is also the `blower`, if it can be that."""
    others: list[Load]
    """Large loads that came and went, and were no trials."""
    levels: list[Level]
    """Those before the stop, or before the load that is on."""

    def __init__(self, step: Step, site: Site, called: bool, disturbed: bool) -> None:
        self.site, self.called = site, called
        self.on, self.floor = step.at, step.before
        """When it rose, and the watts of all that runs beneath it."""
        self.steps: list[Step] = []
        self.disturbed = disturbed
        """Whether what ran beneath it is in doubt."""
        self._floors = [(self.on, self.floor)]
        self._blew_when_lit = NEVER
        """When a blower came on over the flame, on a furnace that may modulate."""
        self.purge = replace(site.meter.level)
        """The level as it was before the gas valve was due. The meter's own goes on taking in readings."""
        self.read()

    @property
    def under_blower(self) -> bool:
        """Whether the blower was on already."""
        return self.site.blowing(self.floor)

    @property
    def tried(self) -> float:
        """When the latest trial ended, or else when the inducer started."""
        return self.trials[-1].off if self.trials else self.on

    @property
    def gas_shows(self) -> bool:
        """Whether the latest of its `levels` holds the gas valve."""
        return self.gas_until >= self.levels[-1].heard

    @property
    def lit(self) -> bool:
        """Whether the gas valve has been seen open for longer than a trial that fails."""
        until = self.blower.on if self.blower and self.gas_shows else self.gas_until
        return until - self.gas_from > self.site.pace + (0 if self.hot else LONGEST_SPARK)

    @property
    def went_on(self) -> bool:
        """Whether a trial, the gas valve or the blower has followed the inducer."""
        return bool(self.blower or self.trials or self.lit)

    @property
    def retried(self) -> bool:
        """Whether its first trial failed: the blower has come too late, or another has shown clearly."""
        late = self._blower_due + self.site.pace + 3 * SLACK
        shown = self.made > 1 and (self.hot or late == NEVER)  # noise can pass for a second spark
        return shown or (self.blower is not None and self.blower.on > late)

    @property
    def clean(self) -> bool:
        """Whether the inducer ran up, purged on its own and held its level between glows of one size."""
        glows = self.trials if self.hot else []
        first = glows[0] if glows else self.load
        if self.others or self.run_up > self.site.pace + SHORTEST_PURGE:
            return False
        if first is None:
            return True
        latest = self.site.plan.first_trial + BLOWER_AGE * (not glows)
        purge = [x.watts for x in self.levels if glows and x.at < first.on]
        return (
            SHORTEST_PURGE <= first.on - self.on <= latest
            and first.base > self.inducer / 2
            and all(abs(watts - self.inducer) < LARGEST_VALVE + _SAG * self.inducer for watts in purge)
            and all(near(x.watts, first.watts, SAME_GLOW) for x in glows)
        )

    @property
    def made(self) -> int:
        """How many trials it has made. A meter can miss a spark, or the short rest between two glows."""
        site, usual, trials = self.site, self.usual, self.trials
        if not self.hot:
            due = self.gas_due(NEVER) + LONGEST_SPARK + site.pace
            return len(trials) + bool(trials and trials[0].on > due)
        if not site.plan.back_to_back:
            return len(trials)
        one = (usual and usual.glow_seconds) or min(site.plan.longest_trial, *(x.seconds for x in trials))
        return sum(max(1, round((x.seconds - site.pace) / (max(one, RAMP) + SLACK))) for x in trials)

    def gas_due(self, otherwise: float) -> float:
        """When the gas valve is due to open: as usual, or `otherwise` seconds after the inducer's start."""
        return self.on + ((self.usual and self.usual.lit_after) or otherwise)

    def take(self, step: Step) -> None:
        """Take the next step. A fall may be that of the last cycle's blower, or of another appliance."""
        self.steps.append(step)
        fall, beneath, above = -step.watts, self.floor - self.site.rest, step.before - self.floor
        if fall < 0 or beneath < LARGE or step.after < self.site.rest + self.inducer / 2:
            return
        own = any(near(fall, watts, SAME_GLOW) for watts in (self.inducer, above, above - self.inducer))
        own &= self.under_blower or self.hot or self.load is not None  # a fridge is an inducer's size
        fits = near(fall, beneath, SAME_MOTOR) and not own
        if fits or step.after < self.floor - IDLE:
            left = self.floor - fall if fits else step.after - self.inducer
            self.floor = self.site.rest if self.site.is_blower(self.floor) else max(self.site.rest, left)
            self._floors += [(step.at, NEVER), (step.end, self.floor)]  # between the two it is not known
            self.disturbed = True

    def read(self, until: float = NEVER) -> None:
        """Find the parts in the levels since it began. Their watts are those above the floor."""
        site, meter, usual = self.site, self.site.meter, self.site.usual
        if usual and meter.level.heard <= self.on + (usual.lit_after or 0) - site.pace:
            self.purge = replace(meter.level)
        levels = [self._above_floor(x) for x in meter.since(self.on) if x.at < until]
        levels = [x for x in levels if x.watts > -NEVER] or [Level(self.on, 0.0, self.on)]
        first = self._inducer_among(levels)
        self.inducer = inducer = levels[first].watts
        self.run_up = next(x.at for x in levels if x.watts >= min(inducer, inducer / SAME_MOTOR)) - self.on
        self.usual = usual if usual and self._is_size(usual.inducer) else None
        self._blower_due = self.on + ((self.usual and self.usual.blower_after) or NEVER)
        if meter.moving and meter.moving.watts < 0 and self.floor > site.rest + LARGE:
            # `take` has yet to say whose fall that is.
            levels = [*levels[: first + 1], *(x for x in levels[first + 1 :] if x.at < meter.moving.at)]
        self.stopped = next((x.at for x in levels[first + 1 :] if x.watts < GONE * inducer), NEVER)
        self._find_loads([x for x in levels[first:] if x.at <= self.stopped])
        self._find_gas()
        if self.blower and self.lit and self.called and not site.steady:
            self._blew_when_lit = min(self._blew_when_lit, self.blower.on)

    def _find_loads(self, levels: list[Level]) -> None:
        site, inducer = self.site, self.inducer
        glow = self.usual.igniter if self.usual and site.glows else 0
        loads = large_loads(levels, site.slack, glow)
        if slowed := next((x for x in loads if self._only_slowed(x, loads[0], levels)), None):
            watts = max(slowed.watts, levels[-1].watts - slowed.base)
            loads[loads.index(slowed) :] = [slowed._replace(off=NEVER, watts=watts)]
        self.load = loads.pop() if loads and loads[-1].off == NEVER else None
        glows = [x for x in loads if self._is_glow(x) and not self._is_fan(x)]
        glows = [x for x in glows if 2 * x.watts > max(each.watts for each in glows)]
        self.others = [x for x in loads if x not in glows and (x.watts > LARGEST_PUMP or self._is_fan(x))]
        self.hot, self.trials = bool(glows), glows
        self.blower = self.load if self.load and self._is_blower(self.load) else None
        if self.load and not self.blower and self.load.watts < HUMIDIFIER and (self.hot or not site.glows):
            self.load = None
        levels = [levels[0], *(x for x in levels[1:] if self.load is None or x.at < self.load.on)]
        brief = [] if site.plan.oil else brief_loads(levels, LONGEST_SPARK + site.pace)
        due = self.gas_due(BLOWER_AGE) + site.slack
        self.trials = glows or [x for x in brief if x.on < due or x.base < inducer + SMALLEST_VALVE]
        self.levels = [x for x in levels if x.at < self.stopped] or levels

    def _only_slowed(self, load: Load, first: Load, levels: list[Level]) -> bool:
        """A modulating furnace can slow as soon as its blower starts, even to below the level before it."""
        usual, left = self.usual, [x.watts - load.base for x in levels if x.at >= load.off]
        watts, seconds = (usual.igniter, usual.glow_seconds) if usual else (first.watts, first.seconds)
        glow = near(load.watts, watts, SAME_GLOW) and 2 * load.seconds > seconds
        if load.on == self._blew_when_lit and load.off < self.stopped:
            level_as_before = -LARGEST_VALVE < left[0] < IDLE
            return not (level_as_before and (glow or load.watts < LARGEST_PUMP))
        on_time = usual is not None and near(load.on - self.on, usual.blower_after, SAME_GLOW)
        return on_time and not glow and all(x > IDLE for x in left)

    def _is_size(self, usual: float) -> bool:
        """A load that answers a call can hardly be another, and a blower's noise blurs its size."""
        blur = _SAG * usual + _REPORTED_SHARE * min(self.floor, LARGEST_BLOWER)
        like = near(self.inducer, usual, SAME_GLOW if self.called else SAME_MOTOR)
        return like or (self.under_blower and abs(self.inducer - usual) < blur)

    def _above_floor(self, level: Level) -> Level:
        floor = next(watts for at, watts in reversed(self._floors) if at <= level.at)
        return Level(level.at, level.watts - floor, level.heard, level.readings)

    def _inducer_among(self, levels: list[Level]) -> int:
        """The level after its surge or ramp. A 10 s meter may read it too soon, and then too late."""
        usual, pace, ready = self.site.usual, self.site.pace, self.on + SHORTEST_PURGE
        index = sum(level.at <= ready for level in levels) - 1
        early, (late, *rest) = levels[index], levels[index + 1 :] or levels[index:]
        if late.at > ready + max(pace, SLACK / 2) or late.watts < IDLE:
            return index
        if usual and any(near(x.watts, usual.inducer, SAME_MOTOR) for x in (early, late)):
            return index + (abs(late.watts - usual.inducer) < abs(early.watts - usual.inducer))
        if index > 0 or early.heard >= self.on + SLACK:  # it was read again, but a surge can last that long
            return index + (early.watts / 2 < late.watts < early.watts - SMALLEST_VALVE)
        # If the later one was a trial, the level falls back.
        after = next((x.watts for x in rest if x.watts < late.watts - LARGE), late.watts)
        if max(IDLE, early.watts) < after < (1 - GONE) * late.watts:
            early.watts = after  # it was read as it ran up, and next after the glow
            return index
        return index + (late is not early)

    def _is_fan(self, load: Load) -> bool:
        """A fan can pass the inducer's watts as it runs up, and the rest looks like glows run together."""
        site = self.site
        if self.called or load.seconds <= site.plan.longest_trial + site.slack:
            return False
        in_ramp = load.on < self.on + max(site.blower_ramps, default=0) + site.slack
        return in_ramp and site.is_blower(site.meter.watts_at(load.on + load.seconds / 2))

    def _is_glow(self, load: Load) -> bool:
        site = self.site
        rate = self.under_blower and load.watts < site.rate_step
        if rate or site.plan.oil or not SLACK / 2 < load.seconds < _LONGEST_GLOW:
            return False
        if site.usual and site.glows and near(load.watts, site.usual.igniter, 2):
            return True
        if site.learned and (site.shared or load.seconds < LONGEST_SPARK or not site.glows):
            return False  # otherwise it may be a new igniter
        spark = load.watts < HUMIDIFIER + LARGEST_VALVE and load.seconds <= LONGEST_SPARK
        return not spark and load.watts < _LARGEST_GLOW

    def _is_blower(self, load: Load) -> bool:
        """It is more than a humidifier, it came late enough, and it is not the hot surface on again."""
        usual, pace = self.site.usual, self.site.pace
        least = min(HUMIDIFIER, GONE * usual.blower) if usual and usual.blower else LARGE
        least = HUMIDIFIER if self.under_blower else least
        if load.watts < least or load.on < self.on + 2 * SHORTEST_PURGE:
            return False
        if not self.hot:
            return not load.on < (self.on + self._blower_due) / 2 < NEVER
        if load.on > self.tried + pace + SLACK / 2:
            return True
        dipped = self.site.meter.watts_at(self.tried) > self.floor + load.base + LARGE
        at_first = self.site.meter.watts_at(load.on + SLACK) - self.floor - load.base
        # On a 10 s meter, a blower of the igniter's size is told from a second glow only by its time.
        due = pace > RAMP and len(self.trials) == 1 and load.on >= self._blower_due - pace
        due &= near(at_first, usual.blower if usual else None, SAME_GLOW)
        return not dipped and (due or not near(at_first, self.trials[-1].watts, SAME_GLOW))

    def _find_gas(self) -> None:
        """The first lasting stretch of levels with the gas valve, or with an inducer slowed to low fire."""
        bare, usual = self.inducer, self.usual
        share = usual.lit / usual.inducer if usual and usual.lit and usual.lit < usual.inducer else 0.0
        low_fire = share * bare - SMALLEST_VALVE
        self.gas_from, self.gas_until = NEVER, -NEVER
        for level, later in () if self.site.plan.oil else pairwise([*self.levels, self.levels[-1]]):
            slowed = low_fire < level.watts <= bare - max(SMALLEST_VALVE, _SAG * bare)
            if level.at < self.tried:
                bare = level.watts if (1 - _SAG) * bare < level.watts < bare else bare
            elif slowed or level.watts >= bare + SMALLEST_VALVE:
                reported = level.watts - later.watts > _REPORTED_SHARE * (self.floor + level.watts)
                self.gas_from = min(self.gas_from, level.at)
                self.gas_until = max(level.heard, later.at - self.site.pace) if reported else level.heard
            elif self.gas_until - self.gas_from <= LONGEST_SPARK:
                self.gas_from, self.gas_until = NEVER, -NEVER
