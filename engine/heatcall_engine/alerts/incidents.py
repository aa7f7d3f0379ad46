"""What an owner is told: an alert for each new kind of trouble, and one all-clear when all of it is over.

Problems come and go as a furnace retries, locks out and resets itself. An incident lasts through all that.
It holds a `Trouble` for each kind that has shown, and each of those is news by itself, whatever else stands.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.clock import DAY
from ..core.faults import BOARD_FAULTS, gravity, makes_incident
from ..core.saved import Count, IfSet, Text, dump, load
from ..core.signals import NEVER, Acknowledgement
from .problems import Ledger, Problem
from .proofs import Activity, Proofs, proof_for
from .troubles import LONGEST_WAIT, Trouble, kinds_of

LAPSES_AFTER, LAPSES_UNSEEN_AFTER = 7 * DAY, DAY
"""A proof may never come: the season ends, or no input tells of the calls. The incident then lapses."""

_MOST_UNREAD = 200


class ListedTrouble(NamedTuple):
    """A problem that the incident has told of, last at `level`."""

    problem: Problem
    level: int
    recovering: bool = False
    """It no longer shows, but is not yet known to be over."""
    recurring: bool = False
    urgent: bool = False
    acknowledged: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Its own fields, beside its problem's."""
        return self.problem.to_dict() | dict(zip(self._fields[1:], self[1:], strict=True))


class Incident(NamedTuple):
    """`id` is that of its first problem. `level` rises with each alert. The gravest trouble is first."""

    id: str
    level: int
    troubles: tuple[ListedTrouble, ...]
    faults: tuple[str, ...] = ()

    def to_dict(self, about: ListedTrouble | None = None) -> dict[str, Any]:
        """Its own fields, over those of one of its troubles: by default, the gravest."""
        about = about or self.troubles[0]
        return about.to_dict() | {
            "id": self.id,
            "rehearsal": about.problem.source == "rehearsal",
            "level": self.level,
            "acknowledged": all(each.acknowledged for each in self.troubles),
            "faults": list(self.faults),
            "troubles": [each.to_dict() for each in self.troubles],
        }


class Alert(NamedTuple):
    """An incident was `raised`, which includes getting worse, or `cleared`. `about` is the news."""

    type: str
    incident: Incident
    about: ListedTrouble
    at: float


@dataclass
class SavedIncident:
    """With an `id` it is open. `troubles` are by their kinds, and are remembered for a while after it."""

    id: Text | None = None
    level: Count = 0
    troubles: dict[Text, Trouble] = field(default_factory=dict)
    lead: Problem | None = None
    """What the all-clear will speak of."""
    acknowledged: IfSet[Count] = 0
    """The level up to which somebody has said that they know."""
    lapsed: IfSet[Text | None] = None
    """The last incident, if it ended with no proof."""


@dataclass
class SavedIncidents:
    """The real incident and the rehearsed one, which never touch each other."""

    real: SavedIncident = field(default_factory=SavedIncident)
    rehearsal: SavedIncident = field(default_factory=SavedIncident)


