"""The far side of a mocked broker: the real engine, behind the bridge's topics."""

import json

from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockMqttReasonCode, async_fire_mqtt_message

from custom_components.heatcall.engine.control.commands import parse_command
from custom_components.heatcall.engine.core.errors import HeatCallError
from custom_components.heatcall.engine.core.inputs import Reading
from custom_components.heatcall.engine.core.words import text_fields
from custom_components.heatcall.engine.unit.hosted import HostedUnit
from custom_components.heatcall.engine.unit.settings import parse_unit


class Bridge:
    def __init__(self, home, mqtt, paho):
        self.home, self.hass, self.prefix = home, home.hass, "heatcall"
        self.unit = self.info = None
        self.answers = True
        self.saves = True
        self.received = []
        """What Home Assistant published: (topic, payload, qos, retain)."""
        self._mqtt, self._paho = mqtt, paho
        self._retained = {}
        self._connected = True
        self._timer = None
        self._echo, paho.publish.side_effect = paho.publish.side_effect, self._on_publish
        self._acknowledge, paho.subscribe.side_effect = paho.subscribe.side_effect, self._on_subscribe

    def topic(self, leaf):
        if leaf == "availability":
            return f"{self.prefix}/bridges/pi/availability"
        return f"{self.prefix}/units/hall/{leaf}"

    async def start(self, saved=None, warnings=(), **settings):
        settings = parse_unit({"name": "Hall", "board": "goodman_pcbag123"} | settings)
        self.unit = HostedUnit(settings, self.home.now, saved)
        self.unit.set_clock(dt_util.now(), self.home.now)
        self.info = self.unit.info | {
            "unit": "hall",
            "bridge": "pi",
            "warnings": list(warnings),
            "own_sources": [],
        }
        self.publish("info", self.info)
        self._collect()
        self.publish("availability", "online")
        await self.home.wait(2)

    async def add(self, **settings):
        """Start a unit, and accept its discovery."""
        await self.start(**settings)
        (flow,) = self.hass.config_entries.flow.async_progress_by_handler("heatcall")
        self.home.entry = (await self.hass.config_entries.flow.async_configure(flow["flow_id"], {}))["result"]
        await self.home.wait(2)

    def publish(self, leaf, document, retain=True):
        payload = document if isinstance(document, str | bytes) else json.dumps(document)
        if retain:
            self._retained[self.topic(leaf)] = payload
        if self._connected:
            async_fire_mqtt_message(self.hass, self.topic(leaf), payload)

    def command(self, **document):
        self.unit.command(parse_command(document), self.home.now)
        self._collect()

    async def connect(self, connected):
        """Cut or restore Home Assistant's connection to the broker."""
        self._connected = self._mqtt.connected = connected
        if connected:
            self._paho.on_connect(self._paho, None, 0, MockMqttReasonCode())
        else:
            self._paho.on_disconnect(self._paho, None, None, MockMqttReasonCode())
        await self.home.wait(2)

    def close(self):
        if self._timer:
            self._timer.cancel()

    def _collect(self):
        update = self.unit.collect(self.home.now, dt_util.utcnow())
        for leaf, document in (("state", update.state), ("history", update.history), ("days", update.days)):
            if document is not None:
                self.publish(leaf, document)
        for cycle in update.cycles:
            self.publish("cycle", cycle, retain=False)
        self.close()
        if self.unit.deadline is not None:
            self._timer = self.hass.loop.call_at(self.unit.deadline, self._advance)

    def _advance(self):
        self.unit.advance(self.home.now)
        self._collect()

    def _on_subscribe(self, *args, **kwargs):
        self.hass.loop.call_soon(self._replay)
        return self._acknowledge(*args, **kwargs)

    def _replay(self):
        """Home Assistant passes a retained message only to subscriptions that have not had it."""
        for topic, payload in self._retained.items():
            if payload:
                async_fire_mqtt_message(self.hass, topic, payload, retain=True)

    def _on_publish(self, topic, payload, qos, retain, properties=None):
        self.received.append((topic, payload, qos, retain))
        if self.answers:
            self.hass.loop.call_soon(self._take, topic.removeprefix(self.topic("")), payload)
        return self._echo(topic, payload, qos, retain, properties)

    def _take(self, leaf, payload):
        if leaf == "input/$forwarder":
            return
        if leaf.startswith("input/"):
            self.unit.observe(Reading(leaf.removeprefix("input/"), payload), self.home.now)
            self._collect()
            return
        document = json.loads(payload)
        try:
            self.command(**document)
            result = {"ok": True, "error": None} | ({} if self.saves else {"saved": False})
        except HeatCallError as error:
            result = {"ok": False} | text_fields(error=error.words)
        self.publish("result", {"id": document["id"]} | result, retain=False)
