"""A unit that runs inside Home Assistant, on other integrations' entities."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import Self, override

from homeassistant.core import HassJob, HomeAssistant, State, callback
from homeassistant.exceptions import ConfigEntryError
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, LOGGER
from ..engine.host import HeatCallError, HostedUnit, Reading, in_scale, parse_command
from ..scale import degrees_of
from . import issues
from .link import Document, HeatCallConfigEntry, UnitLink
from .past import async_learn
from .relays import Relays
from .settings import async_parse, sensors_of, settings_of
from .sources import Sources, reading_of
from .storage import UnitStore

RESTART_DELAY = 60


class LocalLink(UnitLink):
    """Gives the engine the time, readings and commands, and carries out what it answers."""

    def __init__(
        self, hass: HomeAssistant, entry: HeatCallConfigEntry, unit: HostedUnit, store: UnitStore
    ) -> None:
        super().__init__(hass, entry, unit.info, unit.state)
        self.history = unit.history
        self._unit = unit
        unit.publish_stored_totals()
        self._store = store
        self._now = hass.loop.time()
        self._timer: asyncio.TimerHandle | None = None
        self._stopping: asyncio.Task[None] | None = None
        self._saving: asyncio.Task[None] | None = None
        self._sensors = sensors_of(entry.options)
        entities = {name: sensor.entity_id for name, sensor in self._sensors.items()}
        self._sources = Sources(hass, entities, self._on_sensor)
        self._relays = Relays(hass, entry.data.get("relays", {}), self._on_relay)

    @classmethod
    async def async_create(cls, hass: HomeAssistant, entry: HeatCallConfigEntry) -> Self:
        """Build the entry's unit from its settings and saved state. A new one learns from the recorder."""
        store = UnitStore(hass, entry)
        try:
            settings = await async_parse(hass, settings_of(entry))

            def build(saved: Document | None) -> HostedUnit:
                return HostedUnit(settings, hass.loop.time(), saved, run=token_hex(3))

            unit = await store.async_restore(build)
        except Exception as error:
            async_at_started(hass, partial(_async_open_abandoned_relays, entry=entry))
            if not isinstance(error, HeatCallError):
                raise
            raise ConfigEntryError(
                translation_domain=DOMAIN,
                translation_key="invalid_settings",
                translation_placeholders={"error": in_scale(error.words, degrees_of(hass))},
            ) from error
        past = await async_learn(hass, settings, sensors_of(entry.options)) if store.empty else None
        link = cls(hass, entry, build(past.saved) if past else unit, store)
        if past:
            link.log.note(cycles=list(past.log.cycles), history=past.log.problems, days=past.log.days)
        return link

    @override
    async def async_start(self) -> None:
        # Entries are not unloaded at shutdown, and by the stop event a relay's integration is closing too.
        self.entry.async_on_unload(self.hass.async_add_shutdown_job(HassJob(self.async_stop)))
        self.available = True
        self._relays.async_start()
        self._sources.async_start()
        self._run(self._unit.advance)

    @override
    async def async_stop(self) -> None:
        await asyncio.shield(self._halt(save=True))

    @override
    async def _async_send(self, command: Document) -> None:
        try:
            self._run(partial(self._unit.command, parse_command(command)), may_refuse=True)
        except HeatCallError as error:
            raise self._refusal(in_scale(error.words, degrees_of(self.hass))) from error
        if not self.available:
            raise self._failure("unavailable")
        if self._saving:
            await asyncio.shield(self._saving)

    def _on_sensor(self, name: str, state: State | None, retained: bool) -> None:
        value = reading_of(self.hass, state, self._sensors[name].kind)
        self._run(partial(self._unit.observe, Reading(name, value, retained)))

    def _on_relay(self, terminal: str, closed: bool | None) -> None:
        self._run(partial(self._unit.observe, Reading(f"relay_{terminal}", closed)))

    def _on_timer(self, deadline: float) -> None:
        self._timer = None
        self._now = max(self._now, deadline)  # The loop may wake a clock tick early.
        self._run(self._unit.advance)

    def _tick(self) -> float:
        self._now = max(self._now, self.hass.loop.time())
        return self._now

    def _run(self, step: Callable[[float], object], may_refuse: bool = False) -> None:
        if not self.available:
            return
        now = self._tick()
        try:
            self._unit.set_clock(dt_util.now(), now)
            step(now)
            changed = self._apply_update(now)
        except Exception as error:
            if may_refuse and isinstance(error, HeatCallError):
                raise
            self._fail_safe()
            changed = True
        if changed:
            self._notify()

    def _fail_safe(self) -> None:
        LOGGER.exception("%s failed. Its relays are being opened, and it will restart", self.entry.title)
        self._halt(save=False)
        restart = partial(self.hass.config_entries.async_schedule_reload, self.entry.entry_id)
        self.entry.async_on_unload(self.hass.loop.call_later(RESTART_DELAY, restart).cancel)

    def _apply_update(self, now: float) -> bool:
        update = self._unit.collect(now, dt_util.utcnow())
        for terminal, closed in update.switching:
            self._relays.switch(terminal, closed)
        for error in update.errors:
            LOGGER.error(
                "Watching the furnace of %s failed, and will start again\n%s", self.entry.title, error
            )
        if update.save:
            self._saving = self.entry.async_create_task(self.hass, self._async_save(self._unit.save(now)))
        self._wake_at(self._unit.deadline)
        self.state, self.history, self.days = self._unit.state, self._unit.history, self._unit.days
        self.log.note(update.state, update.cycles, update.history, update.days)
        return update.state is not None or update.history is not None or update.days is not None

    def _wake_at(self, deadline: float | None) -> None:
        if self._timer and self._timer.when() == deadline:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = None if deadline is None else self.hass.loop.call_at(deadline, self._on_timer, deadline)

    @callback
    def _halt(self, save: bool) -> asyncio.Task[None]:
        if self._stopping is None:
            self.available = False
            self._wake_at(None)
            self._sources.async_stop()
            self._stopping = self.hass.async_create_task(self._async_open_and_save(save))
        return self._stopping

    async def _async_open_and_save(self, save: bool) -> None:
        stopped_at = self._tick()
        await _async_open(self.hass, self.entry, self._relays)
        if save:
            self._unit.stop(stopped_at)
            last = self._unit.collect(stopped_at, dt_util.utcnow())  # with the cycle that was cut short
            self.log.note(cycles=last.cycles, days=last.days)
            await self._async_save(self._unit.save(stopped_at))
        await self.log.async_close()

    async def _async_save(self, saved: Document) -> None:
        await self._store.async_save(saved)
        if self._store.failed:
            self._unit.save_failed()
        else:
            self._unit.stored(saved)
        self._run(self._unit.advance)


async def _async_open(hass: HomeAssistant, entry: HeatCallConfigEntry, relays: Relays) -> None:
    if stuck := ", ".join(await relays.async_open_all()):
        LOGGER.error("%s has stopped, but could not confirm that %s opened", entry.title, stuck)
        issues.report(hass, entry, "relay_left_closed", relays=stuck)


async def _async_open_abandoned_relays(hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
    """Open the relays of a unit that cannot start, since a crash may have left them closed."""
    relays = Relays(hass, entry.data.get("relays", {}), lambda terminal, closed: None)
    relays.async_start()
    await _async_open(hass, entry, relays)
