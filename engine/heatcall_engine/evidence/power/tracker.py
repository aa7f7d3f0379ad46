"""The rises that may be a start, the burn that is under way, and their outcomes."""

from __future__ import annotations

from collections import deque

from ...core.signals import NEVER, Finding
from ...core.words import say
from ..detector import CallState, Cycle, next_after
from ..findings import Findings
from .burn import Burn
from .loads import are_regular
from .meter import DEAD, Step
from .parts import HUMIDIFIER, IDLE, LARGE
from .proof import burned_briefly, proved_at
from .recognition import like_a_start, own_template
from .repeats import IN_ONE_CALL, LIGHTINGS, Lightings, ShortRuns
from .site import Site
from .start import Start
from .stops import blower_without_inducer, found, stop_of
from .template import SAME_GLOW, SAME_MOTOR, near
from .timings import BLOWER_AGE, SHORTEST_PURGE, SLACK, TOLD_AFTER

_OPENING = 10.0  # W of a rise that may be an inducer early in its ramp
_QUIET_BEFORE_START = 90.0  # s in which three other rises show an appliance, such as a washer's drum
_CHECK_INTERVAL = 10.0  # s between looks at a start that has not been proved
_LONGEST_WAIT = 900.0  # s for which a blower is followed after the inducer, or an inducer with no blower
_LONGEST_BURN = 7200.0  # s for which they are followed while the furnace is not known


