"""What a report is made from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, tzinfo
from typing import Any, NamedTuple

from ...core.fuel import FUELS, Fuel

Row = Mapping[str, Any]


class Log(NamedTuple):
    """Rows are the published documents, oldest first. An advisory has `until` too, as a problem does.

    `info` is the unit's, or as much of it as is known. `usual` and `upkeep` are as in the state. A replay's
    days also have the fields that `history/tally.py` counts.
    """

    info: Row
    cycles: Sequence[Row] = ()
    problems: Sequence[Row] = ()
    advisories: Sequence[Row] = ()
    days: Sequence[Row] = ()
    usual: Mapping[str, Sequence[float]] = {}
    unseen: Sequence[str] = ()
    """Sentences on what it lacks, beside those that follow from its inputs."""
    upkeep: Mapping[str, str | None] = {}

    def up_to_date(self, info: Row, days: Sequence[Row], usual: Mapping[str, Sequence[float]]) -> Log:
        """With a running unit's own documents, which are newer than the disk's."""
        by_date = {day["date"]: day for day in (*self.days, *days)}
        return self._replace(info=info, days=[by_date[date] for date in sorted(by_date)], usual=usual)

    @property
    def name(self) -> str:
        """What the owner calls the unit."""
        return str(self.info.get("name") or self.info.get("unit") or "Furnace")

    @property
    def fuel(self) -> Fuel | None:
        """What its settings say of the fuel, unless that is from a later release."""
        fuel = self.info.get("fuel")
        return Fuel(**fuel) if fuel and fuel["unit"] in FUELS.get(fuel["kind"], ()) else None

    @property
    def speed(self) -> float:
        """How many times faster than real time the unit ran."""
        return float(self.info.get("speed", 1))

    @property
    def dated(self) -> bool:
        """False for a recording whose times are only seconds."""
        return bool(self.info.get("dated", True))

    def shown_in(self, zone: tzinfo | None) -> tzinfo | None:
        """A sped-up simulation has a clock of its own, and so has a recording with no dates."""
        return zone if self.speed == 1 and self.dated else UTC

    def on_one_clock(self) -> Log:
        """A sped-up simulation's cycles are timed by its own clock, but its problems by the host's.

        So only the latest of each fault keeps a time, which is that of its cycle.
        """
        if self.speed == 1:
            return self
        starts, problems = {cycle["fault"]: cycle["start"] for cycle in self.cycles}, []
        for problem in reversed(self.problems):
            seconds = (real := lasted(problem)) and real * self.speed
            times = {"since": starts.pop(problem["fault"], None), "until": None, "seconds": seconds}
            problems.append({**problem, **times})
        advisories = [{**advisory, "since": None} for advisory in self.advisories]
        return self._replace(problems=problems[::-1], advisories=advisories)


def local(time: object, zone: tzinfo | None) -> datetime | None:
    """A document's time in a zone, or in the computer's for None. An invalid time gives None."""
    try:
        return datetime.fromisoformat(str(time)).astimezone(zone)
    except (ValueError, OverflowError, OSError):
        return None


def date_of(day: object) -> date | None:
    """A document's date. An invalid one gives None."""
    return noon.date() if (noon := local(f"{day}T12:00Z", UTC)) else None


def lasted(problem: Row) -> float | None:
    """A problem's seconds, if it has ended."""
    since, until = (local(problem[name], UTC) for name in ("since", "until"))
    return (until - since).total_seconds() if since and until else problem.get("seconds")
