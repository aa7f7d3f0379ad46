"""A unit's log of cycles, days, problems and advisories, which is written in the executor, and seldom."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import STORAGE_DIR

from ..const import DOMAIN, LOGGER
from ..engine.host import Log, Logbook, contract
from ..hosting import issues

_Row = Mapping[str, Any]

REST = 900
"""Seconds between writes, to spare an SD card. A crash can cost that much history."""
SLOWEST_CLOSE = 5
"""A disk that hangs must not hold up a reload, during which there is no heat."""


def logbook_of(hass: HomeAssistant, entry: ConfigEntry) -> Logbook:
    """Return an entry's log. This opens nothing."""
    return Logbook(Path(hass.config.path(STORAGE_DIR, f"{DOMAIN}_logs", f"{entry.entry_id}.sqlite3")))


class UnitLog:
    """Trouble with writing it is listed under Repairs."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, info: contract.InfoDocument) -> None:
        self._hass, self._entry, self._info = hass, entry, info
        self._book = logbook_of(hass, entry)
        self._lock = asyncio.Lock()
        self._rest: asyncio.TimerHandle | None = None
        self._due = False
        self._closed = False

    def note(
        self,
        state: contract.StateDocument | None = None,
        cycles: Sequence[_Row] = (),
        history: Sequence[_Row] | None = None,
        days: Sequence[_Row] | None = None,
    ) -> None:
        """Take the documents that changed. This never waits."""
        self._due |= self._book.note(self._info, state, cycles, history, days)
        if self._rest is None:
            self._write_if_due()

    async def async_read(self, last_cycles: int | None = None) -> Log:
        """Return the log, with what was waiting to be written, or raise `HeatCallError`."""
        await asyncio.shield(self._hass.async_create_task(self._async_write()))
        return await self._hass.async_add_executor_job(self._book.read, last_cycles)

    async def async_close(self) -> None:
        """Write what is left, with today so far."""
        if self._closed:
            return
        self._closed = self._due = True
        if self._rest:
            self._rest.cancel()
        writing = self._hass.async_create_background_task(self._async_write(), "heatcall log")
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(writing), SLOWEST_CLOSE)

    def _write_if_due(self) -> None:
        self._rest = None
        if self._due and not self._closed:
            self._rest = self._hass.loop.call_later(REST, self._write_if_due)
            self._hass.async_create_background_task(self._async_write(), "heatcall log")

    async def _async_write(self) -> None:
        async with self._lock:
            if not self._due:
                return
            self._due, before = False, self._book.trouble
            trouble = await self._hass.async_add_executor_job(self._book.flush)
        if trouble and trouble != before:
            LOGGER.error("%s: %s", self._entry.title, trouble)
        self._due |= trouble is not None
        if not self._closed:
            issues.report(self._hass, self._entry, "log_trouble", trouble is not None, trouble=trouble or "")
