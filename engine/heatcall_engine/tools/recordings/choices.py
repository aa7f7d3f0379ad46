"""What the owner says where files do not."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from ...core.documents.schema import fold
from ...core.errors import HeatCallError, shown

ROLES = ("power", "led", "supply", "calls", "room", "outdoor", "target")
SECONDS = ("heat", "cool", "backup")
"""What a column of seconds run in each row can be named as."""
_MOST_LISTED = 60


@dataclass(frozen=True)
class Choices:
    """Each is a flag of `heatcall observe`. A column is `NAME`, or `ROLE=NAME`."""

    columns: Sequence[str] = ()
    zone: tzinfo | None = None
    day_first: bool | None = None
    unit: str | None = None
    degrees: str | None = None
    fahrenheit: bool = False
    used: set[str] = field(default_factory=set)
    """The columns that some file had."""

    def named(self, role: str) -> str | None:
        """The last name given for a role."""
        return next((name for given, name in map(_split, reversed(self.columns)) if given == role), None)

    def among(
        self, names: Sequence[str], roles: Container[str | None] = (None, *ROLES, *SECONDS)
    ) -> list[tuple[str | None, str]]:
        """Which of these names the owner chose, whole or by a part, each as its role and its name."""
        chosen = []
        for column in self.columns:
            role, name = _split(column)
            if role not in roles:
                continue
            found = [x for x in names if fold(x) == fold(name)] or [x for x in names if fold(name) in fold(x)]
            if found[1:]:
                raise must_choose(f"{shown(column)} fits", "names", found)
            if found:
                self.used.add(column)
                chosen.append((role, found[0]))
        return chosen

    def one_of(self, names: Sequence[str], what: str) -> str:
        """The name that was chosen, or the only one."""
        chosen = [name for _, name in self.among(names)] or names
        if len(chosen) != 1:
            raise must_choose("holds", what, chosen) if chosen else HeatCallError("", "holds no readings")
        return chosen[0]

    def check_all_used(self) -> None:
        """Refuse a column that no file had."""
        for column in self.columns:
            if column not in self.used and _split(column)[0] != "time":
                raise HeatCallError("--column", f"no file has {shown(column)}")


def must_choose(subject: str, what: str, names: Sequence[str]) -> HeatCallError:
    """The error that lists what a file holds."""
    listed = "".join(f"\n  {name}" for name in names[:_MOST_LISTED]) + "\n  ..." * (len(names) > _MOST_LISTED)
    return HeatCallError("", f"{subject} {len(names)} {what}; choose with --column NAME:{listed}")


def _split(column: str) -> tuple[str | None, str]:
    role, equals, name = column.partition("=")
    return (fold(role), name) if equals and fold(role) in (*ROLES, *SECONDS, "time") else (None, column)
