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

from .alerts.couriers import Couriers
from .alerts.heartbeat import Pulse
from .config import NO_COMMANDS, Config, UnitConfig, load_config
from .config.files import naming
from .gpio.held import note_relays
from .gpio.lines import Lines
from .logbooks import Logbooks
from .loop import Loop
from .mqtt.presence import Presence
from .running import RunningUnit
from .storage import Store
from .systemd import feed_watchdog, notify

# Left alone, each of these would end the process, or suspend it, with its relays closed.
_STOP_SIGNALS = ("TERM", "INT", "QUIT", "ABRT", "ALRM", "USR1", "USR2", "XCPU", "TSTP")

log = logging.getLogger(__name__)


def serve(path: Path | None) -> None:
    """Run until a signal. However this returns or raises, the relays are open."""
    loop, lines = Loop(), Lines()
    bridge = Bridge(path, loop, lines)
    stops = {signal.Signals[f"SIG{name}"]: bridge.stop for name in _STOP_SIGNALS}
    loop.on_signals(stops | {signal.SIGHUP: bridge.reload})
    try:
        bridge.start()
        feed_watchdog(loop)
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
        self._presence: Presence | None = None
        self._couriers = Couriers(loop)
        self._pulse = Pulse(loop, self._couriers)

    def start(self) -> None:
        self._config = load_config(self._path)
        with naming(self._path) if self._path else nullcontext():
            self._store = Store(self._config.state_dir, self._loop)
            self._hold_lines(self._config.units)
        self._logbooks = Logbooks(self._config.state_dir, self._loop, self._republish)
        self._connect()
        self._run_units()
        self._logbooks.start()

    def reload(self) -> None:
        """Take up the file's changes. If anything in it is wrong, nothing changes."""
        if self._path is None or self._stopping:
            return
        try:
            config = load_config(self._path)
            with naming(self._path):
                self._prepare(config)
        except (HeatCallError, OSError) as error:
            log.error("Not reloaded, and nothing has changed: %s", error)
            return
        self._config = config
        self._connect()
        self._run_units()
        log.info("Reloaded %s", self._path)

    def stop(self) -> None:
        """Open the relays now, and end the loop once everything is saved."""
        if self._stopping:
            return
        log.info("Stopping")
        notify("STOPPING=1")
        self._stopping = True
        self._postponed.clear()
        self._loop.at(None, self._run_units)
        self._pulse.follow(None)
        for unit in self._units.values():
            unit.stop()
        self._couriers.finish(self._await_saves)

    def _await_saves(self) -> None:
        unsaved = set(self._units)
        for name, unit in self._units.items():
            unit.when_saved(partial(self._saved_at_last, unsaved, name))

    def _saved_at_last(self, unsaved: set[str], name: str, _saved: bool) -> None:
        unsaved.remove(name)
        if not unsaved:
            self._logbooks.close()
            if self._presence:
                self._presence.close()
            self._loop.stop()

    def _connect(self) -> None:
        """Be on the file's broker, if it has one, and beat as it says."""
        broker = self._config.broker
        if self._presence and self._presence.broker != broker:
            self._presence.close()
            self._presence = None
        if broker and not self._presence:
            self._presence = Presence(self._loop, broker)
        for name, unit in self._config.units.items():
            if not broker and unit.settings.role == "control":
                log.warning("%s: %s", name, NO_COMMANDS)
        self._pulse.follow(self._config.heartbeat)

    def _prepare(self, config: Config) -> None:
        if config.state_dir != self._config.state_dir:
            raise HeatCallError("state_dir", "changing it needs a restart")
        self._hold_lines(config.units)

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
        self._couriers.serve(self._config.alerts, self._units)
        if self._presence:
            self._presence.serve(self._units)
        for name in wanted:
            if name not in kept:
                self._units[name].start()
        self._republish()
        self._await_rest()

    def _republish(self) -> None:
        if self._presence:
            self._presence.refresh()

    def _await_rest(self) -> None:
        rests = (self._units[name].at_rest for name in self._postponed)
        self._loop.at(min((at for at in rests if at is not None), default=None), self._run_units)

    def _make(self, config: UnitConfig) -> RunningUnit:
        return RunningUnit(
            config, self._held, self._loop, self._store, self._announce, self._units.get(config.name)
        )

    def _announce(self, unit: RunningUnit, update: Update) -> None:
        if self._presence:
            self._presence.publish(unit, update)
        self._logbooks.note(unit, update)
        if unit.name in self._postponed:
            self._await_rest()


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
