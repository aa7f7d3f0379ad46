"""Who is told of an incident, and when: at once, again until somebody acknowledges, and then somebody else.

A `Dispatcher` compares a unit's state document with what each recipient has been sent. So it serves a host
that runs the unit and one that only follows it, and whatever it missed is told when it next sees the state.
It is the one record of what has been told, and of what is still in the outbox.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, NamedTuple

from ..contract import AdvisoryDocument, StateDocument, news_in
from ..contract.problems import IncidentInRoom
from ..core.clock import DAY
from ..core.documents.typed import reader
from ..core.salvage import salvage
from ..core.saved import Amount, AsList, Count, IfSet, Since, Stored, Text, dump, load
from ..core.signals import NEVER, Acknowledgement
from . import messages
from .fall import Fall, RoomChange
from .outbox import Document, Outbox, Queued

REPEAT = 2 * 3600.0
"""The usual time between reminders of urgent trouble. Any other is repeated once a day."""
_SAVE_EVERY = 900.0
"""Seconds between saves while a reminder is pending, so restarts with no clock cannot keep delaying it."""
OUT_OF_REACH, _LONG_ABSENCE = 900.0, 3600.0
"""Seconds without contact before an alert (longer than a router's update), and before that is urgent."""
_RESTART_GRACE = 30.0
"""Seconds that a unit gets to report after the host restarts, however long it was unreachable before."""
_REHEARSED_WAIT = 30.0
"""A second list's wait in a rehearsal, which lasts only a minute."""

Topic = Literal["alert", "rehearsal", "out_of_reach"]
"""The real incident, the rehearsed one, and a unit that its host cannot hear."""
Outgoing = list[tuple[Document, set[str]]]
"""Alerts, each with the keys of the recipients that it is for."""
_Addressed = list[tuple[str, Document]]
_read_incident = reader(IncidentInRoom)


class Recipient(NamedTuple):
    """One that waits `after` some seconds hears only of urgent trouble that has gone unacknowledged so long.

    A `program` hears of every end. A person hears of none while something else is wrong. One that
    is not `queued` has no place in the outbox: the host tells it at once, of the alerts that are returned.
    """

    repeat: float | None = REPEAT
    after: float = 0.0
    program: bool = False
    queued: bool = True
    out_of_reach: float = OUT_OF_REACH


@dataclass
class Sent:
    """The last that one recipient was sent of an incident."""

    level: Count
    at: Since
    reminders: Count = 0


@dataclass
class Followed:
    """An incident, with the room as it was when that last changed or was told."""

    incident: Annotated[dict[str, Any], Stored(_read_incident, dict)]
    sent: dict[Text, Sent] = field(default_factory=dict)
    unanswered_since: Since | None = None
    acknowledged: Count = 0
    """The level acknowledged to this host, for a unit that cannot take the command."""
    away_since: IfSet[Since | None] = None
    """For an absence. Only the time counts for which the host was there to notice it."""


@dataclass
class Told:
    """`advisories` stand and have been told. None takes those of the first state as told."""

    followed: dict[Topic, Followed] = field(default_factory=dict)
    advisories: list[Annotated[dict[str, Any], Stored(reader(AdvisoryDocument), dict)]] | None = None
    room: list[Annotated[RoomChange, AsList()]] = field(default_factory=list)
    saved_at: Amount | None = None
    """POSIX time, by which the time that the host was stopped is counted."""


@dataclass
class SavedAlerts:
    """A host stores both in one write, so that no kill can come between an alert and its record."""

    told: Told = field(default_factory=Told)
    outbox: IfSet[list[Queued]] = field(default_factory=list)


class Dispatcher:
    """`now` is monotonic, and `utc` is None while the clock is not believed. Save it when it is `unsaved`.

    `sender` gives the `unit` and `name` of an alert that is queued. `warn` is told of whatever is lost.
    """

    def __init__(
        self, saved: Document, now: float, sender: Callable[[], Document], warn: Callable[[str], None]
    ) -> None:
        ours = {key: saved[key] for key in ("told", "outbox") if saved.get(key)}
        self._all, lost = salvage(lambda left: load(SavedAlerts, left, "", now), ours)
        for error in lost:
            warn(f"an alert may be lost or told again, as its record is damaged: {error}")
        self._saved, self._sender = self._all.told, sender
        self._started = self._last_saved = now
        self._stopped_at, self._missed_at = self._saved.saved_at, NEVER
        self._fall = Fall()
        self.outbox = Outbox(self._all.outbox, warn)
        self.recipients: Mapping[str, Recipient] = {}
        self.deadline = NEVER
        self.unsaved = False

    def set_recipients(self, recipients: Mapping[str, Recipient]) -> None:
        """A new one is told of what stands, at the next `follow`."""
        self.recipients = recipients
        queued = {key for key, each in recipients.items() if each.queued}
        self.outbox.address(queued, {key for key in queued if not recipients[key].after})

    def told_of(self, topic: Topic) -> set[str]:
        """The keys of the recipients that know of an incident that stands."""
        return set(followed.sent) if (followed := self._saved.followed.get(topic)) else set()

    @property
    def advisories(self) -> list[dict[str, Any]]:
        """Those that stand, as they were told."""
        return self._saved.advisories or []

    def standing(self, topic: Topic) -> Document | None:
        """An incident as it was last seen."""
        followed = self._saved.followed.get(topic)
        return followed.incident | {"type": "raised"} if followed else None

    def follow(
        self,
        state: StateDocument,
        speed: float,
        now: float,
        utc: datetime | None,
        raised: Sequence[Document] = (),
    ) -> Outgoing:
        """Take the unit's state when it changes, and at the `deadline`. `speed` is a simulation's.

        A host that runs the unit also gives the alerts `raised` since, as a brief trouble may be in no state.
        """
        self._count_time_stopped(now, utc)
        self._fall.add(state["thermostat"]["temperature"], now * speed)
        saved, self.deadline = self._saved, NEVER
        if not (
            state["incidents"] or state["advisories"] or raised or saved.followed or saved.advisories != []
        ):
            return []
        standing: dict[Topic, Document | None] = {"alert": None, "rehearsal": None}
        standing |= {_topic(incident): incident for incident in state["incidents"]}
        troubled = standing["alert"] is not None
        alerts: _Addressed = []
        for topic, incident in [*((_topic(each), each) for each in raised), *standing.items()]:
            room, followed = self._fall.room(state, incident, now * speed), saved.followed.get(topic)
            if followed and (incident is None or incident["id"] != followed.incident["id"]):
                lapsed = state["lapsed_incident"] == followed.incident["id"]
                replaced = incident is not None
                alerts += self._end(topic, room | {"recovering": lapsed}, troubled or replaced, replaced)
            if incident:
                alerts += self._tell(topic, incident, room, now)
        return self._finish(alerts + self._advise(state), now, utc)

    def follow_absence(self, why: messages.Absence, role: str, now: float, utc: datetime) -> Outgoing:
        """Call this in place of `follow` while the unit cannot be heard. Its own reminders wait till then.

        Most absences are network outages, so one is urgent only when it lasts, or follows urgent trouble.
        """
        self._count_time_stopped(now, utc)
        self.deadline, self._missed_at = NEVER, min(self._missed_at, now)
        followed = self._saved.followed.setdefault("out_of_reach", Followed({}))
        began = followed.away_since = now if followed.away_since is None else followed.away_since
        last, since = self.standing("alert"), utc - timedelta(seconds=now - began)
        lasting = self._due(began, _LONG_ABSENCE, now)
        urgent = lasting or (last and last["urgent"] and not last["acknowledged"])
        first = {"id": f"away-{since.timestamp():.0f}", "since": since.isoformat()}
        facts = {key: followed.incident.get(key) or first[key] for key in first}
        facts |= {"urgent": bool(urgent) and role != "simulate"} | messages.absence(why, last)
        return self._finish(self._tell("out_of_reach", _read_incident(facts), _NO_ROOM, now), now, utc)

    def end_absence(self, state: StateDocument, now: float, utc: datetime) -> Outgoing:
        """The unit is heard, which is an all-clear unless it is in trouble."""
        if "out_of_reach" not in self._saved.followed:
            return []
        self._missed_at, troubled = NEVER, bool(state["incidents"] or self.standing("alert"))
        return self._finish(self._end("out_of_reach", {"recovering": troubled}, False, False), now, utc)

    def acknowledge(self, which: Acknowledgement) -> None:
        """Stop this host's reminders, whether or not the unit hears of it."""
        for followed in filter(lambda each: each.sent, self._saved.followed.values()):
            level = which.level_of(followed.incident["id"], followed.incident["level"])
            followed.acknowledged = max(followed.acknowledged, level)
            self.unsaved = True

    def snapshot(self, now: float, utc: datetime | None) -> dict[str, Any]:
        """The sections `told` and `outbox`."""
        self._count_time_stopped(now, utc)
        self.unsaved, self._last_saved = False, now
        self._saved.saved_at = utc.timestamp() if utc else None
        if self._stopped_at is None:
            self._saved.room = self._fall.recent(now)
        return dump(self._all, now)

    def _tell(self, topic: Topic, incident: Document, room: Document, now: float) -> _Addressed:
        followed = self._saved.followed.setdefault(topic, Followed({}))
        incident = _acknowledged_to(followed.acknowledged, incident)
        unanswered = [x for x in news_in(incident, 0) if not x["acknowledged"]]
        urgent = [x for x in unanswered if x["urgent"]]
        if not any(x["urgent"] or x["recovering"] for x in unanswered):
            followed.unanswered_since = None
        elif urgent and followed.unanswered_since is None:
            followed.unanswered_since = now
        alerts: _Addressed = []
        for key, recipient in self.recipients.items():
            if not self._has_waited(key, topic, bool(urgent), now):
                continue
            sent = followed.sent.get(key) or Sent(0, now)
            repeat = recipient.repeat and (recipient.repeat if urgent else max(recipient.repeat, DAY))
            reminds = unanswered and topic != "rehearsal"
            if news := news_in(incident, sent.level):
                about = urgent[0] if recipient.after else next((x for x in news if x["urgent"]), news[0])
                lesser = urgent and not about["urgent"]  # which must not put off a reminder of the urgent
                sent = followed.sent[key] = Sent(incident["level"], sent.at if lesser else now)
                alert = {**about, "type": "raised"}
            elif reminds and repeat and self._reminder_due(sent, followed, repeat, now):
                sent.at, sent.reminders = now, sent.reminders + 1
                alert = {**(urgent or unanswered)[0], "type": "reminder"}
            else:
                continue
            alerts.append((key, {**alert, **room} | _delivery(sent, recipient)))
            if unanswered and repeat:
                self.deadline = min(self.deadline, max(sent.at + repeat, now))
        if alerts or followed.incident != {**followed.incident, **incident}:
            followed.incident, self.unsaved = {**incident, **room}, True
        return alerts

    def _has_waited(self, key: str, topic: Topic, urgent: bool, now: float) -> bool:
        """Whether the recipient's waits are over: `after` for unanswered trouble, and that for an absence."""
        recipient, followed = self.recipients[key], self._saved.followed[topic]
        after = min(recipient.after, _REHEARSED_WAIT) if topic == "rehearsal" else recipient.after
        if after and not (urgent and self._due(followed.unanswered_since, after, now)):
            return False
        if followed.away_since is None or key in followed.sent:
            return True
        settled = self._missed_at + min(recipient.out_of_reach, _RESTART_GRACE)
        return self._due(max(followed.away_since + recipient.out_of_reach, settled), 0.0, now)

    def _reminder_due(self, sent: Sent, followed: Followed, repeat: float, now: float) -> bool:
        """Trouble that has turned urgent since it was told is repeated at once, so that it rings."""
        since = followed.unanswered_since
        return (since is not None and sent.at < since) or self._due(sent.at, repeat, now)

    def _due(self, since: float | None, seconds: float, now: float) -> bool:
        """Whether that time has passed. If not, the `deadline` comes by then."""
        at = NEVER if since is None else since + seconds
        if now < at:
            self.deadline = min(self.deadline, at)
        return now >= at

    def _end(self, topic: Topic, news: Document, troubled: bool, replaced: bool) -> _Addressed:
        """Those who were told of an incident that another has `replaced` get the all-clear of that one."""
        followed, self.unsaved = self._saved.followed.pop(topic), True
        if replaced:
            self._saved.followed[topic] = Followed(
                {}, {key: Sent(0, x.at) for key, x in followed.sent.items()}
            )
        alert = {**followed.incident, **news, "type": "cleared", "urgent": False, "faults": []}
        return [
            (key, alert | {"level": sent.level or 1} | _delivery(sent, recipient))
            for key, sent in followed.sent.items()
            if (recipient := self.recipients.get(key)) and (recipient.program or not troubled)
        ]

    def _advise(self, state: StateDocument) -> _Addressed:
        before, standing = self._saved.advisories, state["advisories"]
        told = {each["id"]: each for each in (standing if before is None else before)}
        new = [each for each in standing if each["id"] not in told]
        self._saved.advisories = [dict(told.get(each["id"], each)) for each in standing]
        self.unsaved |= self._saved.advisories != before
        first = [key for key, recipient in self.recipients.items() if not recipient.after]
        more = {"type": "advisory", "temperature": state["thermostat"]["temperature"]}
        return [(key, {**each, **more}) for each in new for key in first]

    def _count_time_stopped(self, now: float, utc: datetime | None) -> None:
        """Once there is a clock, add the time for which the host was stopped to the saved timers."""
        if self._stopped_at is None or utc is None:
            return
        missed, self._stopped_at = max(utc.timestamp() - self._stopped_at - (now - self._started), 0.0), None
        self._fall.resume(self._saved.room, missed)
        for followed in self._saved.followed.values():
            for sent in followed.sent.values():
                sent.at -= missed * (sent.at <= self._started)
            if (since := followed.unanswered_since) is not None and since <= self._started:
                followed.unanswered_since = since - missed

    def _finish(self, alerts: _Addressed, now: float, utc: datetime | None) -> Outgoing:
        """Date the alerts, join those that are the same for several recipients, and queue them."""
        if self.deadline < NEVER:
            if self.unsaved or now >= self._last_saved + _SAVE_EVERY:
                self.unsaved, self._last_saved = True, now
            self.deadline = min(self.deadline, self._last_saved + _SAVE_EVERY)
        times = {"time": utc.astimezone(UTC).isoformat(timespec="milliseconds")} if utc else _NO_TIMES
        outgoing: Outgoing = []
        for key, undated in alerts:
            alert = {**undated, **times}
            if same := next((keys for other, keys in outgoing if other == alert), None):
                same.add(key)
            else:
                outgoing.append((alert, {key}))
        for dated, keys in outgoing:
            if queued := {key for key in keys if self.recipients[key].queued}:
                self.outbox.add({**dated, **self._sender()}, queued)
        return outgoing


_NO_ROOM = {"temperature": None, "falling": None, "freezes_in": None, "warming": False}
_NO_TIMES = dict.fromkeys(("time", "since"))


def _topic(incident: Document) -> Topic:
    return "rehearsal" if incident["rehearsal"] else "alert"


def _delivery(sent: Sent, recipient: Recipient) -> dict[str, Any]:
    """The fields of an alert that depend on its recipient."""
    return {"reminders": sent.reminders, "escalated": recipient.after > 0}


def _acknowledged_to(level: int, incident: Document) -> Document:
    if not level:
        return incident

    def marked(each: Document) -> dict[str, Any]:
        return {**each, "acknowledged": each["acknowledged"] or each["level"] <= level}

    return marked(incident) | {"troubles": list(map(marked, incident["troubles"]))}
