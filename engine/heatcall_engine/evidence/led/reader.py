"""What the board's code says about the furnace."""

from __future__ import annotations

from typing import Any

from ...boards import Board
from ...core.signals import NEVER, Finding
from ..detector import NO_CLAIMS, Claims, Detector, next_after
from ..findings import Findings
from ..plan import Plan
from .decoder import Decoder
from .display import Display
from .meaning import COLOURS_NEEDED, HEATING, NORMAL, QUIET
from .pair import PairDecoder

_NORMAL_IS_PROOF = 1800.0
"""With no call known, a furnace that stays normal this long after a lockout is taken to have lit."""

_BRIEF_OUTAGE = 2.0
"""How long a sensor may be unavailable before the flashes so far are dropped."""
_WAIT_FOR_SECOND = 30.0
"""How long one sensor of a pair may report alone before the owner is told that it takes two."""
_NO_FAULT_SHOWN = (NORMAL, HEATING, QUIET)
_NO_FAULT: Claims = {"fault": None, "lockout": False}
_HEATS_ANYWAY = ("weak_flame", "high_fire_switch_open", "compressor_low_pressure", "compressor_high_pressure")
_VAGUE = ("ignition_failure", "unknown_code", "other_fault")
"""Faults that a board may show during an ignition lockout."""
_MAY_HEAT = (*_VAGUE, "reversed_polarity", "low_voltage", "blower_fault", "inducer_fault", "gas_valve_fault")


def decoder_for(board: Board) -> type[Decoder | PairDecoder]:
    """What reads the light sensors on a board's indicator."""
    return PairDecoder if board.led.style == "pair" else Decoder


