"""A connection to the broker that never blocks the control thread, and remakes itself.

Only connecting (the name lookup, TCP and TLS) can block, so a worker does that. From then on the control
thread drives paho's socket itself. Each attempt gets a new client, so nothing queued outlives its connection.
"""

from __future__ import annotations

import logging
import select
import socket
import ssl
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, Protocol

from paho.mqtt.client import Client, MQTTMessage, MQTTMessageInfo
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from ..config.broker import Broker
from ..loop import Callback, Loop
from .topics import OFFLINE

KEEPALIVE = 6
LONGEST_SILENCE = 10.0
"""A live broker answers every keepalive. After this long, what it sent is of unknown age and is not read."""
MAX_PACKET_BYTES = 16 * 2**20
_PACKETS_AT_ONCE = 16
_CHECKS_A_KEEPALIVE = 6
_FIRST_RETRY, _LONGEST_RETRY = 0.25, 5.0

log = logging.getLogger(__name__)


class Message(NamedTuple):
    """`backlog` is for how many seconds messages have been coming faster than they could be read."""

    topic: str
    payload: bytes
    retained: bool
    backlog: float


class Listener(Protocol):
    def connected(self) -> None: ...
    def disconnected(self, why: str) -> None: ...
    def received(self, message: Message) -> None: ...