class Incidents:
    """Follows the ledger's problems."""

    def __init__(self, ledger: Ledger, saved: object) -> None:
        self._saved, self._ledger = load(SavedIncidents, saved, "incidents"), ledger
        self._real = _IncidentSeries(ledger, self._saved.real, memory=LONGEST_WAIT)
        self._rehearsal = _IncidentSeries(ledger, self._saved.rehearsal, memory=0.0)
        self.alerts: deque[Alert] = deque(maxlen=_MOST_UNREAD)
        self.open: tuple[Incident, ...] = ()
        self.deadline = NEVER

    @property
    def lapsed(self) -> str | None:
        """The id of the last real incident, if it ended with no proof that the equipment works."""
        return self._saved.real.lapsed

    @property
    def watching(self) -> bool:
        """Whether what the equipment does can change anything."""
        return any(not trouble.ended for trouble in self._saved.real.troubles.values())

    def update(self, seen: Activity, excused: Mapping[str, float], now: float) -> None:
        """`excused` has the faults that are known to come and go, and for how long each is no news."""
        if seen.cold and excused.keys() & BOARD_FAULTS.keys():
            # While brief faults leave the house cold, a flame between them does not end the incident.
            seen = seen._replace(burning=False)
        problems = self._ledger.problems
        self.alerts += self._real.update([x for x in problems if x.source != "rehearsal"], seen, excused, now)
        self.alerts += self._rehearsal.update([x for x in problems if x.source == "rehearsal"], seen, {}, now)
        self.open = tuple(each.incident for each in (self._real, self._rehearsal) if each.incident)
        self.deadline = self._real.deadline

    def acknowledge(self, which: Acknowledgement) -> None:
        """Somebody knows. `update` should follow."""
        for saved in (self._saved.real, self._saved.rehearsal):
            saved.acknowledged = max(saved.acknowledged, which.level_of(saved.id, saved.level))

    @property
    def acknowledged(self) -> int:
        """The real incident's level that has been acknowledged, or 0."""
        return self._saved.real.acknowledged

    def snapshot(self, now: float) -> dict[str, Any]:
        """The incidents, and the troubles that are remembered."""
        return dump(self._saved, now)


