"""Tells a unit's news to Notifications and the triggers, and keeps each notification up to date."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from .memory import Memory
from .news import HOME, Alert, News, listeners_of, worded
from .notifications import notifications

ADVISORY = "advisory_"
"""Before an advisory's name, it makes the topic of that advisory's notification."""


class Announcer:
    """A notification that was dismissed comes back only when things get worse. `save` follows a dismissal."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, memory: Memory, save: Callable[[], None]
    ) -> None:
        self._hass, self._entry, self._memory, self._save = hass, entry, memory, save
        self._written: dict[str, Alert] = {}
        """What each topic's notification was last given. A restart loses them, and this with them."""
        self._notifications = notifications(hass, entry)
        self._notifications.on_dismissed = self._on_dismissed

    def stop(self) -> None:
        """The notifications stay, unless the unit has been disabled."""
        self._notifications.on_dismissed = None
        if self._entry.disabled_by:
            self._notifications.dismiss(*self._notifications.topics)

    def set_notify(self, notify: bool) -> None:
        """Turn HeatCall's own notifications on or off, those that stand included."""
        self._memory.notify = notify
        if notify:
            self._written, self._memory.dismissed = {}, []
        elif not self._replaced:
            self._notifications.dismiss(*self._notifications.topics)

    def tell(self, news: News) -> None:
        """Give the news to Notifications and to the triggers."""
        topic, ours = news.topic, self._memory.notify and not self._replaced
        if news.kind == "raised":
            self._written[topic] = news.alert
            self._undismiss(topic)
        if news.kind == "ended":
            if ours and topic in self._notifications.topics:  # An all-clear only replaces what is showing.
                self._notifications.show(topic, news.alert)
            else:
                self._notifications.dismiss(topic)
        elif ours and news.kind in ("raised", "updated") and HOME in news.recipients:
            self._notifications.show(topic, news.alert)
        for listener in listeners_of(self._hass, self._entry):
            listener.hear(news)

    def update_notifications(
        self, incidents: Iterable[News], advisories: Iterable[Mapping[str, Any]]
    ) -> None:
        """Take all that stands. Rewrite what has changed or was lost, and take away what no longer stands."""
        standing: set[str] = set()
        for news in incidents:
            standing.add(news.topic)
            if self._take_words(news.topic, news.alert):
                self.tell(replace(news, kind="updated"))
        for advisory in advisories:
            standing.add(topic := ADVISORY + advisory["advisory"])
            alert = worded(self._hass, self._entry, {**advisory, "type": "advisory"})
            if self._written.get(topic, alert) != alert:  # it has been raised again
                self._undismiss(topic)
            if self._take_words(topic, alert) and self._memory.notify:
                self._notifications.show(topic, alert)
        for topic in {*self._written, *self._memory.dismissed, *self._notifications.topics} - standing:
            self._written.pop(topic, None)
            self._undismiss(topic)
            if topic.startswith(ADVISORY) or (topic == "rehearsal" and "alert" in standing):
                self._notifications.dismiss(topic)

    def _take_words(self, topic: str, alert: Alert) -> bool:
        """Note a topic's latest words, and return whether they are to be shown."""
        before, self._written[topic] = self._written.get(topic), alert
        return alert != before and topic not in self._memory.dismissed

    def _on_dismissed(self, topic: str) -> None:
        if topic in self._written:
            self._memory.dismissed.append(topic)
            self._save()

    def _undismiss(self, topic: str) -> None:
        self._memory.dismissed = [each for each in self._memory.dismissed if each != topic]

    @property
    def _replaced(self) -> bool:
        return any(listener.replaces_notification for listener in listeners_of(self._hass, self._entry))
