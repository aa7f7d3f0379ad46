"""The paho client for a broker's settings."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode

from ..config.broker import Broker

_QOS_BITS, _RETAIN_BIT = 0b110, 0b1
_NO_PROPERTIES = b"\0"


class BrokerClient(Client):
    """It is not yet connected. Its id holds `run`, so no other process can take its session.

    `deliver` is given each message's topic, payload and retain flag.
    """

    def __init__(self, broker: Broker, run: str, deliver: Callable[[str, bytes, bool], None]) -> None:
        name = f"heatcall-{broker.bridge_id}-{run}"
        super().__init__(CallbackAPIVersion.VERSION2, name, protocol=MQTTv5, reconnect_on_failure=False)
        self._deliver, self.on_message = deliver, self._deliver_parsed
        if broker.username:
            self.username_pw_set(broker.username, broker.password)
        if broker.tls:
            self.tls_set_context(broker.tls.context())

    def _handle_publish(self) -> MQTTErrorCode:
        """Take a message at QoS 0 with no properties straight from its packet, and leave any other to paho.

        paho builds its table of all MQTT 5 properties for each message, which costs more than the rest of
        reading it. It has no public way to skip that, so this overrides a private method.
        """
        try:
            header, packet = self._in_packet["command"], self._in_packet["packet"]
        except (AttributeError, KeyError, TypeError):  # a later paho may keep its packet in another form
            return super()._handle_publish()
        topic_ends = 2 + int.from_bytes(packet[:2])
        if header & _QOS_BITS or not packet.startswith(_NO_PROPERTIES, topic_ends):
            return super()._handle_publish()
        topic, payload = packet[2:topic_ends].decode(), bytes(packet[topic_ends + 1 :])
        self._deliver(topic, payload, bool(header & _RETAIN_BIT))
        return MQTTErrorCode.MQTT_ERR_SUCCESS

    def _deliver_parsed(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        self._deliver(message.topic, bytes(message.payload), bool(message.retain))
