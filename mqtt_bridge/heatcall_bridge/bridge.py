"""The daemon: starting, reloading and stopping its units."""

from __future__ import annotations

import logging
import signal
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from time import monotonic

from heatcall_engine.host import HeatCallError, Update

from .alerts.delivery import Delivery
from .alerts.heartbeat import HeartbeatSender
from .alerts.services import unreadable
from .alerts.web import Failure, in_background
from .config import NO_COMMANDS, Config, UnitConfig, load_config
from .config.files import naming
from .gpio.lines import Lines
from .gpio.noted_relays import note_relays
from .logbooks import Logbooks
from .loop import Loop
from .mqtt.session import BrokerSession
from .page.listener import Page
from .running import RunningUnit
from .storage import Store
from .systemd import keep_notifying_watchdog, notify

# Left alone, each of these would end the process, or suspend it, with its relays closed.
_STOP_SIGNALS = ("TERM", "INT", "QUIT", "ABRT", "ALRM", "USR1", "USR2", "XCPU", "TSTP")
_NOT_RELOADED = "Not reloaded, and nothing has changed: %s"

log = logging.getLogger(__name__)


def serve(path: Path | None, config: Config | None = None) -> None:
    """Run a file, or a `config` that has none, until a signal. However this ends, the relays are open."""
    loop, lines = Loop(), Lines()
    bridge = Bridge(path, loop, lines)
    stops = {signal.Signals[f"SIG{name}"]: bridge.stop for name in _STOP_SIGNALS}
    loop.on_signals(stops | {signal.SIGHUP: bridge.stop if config else bridge.reload})
    try:
        bridge.start(config or load_config(path))
        keep_notifying_watchdog(loop)
        notify("READY=1")
        loop.run()
    finally:
        lines.release()