class _IncidentSeries:
    """One incident after another. A trouble that has ended is forgotten after `memory` seconds."""

    def __init__(self, ledger: Ledger, saved: SavedIncident, memory: float) -> None:
        self._saved, self._memory, self._proofs = saved, memory, Proofs()
        for trouble in saved.troubles.values():
            trouble.problem = ledger.worded(trouble.problem.id, trouble.problem)
        saved.lead = saved.lead and ledger.worded(saved.lead.id, saved.lead)
        self.incident: Incident | None = None
        self.deadline = NEVER

    def update(
        self, problems: Sequence[Problem], seen: Activity, excused: Mapping[str, float], now: float
    ) -> list[Alert]:
        saved = self._saved
        standing = [x for x in problems if makes_incident(x.fault, x.source)]
        self._follow(standing, seen, excused, now)
        lapses_after = LAPSES_UNSEEN_AFTER if seen.burner_called is None else LAPSES_AFTER
        self._end_what_is_proved(seen, lapses_after, now)
        news = [x for x in saved.troubles.values() if x.is_news(seen.cold, now)]
        if news:
            worst = _gravest(news).problem
            saved.id, saved.level = saved.id or worst.id, saved.level + 1
            # A lesser trouble that is still excused goes in the same alert, and not in one of its own.
            untold = (x for x in saved.troubles.values() if x.showing and not x.level)
            news += [x for x in untold if _gravity(x.problem) < _gravity(worst)]
        for trouble in saved.troubles.values():
            trouble.told_cold &= seen.cold
        for trouble in news:
            trouble.level, trouble.due_at, trouble.told_cold = saved.level, None, seen.cold
        self._set_deadline(lapses_after, now)
        if saved.id is None:
            return []
        if not problems and all(trouble.is_over(now) for trouble in saved.troubles.values()):
            return self._close(saved.id, now)
        self.incident = incident = self._describe(saved.id, standing, seen, now)
        about = next((each for each in incident.troubles if each.level == saved.level), None)
        return [Alert("raised", incident, about, now)] if news and about else []

    def _follow(
        self, standing: Sequence[Problem], seen: Activity, excused: Mapping[str, float], now: float
    ) -> None:
        showing = {kind: problem for problem in standing for kind in kinds_of(problem)}
        before = self._saved.troubles
        troubles = {kind: x for kind, x in before.items() if not x.ended or x.away_for(now) < self._memory}
        for kind, problem in showing.items():
            proof, trouble = proof_for(problem, seen), troubles.get(kind)
            if trouble is None and (guess := _earlier_guess(before, kind, problem)):
                trouble = troubles[kind] = troubles.pop(guess)
            afresh = trouble is None or trouble.ended or not (trouble.showing or trouble.level)
            if afresh and problem.fault in excused and not problem.lockout:
                trouble = troubles[kind] = Trouble(problem, due_at=now + excused[problem.fault])
            elif trouble is None:
                trouble = troubles[kind] = Trouble(problem, due_at=now)
            if before.get(kind) is not trouble and not trouble.level:
                trouble.begin(now)
            trouble.show(problem, proof, seen.only_thawing, now)
        for kind, trouble in troubles.items():
            if trouble.showing and kind not in showing:
                trouble.went_at = now
        self._saved.troubles = troubles

    def _end_what_is_proved(self, seen: Activity, lapses_after: float, now: float) -> None:
        troubles = self._saved.troubles.values()
        showing = [x for x in troubles if x.showing]
        awaited = {x.proof for x in troubles if x.proof} - {x.proof for x in showing}
        monitored = all(x.problem.fault != "monitor_silent" for x in showing)
        given = self._proofs.given(awaited, seen, monitored, now)
        for trouble in troubles:
            if trouble.proof in given:
                trouble.end(now)
            elif trouble.proof and trouble.went_at is not None and now >= trouble.went_at + lapses_after:
                trouble.end(now)
                trouble.wait, self._saved.lapsed = 0.0, self._saved.id

    def _set_deadline(self, lapses_after: float, now: float) -> None:
        times = [
            x.due_at if x.went_at is None else x.went_at + (lapses_after if x.proof else x.wait)
            for x in self._saved.troubles.values()
        ]
        times += [x.urgent_at for x in self._saved.troubles.values() if x.showing]
        self.deadline = min((at for at in (*times, self._proofs.deadline) if at and at > now), default=NEVER)

    def _describe(self, identifier: str, standing: Iterable[Problem], seen: Activity, now: float) -> Incident:
        """Each fault is listed once. Those that have ended and are only waited for come last."""
        saved = self._saved
        troubles = [x for x in saved.troubles.values() if x.level and not x.is_over(now)]
        told: dict[str, ListedTrouble] = {}
        for each in sorted(troubles, key=lambda x: (x.ended, -_gravity(x.problem), not x.showing)):
            alike = [x for x in troubles if x.problem.fault == each.problem.fault]
            level, urgent = max(x.level for x in alike), any(x.is_urgent(seen, now) for x in alike)
            flags = not each.showing, each.wait > 0, urgent, level <= saved.acknowledged
            told.setdefault(each.problem.fault, ListedTrouble(each.problem, level, *flags))
        listed = tuple(told.values())
        if saved.lead and not listed:
            listed = (
                ListedTrouble(saved.lead, saved.level, True, acknowledged=saved.level <= saved.acknowledged),
            )
        saved.lead = listed[0].problem
        return Incident(identifier, saved.level, listed, tuple(x.fault for x in standing))

    def _close(self, identifier: str, now: float) -> list[Alert]:
        saved, lead = self._saved, self._saved.lead
        level, saved.id, saved.level, saved.lead, self.incident = saved.level, None, 0, None, None
        for trouble in saved.troubles.values():
            trouble.level = 0
        saved.acknowledged = 0
        if lead is None:
            return []
        about = ListedTrouble(lead, level, recovering=saved.lapsed == identifier)
        return [Alert("cleared", Incident(identifier, level, (about,)), about, now)]


def _earlier_guess(troubles: Mapping[str, Trouble], kind: str, problem: Problem) -> str | None:
    """A better guess at why the furnace stopped is the same trouble, unless it is a graver one."""
    for old_kind, trouble in troubles.items():
        old = trouble.problem
        same_way = old_kind.removeprefix(old.fault) == kind.removeprefix(problem.fault)
        if old.id == problem.id and old.fault != problem.fault and same_way:
            return old_kind if _gravity(problem) <= _gravity(old) else None
    return None


def _gravest(troubles: Iterable[Trouble]) -> Trouble:
    return max(troubles, key=lambda trouble: _gravity(trouble.problem))


def _gravity(problem: Problem) -> int:
    return gravity(problem.fault, problem.lockout)
