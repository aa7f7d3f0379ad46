"""All of a unit's evidence, behind one face."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..inputs import Input
from ..signals import AT_REST, NEVER, TERMINALS, Calls, Finding, Signals
from .calls import sensed_calls
from .reconcile import reconcile
from .witness import Tally

if TYPE_CHECKING:
    from ..boards import Board


class Evidence:
    """Takes sensor readings and the model's signals, and says what may be shown and what is wrong."""

    def __init__(
        self,
        board: Board,
        inputs: Mapping[str, Input],
        now: float,
        saved: object = None,
        watching: bool = False,
    ) -> None:
        self._watching = watching
        self._expected = AT_REST
        self._readings: dict[str, Any] = {}
        self.deadline = NEVER
        self.sensed: Mapping[str, bool] = {}
        self.findings: tuple[Finding, ...] = ()
        self.tally: Tally | None = None
        self.view = reconcile(AT_REST, () if watching else TERMINALS, {})

    def observe(
        self, kind: str, value: Any, now: float, stamp: float | None = None, retained: bool = False
    ) -> None:
        """Take a cleaned reading. None says that the input is unavailable."""
        self._readings[kind] = value
        if (sensed := sensed_calls(self._readings)) != self.sensed:
            self.sensed = sensed
        self.advance(now)

    def follow(self, calls: Calls, expected: Signals, now: float) -> None:
        """Take the calls on the furnace, and what the model makes of them."""
        self._expected = expected
        self.advance(now)

    def advance(self, now: float) -> None:
        """Run whatever is due."""
        gas = self._readings.get("gas")
        observed = {} if gas is None else {"gas": (self._expected.gas or 1) if gas else 0}
        view = reconcile(self._expected, self.sensed if self._watching else TERMINALS, observed)
        if view != self.view:
            self.view = view

    def snapshot(self, now: float) -> dict[str, Any]:
        """What must survive a restart."""
        return {}