class Bridge:
    def __init__(self, path: Path | None, loop: Loop, lines: Lines) -> None:
        self._path, self._loop, self._lines = path, loop, lines
        self._units: dict[str, RunningUnit] = {}
        self._postponed: set[str] = set()
        self._stopping = False
        self._session: BrokerSession | None = None
        self._delivery = Delivery(loop)
        self._heartbeat = HeartbeatSender(loop, self._delivery)

    def start(self, config: Config) -> None:
        self._config = config
        with naming(self._path) if self._path else nullcontext():
            _refuse_if(unreadable(config.alerts))
            self._store = Store(self._config.state_dir, self._loop)
            self._hold_lines(self._config.units)
        self._logbooks = Logbooks(self._config.state_dir, self._loop, self._republish)
        self._page = Page(self._loop, self._config.state_dir, lambda: self._units)
        self._connect()
        self._run_units()
        self._logbooks.start()

    def reload(self) -> None:
        """Apply the file's changes. If anything in it is wrong, nothing changes."""
        if self._path is None or self._stopping:
            return
        try:
            config = self._last_read = load_config(self._path)
        except (HeatCallError, OSError) as error:
            log.error(_NOT_RELOADED, error)
            return
        if any(each.service == "apprise" for each in config.alerts):
            in_background(self._loop, partial(unreadable, config.alerts), partial(self._apply, config))
        else:
            self._apply(config, None)

    def _apply(self, config: Config, bad_address: Failure | None) -> None:
        if self._path is None or self._stopping or config is not self._last_read:
            return
        try:
            with naming(self._path):
                _refuse_if(bad_address)
                if config.state_dir != self._config.state_dir:
                    raise HeatCallError("state_dir", "changing it needs a restart")
                self._hold_lines(config.units)
        except (HeatCallError, OSError) as error:
            log.error(_NOT_RELOADED, error)
            return
        self._config = config
        self._connect()
        self._run_units()
        if self._session:
            self._session.refresh()
        log.info("Reloaded %s", self._path)

    def stop(self) -> None:
        """Open the relays now, and end the loop once everything is saved."""
        if self._stopping:
            return
        log.info("Stopping")
        notify("STOPPING=1")
        self._stopping = True
        self._postponed.clear()
        self._loop.at(None, self._apply_postponed)
        self._heartbeat.configure(None)
        self._page.configure(None)
        for unit in self._units.values():
            unit.stop()
        self._delivery.finish(self._await_saves)

    def _await_saves(self) -> None:
        unsaved = set(self._units)
        for name, unit in self._units.items():
            unit.when_saved(partial(self._on_final_save, unsaved, name))

    def _on_final_save(self, unsaved: set[str], name: str, _saved: bool) -> None:
        unsaved.remove(name)
        if not unsaved:
            self._logbooks.close()
            if self._session:
                self._session.close()
            self._loop.stop()

    def _connect(self) -> None:
        """Connect to the file's broker, and start its heartbeat and its page, if it has them."""
        broker = self._config.broker
        if self._session and self._session.broker != broker:
            self._session.close()
            self._session = None
        if broker and not self._session:
            self._session = BrokerSession(self._loop, broker)
        for name in self._config.uncommanded:
            log.warning("%s: %s", name, NO_COMMANDS)
        self._page.configure(self._config.web)
        self._delivery.link = self._config.web.url if self._config.web else None
        self._heartbeat.configure(self._config.heartbeat)

    def _hold_lines(self, units: Mapping[str, UnitConfig]) -> None:
        self._held = self._lines.hold(
            {field: line for unit in units.values() for field, line in unit.lines()}
        )

    def _run_units(self) -> None:
        """Make the running units match the config, but for those whose change has to wait."""
        wanted, before = self._config.units, self._units
        self._postponed = {name for name, unit in before.items() if _must_wait(unit, wanted.get(name))}
        kept = {name for name in before if name in self._postponed or before[name].config == wanted.get(name)}
        for name in before.keys() - kept:
            before[name].stop()
        self._units = {name: before[name] if name in kept else self._make(wanted[name]) for name in wanted}
        self._lines.release(keep=[held for unit in self._units.values() for held in unit.lines])
        if self._path:
            note_relays(self._path, [relay for unit in wanted.values() for relay in unit.relays.values()])
        self._delivery.serve(self._config.alerts, self._units)
        if self._session:
            self._session.serve(self._units)
        for name in wanted:
            if name not in kept:
                self._units[name].start()
            elif self._config.alerts:
                self._units[name].save()  # a new destination is told of what stands
        self._schedule_postponed()

    def _apply_postponed(self) -> None:
        self._run_units()
        self._republish()

    def _republish(self) -> None:
        if self._session:
            self._session.publish_all()

    def _schedule_postponed(self) -> None:
        rests = (self._units[name].at_rest for name in self._postponed)
        self._loop.at(min((at for at in rests if at is not None), default=None), self._apply_postponed)

    def _make(self, config: UnitConfig) -> RunningUnit:
        return RunningUnit(
            config, self._held, self._loop, self._store, self._announce, self._units.get(config.name)
        )

    def _announce(self, unit: RunningUnit, update: Update) -> None:
        if self._session:
            self._session.publish(unit, update)
        self._logbooks.note(unit, update)
        if unit.name in self._postponed:
            self._schedule_postponed()


def _refuse_if(bad_address: Failure | None) -> None:
    """An unreadable address is an error in the file. If only logged, the owner would rely on it."""
    if bad_address:
        raise HeatCallError("", bad_address.why)


def _must_wait(unit: RunningUnit, new: UnitConfig | None) -> bool:
    """A changed unit starts again with its relays open, so one that is running is left to finish first."""
    if (
        new is None
        or new == unit.config
        or (unit.at_rest is not None and unit.at_rest <= monotonic())
        or dict(new.lines()) != dict(unit.config.lines())
    ):
        return False
    log.info("%s: its changes apply when nothing is running. To apply them now, set it to off", unit.name)
    return True
