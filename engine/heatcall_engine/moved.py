"""Where the modules and names of earlier releases have gone, so that programs which import them keep working.

Each path starts with the package that it is in: `engine`, `bridge` or `integration`.
"""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType

MODULES = {
    "engine.scenario": "boards.scenario",
    "engine.simulation.home": "simulation.world",
    "engine.simulation.run": "scenarios.run",
    "engine.simulation.scenario": "scenarios.closed_loop",
    "engine.evidence.power.attempt": "evidence.power.start",
    "engine.evidence.power.endings": "evidence.power.run",
    "engine.evidence.power.flame": "evidence.power.burn",
    "engine.evidence.power.habits": "evidence.power.template",
    "engine.evidence.power.loads": "evidence.power.pulses",
    "engine.evidence.power.lockouts": "evidence.power.lockout",
    "engine.evidence.power.openings": "evidence.power.tracker",
    "engine.evidence.power.proof": "evidence.power.start",
    "engine.evidence.power.steps": "evidence.power.meter",
    "engine.evidence.power.trials": "evidence.power.pulses",
    "engine.thermostat.answer": "thermostat.verdicts",
    "bridge.all_off": "gpio.all_off",
    "bridge.broker": "config.broker",
    "bridge.checks": "check.machine",
    "bridge.chips": "gpio.chips",
    "bridge.commands": "mqtt.commands",
    "bridge.connection": "mqtt.connection",
    "bridge.directory": "mqtt.directory",
    "bridge.feeds": "mqtt.feeds",
    "bridge.files": "config.files",
    "bridge.folders": "config.folders",
    "bridge.held": "gpio.held",
    "bridge.lines": "gpio.lines",
    "bridge.outlet": "mqtt.unit_topics",
    "bridge.payloads": "mqtt.payloads",
    "bridge.presence": "mqtt.presence",
    "bridge.probes": "gpio.probes",
    "bridge.sensing": "gpio.sensing",
    "bridge.survey": "check.survey",
    "bridge.topics": "mqtt.topics",
    "bridge.wiring": "config.wiring",
    "integration.bridged": "hosting.bridged",
    "integration.discovery": "hosting.discovery",
    "integration.forwarding": "hosting.forwarding",
    "integration.issues": "hosting.issues",
    "integration.link": "hosting.link",
    "integration.local": "hosting.local",
    "integration.payloads": "hosting.payloads",
    "integration.relays": "hosting.relays",
    "integration.settings": "hosting.settings",
    "integration.sources": "hosting.sources",
    "integration.storage": "hosting.storage",
}
"""A former module, and the one in the same package that took its place."""

NAMES = {
    "engine.evidence.power.HABITS": "read_learned",
    "engine.evidence.power.Habits": "Learned",
    "engine.evidence.power.habits.HABITS": "read_learned",
    "engine.evidence.power.habits.Habits": "Learned",
    "engine.evidence.witness.Asked": "CallState",
    "engine.simulation.Home": "World",
    "engine.simulation.home.Home": "World",
    "bridge.commands.CommandDesk": "CommandHandler",
    "bridge.outlet.Outlet": "UnitTopics",
    "integration.payloads.NewerFormatError": "contract.NewerFormatError",
    "integration.payloads.check_info": "contract.read_info",
    "integration.payloads.check_problems": "contract.read_problems",
}
"""A former name under its former module, and what that module, or the one that took its place, calls it."""


def keep_former_paths(package: str, kind: str) -> None:
    """Call this from a package's `__init__`, after its imports, with its `__name__`: the engine has two."""
    finder = _FormerPaths(package, kind)
    sys.meta_path.append(finder)
    for name, module in list(sys.modules.items()):
        finder.add_former_names(name, module)


class _FormerPaths(MetaPathFinder, Loader):
    """Answers a former path with the very module that took its place, and not with a copy."""

    def __init__(self, package: str, kind: str) -> None:
        self._package, self._kind = package, kind

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if self._key(name) in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        sys.modules[name] = import_module(f"{self._package}.{MODULES[self._key(name)]}")
        self.add_former_names(name, sys.modules[name])

    def add_former_names(self, name: str, module: ModuleType) -> None:
        for former, present in NAMES.items():
            path, _, attribute = former.rpartition(".")
            if path == self._key(name):
                setattr(module, attribute, attrgetter(present)(module))

    def _key(self, name: str) -> str:
        return self._kind + name.removeprefix(self._package) if name.startswith(f"{self._package}.") else ""
