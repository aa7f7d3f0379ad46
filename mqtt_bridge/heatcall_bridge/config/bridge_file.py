"""The bridge's file."""

from __future__ import annotations

import hashlib
import re
import socket
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from heatcall_engine.core.documents import (
    Validator,
    anything,
    load_yaml,
    mapping_of,
    record,
    validate,
    values,
)
from heatcall_engine.host import UNIT_KEYS, HeatCallError, UnitSettings, parse_unit

from .addresses import Destination, Heartbeat, parse_alerts, parse_heartbeat
from .broker import Broker, is_false, parse_broker
from .files import beside, naming, read_file, within
from .folders import default_state_dir
from .web import Web, parse_web
from .wiring import (
    Line,
    RelayLine,
    SenseLine,
    Source,
    TopicSource,
    check_sources,
    origin,
    parse_relays,
    split_inputs,
)

MAX_UNITS = 500
_WITHOUT_A_FILE = {"units": {"demo": {"name": "Demo", "board": "goodman_pcbag123"}}}

NO_COMMANDS = "nothing can set its mode or target, with mqtt false and no page; add web: true to the file"


@dataclass(frozen=True)
class UnitConfig:
    """Two are equal when their text, and that of the files it names, means the same."""

    name: str
    settings: UnitSettings = field(compare=False)
    relays: Mapping[str, RelayLine]
    sources: Mapping[str, Source]
    origin: tuple[object, ...] = field(repr=False)

    @property
    def title(self) -> str:
        """What its owner calls it."""
        return self.settings.name or self.name

    def lines(self) -> Iterator[tuple[str, Line]]:
        """Each GPIO line, under the name of its field."""
        for terminal, relay in self.relays.items():
            yield self.field("relays", terminal), relay
        for name, source in self.sources.items():
            if isinstance(source, SenseLine):
                yield self.field("inputs", name), source

    def field(self, section: str, key: str) -> str:
        return f"units.{self.name}.{section}.{key}"


@dataclass(frozen=True)
class Config:
    """With no `broker`, the bridge stays off MQTT."""

    broker: Broker | None
    state_dir: Path
    units: Mapping[str, UnitConfig]
    alerts: tuple[Destination, ...] = ()
    heartbeat: Heartbeat | None = None
    web: Web | None = None

    @property
    def uncommanded(self) -> list[str]:
        """The units that control equipment, but that no command can reach."""
        units = {} if self.broker or self.web else self.units
        return [name for name, unit in units.items() if unit.settings.role == "control"]


def load_config(path: Path | None) -> Config:
    if path is None:
        return parse_config(_WITHOUT_A_FILE, Path())
    with naming(path):
        return parse_config(load_yaml(read_file(path)), path)


def parse_config(document: object, path: Path) -> Config:
    """Check the whole file. The paths in it are relative to `path`, its own."""
    given = validate(_file, document)
    if not given["units"]:
        raise HeatCallError("units", "needs at least one unit")
    state_dir = within(path.parent, given["state_dir"]) if "state_dir" in given else default_state_dir()
    units = {}
    for name, unit in given["units"].items():
        try:
            units[name] = _parse_unit(name, unit, path)
        except HeatCallError as error:
            raise error.within(f"units.{name}") from None
    _check_lines(units)
    broker = None
    if is_false(given.get("mqtt")):
        _check_needs_no_broker(units)
    else:
        broker = parse_broker(given.get("mqtt"), path, _default_id(state_dir))
    alerts, heartbeat = parse_alerts(given.get("alerts"), path), parse_heartbeat(given.get("heartbeat"), path)
    web = parse_web(given["web"], path) if "web" in given else None
    return Config(broker, state_dir.resolve(), units, alerts, heartbeat, web)


def load_relays(path: Path) -> list[RelayLine]:
    """Read only the relays. Any unknown key is still an error, as it may be a misspelt `active_low`."""
    with naming(path):
        units = validate(_file, load_yaml(read_file(path)))["units"]
        return [relay for unit in units.values() for relay in parse_relays(unit).values()]


def _parse_unit(name: str, unit: Mapping[str, Any], path: Path) -> UnitConfig:
    relays = parse_relays(unit)
    inputs, sources = split_inputs(unit)
    document = {key: unit[key] for key in UNIT_KEYS if key in unit} | {
        "relays": list(relays),
        "inputs": inputs,
    }
    digests: list[bytes] = []
    settings = parse_unit(document, partial(_read_and_digest, path, digests))
    check_sources(sources, settings.inputs)
    settings = settings.with_origins({key: origin(source) for key, source in sources.items()})
    return UnitConfig(name, settings, relays, sources, (document, digests))


def _read_and_digest(path: Path, digests: list[bytes], name: str, limit: int) -> bytes:
    data = beside(path)(name, limit)
    digests.append(hashlib.sha256(data).digest())
    return data


def _check_lines(units: Mapping[str, UnitConfig]) -> None:
    owners: dict[tuple[str | None, int], str] = {}
    for unit in units.values():
        for name, line in unit.lines():
            if (owner := owners.setdefault((line.chip, line.line), name)) != name:
                raise HeatCallError(name, f"line {line.line} is also {owner}")


def _check_needs_no_broker(units: Mapping[str, UnitConfig]) -> None:
    for unit in units.values():
        for name in unit.settings.inputs:
            if isinstance(unit.sources.get(name), TopicSource | None):
                raise HeatCallError(
                    unit.field("inputs", name), "its readings come by MQTT, but mqtt is false"
                )


def _default_id(state_dir: Path) -> str:
    """Most Pis are called raspberrypi, so the host's name alone would not tell two bridges apart."""
    machine = b""
    with suppress(OSError):
        machine = read_file(Path("/etc/machine-id"))
    host = re.sub(r"[^a-z0-9]+", "-", socket.gethostname().split(".")[0].lower()).strip("-")[:40] or "bridge"
    return f"{host}-{hashlib.sha256(machine + bytes(state_dir.resolve())).hexdigest()[:6]}"


_unit: Validator[dict[str, Any]] = record(dict, dict.fromkeys((*UNIT_KEYS, "chip", "active_low"), anything))
_file: Validator[dict[str, Any]] = record(
    dict,
    {
        **dict.fromkeys(("mqtt", "alerts", "heartbeat", "web"), anything),
        "state_dir": values.text(4096),
        "units": mapping_of(values.name, _unit, MAX_UNITS),
    },
    required=["units"],
)
