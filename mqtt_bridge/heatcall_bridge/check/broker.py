"""What `heatcall check` tests on the broker. It commands nothing and leaves nothing retained."""

from __future__ import annotations

import os
from collections.abc import Iterator

from heatcall_engine.core.documents import shown
from heatcall_engine.host import Input, Reading

from ..config import NO_COMMANDS, Config
from ..config.broker import Broker
from ..config.wiring import TopicSource
from ..loop import Loop
from ..mqtt.connection import Connection, Message
from ..mqtt.directory import Directory
from ..mqtt.payloads import ABSENT, reading_value
from ..mqtt.topics import Topics
from .machine import CheckResult

_LONGEST_WAIT = 15.0


def check_broker(config: Config, wait: float) -> Iterator[CheckResult]:
    if config.broker:
        yield from BrokerCheck(config, config.broker, wait).run()
        return
    yield CheckResult("ok", "mqtt", "is false, so no broker is used")
    for name in config.uncommanded:
        yield CheckResult("warning", f"units.{name}", NO_COMMANDS)


class BrokerCheck:
    """Logs in, awaits its own message, and listens up to `wait` seconds for each sensor's topic."""

    def __init__(self, config: Config, broker: Broker, wait: float) -> None:
        self._config, self._broker, self._wait = config, broker, wait
        self._loop, self._topics, self._directory = Loop(), Topics(broker.prefix), Directory()
        self._claim = self._topics.bridge(broker.bridge_id, "claim")
        self._sensors = {
            unit.field("inputs", name): (source, unit.settings.inputs[name])
            for unit in config.units.values()
            for name, source in unit.sources.items()
            if isinstance(source, TopicSource)
        }
        self._heard: dict[str, CheckResult] = {}
        self._failure: str | None = "no answer"
        self._echoed = self._waited = False
        self._connection = Connection(self._loop, broker, os.urandom(4).hex(), self, will=None)

    def run(self) -> Iterator[CheckResult]:
        self._loop.after(_LONGEST_WAIT, self._loop.stop)
        self._loop.run()
        self._connection.close()
        broker = self._broker
        if self._failure:
            hint = "; alerts need none, and mqtt: false turns it off" if self._config.alerts else ""
            yield CheckResult("error", "mqtt", f"no broker at {broker}: {self._failure}{hint}")
            return
        yield CheckResult("ok", "mqtt", f"logged in to {broker} as bridge {broker.bridge_id}")
        if not self._echoed:
            yield CheckResult(
                "error", "mqtt", f"the broker drops what we publish on {self._claim}; check its ACL"
            )
        for name in self._config.units:
            if other_holder := self._directory.other_holder(name, broker.bridge_id):
                yield CheckResult("error", f"units.{name}", f"this name is held by the bridge {other_holder}")
        for field, (source, _) in self._sensors.items():
            silent = (
                f"no reading on {source.topic} in {self._wait:g} s; a battery sensor may need a longer --wait"
            )
            yield self._heard.get(field, CheckResult("warning", field, silent))

    def connected(self) -> None:
        self._failure = None
        sensors = {source.topic: False for source, _ in self._sensors.values()}
        self._connection.subscribe(Directory.filters(self._topics) | sensors | {self._claim: False})
        self._connection.publish(self._claim, "check")
        self._loop.after(self._wait, self._wait_over)
        self._loop.after(max(self._wait, _LONGEST_WAIT / 3), self._loop.stop)

    def disconnected(self, why: str) -> None:
        self._failure = why
        self._loop.stop()

    def received(self, message: Message) -> None:
        self._echoed |= message.topic == self._claim
        self._directory.note(self._topics.split(message.topic), message.payload)
        for field, (source, declared) in self._sensors.items():
            if source.topic == message.topic:
                raw = reading_value(message.payload, source.field)
                if raw is not ABSENT or field not in self._heard:  # a device may send only what changed
                    self._heard[field] = _check_reading(field, source, declared, raw)
        self._stop_if_done()

    def _wait_over(self) -> None:
        self._waited = True
        self._stop_if_done()

    def _stop_if_done(self) -> None:
        good = sum(result.level == "ok" for result in self._heard.values())
        if self._echoed and (self._waited or good == len(self._sensors)):
            self._loop.stop()


def _check_reading(field: str, source: TopicSource, declared: Input, raw: object) -> CheckResult:
    if raw is ABSENT:
        return CheckResult("error", field, f"the payload on {source.topic} has no field {source.field}")
    value, _ = declared.clean(Reading(field, raw))
    if value is None:
        hint = "; set field to one of its keys" if isinstance(raw, dict) else ""
        return CheckResult(
            "error", field, f"{source.topic} gives {shown(raw)}, which is no {declared.kind} reading{hint}"
        )
    return CheckResult(
        "ok", field, f"reads {value:g}" if isinstance(value, float) else f"reads {str(value).lower()}"
    )
