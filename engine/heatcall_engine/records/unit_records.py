"""A unit's records: the recorder of cycles, and the totals, days and advisories that follow."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, NamedTuple

from ..core.clock import HOUR, Clock
from ..core.documents.typed import Range
from ..core.equipment import Equipment
from ..core.saved import Deadline, IfSet, Text, dump, load
from ..core.signals import Finding
from .advisor import Advisor, SavedAdvisor
from .cycle import Air, CycleRecord, Observation
from .days import Days, SavedDays
from .recorder import Recorder
from .totals import Totals

_MOST_UNREAD = 5000
_CALL_KINDS = {"action", "w1"}


class Upkeep(NamedTuple):
    """The local dates of the last service, and of the last new filter."""

    serviced: Text | None = None
    filter_changed: Text | None = None


class SavedRecords(NamedTuple):
    """`under_way` says that a start has been counted whose call goes on."""

    under_way: bool = False
    hour: Annotated[int, Range(0, 23)] = 0
    hour_ends: Annotated[Deadline, Range(0, HOUR)] = HOUR
    days: SavedDays = ()
    advisor: SavedAdvisor = SavedAdvisor()
    upkeep: IfSet[Upkeep] = Upkeep()


class UnitRecords:
    """The same for a live unit and for a recording. Times start at zero.

    `kinds` are those of the inputs, or None for a simulation. `air` is asked hourly, and for each call.
    """

    def __init__(
        self,
        equipment: Equipment,
        kinds: Collection[str] | None,
        air: Callable[[], Air] = Air,
        saved: Mapping[str, Any] | None = None,
        run: str = "",
    ) -> None:
        saved = saved or {}
        kept = load(SavedRecords, saved.get("records"), "records")
        counts_trials = equipment.is_furnace and (kinds is None or "power" in kinds or "gas" in kinds)
        self.totals = Totals(equipment, saved.get("totals"), counts_trials)
        self.days = Days(self.totals, kept.days)
        self.advisor = Advisor(kept.advisor, kinds is None, counts_trials, run)
        self.upkeep = kept.upkeep
        self.cycles: deque[CycleRecord] = deque(maxlen=_MOST_UNREAD)
        """Those that have not been taken."""
        self._equipment, self._kinds, self._air = equipment, kinds or (), air
        self.drop_call()
        if kept.under_way:
            self._recorder.resume(0.0)
        self._findings: tuple[Finding, ...] | None = None
        self._notes: tuple[str, ...] = ()
        self._run_time_unknown = False
        self._compressor_on: float | None = None
        self._hour, self._hour_ends = kept.hour, kept.hour_ends
        self._hour_before = self.totals.meters(0.0)
        self.deadline = 0.0

    def follow(self, seen: Observation, clock: Clock | None, now: float) -> None:
        """Take a change, or run what is due."""
        self._notes = seen.furnace.notes
        self._run_time_unknown = seen.furnace.source == "unknown" and not _CALL_KINDS.isdisjoint(self._kinds)
        if clock is not self.days.clock or now >= self.days.deadline:
            self.days.follow(clock, now)
        self._recorder.follow(seen, now)
        self._follow_compressor(seen.furnace.signals.compressor > 0, now)
        if seen.findings is not self._findings:
            # What stood before a restart has not come up again.
            before = seen.findings if self._findings is None else self._findings
            known = {(x.fault, x.lockout) for x in before}
            self._findings = seen.findings
            for finding in seen.findings:
                if (finding.fault, finding.lockout) not in known:
                    self.advisor.found(finding, now)
        if now >= self._hour_ends:
            self._end_hour(now)
        self.deadline = min(
            self._recorder.deadline, self.totals.deadline, self.days.deadline, self._hour_ends
        )

    def start_afresh(self, filter_only: bool, now: float) -> None:
        """The furnace has a new filter, or was serviced. Without a clock, its date is not known."""
        today = self.days.clock and str(self.days.clock.day(now))
        self.upkeep = self.upkeep._replace(**{"filter_changed" if filter_only else "serviced": today})
        self.advisor.start_afresh(filter_only, now)

    def interrupt(self, now: float) -> None:
        """HeatCall is stopping, or the recording has ended: record the call under way."""
        self._recorder.interrupt(now)

    def drop_call(self) -> None:
        """Record afresh, without the call under way."""
        self._recorder = Recorder(self.totals, self._equipment, self._kinds, self._air, self._write)

    def snapshot(self, now: float) -> dict[str, Any]:
        """The section `records`."""
        days, advisor = self.days.to_save(now), self.advisor.to_save()
        saved = SavedRecords(
            self._recorder.under_way, self._hour, self._hour_ends, days, advisor, self.upkeep
        )
        return dump(saved, now)

    def _follow_compressor(self, running: bool, now: float) -> None:
        """A meter can show many runs in one call."""
        if running and self._compressor_on is None:
            self._compressor_on = now
        elif not running and self._compressor_on is not None:
            self.advisor.ran("compressor", self._compressor_on, now - self._compressor_on, now)
            self._compressor_on = None

    def _write(self, cycle: CycleRecord, now: float) -> None:
        self.cycles.append(cycle)
        if cycle.lit and cycle.burn_seconds and not cycle.fault and "no_furnace_seen" not in self._notes:
            self.advisor.ran("burner", cycle.start, cycle.burn_seconds, now)
        # Another appliance can pass for a second try, so on its circuit only a start from rest is evidence.
        if "shared_circuit" not in self._notes or cycle.standby_watts is not None:
            self.advisor.add(cycle, now)

    def _end_hour(self, now: float) -> None:
        """Advisories count days from the unit's start, so that they need no clock."""
        self._hour, self._hour_ends = (self._hour + 1) % 24, now + HOUR
        before, meters = self._hour_before, self.totals.meters(now)
        self._hour_before = meters
        outdoor, room, _ = self._air()
        if self._run_time_unknown:  # an hour in which the run time is not known would pass for an idle one
            outdoor = None
        if outdoor is not None:
            self.days.note_outdoor(outdoor)
        pumped = meters.compressor_seconds > before.compressor_seconds
        self.advisor.run_time.add_hour(outdoor, room, (meters.fire - before.fire) / HOUR, pumped)
        if not self._hour:
            self.advisor.close_day(now)