class Connection:
    """`will` is the topic on which the broker says `offline` if the connection dies."""

    def __init__(self, loop: Loop, broker: Broker, run: str, listener: Listener, will: str | None) -> None:
        self._loop, self._broker, self._run, self._listener, self._will = loop, broker, run, listener, will
        self._client: Client | None = None
        self._descriptor = -1
        self._closed = self._writing = False
        self._retry = _FIRST_RETRY
        self._last_received = 0.0
        self._behind_since: float | None = None
        self._pending: deque[Callback] = deque()  # one entry at most, as it is emptied after each packet
        self._subscribing: dict[int | None, tuple[list[str], Callback | None]] = {}
        self._connect()

    def publish(
        self, topic: str, payload: bytes | str, retain: bool = False, qos: int = 0
    ) -> MQTTMessageInfo | None:
        """Send now, or never. It does not call the listener, even if the connection fails."""
        if self._client is None:
            return None
        sent = self._client.publish(topic, payload, qos, retain)
        self._watch_writes()
        return sent

    def subscribe(self, filters: Mapping[str, bool], then: Callback | None = None) -> None:
        """A true filter shows a sender's retain flag; in the others, only a replay counts as retained."""
        if self._client and filters:
            options = [(name, SubscribeOptions(retainAsPublished=flag)) for name, flag in filters.items()]
            self._subscribing[self._client.subscribe(options)[1]] = (list(filters), then)
            self._watch_writes()

    def unsubscribe(self, filters: list[str]) -> None:
        if self._client and filters:
            self._client.unsubscribe(filters)
            self._watch_writes()

    def close(self) -> None:
        """Disconnect for good. The broker publishes the will only if the DISCONNECT cannot be sent."""
        self._closed = True
        self._loop.at(None, self._connect)
        if self._client:
            _disconnect(self._client)
            self._close_socket()

    def _connect(self) -> None:
        Thread(target=self._connect_in_worker, name="connect", daemon=True).start()

    def _connect_in_worker(self) -> None:
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = MAX_PACKET_BYTES
        try:
            client = self._broker.client(self._run)
            if self._will:
                client.will_set(self._will, OFFLINE, qos=1, retain=True)
            client.connect(
                self._broker.host, self._broker.port, KEEPALIVE, clean_start=True, properties=limits
            )
            _socket(client).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except Exception as error:  # the control thread must be told of any, or no retry would follow
            self._loop.post(partial(self._failed, getattr(error, "strerror", None) or str(error)))
        else:
            self._loop.post(partial(self._start_reading, client))

    def _start_reading(self, client: Client) -> None:
        if self._closed:
            _disconnect(client)
            return
        client.on_connect = self._enqueue(lambda _flags, reason, _properties: self._answered(reason))
        client.on_subscribe = self._enqueue(lambda number, reasons, _: self._subscribed(number, reasons))
        client.on_message = self._enqueue_message
        self._client, self._descriptor = client, _socket(client).fileno()
        self._last_received, self._behind_since, self._writing = monotonic(), None, False
        self._loop.watch(self._descriptor, self._read)
        self._loop.after(KEEPALIVE, self._keep_alive)

    def _enqueue(self, handler: Callable[..., None]) -> Callable[..., None]:
        return lambda _client, _data, *arguments: self._pending.append(partial(handler, *arguments))

    def _enqueue_message(self, _client: Client, _data: object, given: MQTTMessage) -> None:
        """The topic is decoded here, so that one that is not UTF-8 counts as a garbled packet."""
        backlog = self._last_received - (self._behind_since or self._last_received)
        message = Message(given.topic, bytes(given.payload), bool(given.retain), backlog)
        self._pending.append(partial(self._listener.received, message))

    def _answered(self, reason: ReasonCode) -> None:
        if reason.is_failure:
            self._failed(f"the broker refused the login: {reason}")
        else:
            self._retry = _FIRST_RETRY
            self._listener.connected()

    def _subscribed(self, number: int, reasons: list[ReasonCode]) -> None:
        filters, then = self._subscribing.pop(number, ([], None))
        for name, reason in zip(filters, reasons, strict=False):
            if reason.is_failure:
                log.error("The broker refused a subscription to %s: %s", name, reason)
        if then:
            then()

    def _read(self) -> None:
        """Read a few packets, then let the timers run."""
        for _ in range(_PACKETS_AT_ONCE):
            now = monotonic()  # before the check, so that a freeze just after it still counts as silence
            if (client := self._live_client()) is None:
                return
            self._last_received = now
            self._attempt(client.loop_read)
            # Look before answering, or a client that is quick with its next command would count as a flood.
            still_behind = self._behind_since is not None and _has_more(client)
            while self._pending:
                self._pending.popleft()()
            if not still_behind:
                self._behind_since = None
            if self._live_client() is None or self._writing or not _has_more(client):
                return
            self._behind_since = self._behind_since or self._last_received
        self._loop.after(0, self._read)  # what TLS has already decrypted would not wake the loop

    def _write(self) -> None:
        if self._client:
            self._attempt(self._client.loop_write)
            self._watch_writes()
            if not self._writing:
                self._read()

    def _keep_alive(self) -> None:
        """No ping is due for a keepalive after the last. Traffic may put it off, so then check more often."""
        if client := self._live_client():
            said: list[str] = []
            client.on_log = lambda _client, _data, _level, text: said.append(text)
            self._attempt(client.loop_misc)
            client.on_log = None
            pinged = any("PINGREQ" in text for text in said)
            self._loop.after(KEEPALIVE if pinged else KEEPALIVE / _CHECKS_A_KEEPALIVE, self._keep_alive)
            self._watch_writes()

    def _attempt(self, step: Callable[[], Any]) -> None:
        try:
            step()
        except Exception as error:  # paho raises many kinds on a garbled packet; our callbacks only enqueue
            self._failed(f"the broker's reply is not MQTT 5 ({type(error).__name__})")

    def _live_client(self) -> Client | None:
        if self._client and self._client.socket() is None:
            self._failed("the connection was closed")
        elif self._client and monotonic() - self._last_received > LONGEST_SILENCE:
            self._failed(f"nothing was heard for {LONGEST_SILENCE:g} s")
        return self._client

    def _watch_writes(self) -> None:
        """Read nothing while output is waiting, so that a flood cannot pile up its answers here."""
        if self._client is None:
            return
        if self._client.socket() is None:
            self._unwatch()
            self._loop.after(0, self._keep_alive)
        elif self._client.want_write() != self._writing:
            self._writing = not self._writing
            self._loop.watch(self._descriptor, self._write if self._writing else self._read, self._writing)

    def _failed(self, why: str) -> None:
        self._close_socket()
        if not self._closed:
            self._loop.after(self._retry, self._connect)
            self._retry = min(self._retry * 2, _LONGEST_RETRY)
            self._listener.disconnected(why)

    def _unwatch(self) -> None:
        if self._descriptor >= 0:
            self._loop.unwatch(self._descriptor)
        self._descriptor = -1

    def _close_socket(self) -> None:
        self._unwatch()
        if self._client and (open_socket := self._client.socket()):
            open_socket.close()
        self._client = None
        self._subscribing.clear()
        self._pending.clear()
        self._loop.at(None, self._keep_alive)


def _socket(client: Client) -> socket.socket:
    if not isinstance(found := client.socket(), socket.socket):
        raise ConnectionError("the connection was closed")
    return found


def _has_more(client: Client) -> bool:
    if (source := client.socket()) is None:
        return False
    return bool(
        (isinstance(source, ssl.SSLSocket) and source.pending()) or select.select([source], [], [], 0)[0]
    )


def _disconnect(client: Client) -> None:
    with suppress(OSError):
        client.disconnect()
