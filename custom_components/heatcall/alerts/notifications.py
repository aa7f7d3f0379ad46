"""HeatCall's entries under Notifications, whether it wrote them or an automation did."""

from __future__ import annotations

from collections.abc import Callable

from homeassistant.components import persistent_notification
from homeassistant.components.persistent_notification import Notification, UpdateType
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN
from ..naming import entity_of
from .news import Alert


class Notifications:
    """One unit's, each under a topic. `on_dismissed` is told of any that the owner takes away."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._ids: dict[str, str] = {}
        self._showing: set[str] = set()
        self.on_dismissed: Callable[[str], None] | None = None
        persistent_notification.async_register_callback(hass, self._on_update)

    @property
    def topics(self) -> set[str]:
        """Those that are showing."""
        return set(self._showing)

    def id_of(self, topic: str) -> str:
        """Return a notification's id. It outlasts a renaming, as the notification does."""
        if topic not in self._showing:
            event = entity_of(self._hass, self._entry, Platform.EVENT, "fault") or self._entry.entry_id
            self._ids[topic] = f"{DOMAIN}_{event}_{topic}"
        return self._ids[topic]

    def show(self, topic: str, alert: Alert) -> None:
        """Write a topic's notification, over any earlier one."""
        persistent_notification.async_create(self._hass, alert.message, alert.title, self.id_of(topic))

    def dismiss(self, *topics: str) -> None:
        """Take notifications away, if they are there."""
        for topic in topics:
            notification_id = self.id_of(topic)
            self._showing.discard(topic)
            persistent_notification.async_dismiss(self._hass, notification_id)

    @callback
    def _on_update(self, update: UpdateType, changed: dict[str, Notification]) -> None:
        topics = {topic for topic, notification_id in self._ids.items() if notification_id in changed}
        if update is not UpdateType.REMOVED:
            self._showing |= topics
            return
        for topic in topics & self._showing:
            self._showing.remove(topic)
            if self.on_dismissed:
                self.on_dismissed(topic)


@singleton(f"{DOMAIN}_notifications")
def _by_entry(hass: HomeAssistant) -> dict[str, Notifications]:
    return {}


def notifications(hass: HomeAssistant, entry: ConfigEntry) -> Notifications:
    """Return a unit's record, which lasts through a reload as the notifications do."""
    if entry.entry_id not in (known := _by_entry(hass)):
        known[entry.entry_id] = Notifications(hass, entry)
    return known[entry.entry_id]
