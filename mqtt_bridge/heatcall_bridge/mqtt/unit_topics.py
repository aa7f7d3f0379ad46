"""One unit's topics."""

from __future__ import annotations

import json
import logging
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from paho.mqtt.client import MQTTMessageInfo

from heatcall_engine.core.documents import suggestion
from heatcall_engine.host import BUILT_IN, HeatCallError, Reading, Update, contract, parse_command

from ..commands import CommandHandler, refusal
from ..config.broker import Broker
from ..loop import Loop
from ..running import RunningUnit
from .connection import Connection, Message
from .flat import FlatTopics
from .forwarded import Forwarded
from .payloads import command_document, reading_value
from .topics import Topics

MAX_WAITING_EVENTS = 100

_encode: Callable[[object], str] = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

log = logging.getLogger(__name__)


class UnitTopics:
    """Publishes a unit's documents and takes its commands, but only while it is `open`."""

    def __init__(self, unit: RunningUnit, loop: Loop, connection: Connection, broker: Broker) -> None:
        self.unit = unit
        self.open = False
        self._connection, self._bridge_id = connection, broker.bridge_id
        self._base = Topics(broker.prefix).unit(unit.name, "")
        self._flat = FlatTopics(self._send_text) if broker.flat else None
        self._commands = CommandHandler()
        self._forwarded = Forwarded(loop, lambda: self.unit)
        self._events: deque[tuple[contract.EventDocument, MQTTMessageInfo | None]] = deque(
            maxlen=MAX_WAITING_EVENTS
        )

    def start(self) -> None:
        """Subscribe first, so that whoever sees the unit can command it."""
        self.open = True
        self._connection.subscribe({f"{self._base}set/#": True, f"{self._base}input/+": False})
        self.publish_all()
        missed = [event for event, sent in self._events if not _delivered(sent)]
        self._events.clear()
        for event in missed:
            self._send_event(event)

    def stop(self) -> None:
        if self.open:
            self.open = False
            self._connection.unsubscribe([f"{self._base}set/#", f"{self._base}input/+"])

    def publish_all(self) -> None:
        hosted = self.unit.hosted
        ours = {
            "bridge": self._bridge_id,
            "warnings": self.unit.warnings,
            "own_sources": list(self.unit.config.sources),
            "flat": self._flat is not None,
            "heeds_forwarder": True,
        }
        self._send_state(hosted.state)
        self._send("history", hosted.history, retain=True)
        self._send("days", hosted.days, retain=True)
        self._send("info", self.unit.info | ours, retain=True)
        if self._flat is not None and self.open:
            self._flat.publish_all(self.unit)

    def publish(self, update: Update) -> None:
        if update.state is not None:
            self._send_state(update.state)
        if update.history is not None:
            self._send("history", update.history, retain=True)
        if update.days is not None:
            self._send("days", update.days, retain=True)
        for cycle in update.cycles:
            self._send("cycle", cycle, qos=1)
        for event in update.events:
            self._send_event(event)
        if self._flat is not None and self.open:
            self._flat.publish(self.unit, update.state)

    def has_flat(self, leaf: str) -> bool:
        return self._flat is not None and leaf in self._flat

    def receive(self, levels: list[str], message: Message) -> None:
        """`levels` are those below the unit's name."""
        match levels:
            case ["set", *field] if self.open:
                self._take_command(message, "/".join(field) or None)
            case ["input", contract.FORWARDER] if self.open and not message.retained:
                try:
                    self._forwarded.renew(message.payload)
                except HeatCallError as error:
                    log.warning("Ignored %s: %s", message.topic, error)
            case ["input", name] if self.open:
                self._take_reading(name, message)

    def _take_command(self, message: Message, field: str | None) -> None:
        if message.retained and not message.payload:
            return  # someone has cleared a retained command
        document, reply = None, partial(self._send, "result")
        try:
            document = command_document(message.payload, field)
            if message.retained:
                raise HeatCallError("", "a retained command is ignored; send it without the retain flag")
            self._commands.apply(self.unit, parse_command(document), reply, message.backlog)
        except HeatCallError as error:
            log.warning("Refused a command on %.200r: %s", message.topic, error)
            reply(refusal(document, error))

    def _take_reading(self, name: str, message: Message) -> None:
        config = self.unit.config
        if name in config.sources:
            log.warning("Ignored %s: this input has its own source in the bridge's file", message.topic)
        elif name in BUILT_IN or name in config.settings.inputs:
            value = reading_value(message.payload, None)
            self.unit.observe(Reading(name, value, message.retained), message.backlog)
        else:
            known = suggestion(name, {**BUILT_IN, **config.settings.inputs})
            log.warning("Ignored %.200r: there is no such input; %s", message.topic, known)

    def _send_state(self, state: contract.StateDocument) -> None:
        """A client whose clock differs from ours can count down only if it knows by how much."""
        if state["furnace"]["phase_ends"] or state["thermostat"]["wait_ends"]:
            state = {
                **state,
                "time": datetime.fromtimestamp(time.time(), UTC).isoformat(timespec="milliseconds"),
            }
        self._send("state", state, retain=True)

    def _send_event(self, event: contract.EventDocument) -> None:
        """An event is kept, to be sent again after a reconnection unless the broker has acknowledged it."""
        self._events.append((event, self._send("event", event, qos=1)))

    def _send_text(self, leaf: str, text: str) -> None:
        self._connection.publish(self._base + leaf, text, retain=True)

    def _send(
        self, leaf: str, document: object, retain: bool = False, qos: int = 0
    ) -> MQTTMessageInfo | None:
        return (
            self._connection.publish(self._base + leaf, _encode(document), retain, qos) if self.open else None
        )


def _delivered(sent: MQTTMessageInfo | None) -> bool:
    return sent is not None and not sent.rc and sent.is_published()
