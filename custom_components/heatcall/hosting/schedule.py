"""Sends what a Schedule helper shows to the unit, which then keeps to it without Home Assistant."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any

from homeassistant.core import CoreState, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers.start import async_at_started

from ..engine.host import HeatCallError
from ..scale import degrees_of
from . import issues
from .blocks import USUAL_PRESETS, allowed_by, async_week, entries_of
from .link import Document, UnitLink, is_bridged
from .sources import Sources


def helper_of(options: Mapping[str, Any]) -> str | None:
    """The entity id of the Schedule helper that an entry follows."""
    helper: str | None = options.get("schedule", {}).get("helper")
    return helper


def has_schedule(link: UnitLink) -> bool:
    """Whether the unit follows a helper, or a schedule in its bridge's file."""
    return link.info["role"] != "watch" and bool(helper_of(link.entry.options) or link.info["scheduled"])


class ScheduleSender:
    """Sends the schedule whenever it is edited, and whenever the unit comes back."""

    def __init__(self, link: UnitLink) -> None:
        self._link = link
        self._sent: list[Document] | None = None
        self._stale = True
        self._task: asyncio.Task[None] | None = None

    async def async_start(self) -> None:
        """Follow the entry's helper, if it has one."""
        link, hass = self._link, self._link.hass
        helper = helper_of(link.entry.options) if link.info["role"] != "watch" else None
        if helper is None:
            self._report(None)
            if not is_bridged(link.entry) and link.state["thermostat"]["schedule"]:
                await link.async_command({"schedule": None})
            return
        sources = Sources(hass, {"helper": helper}, self._mark_stale)
        link.entry.async_on_unload(sources.async_stop)
        link.entry.async_on_unload(link.async_add_listener(self._review))
        link.entry.async_on_unload(async_at_started(hass, self._mark_stale))
        sources.async_start()

    @callback
    def _mark_stale(self, *_: object) -> None:
        self._stale = True
        self._review()

    @callback
    def _review(self) -> None:
        link = self._link
        if not link.available:
            self._stale, self._sent = True, None
        elif self._stale and (self._task is None or self._task.done()):
            self._task = link.entry.async_create_background_task(
                link.hass, self._async_send(), "heatcall schedule", eager_start=False
            )

    async def _async_send(self) -> None:
        link = self._link
        while self._stale and link.available:
            self._stale = False
            entries = await self._async_read()
            if entries is None or entries == self._sent:
                continue
            # A Pi is often left in the time zone that it came with.
            elsewhere = is_bridged(link.entry) and link.info["speed"] == 1
            zone = {"timezone": link.hass.config.time_zone} if elsewhere else {}
            try:
                await link.async_command({"schedule": entries} | zone)
            except ServiceValidationError as error:
                self._sent = None
                self._report("schedule_refused", (error.translation_placeholders or {}).get("error", ""))
            except HomeAssistantError:
                self._stale = True  # The unit's next report brings another try.
                return
            else:
                self._sent = entries

    async def _async_read(self) -> list[Document] | None:
        """None, with an issue that says why, while the helper cannot be followed."""
        hass, entry = self._link.hass, self._link.entry
        week = await async_week(hass, helper_of(entry.options) or "")
        if week is None:
            self._report("schedule_gone" if hass.state is CoreState.running else None)
            return None
        presets = USUAL_PRESETS | entry.options["schedule"]
        try:
            entries = entries_of(week, presets, degrees_of(hass), allowed_by(self._link.info))
        except HeatCallError as error:
            self._report("schedule_refused", error.cause)
            return None
        self._report(None if entries else "schedule_empty")
        return entries

    def _report(self, standing: str | None, error: str = "") -> None:
        """Raise one of the schedule's issues, or none, and withdraw the others."""
        hass, entry = self._link.hass, self._link.entry
        details = {"helper": helper_of(entry.options) or "", "error": error}
        issues.report(hass, entry, "schedule_gone", standing == "schedule_gone", **details)
        issues.report(hass, entry, "schedule_empty", standing == "schedule_empty", **details)
        issues.report(hass, entry, "schedule_refused", standing == "schedule_refused", **details)
