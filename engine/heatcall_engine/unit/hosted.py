"""A unit as both hosts run it: with UTC times, events, a history, and requests to save."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, NamedTuple, cast

from ..alerts.history import History
from ..alerts.incidents import Alert
from ..alerts.problems import Change
from ..contract import (
    AdvisoryAlert,
    AlertDocument,
    CycleDocument,
    DayDocument,
    EventDocument,
    HistoryEntry,
    StateDocument,
)
from ..control.commands import Command
from ..core.errors import HeatCallError
from ..core.inputs import Reading
from ..core.salvage import salvage
from ..core.saved import AsList, Text, dump, load
from ..records import Advisory, CycleRecord
from .info import describe
from .settings import UnitSettings
from .state import State
from .stored_totals import StoredTotals
from .unit import Unit, check_version

VERSION = 1
SAVE_INTERVAL = 900.0
"""Readings and learned values are saved no more often than this, to spare an SD card."""
TOTALS_INTERVAL = 2.0
"""A total that moves is saved at once, but a sped-up simulation's no more often than this."""
_MOST_UNDATED = 1000
"""Cycle records saved at a stop. Many more would take the document past the size that a host reads."""

UNREADABLE_STATE = {"version": VERSION, "unit": {"version": 1}}
"""Stands for saved state that could not be read at all. The unit then raises `settings_lost`."""


class Update(NamedTuple):
    """What a host has to do now. `state`, `history` and `days` are None when they have not changed."""

    switching: list[tuple[str, bool]]
    state: StateDocument | None
    events: list[EventDocument]
    history: list[HistoryEntry] | None
    save: bool
    alerts: Sequence[AlertDocument | AdvisoryAlert] = ()
    errors: Sequence[str] = ()
    """Tracebacks of faults of our own that did not stop the unit, for the log."""
    cycles: Sequence[CycleDocument] = ()
    days: list[DayDocument] | None = None


class SavedUndated(NamedTuple):
    """Cycle records that still waited for a wall time when the unit stopped.

    Their starts are monotonic times, so they can be dated only until the machine boots again.
    """

    boot: Text = ""
    role: Text = ""
    cycles: tuple[Annotated[CycleRecord, AsList()], ...] = ()