class LedReader(Detector):
    """Reads the inputs `led`, `led2`, which sees a second colour or LED, and `code`, which is text."""

    def __init__(self, board: Board, plan: Plan, findings: Findings, inverted: bool) -> None:
        self.inverted = inverted
        self.repeating = False
        self._board = board
        self._plan = plan
        self._findings = findings
        self._lit: dict[str, bool | None] = {}
        self._decoder: Decoder | PairDecoder | None = None
        self._display = Display(board)
        self._lost_at = self._lone_at = NEVER
        self._showing: str | None = None
        self.last_read: str | None = None
        self.called: bool | None = None
        """Whether heat is called for, by the LED itself or by another input."""
        self._healthy = self._healthy_for_long = self._rules_out_lockout = False
        self._proof_takes = self._proved_at = self._gave_up_at = NEVER

    @property
    def proves_start(self) -> bool:
        """Whether no fault has shown for longer than a failed start could have taken.

        An LED that cannot rule out a lockout ends only one that it showed itself.
        """
        lockout = self._findings.lockout
        return self._healthy_for_long and (self._rules_out_lockout or not lockout or lockout.code is not None)

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take the level that one light sensor sees, or a code's text."""
        if kind == "code":
            self._display.report(value, now)
        elif self._board.led.style != "display":
            self._read_light(kind, value, now, stamp)
        self.review(now)

    def _read_light(self, kind: str, value: bool | None, now: float, stamp: float | None) -> None:
        unchanged = value == self._lit.get(kind)
        self._lit[kind] = value
        first, second = (bool(self._lit.get(sensor)) for sensor in ("led", "led2"))
        paired = self._board.led.style == "pair"
        level = first + 2 * second if paired else 2 if second else int(first)
        lone = paired and len(self._lit) < 2
        self._lone_at = min(self._lone_at, now + _WAIT_FOR_SECOND) if lone else NEVER
        if lone or None in self._lit.values():
            self._lost_at = min(self._lost_at, now)
        elif self._decoder is None or now > self._lost_at + _BRIEF_OUTAGE:
            self._decoder = decoder_for(self._board)(self._board, self.inverted, level, now, stamp)
            self._lost_at = NEVER
        else:
            self._decoder.repeating, self._lost_at = self.repeating, NEVER
            if unchanged or level != self._decoder.level:  # else the second colour hides this edge
                self._decoder.report(level, now, stamp)

    def review(self, now: float) -> None:
        """Act on what is shown, and on how long it has been shown."""
        decoder = self._decoder if self._lost_at == NEVER else None
        if decoder:
            if now >= decoder.deadline:
                decoder.advance(now)
            self.inverted = decoder.inverted
        if now >= self._display.deadline:
            self._display.advance(now)
        showing = decoder.showing if decoder else COLOURS_NEEDED if now >= self._lone_at else None
        told = self._display.showing
        if told and (told not in _NO_FAULT_SHOWN or showing in (None, QUIET, COLOURS_NEEDED)):
            showing = told
        if showing != self._showing:
            self._show(showing, now)
        self.called = True if showing == HEATING else self._call.gas
        by_call = {True: self._plan.proof, None: _NORMAL_IS_PROOF, False: NEVER}
        wait = by_call[self.called] if self._healthy else NEVER
        if wait != self._proof_takes:
            self._proof_takes, self._proved_at = wait, now + wait
        self._healthy_for_long = now >= self._proved_at
        if now >= self._gave_up_at:
            self._findings.infer(Finding("ignition_lockout", "inferred", showing, lockout=True))
        timers = next_after(now, self._proved_at, self._gave_up_at, self._lone_at, self._display.deadline)
        self.deadline = min(timers, decoder.deadline) if decoder else timers

    def _show(self, showing: str | None, now: float) -> None:
        self._showing, self._gave_up_at = showing, NEVER
        self.notes = (COLOURS_NEEDED,) if showing == COLOURS_NEEDED else ()
        self.observed = self.inferred = NO_CLAIMS
        self._healthy, self._rules_out_lockout = showing in _NO_FAULT_SHOWN, False
        if showing is None or self.notes:
            self._findings.mark_led_unreadable()
            return
        self.last_read = showing
        if self._healthy:
            self._show_no_code(showing)
        else:
            self._show_code(showing, now)

    def _show_no_code(self, word: str) -> None:
        board = self._board
        may_be_lockout = word == QUIET or (word == HEATING and board.led.heating_lookalike)
        tells = board.shows_lockout and not may_be_lockout
        # A dark LED is also what a sensor that has slipped off sees, so it overrules nothing.
        doubtful = board.led.normal == "off" or board.bases.get("led.normal") == "assumed"
        self._rules_out_lockout = tells and not doubtful
        self._findings.show(None, contradicts_lockout=self._rules_out_lockout)
        if self._rules_out_lockout:
            self.observed = {"code": None, **_NO_FAULT}
        elif word != QUIET:
            self.observed, self.inferred = {"code": None}, _NO_FAULT if tells else NO_CLAIMS

    def _show_code(self, code: str, now: float) -> None:
        board = self._board
        entry = board.codes.get(code)
        fault, lockout = (entry.fault, entry.lockout) if entry else ("unknown_code", False)
        # Some boards go on showing the same code once they have given up.
        may_be_lockout = bool(entry and not lockout and any(x.endswith("_lockout") for x in entry.faults))
        gives_up = bool(entry and not lockout and "ignition_lockout" in entry.when)
        self._healthy = fault is None or fault in _HEATS_ANYWAY
        self._rules_out_lockout = self._healthy and board.shows_lockout
        self._gave_up_at = now + self._plan.proof if gives_up else NEVER
        self._findings.show(
            Finding(fault, "observed", code, lockout, board.alternatives(fault, code)) if fault else None,
            contradicts_lockout=not self._healthy and fault not in _VAGUE,
        )
        observed: dict[str, Any] = {"code": code, "fault": fault}
        if entry and not may_be_lockout and (lockout or board.shows_lockout):
            observed["lockout"] = lockout
        self.observed = {**observed, "phase": "lockout"} if lockout else observed
        self.inferred = NO_CLAIMS if self._healthy else _burner(fault, lockout)


def _burner(fault: str | None, lockout: bool) -> Claims:
    """What a fault that is not harmless means for the burner."""
    if fault == "false_flame":
        return {"gas": False, "flame": True}
    return {"flame": None} if fault in _MAY_HEAT and not lockout else {"gas": False, "flame": False}
