"""What the machines have in common: rules, timers, and a memory that can be saved."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from ...documents.schema import Validator
from ..rules import Rules
from .timers import Timers

SPEEDS = ("off", "creep", "fan", "heat", "heat2", "cool", "cool2")
INDUCER_SPEEDS = ("off", "on", "low", "high")


class Machine:
    """`KEPT` names the attributes that a snapshot holds. Their values at rest are class attributes."""

    KEPT: ClassVar[Mapping[str, Validator[Any]]]

    def __init__(self, rules: Rules, timers: Timers) -> None:
        self.rules = rules
        self.timers = timers

    def memory(self) -> dict[str, Any]:
        """The kept attributes that are not at rest."""
        return {name: now for name in self.KEPT if (now := getattr(self, name)) != getattr(type(self), name)}

    def recall(self, memory: Mapping[str, Any]) -> None:
        """Take back what `memory` returned."""
        for name, value in memory.items():
            setattr(self, name, value)
