"""A board's jumpers and switches."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.documents import values
from ..core.documents.schema import Invalid, fold
from ..core.errors import shown
from .rules import RULES

Choice = bool | float | str


@dataclass(frozen=True)
class Option:
    """One jumper: either `choices`, or a range from `minimum` to `maximum`.

    Its value is that of the rule that it `sets`; or else each choice has its own `effects` on rules.
    """

    default: Choice
    description: str
    choices: tuple[Choice, ...] | None = None
    minimum: float | None = None
    maximum: float | None = None
    sets: str | None = None
    effects: Mapping[Choice, Mapping[str, Any]] = field(default_factory=dict)
    default_basis: str = "assumed"
    basis: str = "assumed"

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if self.choices is None:
            return f"{self.minimum:g} to {self.maximum:g}"
        *others, last = map(written, self.choices)
        return f"{', '.join(others)} or {last}" if others else last

    def check(self, raw: object) -> Choice:
        """Validate what a user chose."""
        with suppress(Invalid):
            value = self._read(raw)
            if self.choices is not None:
                if value in self.choices:
                    return self.choices[self.choices.index(value)]
            elif self.minimum <= value <= self.maximum:
                return plain(value)
        raise Invalid(f"must be {self.allowed}, not {shown(raw)}")

    def changes(self, value: Choice) -> Mapping[str, Any]:
        """The rules that this value sets, by path."""
        return {self.sets: value} if self.sets else self.effects[value]

    def _read(self, raw: object) -> Any:
        if self.sets:
            return RULES[self.sets].check(raw)
        return values.boolean(raw) if all(isinstance(key, bool) for key in self.effects) else fold(raw)


def plain(value: Choice) -> Choice:
    """120 rather than 120.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def written(value: Choice) -> str:
    """A choice, as a user would write it."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value:g}"
