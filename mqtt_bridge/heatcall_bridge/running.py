"""One unit on the control thread, with its clock, relays, wired sensors and saved state."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Container, Mapping
from datetime import UTC, datetime
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from heatcall_engine.host import (
    EVIDENCE_KINDS,
    VALVE,
    VALVE_DELAY,
    Command,
    HeatCallError,
    HostedUnit,
    Reading,
    Update,
)

from .alerts.unit_alerts import SECTIONS, UnitAlerts
from .clock import CHECK_EVERY, LOCAL_CLOCK, boot_id
from .config import UnitConfig
from .config.wiring import Probe, SenseLine
from .gpio.lines import HeldLine
from .gpio.probes import ProbeWatcher
from .gpio.sensing import ContactWatcher, EdgeWatcher
from .loop import Loop
from .saves import Saves
from .storage import OnSaved, Store

SKIP_BACKLOG = 0.25
"""Seconds of backlog beyond which readings are skipped, and between those that are then taken."""
_CLOCK_STEP = 1.0
"""When the wall clock has moved this far against the monotonic one, it has been set."""

log = logging.getLogger(__name__)


class RunningUnit:
    """`lines` are by their field in the config. `announce` is called with every change."""

    def __init__(
        self,
        config: UnitConfig,
        lines: Mapping[str, HeldLine],
        loop: Loop,
        store: Store,
        announce: Callable[[RunningUnit, Update], None],
        predecessor: RunningUnit | None = None,
    ) -> None:
        self.name, self.config = config.name, config
        self._loop, self._announce = loop, announce
        self._saves: Saves = predecessor._saves if predecessor else Saves(self.name, loop, store)
        self.lines = [lines[field] for field, _ in config.lines()]
        self._relays = {terminal: lines[config.field("relays", terminal)] for terminal in config.relays}
        self._leds = {name for name, each in config.settings.inputs.items() if each.kind in ("led", "led2")}
        self._deferred: dict[str, Reading] = {}
        self._watchers = self._make_watchers(lines)
        self._stopped = False
        self._closed: set[str] = set()
        self._last_opened = self._clock_offset = 0.0
        self._document: dict[str, Any] = {}
        self.alerts: UnitAlerts = predecessor.alerts if predecessor else UnitAlerts(self.name)
        self.hosted: HostedUnit
        self._state_warnings: list[str] = []
        self.log_trouble: str | None = None
        if predecessor:
            self.hosted = self._build(predecessor._document)
        else:
            self.hosted, self._state_warnings = store.restore(self.name, self._restore)
        self.hosted.publish_stored_totals(predecessor.hosted.state["totals"] if predecessor else None)
        self.info = {**self.hosted.info, "unit": self.name}
        self.latest: dict[str, Reading] = self._inherit(predecessor) if predecessor else {}
        """Each input's latest reading, as its sensor gave it."""

    @property
    def warnings(self) -> list[str]:
        """Sentences about damaged saved state, and about trouble with the log."""
        return self._state_warnings + ([self.log_trouble] if self.log_trouble else [])

    @property
    def at_rest(self) -> float | None:
        """From when stopping it does no harm, or None while any load runs. The reversing valve is no load."""
        if self._closed - {VALVE}:
            return None
        return self._last_opened + VALVE_DELAY if self._closed else 0.0

    def start(self) -> None:
        settings = self.config.settings
        log.info("%s: running in role %s, on the board %s", self.name, settings.role, settings.board.id)
        if settings.role == "control" and not self._relays:
            log.warning("%s: it has no relays, so its calls are published but switch nothing", self.name)
        for warning in self.warnings:
            log.error("%s: %s", self.name, warning)
        for terminal in self._relays:
            self._switch(terminal, False)
        for reading in self.latest.values():
            self.hosted.observe(reading, monotonic())
        self._update_clock()
        for watcher in self._watchers:
            watcher.start()
        self.save()

    def stop(self) -> None:
        """Open the relays, then save."""
        for watcher in self._watchers:
            watcher.stop()
        self._stopped = True
        self.hosted.stop(monotonic())
        self.save()

    def command(self, command: Command, on_saved: OnSaved) -> None:
        """Apply it, or raise `HeatCallError`. `on_saved` is called once what it changed is on the disk."""
        if self._stopped:
            raise HeatCallError("", "the bridge is stopping")
        self.hosted.command(command, monotonic())
        for name, celsius in command.readings.items():
            self.latest[name] = Reading(name, None if celsius is None else f"{celsius} °C")
        self._settle()
        self.when_saved(on_saved)

    def observe(self, reading: Reading, backlog: float = 0.0) -> None:
        """During a backlog, only each input's newest reading is taken, so that an Off is reached sooner."""
        if self._stopped:
            return
        if backlog > SKIP_BACKLOG and reading.name not in self._leds:
            if not self._deferred:
                self._loop.after(SKIP_BACKLOG, self._take_deferred)
            self._deferred[reading.name] = reading
        else:
            self._deferred.pop(reading.name, None)
            self.hosted.observe(reading, monotonic())
            self.latest[reading.name] = reading
            self._settle()

    def lose_edges(self, names: Container[str]) -> None:
        """These inputs' messages no longer come: a blinking LED would seem steady, and a door open for good.

        A door that is shut stays so, as its contact may have nothing more to say for days.
        """
        for name, declared in self.config.settings.inputs.items():
            wired = isinstance(self.config.sources.get(name), Probe | SenseLine)
            if wired or name not in names or name not in self.latest:
                continue
            is_open = declared.kind == "window" and declared.clean(self.latest[name])[0]
            if is_open or declared.kind in EVIDENCE_KINDS:
                self.observe(Reading(name, None))

    def when_saved(self, on_saved: OnSaved) -> None:
        self._saves.when_done(on_saved)

    def save(self) -> None:
        self._settle(save=True)

    def _restore(self, saved: dict[str, Any] | None) -> HostedUnit:
        self.alerts.restore(saved or {})
        return self._build(saved and {key: part for key, part in saved.items() if key not in SECTIONS})

    def _build(self, saved: object) -> HostedUnit:
        return HostedUnit(self.config.settings, monotonic(), saved, run=os.urandom(3).hex(), boot=boot_id())

    def _inherit(self, old: RunningUnit) -> dict[str, Reading]:
        """Carry over each input's last reading from before a reload, if it is still the same sensor."""
        return {
            name: reading._replace(retained=True, stamp=None)
            for name, reading in old.latest.items()
            if old.config.settings.inputs.get(name) == self.config.settings.inputs.get(name)
            and old.config.sources.get(name) == self.config.sources.get(name)
        }

    def _make_watchers(
        self, lines: Mapping[str, HeldLine]
    ) -> list[ProbeWatcher | EdgeWatcher | ContactWatcher]:
        watchers: list[ProbeWatcher | EdgeWatcher | ContactWatcher] = []
        for name, source in self.config.sources.items():
            declared = self.config.settings.inputs[name]
            if isinstance(source, Probe):
                watchers.append(ProbeWatcher(self._loop, source, name, self.observe))
            elif (held := lines.get(self.config.field("inputs", name))) and held.request:
                watchers.append(
                    EdgeWatcher(self._loop, held.request, name, self.observe)
                    if name in self._leds
                    else ContactWatcher(self._loop, held.request, name, self.observe, declared)
                )
        return watchers

    def _take_deferred(self) -> None:
        for reading in list(self._deferred.values()):
            self.observe(reading)

    def _update_clock(self) -> None:
        """The clock is watched only while it is unset, or while something is planned by it."""
        if not self._stopped:
            self.hosted.set_clock(LOCAL_CLOCK.now(), monotonic())
            self._settle()
            if self.hosted.unit.local_time is None or self.hosted.state["thermostat"]["next_at"]:
                self._loop.after(CHECK_EVERY, self._update_clock)

    def _wake(self) -> None:
        self.hosted.advance(monotonic())
        self._update_clock()

    def _settle(self, save: bool = False) -> None:
        """Collect and act until no relay is left to switch: one's confirmation can release the next.

        A save is of the very instant that was last collected. Any later, it could hold an incident
        whose alert is not yet in the outbox.
        """
        dispatcher = self.alerts.dispatcher
        while True:
            now, utc = monotonic(), datetime.now(UTC)
            if abs((offset := utc.timestamp() - now) - self._clock_offset) > _CLOCK_STEP:
                self._clock_offset = offset
                self.hosted.set_clock(LOCAL_CLOCK.now(), now)
            if save:
                self.hosted.advance(now)
            update = self.hosted.collect(now, believed := self._believed(utc))
            self._act(update)
            if dispatcher.recipients and (
                save or update.state or update.alerts or now >= dispatcher.deadline
            ):
                self.alerts.follow(self.hosted, update, self.config.title, now, believed)
                save |= dispatcher.unsaved
            if not update.switching and (save or not update.save):
                break
            save |= update.save
        if save:
            self._write(now, believed)
        due = min(self.hosted.deadline or inf, dispatcher.deadline)
        self._loop.at(None if self._stopped or due == inf else due, self._wake)

    def _believed(self, utc: datetime) -> datetime | None:
        """After a power cut, a clock that the network has yet to set would give a false time."""
        return self.hosted.unit.believed(utc) if LOCAL_CLOCK.now() else None

    def _act(self, update: Update) -> None:
        for terminal, closed in update.switching:
            self._switch(terminal, closed)
        self._announce(self, update)
        for event in update.events:
            level = logging.WARNING if event["type"] == "raised" else logging.INFO
            log.log(level, "%s: %s %s (%s)", self.name, event["fault"], event["type"], event["source"])
        for error in update.errors:
            log.error("%s: watching the furnace failed, and will start again\n%s", self.name, error)

    def _switch(self, terminal: str, closed: bool) -> None:
        state = self._relays[terminal].switch(closed)
        if terminal in self._closed and not state:
            self._last_opened = monotonic()
        self._closed = self._closed | {terminal} if state else self._closed - {terminal}
        self.hosted.observe(Reading(f"relay_{terminal}", state), monotonic())

    def _write(self, now: float, utc: datetime | None) -> None:
        document = self._document = self.hosted.save(now)
        ours = self.alerts.snapshot(now, utc)
        self._saves.ask(document | ours, partial(self._written, document))
        if held := self.alerts.outbox.held():
            self.when_saved(lambda _saved: self.alerts.outbox.release(held))

    def _written(self, document: dict[str, Any], saved: bool) -> None:
        if self._stopped:
            return
        if saved:
            self.hosted.stored(document)
        else:
            self.hosted.save_failed()
        self._settle()
