"""A bridge's session on its broker: joining, holding its id and its units' names, and routing messages.

On each connection the bridge reads who holds what before it publishes anything. A name that it is refused
stays refused until the holder gives it up, or until a reload. Taking it when the holder merely went offline
would connect a thermostat on someone's dashboard to another furnace. A refused unit still regulates.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping

from heatcall_engine.host import Update

from ..config.broker import Broker
from ..loop import Loop
from ..running import RunningUnit
from .connection import Connection, Message
from .directory import Directory
from .sensor_topics import SensorTopics
from .topics import OFFLINE, ONLINE, RETAINED_DOCUMENTS, Topics
from .unit_topics import UnitTopics

ANSWER_WAIT = 2.0
"""How long a live bridge with our id has to say so. A crashed one may be `online`, but cannot answer."""
_ECHO_WAIT = 10.0

log = logging.getLogger(__name__)


class BrokerSession:
    def __init__(self, loop: Loop, broker: Broker) -> None:
        self.broker = broker
        self._loop, self._id, self._run = loop, broker.bridge_id, os.urandom(4).hex()
        self._topics = Topics(broker.prefix)
        self._availability = self._topics.bridge(self._id, "availability")
        self._claim = self._topics.bridge(self._id, "claim")
        self._by_unit: dict[str, UnitTopics] = {}
        self._sensors = SensorTopics(())
        self._directory = Directory()
        self._refused: set[str] = set()
        self._clearing_flat: set[str] = set()
        self._connected = self._joined = self._id_refused = False
        self._trouble = ""
        self._connection = Connection(loop, broker, self._run, self, will=self._availability)

    def serve(self, units: Mapping[str, RunningUnit]) -> None:
        """Route messages and updates for these units from now on. Publish them once they have started."""
        for name in self._by_unit.keys() - units.keys():
            self._by_unit.pop(name).stop()
        for name, unit in units.items():
            if name not in self._by_unit:
                self._by_unit[name] = UnitTopics(unit, self._loop, self._connection, self.broker)
            self._by_unit[name].unit = unit
        before, self._sensors = self._sensors.topics, SensorTopics(units.values())
        if self._connected:
            self._connection.unsubscribe(sorted(before - self._sensors.topics))
            self._connection.subscribe(dict.fromkeys(self._sensors.topics - before, False))

    def refresh(self) -> None:
        """For a reload: publish every unit in full, and try again for whatever was refused."""
        self._refused.clear()
        retry, self._id_refused = self._id_refused, False
        if self._joined:
            self.publish_all()
            self._take_names()
        elif retry and self._connected:
            self._on_retained_read()

    def publish(self, unit: RunningUnit, update: Update) -> None:
        if topics := self._by_unit.get(unit.name):
            topics.publish(update)

    def publish_all(self) -> None:
        for topics in self._by_unit.values():
            topics.publish_all()

    def close(self) -> None:
        if self._joined:
            self._connection.publish(self._availability, OFFLINE, retain=True)
        self._leave()
        self._connection.close()

    def connected(self) -> None:
        log.info("Connected to the broker at %s as bridge %s", self.broker, self._id)
        self._connected, self._trouble, self._directory = True, "", Directory()
        self._connection.subscribe(
            Directory.filters(self._topics) | dict.fromkeys(self._sensors.topics, False)
        )
        # The broker answers in order, so this is acknowledged after everything retained above has come.
        self._connection.subscribe({self._claim: False}, then=self._on_retained_read)

    def disconnected(self, why: str) -> None:
        if why != self._trouble:
            log.warning(
                "No broker at %s: %s. Units keep running, and the bridge keeps trying", self.broker, why
            )
        was_connected, self._connected, self._trouble = self._connected, False, why
        self._leave()
        if was_connected:
            for topics in self._by_unit.values():
                topics.unit.lose_edges(topics.unit.latest)

    def received(self, message: Message) -> None:
        self._sensors.receive(message)
        match levels := self._topics.split(message.topic):
            case ["units", name, "set" | "input", *_] if name in self._by_unit:
                self._by_unit[name].receive(levels[2:], message)
            case ["units", name, "state", _, *_] if message.retained and name in self._clearing_flat:
                if name not in self._by_unit or not self._by_unit[name].has_flat("/".join(levels[2:])):
                    self._connection.publish(message.topic, b"", retain=True)
            case ["units", name, "info"]:
                self._directory.note(levels, message.payload)
                self._info_changed(name)
            case ["bridges", bridge, "availability"]:
                self._directory.note(levels, message.payload)
                self._availability_changed(bridge)
            case ["bridges", self._id, "claim"] if not message.retained:
                self._claimed(*message.payload[:64].decode(errors="replace").partition(" ")[::2])

    def _on_retained_read(self) -> None:
        if self._id_refused:
            return
        if self._id in self._directory.online:
            self._connection.publish(self._claim, f"ask {self._run}")
            self._loop.after(ANSWER_WAIT, self._join)
        else:
            self._join()

    def _join(self) -> None:
        self._joined = True
        self._connection.publish(self._claim, f"held {self._run}")
        self._take_names()
        self._connection.publish(self._availability, ONLINE, retain=True)
        self._loop.after(_ECHO_WAIT, self._warn_of_no_echo)

    def _leave(self) -> None:
        self._joined = False
        self._clearing_flat.clear()
        self._loop.at(None, self._join)
        self._loop.at(None, self._warn_of_no_echo)
        for topics in self._by_unit.values():
            topics.stop()

    def _warn_of_no_echo(self) -> None:
        log.error("The broker drops what we publish on %s. Check its ACL", self._availability)

    def _take_names(self) -> None:
        for name, holder in self._directory.holders.items():
            if holder == self._id and name not in self._by_unit:
                self._clear(name)
        for name, topics in self._by_unit.items():
            if other_holder := self._directory.other_holder(name, self._id):
                self._refuse(name, other_holder)
            elif not topics.open and name not in self._refused:
                self._start_unit(name)

    def _start_unit(self, name: str) -> None:
        self._clear_stale_flat(name)
        self._by_unit[name].start()

    def _clear_stale_flat(self, name: str) -> None:
        """Have the broker replay a unit's flat topics, so that those which it has no more can be cleared."""
        if name in self._directory.flat:
            self._clearing_flat.add(name)
            below = self._topics.unit(name, "state/+/#")
            self._connection.subscribe({below: False}, then=lambda: self._connection.unsubscribe([below]))

    def _clear(self, name: str) -> None:
        log.info("%s: no longer in the file, so its retained topics are cleared", name)
        self._clear_stale_flat(name)
        for leaf in RETAINED_DOCUMENTS:
            self._connection.publish(self._topics.unit(name, leaf), b"", retain=True)

    def _refuse(self, name: str, other_holder: str) -> None:
        self._by_unit[name].stop()
        self._clearing_flat.discard(name)
        if name not in self._refused:
            self._refused.add(name)
            log.error(
                "units.%s: this name is held by the bridge %s, so the unit runs on its saved settings but "
                "stays off MQTT. Rename it, or stop that bridge and reload this one",
                name,
                other_holder,
            )

    def _info_changed(self, name: str) -> None:
        topics, holder = self._by_unit.get(name), self._directory.holders.get(name)
        if not self._joined or topics is None or holder == self._id:
            return
        if not topics.open:
            if holder is None:
                self._refused.discard(name)
                self._start_unit(name)
        elif (other_holder := self._directory.other_holder(name, self._id)) and other_holder < self._id:
            self._refuse(name, other_holder)  # both joined at once: the lower id keeps the name
        else:
            topics.publish_all()

    def _availability_changed(self, bridge: str) -> None:
        if bridge == self._id and self._joined:
            self._loop.at(None, self._warn_of_no_echo)
            if bridge not in self._directory.online:  # the will of an earlier run, come late
                self._connection.publish(self._availability, ONLINE, retain=True)

    def _claimed(self, word: str, run: str) -> None:
        if run == self._run or self._id_refused or word not in ("ask", "held"):
            return
        if word == "held" and (not self._joined or run < self._run):
            log.error(
                "mqtt.bridge_id: another bridge is online as %s, so this one's units run on their saved "
                "settings but stay off MQTT. Give it an id of its own, and reload it",
                self._id,
            )
            self._id_refused = True
            self._leave()
        elif self._joined:
            self._connection.publish(self._claim, f"held {self._run}")
            if word == "held":  # both joined at once, and the other may have overwritten ours
                self.publish_all()