class Tracker:
    """Several starts can be open, since a fan or an appliance may have opened one first."""

    def __init__(self, site: Site, findings: Findings) -> None:
        self._site, self._findings = site, findings
        self.lightings, self._short_runs = Lightings(), ShortRuns()
        self.starts: list[Start] = []
        self.burn: Burn | None = None
        self.cycle: Cycle | None = None
        self.finished: Cycle | None = None
        self.unrecognised_loads = 0
        """How many loads have run since the last start, and were none."""
        self.call = CallState()
        self._known_off = False
        """Whether nothing has come on since the last burn, or since a start that failed."""
        self._rises = deque([-NEVER] * 3, maxlen=3)

    @property
    def burning(self) -> bool | None:
        """Whether the steps show a flame, or rule one out."""
        burn = self.burn
        if burn and burn.stopped == NEVER:
            return burn.flame.alight is not False
        if any(x.load or x.under_blower or x.disturbed for x in self.starts):
            return None
        may_be_humidifier = burn and burn.fall <= HUMIDIFIER
        return False if self.starts or (self._known_off and not may_be_humidifier) else None

    def take(self, step: Step) -> None:
        """Take the next step."""
        if step.after < DEAD:
            self.drop_all(step.at)
            return
        if step.watts > IDLE and not (self.burn and self.burn.stopped == NEVER):
            self._known_off = False
        taken = step.watts > 0 and any(_is_own_step(start, step.at) for start in self.starts)
        for start in self.starts:
            start.take(step)
        if burn := self.burn:
            taken |= burn.stopped == NEVER
            burn.take(step)
        if not taken:
            self._open(step)

    def review(self, now: float) -> float:
        """Check what is under way, and return when to look again."""
        dues = [self._follow(start, now) for start in self.starts[::-1] if start in self.starts]
        return next_after(now, *dues, self._follow_burn(self.burn, now) if self.burn else NEVER)

    def drop_all(self, now: float) -> None:
        """The meter was away, or the power was, so nothing goes on from where it was."""
        self._end_burn(now)
        self.lightings.forget()
        self.starts, self._known_off = [], False

    def _open(self, step: Step) -> None:
        site, called = self._site, bool(self.call.gas)
        to_inducer = site.usual and step.after < site.rest + SAME_GLOW * site.usual.inducer
        hidden = step.watts <= -LARGE and to_inducer and not any(x.usual for x in self.starts)
        if step.before < DEAD or hidden:  # the recording began with it, or the last blower's fall hid it
            rise = step._replace(at=step.end, before=site.rest if site.meter.bottom else DEAD)
            if rise.watts > LARGE:
                self.starts.append(Start(rise, site, called, disturbed=True))
        elif step.watts >= _OPENING:
            if step.at > self._rises[0] + _QUIET_BEFORE_START:
                # The blower of a start that was missed can look like an inducer.
                follows = step.at < self._rises[-1] + site.plan.first_trial and not self.burn
                self.starts.append(Start(step, site, called, follows and site.running(step.before)))
            if step.watts >= IDLE:
                self._rises.append(step.at)

    def _follow(self, start: Start, now: float) -> float:
        site = self._site
        start.read()
        if now < (ready := start.on + SHORTEST_PURGE + site.pace + 1) and start.stopped == NEVER:
            return ready
        idle = start.disturbed and not (start.hot or start.load or start.called or start.under_blower)
        sized = IDLE < start.inducer < site.plan.largest_inducer
        if self.burn and start.under_blower and not start.usual:  # or it is only a higher firing rate
            sized = near(start.inducer, self.burn.start.inducer, SAME_MOTOR)
        if not sized or (idle and now > start.on + site.plan.first_trial):
            self.starts.remove(start)
            self.unrecognised_loads += start.inducer > IDLE and not start.disturbed
            return NEVER
        finding, proof = self._diagnose(start, now), proved_at(start)
        if finding and finding.lockout and blower_without_inducer(start):
            start.stopped = now
        if now >= proof and start.stopped == NEVER:
            self._prove(start)
            return NEVER
        if finding:
            self._findings.diagnose(finding)
        # A furnace that is not yet known may show itself only by the way that its burn ends.
        ends = start.on + (_LONGEST_BURN if start.blower and like_a_start(start) else _LONGEST_WAIT)
        if start.stopped < NEVER or now >= ends:
            self._close(start, finding, now)
            return NEVER
        tick = start.on + _CHECK_INTERVAL * (round(now - start.on, 3) // _CHECK_INTERVAL + 1)
        return next_after(now, proof, tick if start.usual or start.called or idle else NEVER, ends)

    def _diagnose(self, start: Start, now: float) -> Finding | None:
        site, call, finding = self._site, self.call, stop_of(start, now)
        if finding and finding.fault == "ignition_lockout" and start.made > 1 + bool(start.usual):
            return finding  # even against a thermostat that says it never called
        if (call.gas is not None and not (call.delayed or (call.gas and start.called))) or call.cooling:
            return None
        if (usual := own_template(start)) is None:
            return finding
        if start.stopped < NEVER:
            return finding or self._short_runs.check(start, usual)
        if start.under_blower and (start.hot or not (site.glows or site.modulates)):
            tried = start.trials[0].off if start.hot else start.gas_due(BLOWER_AGE)
            if tried <= now and (cycling := self.lightings.check(tried, start.on, call)):
                self._findings.diagnose(cycling)
        return finding

    def _close(self, start: Start, finding: Finding | None, now: float) -> None:
        """It was not proved: the board gave up, the call ended, it burned briefly, or it was no furnace."""
        site, end = self._site, min(now, start.stopped)
        self.starts.remove(start)
        tried = (start.hot if site.glows else start.lit) and own_template(start) and not start.others
        if not finding and start.stopped < NEVER and burned_briefly(start):
            self._prove(start, end)
        elif finding or tried:
            self._end_burn(now)
            failed = finding is not None and finding.fault in ("ignition_lockout", "igniter_fault")
            unseen = start.blower is not None  # the trial just before it did not show
            trials = (failed and site.plan.trials) or max(1, start.made + unseen)
            stopped = start.stopped if start.stopped < NEVER else None
            self.cycle = self.finished = Cycle(start.on, trials, start.lit and not failed, failed, stopped)
            self._known_off = finding is not None
            self.starts = [x for x in self.starts if x.on > end]
        elif end >= start.on + TOLD_AFTER and not (start.disturbed or start.called or self.burn):
            self.unrecognised_loads += 1
            if not (start.hot or start.load or start.others or start.under_blower or start.run_up):
                site.note_other_load(start.inducer)

    def _prove(self, start: Start, ended: float = NEVER) -> None:
        self._end_burn(start.on)
        self.burn = burn = Burn(start, ended)
        self.cycle, self._known_off = burn.cycle(start.on), self._site.steady
        self.starts, self._short_runs, self.unrecognised_loads = [], ShortRuns(), 0
        if not start.under_blower:
            self.lightings.forget()
        self._findings.clear("blower_fault")
        if start.went_on:
            self._findings.good_start()

    def _follow_burn(self, burn: Burn, now: float) -> float:
        site, due = self._site, burn.review(now)
        lasted = burn.flame.lightings[-1] + IN_ONE_CALL if burn.flame.alight else NEVER
        self.starts = self.starts if burn.stopped < NEVER else []
        self.lightings.follow(burn.flame.lightings, burn.start)
        if now >= lasted or (len(self.lightings.times) == 1 and burn.ran_on):
            self._findings.clear("limit_open")
        elif finding := self._diagnose_burn(burn):
            self._findings.diagnose(finding)
        if burn.rested < NEVER and not site.blowing(site.meter.level.watts):
            self.lightings.forget()
        ends = burn.stopped + (_LONGEST_WAIT if site.learned else _LONGEST_BURN)
        if burn.rested < NEVER or (now >= ends and not self.call.gas):
            self._end_burn(now)
            return NEVER
        return next_after(now, due, lasted, ends)

    def _diagnose_burn(self, burn: Burn) -> Finding | None:
        site, start, call, flame = self._site, burn.start, self.call, burn.flame
        if site.shared and not start.called:
            return None
        if burn.stopped == NEVER:
            if flame.alight is False and call.gas is None:  # with a known call, it is `no_heat`
                return found("limit_open", "pressure_switch_open")._replace(detail=say("may_be_other_fall"))
            known = start.called or site.steady or (site.learned and start.usual)
            tried = flame.trials[0].off if flame.trials else NEVER
            return self.lightings.check(tried, start.on, call) if known else None
        if burn.rested < NEVER and len(flame.lightings) >= LIGHTINGS and call.gas and not call.delayed:
            return found("ignition_lockout", "limit_lockout")
        # Three will do on any board, since the blower's noise hides some trials of a longer set.
        enough = min(site.plan.full_set, 3)
        known = not site.running(start.floor) or (site.learned and start.usual)
        full = known and len(flame.trials) >= enough and are_regular(flame.trials[-enough:], site.pace)
        return found("ignition_lockout") if full else None

    def _end_burn(self, now: float) -> None:
        site, burn, self.burn = self._site, self.burn, None
        if burn is None:
            return
        start = burn.start
        self.finished = cycle = burn.cycle(now)
        # A blower's noise blurs a start, so those that begin under one are learned only for want of others.
        blurred = (start.under_blower and site.learned and start.usual) or burn.others > 2
        lasted = (start.hot or start.lit) and (cycle.burn_seconds or 0) > TOLD_AFTER
        good = burn.ran_on or (burn.stopped < NEVER and (start.called or lasted))
        if good and start.went_on and not blurred:
            site.learn(burn.shape(cycle))


def _is_own_step(start: Start, at: float) -> bool:
    """Whether a step is likelier this start's own than the beginning of another."""
    if start.usual and start.run_up <= start.site.run_up + SLACK:
        return at <= start.tried + start.site.plan.first_trial + BLOWER_AGE
    return at <= start.on + (BLOWER_AGE if start.run_up else SHORTEST_PURGE + SLACK / 2)
