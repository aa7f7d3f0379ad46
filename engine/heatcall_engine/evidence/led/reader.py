"""What the LED's code says about the furnace."""

from __future__ import annotations

from typing import Any

from ...boards import Board
from ...signals import NEVER, Finding
from ..findings import Findings
from ..plan import Plan
from ..witness import NO_CLAIMS, Claims, Witness, next_after
from .decoder import Decoder
from .spelling import COLOURS_NEEDED, HEATING, NORMAL, QUIET

_NORMAL_IS_PROOF = 1800.0
"""With no call known, a furnace that stays normal this long after a lockout is taken to have lit."""

_BRIEF_OUTAGE = 2.0
_HEATS_ANYWAY = ("weak_flame", "high_fire_switch_open", "compressor_low_pressure", "compressor_high_pressure")
_MAY_HEAT = ("ignition_failure", "reversed_polarity", "blower_fault", "inducer_fault", "unknown_code")


class LedReader(Witness):
    """Reads the inputs `led` and `led2`, which sees the second colour of a two-colour board."""

    def __init__(self, board: Board, plan: Plan, findings: Findings, inverted: bool) -> None:
        self.inverted = inverted
        self.repeating = False
        self.proves_start = False
        """Whether the LED has shown no fault for longer than a failed start could have taken."""
        self._board = board
        self._plan = plan
        self._findings = findings
        self._lit: dict[str, bool | None] = {}
        self._decoder: Decoder | None = None
        self._lost_at = NEVER
        self._showing: str | None = None
        self._well = False
        self._proof: tuple[float, float] = (NEVER, NEVER)
        self._gave_up_at = NEVER

    def read(self, kind: str, value: Any, now: float, stamp: float | None) -> None:
        """Take the level that one sensor sees."""
        unchanged = value == self._lit.get(kind)
        self._lit[kind] = value
        level = 2 if self._lit.get("led2") else int(bool(self._lit.get("led")))
        if None in self._lit.values():
            self._lost_at = min(self._lost_at, now)
        elif self._decoder is None or now > self._lost_at + _BRIEF_OUTAGE:
            self._decoder, self._lost_at = Decoder(self._board, self.inverted, level, now, stamp), NEVER
        else:
            self._decoder.repeating, self._lost_at = self.repeating, NEVER
            if unchanged or level != self._decoder.level:  # else the second colour hides this edge
                self._decoder.report(level, now, stamp)
        self.review(now)

    def review(self, now: float) -> None:
        """Act on what the decoder shows, and on how long it has shown it."""
        decoder = self._decoder if self._lost_at == NEVER else None
        if decoder:
            if now >= decoder.deadline:
                decoder.advance(now)
            self.inverted = decoder.inverted
        if (showing := decoder.showing if decoder else None) != self._showing:
            self._show(showing, now)
        called = True if showing == HEATING else self._asked.gas
        wait = (
            NEVER if not self._well or called is False else self._plan.proof if called else _NORMAL_IS_PROOF
        )
        if wait != self._proof[0]:
            self._proof = (wait, now + wait)
        self.proves_start = now >= self._proof[1]
        if now >= self._gave_up_at:
            self._findings.infer(Finding("ignition_lockout", "inferred", showing, lockout=True))
        timers = next_after(now, self._proof[1], self._gave_up_at)
        self.deadline = min(timers, decoder.deadline) if decoder else timers

    def _show(self, showing: str | None, now: float) -> None:
        self._showing, self._gave_up_at = showing, NEVER
        self.note = COLOURS_NEEDED if showing == COLOURS_NEEDED else None
        self.observed = self.inferred = NO_CLAIMS
        self._well = showing in (NORMAL, HEATING, QUIET)
        if showing is None or self.note:
            self._findings.lose_sight()
        elif not self._well:
            self._show_code(showing, now)
        else:
            # A dark LED is also what a sensor that has slipped off sees, so it overrules nothing.
            self._findings.show(
                None, contradicts_lockout=showing != QUIET and self._board.led.normal != "off"
            )
            if showing != QUIET:
                self.observed = {"code": None, "fault": None, "lockout": False}

    def _show_code(self, code: str, now: float) -> None:
        entry = self._board.codes.get(code)
        fault, lockout = (entry.fault, entry.lockout) if entry else ("unknown_code", False)
        # Some boards go on showing their retry code once they have given up.
        also_lockout = bool(entry and not lockout and "ignition_lockout" in entry.when)
        self._well = fault is None or fault in _HEATS_ANYWAY
        self._gave_up_at = now + self._plan.proof if also_lockout else NEVER
        self._findings.show(
            Finding(fault, "observed", code, lockout) if fault else None,
            contradicts_lockout=not self._well and fault not in ("ignition_failure", "unknown_code"),
        )
        observed: dict[str, Any] = {"code": code, "fault": fault}
        if entry and not also_lockout:
            observed["lockout"] = lockout
        self.observed = {**observed, "phase": "lockout"} if lockout else observed
        self.inferred = NO_CLAIMS if self._well else _burner(fault, lockout)


def _burner(fault: str | None, lockout: bool) -> Claims:
    """What a fault that is not harmless means for the burner."""
    if fault == "false_flame":
        return {"gas": False, "flame": True}
    return {"flame": None} if fault in _MAY_HEAT and not lockout else {"gas": False, "flame": False}
