"""Gives one unit's state to the engine's dispatcher, and its alerts to Notifications, triggers and phones."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from math import inf
from typing import Any, get_args

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryChange, ConfigEntryState
from homeassistant.core import CALLBACK_TYPE, CoreState, Event, HassJob, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_at
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER
from ..engine.host import (
    OUT_OF_REACH,
    STILL_HEATS,
    Acknowledgement,
    Dispatcher,
    Outgoing,
    Recipient,
    Topic,
    messages,
)
from ..hosting import issues
from ..hosting.link import Document, HeatCallConfigEntry, UnitLink, is_bridged, role_of
from ..naming import unit_name
from .announcer import Announcer
from .memory import Memory, MemoryStore
from .news import HOME, SIGNAL_LISTENING, Change, News, listeners_of, recipient_after, worded
from .notifications import notifications
from .phones import Phones, recipients_of
from .sightings import new_sightings
from .targets import BUTTON_PRESSED, acknowledgement_in

UNIT_ALERTS: HassKey[dict[str, UnitAlerts]] = HassKey(f"{DOMAIN}_alerts")
_INCIDENTS: tuple[Topic, ...] = ("alert", "rehearsal")
_CHANGES: dict[str, Change] = {"raised": "raised", "reminder": "reminder", "cleared": "ended"}


async def async_start_alerts(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Begin before the unit is set up, and carry on if that fails: a unit that cannot start is news too."""
    running = hass.data.setdefault(UNIT_ALERTS, {})
    if entry.entry_id not in running:
        store = MemoryStore(hass, entry)
        running[entry.entry_id] = UnitAlerts(hass, entry, store, *await store.async_read())


