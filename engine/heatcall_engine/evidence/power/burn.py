"""A burn: when its inducer stops and its blower rests, and what is measured of it."""

from __future__ import annotations

from ...core.signals import NEVER
from ..detector import Cycle, next_after
from .flame import Flame
from .loads import Load
from .meter import RAMP, Step
from .parts import GONE, HUMIDIFIER, IDLE, LARGE, LARGEST_VALVE
from .start import Start
from .template import SAME_GLOW, SAME_MOTOR, Shape, near
from .timings import BLOWER_AGE, LONGEST_RUN_ON, LONGEST_SPARK, PUMP_SECONDS
from .valve import ValveWatch

_HIGH_FIRE = 1.2  # the least ratio of high fire's watts to low's


class Burn:
    """Follows a start from its proof. One that has `ended` already is taken as far as that."""

    def __init__(self, start: Start, ended: float = NEVER) -> None:
        self.start, self._site, self._floor = start, start.site, start.floor
        self.flame = Flame(start)
        self.stopped = self.rested = NEVER
        self.stage = self._top_stage = 1
        self.valve: ValveWatch | None = None
        self._blower_on = start.blower.on if start.blower else self.flame.lightings[0]
        self._ran_up = self._blower_on
        """When the blower reached its speed. A surge, or a pump that came on meanwhile, ends soon after."""
        self._loads: list[Load] = []
        self.others = 0
        """How many loads have come and gone that were larger than all else together, and so not its own."""
        self._low = self._run_on = 0.0
        """The level with the blower up to speed, and the watts of the blower alone."""
        self.fall = NEVER
        """The watts of the step at which it stopped."""
        for step in start.steps:
            if step.end >= (self._blower_on if start.blower else start.tried):
                self.take(step)
        if ended < NEVER and self.rested == NEVER:  # the last fall is not yet a step
            self.take(Step(ended, ended, start.site.meter.watts_at(ended - 1), self._floor))

    @property
    def ran_on(self) -> bool:
        """Whether the inducer stopped first and the blower ran on, as no fan or cooling run does."""
        ran_on = self._run_on > IDLE and PUMP_SECONDS < self.rested - self.stopped < LONGEST_RUN_ON
        return ran_on and (self.start.hot or self.fall < self.start.inducer * SAME_GLOW + HUMIDIFIER)

    @property
    def modulates(self) -> bool:
        """Whether a fall may be only a lower firing rate."""
        site = self._site
        return site.modulates or (self.flame.changes > 2 and not (site.shared or site.steady))

    def take(self, step: Step) -> None:
        """Take the next step. A fall is that of a load which rose, or else of the inducer or the blower."""
        site, age = self._site, step.at - self._blower_on
        running_up = step.at < self._ran_up + PUMP_SECONDS + site.pace * (age > PUMP_SECONDS)
        if step.watts > 0:
            self._ran_up = step.end if running_up and age < BLOWER_AGE else self._ran_up
            self._loads += [] if running_up else [Load(step.at, NEVER, step.before, step.watts)]
            return
        fall, beneath = self._beyond_loads(step), self._floor - site.rest
        fits = near(fall, beneath, SAME_MOTOR) and not near(fall, self.flame.watts, SAME_GLOW)
        fits &= step.after > self._floor + GONE * self.start.inducer
        if beneath > LARGE and step.after > site.rest + IDLE and (fits or step.after < self._floor - IDLE):
            self._floor = max(site.rest, self._floor - fall)
        elif step.after < self._floor + GONE * self.start.inducer:
            self.rested = step.end
            if self.stopped == NEVER:
                self._stop(step)
        elif step.held and not running_up and self._is_inducer(fall):
            self._stop(step)

    def review(self, now: float) -> float:
        """Follow the timers, and return when to look again."""
        site, settled = self._site, self._blower_on + BLOWER_AGE
        if not self.valve and settled <= min(now, self.stopped):
            self._low = site.meter.watts_at(settled)
            if self.start.blower:
                site.blower_ramps.append(self._ran_up - self._blower_on)
            self.valve = ValveWatch(site.meter.level.watts, site.pace, site.noise)
        lasts = self._watch(self.valve, now) if self.valve else NEVER
        resumes = self.stopped + LONGEST_RUN_ON if self.modulates else NEVER
        if now >= resumes:
            self._resume()
        if self.valve and site.plan.stages > 1 and self.stopped == NEVER:
            self.stage = 1 + self._on_high_fire(self.valve.around)
            self._top_stage = max(self._top_stage, self.stage)
        lights = self.flame.review(now) if self.stopped == NEVER else NEVER
        return next_after(now, settled, lasts, resumes, lights)

    def cycle(self, now: float) -> Cycle:
        """What has been measured so far."""
        start, blower, trials = self.start, self.start.blower, self._count_trials()
        glow = start.trials[0] if start.hot else None
        from_rest = blower is not None and not (start.under_blower or start.disturbed)
        step = self._low - start.floor - self.flame.watts if from_rest else 0
        cycle = Cycle(
            start.on,
            trials,
            lit=True,
            relights=len(self.flame.lightings) - 1,
            stage=self._top_stage,
            draft_seconds=glow.on - start.on if glow else None,
            standby_watts=start.floor if from_rest else None,
            inducer_watts=start.inducer,
            igniter_watts=glow.watts if glow else None,
            blower_watts=step if step > 0 and not self._site.modulates else None,
            blower_after=blower.on - start.on if blower and trials == 1 else None,
        )
        if self.stopped == NEVER:
            return cycle
        blew = max(0.0, min(now, self.rested) - (blower.on if blower else start.on))
        return cycle._replace(end=self.stopped, burn_seconds=self.flame.seconds, blower_seconds=blew)

    def shape(self, cycle: Cycle) -> Shape:
        """What is learned from a good start."""
        start, flame = self.start, self.flame
        shown = start.trials or flame.seen_at < NEVER
        on_low = self._run_on < SAME_MOTOR * (self._low - self._floor - flame.watts)
        return Shape(
            inducer=start.inducer,
            standby=cycle.standby_watts,
            igniter=cycle.igniter_watts or 0.0,
            glow_seconds=start.trials[-1].seconds if start.hot else 0.0,
            igniter_after=cycle.draft_seconds,
            lit_after=flame.lightings[0] - start.on if cycle.trials == 1 and shown else None,
            blower=cycle.blower_watts,
            blower_after=cycle.blower_after,
            run_on=self._run_on if cycle.standby_watts and self.ran_on and on_low else None,
            lit=max(0.0, flame.watts) if start.blower else None,
            run_up=start.run_up,
            pump=flame.pump,
            changes=flame.changes,
        )

    def _beyond_loads(self, step: Step) -> float:
        """Match a fall to a brief load that it ends, or to a lasting one of its size. Return what is left."""
        fall, since = -step.watts, step.at - self._site.plan.longest_trial - self._site.pace
        brief = [x for x in self._loads if x.on > since and step.after < x.base + x.watts / 2 < step.before]
        like = [x for x in self._loads if near(fall, x.watts, SAME_MOTOR)]
        load = max(brief, key=lambda x: x.watts, default=like[-1] if like else None)
        if load is None:
            return fall
        self._loads = [x for x in self._loads if x is not load and x.base < step.after]
        run_on = self._floor + self._run_on
        between = run_on - LARGE < step.after and load.base < run_on + IDLE
        restarted = self.stopped < NEVER and (not between or near(load.watts, self.start.inducer, SAME_MOTOR))
        # The inducer can come on with it, or stop with it. A smaller difference is the gas valve, or noise.
        watts = min((load.watts + fall) / 2, min(load.watts, fall) + LARGEST_VALVE / 2)
        readings = sum(x.readings for x in self._site.meter.since(load.on) if x.at < step.at)
        noise = self.valve.clear(max(1, readings)) if self.valve else NEVER
        if not restarted and self.flame.take_load(load._replace(off=step.at, watts=watts), noise):
            self.stopped = NEVER
            if self.valve and not self.start.hot:
                self.valve.restart(step.after)  # or its sparks would be measured as noise
        else:
            self.others += load.watts > load.base
        return min(load.base - step.after, fall - load.watts)

    def _is_inducer(self, fall: float) -> bool:
        """Is it the inducer's size at least?"""
        inducer = self.start.inducer
        lit = min(inducer, self.flame.watts - LARGEST_VALVE / 2)
        least = min(lit / SAME_GLOW, max(HUMIDIFIER, inducer / 2)) / (1 + self.modulates)
        return fall > max(LARGEST_VALVE, least)

    def _stop(self, step: Step) -> None:
        """An earlier stop was a humidifier's, or a lower firing rate, unless this is the blower slowing."""
        site, since = self._site, step.at - self.stopped
        if site.plan.post_purge + site.pace < since < LONGEST_RUN_ON and not self.modulates:
            return
        self.flame.changes += 2 * (since >= LONGEST_RUN_ON)
        self.flame.stop(step.end)
        self.stopped, self._run_on, self.fall = step.end, step.after - self._floor, -step.watts

    def _resume(self) -> None:
        self.stopped = NEVER
        self.flame.changes += 2  # as for a second stop: no steady furnace burns on after such a fall
        self.flame.never_went_out()

    def _watch(self, valve: ValveWatch, now: float) -> float:
        """Pass on each lasting step, and return when the present level will be one."""
        site, level = self._site, self._site.meter.level
        site.noise = valve.noise
        shift, valve.shift, change, lasts = valve.shift, None, level.watts - valve.around, NEVER
        if not shift and abs(change) > valve.clear():
            may_glow = self.start.hot and change > LARGE
            lasts = level.at + site.pace + (site.plan.longest_trial if may_glow else PUMP_SECONDS)
            if now >= lasts:
                valve.restart(level.watts)
                shift = change, level.at
        if shift and shift[1] < self.stopped - site.pace - RAMP:
            self.flame.take_shift(*shift, valve.around - self._low)
        elif shift:  # a blower that only runs on keeps its level
            self.flame.changes += shift[1] > self.stopped + LONGEST_RUN_ON
            if self.modulates and shift[0] > 0:
                self._resume()
        return lasts

    def _count_trials(self) -> int:
        start, site = self.start, self._site
        usually = site.usual and site.usual.blower_after
        # A spark is hardly more than noise, so a retry must show in the time that it took as well.
        on_time = start.blower and usually and start.blower.on < start.on + usually + PUMP_SECONDS
        if not start.trials or (on_time and not start.hot):
            return 1
        made = start.made + (start.tried + LONGEST_SPARK < self.flame.seen_at < NEVER)  # one did not show
        return min(made, site.plan.trials or made)

    def _on_high_fire(self, level: float) -> bool:
        usual, blower, low = self._site.usual, self.start.blower, self._low
        if blower and usual and usual.blower:  # it may have started on high
            low = min(low, self._floor + self.flame.watts + usual.blower)
        return level - self._site.rest >= _HIGH_FIRE * (low - self._site.rest)