class HostedUnit:
    """Give it input, then `collect` what follows. Only `set_clock` lets wall time decide anything.

    `boot` is the id of the machine's present boot, if the host knows it and `now` counts from that.
    """

    def __init__(
        self, settings: UnitSettings, now: float, saved: object = None, run: str = "", boot: str = ""
    ) -> None:
        kept: dict[str, Any] = {}
        if saved is not None:
            check_version(saved, VERSION)
            kept = dict(cast(Mapping[str, Any], saved))
            check_version(kept.get("unit"), VERSION)
        self.unit = Unit(settings, now, kept.get("unit"), run)
        self._history, lost = salvage(lambda left: History(left.get("history"), left.get("advised")), kept)
        undated, lost_cycles = salvage(lambda left: load(SavedUndated, left.get("undated"), "undated"), kept)
        if boot and (undated.boot, undated.role) == (boot, settings.role):
            self.unit.add_undated_cycles(x for x in undated.cycles if 0 <= x.start <= now)
        lost += lost_cycles
        self.lost: list[HeatCallError] = [*self.unit.lost, *(error.within("saved") for error in lost)]
        """What was damaged in the saved state, and had to be left out."""
        self.info = describe(settings)
        self.state = self.unit.state.to_dict()
        self.days: list[DayDocument] = self.unit.days
        self._collected: State | None = None
        self._believed = True
        self._utc_of: dict[float | None, str | None] = {}
        self._totals = StoredTotals(self.state["totals"])
        self._saved_durable = self.unit.durable
        self._saved_at = now
        self._save_due: float | None = None
        self._save_failed = False
        self._boot, self._stopped = boot, False

    @property
    def history(self) -> list[HistoryEntry]:
        """Recent problems, newest first."""
        return self._history.shown

    @property
    def deadline(self) -> float | None:
        """When to call `advance` and `collect` next."""
        due, save = self.unit.deadline, self._save_due
        return due if save is None else save if due is None else min(due, save)

    def command(self, command: Command, now: float) -> None:
        """Apply a command whole, or raise `HeatCallError`."""
        self.unit.command(command, now)
        if self._save_failed:
            self._save_due = now
        self._save_within(SAVE_INTERVAL)

    def observe(self, reading: Reading, now: float) -> None:
        """Take a named reading."""
        self.unit.observe(reading, now)
        self._save_within(SAVE_INTERVAL)

    def set_clock(self, local: datetime | None, now: float) -> None:
        """Say what the local time is, or None while the clock cannot be trusted."""
        self.unit.set_clock(local, now)

    def advance(self, now: float) -> None:
        """Run every timer that is due."""
        self.unit.advance(now)

    def stop(self, now: float) -> None:
        """End every call to real equipment, at once and for good."""
        self.unit.stop(now)
        self._stopped = True

    def collect(self, now: float, utc: datetime | None) -> Update:
        """Return what has changed since the last time. `utc` is the wall time at `now`.

        While that is None or not believed, every time is null. The history's are filled in once it is.
        """
        unit, history, first = self.unit, self.history, self._collected is None
        believed = unit.believed(utc)
        if bool(believed) != self._believed:
            self._believed, self._collected, self._utc_of = bool(believed), None, {}
            if believed and self._history.undated:
                self._history.date(lambda at: _iso(believed, at - now))
                self._save_within(0.0)

        def time_of(at: float) -> str | None:
            return _iso(believed, at - now) if believed else None

        live = unit.state
        totals = self._totals.shown(live.totals)
        state = live if totals is live.totals else live._replace(totals=totals)
        events = [self._event(change, time_of(change.at), state) for change in unit.take_changes()]
        alerts: list[AlertDocument | AdvisoryAlert] = [
            *(self._alert(alert, time_of(alert.at)) for alert in unit.take_alerts()),
            *(self._advise(each, at, time_of(at), state) for each, at in unit.take_advisories()),
        ]
        days, self.days = self.days, unit.days
        changed = state != self._collected
        if changed:
            self._publish(state, time_of)
            self._save_within(SAVE_INTERVAL)
        return Update(
            switching=unit.take_switching(),
            state=self.state if changed else None,
            events=events,
            history=self.history if first or self.history != history else None,
            save=self._asks_to_save(live, bool(events or alerts), now),
            alerts=alerts,
            errors=unit.take_errors(),
            cycles=unit.take_cycles(now, utc),
            days=self.days if first or self.days is not days else None,
        )

    def save(self, now: float) -> dict[str, Any]:
        """Return the document to store, and to give back at the next start."""
        self.unit.advance(now)
        document = {"version": VERSION, "unit": self.unit.snapshot(), "history": self.history}
        if self._history.advised:
            document["advised"] = self._history.advised
        if self._stopped and self._boot and (cycles := self.unit.undated_cycles[-_MOST_UNDATED:]):
            document["undated"] = dump(SavedUndated(self._boot, self.unit.settings.role, tuple(cycles)))
        self._totals.hand_over(document, self.unit.state.totals)
        return document

    def publish_stored_totals(self, stored: Mapping[str, Any] | None = None) -> None:
        """Let totals move only once `stored` is called. They start from these, or from those restored."""
        self._totals.hold(stored)

    def stored(self, document: dict[str, Any]) -> None:
        """A document from `save` is on the disk. `collect` should follow."""
        self._totals.confirm(document)

    def save_failed(self) -> None:
        """The document could not be stored: ask again at the next command, or in a quarter of an hour."""
        self._save_failed = True
        self._save_within(SAVE_INTERVAL)

    def _save_within(self, seconds: float) -> None:
        """Have the next save come at most this long after the last."""
        if self._save_due is None or self._save_due > self._saved_at + seconds:
            self._save_due = self._saved_at + seconds

    def _asks_to_save(self, state: State, news: bool, now: float) -> bool:
        if self._totals.unsaved(state.totals) and not self._save_failed:
            self._save_within(TOTALS_INTERVAL if self._totals.holding else 0.0)
        durable = self.unit.durable
        if not (
            news or durable != self._saved_durable or (self._save_due is not None and now >= self._save_due)
        ):
            return False
        self._saved_durable, self._saved_at, self._save_due, self._save_failed = durable, now, None, False
        self._totals.ask(state.totals)
        return True

    def _event(self, change: Change, time: str | None, state: State) -> EventDocument:
        """Enter a change in the history, and return its event."""
        if change.type == "raised":
            self._history.enter(change.problem, time, [incident.id for incident in state.incidents])
        else:
            self._history.end(change.problem, time)
        if time is None:
            field = "since" if change.type == "raised" else "until"
            self._history.date_later(change.problem.id, field, change.at)
        return cast(EventDocument, change.problem.to_dict() | {"time": time, "type": change.type})

    def _alert(self, alert: Alert, time: str | None) -> AlertDocument:
        times = {"since": self._history.since(alert.incident.id), "time": time}
        return cast(AlertDocument, alert.incident.to_dict(alert.about) | times | {"type": alert.type})

    def _advise(self, advisory: Advisory, at: float, time: str | None, state: State) -> AdvisoryAlert:
        if time is None:
            self._history.date_later(advisory.id, "advised", at)
        else:
            self._history.advise(advisory.id, time, [each.id for each in state.advisories])
        return cast(AdvisoryAlert, advisory.to_dict() | {"time": time, "type": "advisory"})

    def _publish(self, state: State, time_of: Callable[[float], str | None]) -> None:
        # An instant keeps the wall time that it was first given, so that a countdown does not jitter.
        self._utc_of = {
            at: None if at is None else self._utc_of.get(at) or time_of(at)
            for at in (state.phase_ends, state.wait_ends, state.plan.next_at)
        }
        self._collected = state
        self.state = state.to_dict()
        self.state["furnace"]["phase_ends"] = self._utc_of[state.phase_ends]
        self.state["thermostat"]["wait_ends"] = self._utc_of[state.wait_ends]
        self.state["thermostat"]["next_at"] = self._utc_of[state.plan.next_at]
        for problem in state.problems:
            self._history.amend(problem)
        for shown in (*self.state["problems"], *self.state["incidents"]):
            shown["since"] = self._history.since(shown["id"])
        for advisory in self.state["advisories"]:
            advisory["since"] = self._history.advised.get(advisory["id"])


def _iso(utc: datetime, seconds_later: float) -> str:
    return (utc + timedelta(seconds=seconds_later)).astimezone(UTC).isoformat(timespec="milliseconds")