async def async_stop_alerts(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Stop, if it has not stopped. Its notifications stand through a reload."""
    if alerts := hass.data.get(UNIT_ALERTS, {}).pop(entry.entry_id, None):
        await alerts.async_stop()


async def async_remove_alerts(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Leave nothing of a deleted unit."""
    await async_stop_alerts(hass, entry)
    (shown := notifications(hass, entry)).dismiss(*shown.topics)
    await MemoryStore(hass, entry).async_remove()


def alerts_of(link: UnitLink) -> UnitAlerts:
    """Return the alerts of a unit that is set up."""
    return link.hass.data[UNIT_ALERTS][link.entry.entry_id]


class UnitAlerts:
    """Says nothing until Home Assistant has started, since no automation listens before that."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: HeatCallConfigEntry,
        store: MemoryStore,
        memory: Memory,
        told: Document,
    ) -> None:
        self._hass, self._entry, self._store, self._memory = hass, entry, store, memory
        self._saved = deepcopy(memory)
        self._dispatcher = Dispatcher(
            told,
            hass.loop.time(),
            lambda: {"unit": entry.entry_id, "name": unit_name(hass, entry)},
            partial(LOGGER.warning, "%s: %s", entry.title),
        )
        self._phones = Phones(hass, entry, self._dispatcher.outbox, self._save_soon)
        self._options: object = None
        self._announcer = Announcer(hass, entry, memory, self._save_soon)
        self._link: UnitLink | None = None
        self._cancel_timer: CALLBACK_TYPE | None = None
        self._leave: list[CALLBACK_TYPE] = [
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry),
            async_dispatcher_connect(hass, SIGNAL_LISTENING, self._check_soon),
            hass.bus.async_listen(BUTTON_PRESSED, self._async_on_button),
            hass.async_add_shutdown_job(HassJob(self._async_save)),
            async_at_started(hass, self._check_soon),
            self._phones.stop,
            self._announcer.stop,
        ]

    @property
    def notify(self) -> bool:
        """Whether HeatCall writes to Notifications itself."""
        return self._memory.notify

    async def async_set_notify(self, notify: bool) -> None:
        """Turn its own notifications on or off, those that stand included."""
        self._announcer.set_notify(notify)
        self._check()
        await self._async_save()

    async def async_acknowledge(self, which: Acknowledgement) -> None:
        """Stop the reminders here, and at the unit if it can be told: its bridge may be away."""
        self._dispatcher.acknowledge(which)
        if self._link:
            with suppress(HomeAssistantError):
                await self._link.async_command({"acknowledge": which._asdict() if which.incident else True})
        self._check()

    async def async_stop(self) -> None:
        """Let go of everything, and store how far things have been told."""
        while self._leave:
            self._leave.pop()()
        self._wake_at(None)
        if self._entry.disabled_by:
            issues.report(self._hass, self._entry, "bridge_away", False)
        await self._async_save()

    @callback
    def _on_entry(self, change: ConfigEntryChange, entry: HeatCallConfigEntry) -> None:
        if entry is not self._entry:
            return
        if entry.state is ConfigEntryState.NOT_LOADED and entry.disabled_by:
            self._hass.async_create_task(async_stop_alerts(self._hass, entry))
            return
        if entry.state is ConfigEntryState.LOADED and self._link is None:
            self._link = entry.runtime_data
            self._leave.append(self._link.async_add_listener(self._check))
        self._check()

    async def _async_on_button(self, event: Event) -> None:
        if which := acknowledgement_in(event.data, self._entry.entry_id):
            await self.async_acknowledge(which)

    @callback
    def _check_soon(self, *_: object) -> None:
        self._hass.loop.call_soon(self._check)

    @callback
    def _check(self, *_: object) -> None:
        busy = self._entry.state in (ConfigEntryState.SETUP_IN_PROGRESS, ConfigEntryState.UNLOAD_IN_PROGRESS)
        if busy or not self._leave or self._hass.state is not CoreState.running:
            return
        dispatcher, why = self._dispatcher, self._why_unheard()
        if why or dispatcher.standing("out_of_reach") or self._options is not self._entry.options:
            self._choose_recipients()
        news = self._follow_absence(why) if why else self._end_absence() + self._follow_unit()
        self._wake_at(dispatcher.deadline)
        for each in news:
            self._announcer.tell(each)
        self._announcer.update_notifications(self._standing(), dispatcher.advisories)
        if dispatcher.unsaved or self._memory != self._saved:
            self._save_soon()

    def _why_unheard(self) -> messages.Absence | None:
        """Once an absence has been told, only a fresh message from the unit ends it."""
        link = self._link
        if link and link.available and (link.confirmed or not self._dispatcher.told_of("out_of_reach")):
            return "bridge_too_old" if link.too_old else None
        return "bridge_away" if is_bridged(self._entry) else "not_running"

    def _choose_recipients(self) -> None:
        waits = {OUT_OF_REACH, *(each.wait for each in listeners_of(self._hass, self._entry))}
        here = {recipient_after(wait): Recipient(queued=False, out_of_reach=wait) for wait in waits}
        phones = recipients_of(self._entry.options)
        self._dispatcher.set_recipients(here | phones)
        if self._options is not self._entry.options:
            self._options = self._entry.options
            self._phones.start(phones)

    def _follow_unit(self) -> list[News]:
        dispatcher, link, now = self._dispatcher, self._entry.runtime_data, self._hass.loop.time()
        before = {topic: dispatcher.standing(topic) for topic in _INCIDENTS}
        outgoing = dispatcher.follow(link.published, link.info["speed"], now, dt_util.utcnow())
        alerts = [alert for alert, keys in outgoing if HOME in keys and alert["type"] != "advisory"]
        news: list[News] = []
        for topic in _INCIDENTS:
            ours = [x for x in alerts if x["rehearsal"] == (topic == "rehearsal")]
            seen = self._memory.seen.setdefault(topic, [])
            news += [self._news(topic, x) for x in ours if x["type"] == "cleared"]
            news += new_sightings(link, topic, seen, before[topic], dispatcher.standing(topic))
            news += [self._news(topic, x) for x in ours if x["type"] != "cleared"]
        return news

    def _follow_absence(self, why: messages.Absence) -> list[News]:
        """Home Assistant shows by itself why a unit is not running, and an old bridge has its own repair."""
        dispatcher, now = self._dispatcher, self._hass.loop.time()
        outgoing = dispatcher.follow_absence(why, role_of(self._entry), now, dt_util.utcnow())
        away = why == "bridge_away" and HOME in dispatcher.told_of("out_of_reach")
        issues.report(self._hass, self._entry, "bridge_away", away)
        return self._news_of_absence(outgoing)

    def _end_absence(self) -> list[News]:
        state, now = self._entry.runtime_data.published, self._hass.loop.time()
        if outgoing := self._dispatcher.end_absence(state, now, dt_util.utcnow()):
            issues.report(self._hass, self._entry, "bridge_away", False)
        return self._news_of_absence(outgoing)

    def _news_of_absence(self, outgoing: Outgoing) -> list[News]:
        here = {key for key, each in self._dispatcher.recipients.items() if not each.queued}
        return [self._news("out_of_reach", alert, keys) for alert, keys in outgoing if keys & here]

    def _news(self, topic: Topic, document: Mapping[str, Any], to: Collection[str] = (HOME,)) -> News:
        faults = {document["fault"], *(fault for fault, _ in self._memory.seen.get(topic, ()))}
        alert = worded(
            self._hass, self._entry, document, not document["lockout"] and faults <= {*STILL_HEATS}
        )
        kind = _CHANGES[document["type"]]
        lapsed = kind == "ended" and document["recovering"]
        return News(entry=self._entry, kind=kind, topic=topic, alert=alert, lapsed=lapsed, recipients=to)

    def _standing(self) -> Iterator[News]:
        """A lockout that was last known to stand is shown even while its unit is out of reach."""
        for topic in get_args(Topic):
            if (incident := self._dispatcher.standing(topic)) and (told := self._dispatcher.told_of(topic)):
                yield self._news(topic, incident, told)

    def _wake_at(self, when: float | None) -> None:
        if self._cancel_timer:
            self._cancel_timer()
            self._cancel_timer = None
        if when is not None and when < inf:
            job = HassJob(self._check, cancel_on_shutdown=True)
            self._cancel_timer = async_call_at(self._hass, job, when)

    def _save_soon(self) -> None:
        self._hass.async_create_task(self._async_save())

    async def _async_save(self) -> None:
        """An alert is sent only once it is stored, so that a crash cannot leave it with no all-clear."""
        outbox = self._dispatcher.outbox
        told = self._dispatcher.snapshot(self._hass.loop.time(), dt_util.utcnow())
        self._saved, held = deepcopy(self._memory), outbox.held()
        await self._store.async_write(self._saved, told)
        outbox.release(held)
