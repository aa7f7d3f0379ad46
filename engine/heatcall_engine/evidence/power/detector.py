"""What the attempts on a circuit amount to: cycles, findings and signals."""

from __future__ import annotations

from typing import Any

from ...signals import NEVER, Finding
from ..findings import Findings
from ..plan import Plan
from ..witness import NO_CLAIMS, Asked, Claims, Cycle, Witness, next_after
from .attempt import SLOWEST_METER, Attempt
from .habits import Habits, near
from .loads import Circuit
from .lockouts import trials_until_lockout
from .steps import Step, Steps
from .trials import QUIET

_INDUCER_WATTS = (30, 350)
_FEWEST_RELIGHTS = 2
_LEAST_STANDBY = 5.0
_BRIEF_OUTAGE = 30.0
_UNANSWERED = 180.0
"""Seconds for which a call may go on with no more than an inducer running."""

_BURNER_OFF: Claims = {"inducer": False, "igniter": False, "gas": False, "flame": False}
_AT_REST: Claims = {**_BURNER_OFF, "blower": False}
_BURNING: Claims = {"phase": "heating", "inducer": True, "igniter": False, "gas": True, "flame": True}
_UNLIT: Claims = {"gas": None, "flame": None, "blower": None}


class PowerDetector(Witness):
    """Infers each start, its trials and a lockout from the watts of the furnace's circuit."""

    def __init__(self, plan: Plan, findings: Findings, habits: Habits) -> None:
        self.habits = habits
        self._plan = plan
        self._findings = findings
        self._steps: Steps | None = None
        self._circuit = Circuit(0)
        self._attempts: list[Attempt] = []
        self._burner_off = False
        self._call_ended = -NEVER
        self._lost_at = NEVER
        self._gave_up_at = self._unanswered_at = self._answered_at = self._review_at = NEVER

    def follow(self, asked: Asked, now: float) -> None:
        """Take a change in the calls or in the model."""
        if asked.gas != self._asked.gas:
            self._gave_up_at = self._unanswered_at = self._answered_at = NEVER
            if asked.gas is False and self._asked.gas:
                self._call_ended = now
        super().follow(asked, now)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take a reading in watts. Most change nothing, and cost little."""
        lost_at, self._lost_at = self._lost_at, min(self._lost_at, now) if value is None else NEVER
        if value is None:
            self._gave_up_at = self._unanswered_at = self._answered_at = NEVER
            self.review(now)
        elif self._steps is None or (self._attempts and now > lost_at + _BRIEF_OUTAGE):
            self._begin(value, now)
        elif finished := self._steps.read(value, now):
            for step in finished:
                self._take(step, self._steps.interval)
            self.review(now)
        elif lost_at < NEVER:
            self.review(now)
        else:
            self.deadline = min(self._review_at, self._steps.deadline)

    def review(self, now: float) -> None:
        """Judge every attempt, and the call."""
        steps = self._steps
        if steps is None or self._lost_at < NEVER:
            self.inferred, self.deadline = NO_CLAIMS, NEVER
            return
        if now >= steps.deadline:
            for step in steps.settle():
                self._take(step, steps.interval)
        if 1 <= steps.level < self.habits.standby:
            self.habits = self.habits._replace(standby=steps.level)
        self._judge_attempts(now)
        self._judge_call(steps.level - self.habits.standby, now)
        self.note = "meter_too_slow" if self.habits.interval > SLOWEST_METER else None
        self.inferred = NO_CLAIMS if self.note else self._claims(steps.level - self.habits.standby)
        timers = (self._gave_up_at, self._unanswered_at, self._answered_at)
        self._review_at = next_after(now, *timers, *(attempt.deadline(now) for attempt in self._attempts))
        self.deadline = min(self._review_at, steps.deadline)

    def _begin(self, watts: float, now: float) -> None:
        """Start afresh. A very first reading of an inducer's size may be a start that has just begun."""
        starting = self._steps is None and 2 * _INDUCER_WATTS[0] <= watts <= _INDUCER_WATTS[1]
        level = _LEAST_STANDBY if starting else watts
        self._steps = Steps(level, now, self.habits.interval)
        self._steps.read(watts, now)
        self._circuit, self._attempts, self._burner_off = Circuit(level), [], False
        self.review(now)

    def _take(self, step: Step, interval: float) -> None:
        self.habits = self.habits._replace(interval=interval)
        if step.after < step.before:
            self._circuit.fall(step, self.habits)
        elif step.after > step.before:
            load = self._circuit.rise(step)
            if load.watts >= _INDUCER_WATTS[0]:
                self._attempts.append(Attempt(load, self._plan, bool(self._asked.gas)))
                self._burner_off, self._gave_up_at = False, NEVER

    def _judge_attempts(self, now: float) -> None:
        for attempt in self._attempts:
            attempt.read(self._circuit, self.habits, now)
        hidden = [x for x in self._attempts if x.hides_inducer]
        if hidden and self.habits.inducer and not any(x.familiar and x.trials for x in self._attempts):
            self._circuit.divide(hidden[-1].inducer, self.habits.inducer)
            hidden[-1].read(self._circuit, self.habits, now)
        for attempt in self._ranked():
            if attempt not in self._attempts:
                continue
            if not attempt.proven and attempt.lit(now) and not self._outranked(attempt):
                self._record(attempt, max(attempt.trials, 1), lit=True)
                self.habits = attempt.prove(now)
                attempt.read(self._circuit, self.habits, now)
                self._findings.good_start()
            if attempt.inducer.off < NEVER:
                self._close(attempt, now)
        self._attempts = [x for x in self._attempts if x.inducer.off == NEVER and not x.stale(now)]

    def _ranked(self) -> list[Attempt]:
        """The attempts whose first load could be an inducer, now that any surge is over, best first."""
        low, high = _INDUCER_WATTS
        sized = (x for x in self._attempts if x.proven or low / 2 <= x.inducer.watts <= high)
        return sorted(sized, key=lambda attempt: attempt.rank, reverse=True)

    def _outranked(self, attempt: Attempt) -> bool:
        """Whether another attempt explains the same loads better."""
        for other in (x for x in self._ranked() if not x.proven):
            if other.inducer is attempt.blower and other.hot_surface and not attempt.hot_surface:
                return True
            same_blower = other.blower is not None and other.blower is attempt.blower
            same_trial = other.pulses and attempt.pulses and other.pulses[-1].off == attempt.pulses[-1].off
            if (same_blower or same_trial) and other.rank > attempt.rank:
                return True
        return False

    def _close(self, attempt: Attempt, now: float) -> None:
        """The inducer has stopped: the cycle is over, the call ended early, or the board gave up."""
        last_trial = attempt.pulses[-1].off if attempt.pulses else attempt.inducer.off
        cut_short = attempt.inducer.on < self._call_ended <= last_trial
        trials = 0 if cut_short else trials_until_lockout(attempt)
        if trials:
            self._findings.infer(Finding("ignition_lockout", "inferred", lockout=True))
        is_a_trial = any(
            x.on == attempt.inducer.on
            for other in self._attempts
            if other is not attempt
            for x in other.pulses
        )
        if attempt.proven:
            self._burner_off = True
            if self._asked.gas and len(attempt.relights) >= _FEWEST_RELIGHTS and not cut_short:
                self._gave_up_at = now + QUIET
        elif trials or (
            attempt.credible
            and (attempt.failed or attempt.valve)
            and not is_a_trial
            and not self._outranked(attempt)
        ):
            self._record(attempt, trials or attempt.trials, bool(attempt.valve), lockout=bool(trials))
            self._burner_off = True
            if self._asked.gas and attempt.failed and not (cut_short or attempt.outlasted):
                self._gave_up_at = now + QUIET

    def _record(self, attempt: Attempt, trials: int, lit: bool, lockout: bool = False) -> None:
        self.cycle = Cycle(attempt.inducer.on, min(trials, self._plan.trials or trials), lit, lockout)
        self._attempts = [attempt]

    def _judge_call(self, working: float, now: float) -> None:
        """With W known to be on, a furnace that stays at rest has failed, however slow the meter."""
        if not self._asked.gas:
            return
        burning = any(attempt.proven or attempt.trials for attempt in self._attempts)
        stalled = working < 25 or (not burning and near(working, self.habits.inducer, 1.2))
        self._unanswered_at = min(self._unanswered_at, now + _UNANSWERED) if stalled else NEVER
        blowing = self.habits.interval > SLOWEST_METER and not stalled and working > 200
        self._answered_at = min(self._answered_at, now + self._plan.proof) if blowing else NEVER
        if now >= self._gave_up_at:
            self._findings.infer(Finding("ignition_lockout", "inferred", lockout=True))
        if now >= self._unanswered_at:
            self._findings.infer(Finding("no_heat", "inferred"))
        if now >= self._answered_at:
            self._findings.good_start()

    def _claims(self, working: float) -> Claims:
        ranked = [x for x in self._ranked() if x.proven or x.familiar or x.credible]
        if ranked:
            return self._progress(next((x for x in ranked if x.proven), ranked[0]))
        if working < 25:
            return _AT_REST if self._asked.gas is not None else {**_AT_REST, "phase": "idle"}
        return _BURNER_OFF if self._burner_off else NO_CLAIMS

    def _progress(self, attempt: Attempt) -> Claims:
        if self._asked.gas is False and attempt.called:
            return {"inducer": True}
        if attempt.proven and not attempt.pulses:
            return _BURNING
        # Until a start is proven, a second warm-up can pass for the blower.
        if attempt.blower and near(attempt.blower.watts, self.habits.blower, 1.15):
            return {**_BURNING, "blower": True, "trial": max(attempt.trials, 1)}
        trial = max(attempt.trials + bool(attempt.igniter), 1)
        phase = "igniter_warm_up" if attempt.igniter else "ignition" if attempt.trials else "pre_purge"
        claims = {"inducer": True, "igniter": True} if attempt.igniter else {"inducer": True}
        if self._asked.gas and trial == 1 and not attempt.proven:
            return claims
        return {**claims, **_UNLIT, "phase": None if attempt.blower else phase, "trial": trial}
