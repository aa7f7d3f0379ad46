"""A unit that runs on a bridge, followed over MQTT."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from secrets import token_hex
from typing import override

from homeassistant.components import mqtt
from homeassistant.components.mqtt import ReceiveMessage
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryNotReady, HomeAssistantError
from homeassistant.helpers.json import json_bytes
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, LOGGER
from ..engine.host import HeatCallError, contract, texts_in_scale
from ..scale import degrees_of
from . import issues
from .forwarding import Forwarder
from .link import Document, HeatCallConfigEntry, UnitLink
from .liveness import Liveness
from .payloads import document_in

RESULT_TIMEOUT = 10
UNKNOWN_STATE = contract.read_state({"thermostat": {}, "furnace": {"source": "unknown"}, "problems": []})


class BridgedLink(UnitLink):
    """Available while the broker is connected, the bridge is online, and the unit's state has been heard.

    The entry keeps the last info document, so the entities exist even if the bridge is away at start-up.
    """

    info: contract.BridgedInfo

    def __init__(self, hass: HomeAssistant, entry: HeatCallConfigEntry) -> None:
        super().__init__(hass, entry, contract.read_info(entry.data["info"]), UNKNOWN_STATE)
        self._topic = f"{entry.data['prefix']}/units/{entry.data['unit']}"
        self._online = False
        self._missed = False
        self._unreadable: set[str] = set()
        self._awaited: dict[str, asyncio.Future[contract.ResultDocument]] = {}
        self._subscriptions: list[CALLBACK_TYPE] = []
        self._forwarder = Forwarder(self, self.info, self._topic)
        self._liveness = Liveness(hass, self._ask_if_there, lambda: self._show(self.published))

    @override
    async def async_start(self) -> None:
        if not await mqtt.async_wait_for_mqtt_client(self.hass):
            raise ConfigEntryNotReady(translation_domain=DOMAIN, translation_key="mqtt_unavailable")
        warnings = "\n\n".join(self.info["warnings"])
        issues.report(self.hass, self.entry, "bridge_warning", bool(warnings), warnings=warnings)
        self._subscriptions.append(mqtt.async_subscribe_connection_status(self.hass, self._on_connection))
        self.entry.async_on_unload(self.hass.async_add_shutdown_job(HassJob(self.log.async_close)))
        self._forwarder.async_start()
        handlers = {
            f"{self._topic}/result": self._on_result,
            f"{self._topic}/info": self._on_info,
            f"{self._topic}/state": self._on_state,
            f"{self._topic}/history": self._on_history,
            f"{self._topic}/days": self._on_days,
            f"{self._topic}/cycle": self._on_cycle,
            f"{self.entry.data['prefix']}/bridges/{self.info['bridge']}/availability": self._on_availability,
        }
        for topic, handler in handlers.items():
            await self._async_subscribe(topic, handler)

    @override
    async def async_stop(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()
        self._liveness.stop()
        await self._forwarder.async_stop()
        await self.log.async_close()

    @override
    async def _async_send(self, command: Document) -> None:
        id_ = token_hex(8)
        answer = self._awaited[id_] = self.hass.loop.create_future()
        try:
            # At QoS 1, a command that failed while offline would still be delivered, perhaps hours later.
            await mqtt.async_publish(
                self.hass, f"{self._topic}/set", json_bytes({**command, "id": id_}), qos=0
            )
            async with asyncio.timeout(RESULT_TIMEOUT):
                result = await answer
        except TimeoutError:
            raise self._failure("no_answer") from None
        except HomeAssistantError as error:
            raise self._failure("unavailable") from error
        finally:
            del self._awaited[id_]
        if not result["ok"]:
            raise self._refusal(
                texts_in_scale(result, degrees_of(self.hass)).get("error", result["error"] or "")
            )
        issues.report(self.hass, self.entry, "not_saved", not result["saved"])

    def _ask_if_there(self) -> None:
        """Send a command that asks for nothing. Any answer will do."""

        async def ask() -> None:
            with suppress(HomeAssistantError):
                await mqtt.async_publish(self.hass, f"{self._topic}/set", json_bytes({"id": "ping"}), qos=0)

        self.entry.async_create_background_task(self.hass, ask(), "heatcall ping")

    async def _async_subscribe(self, topic: str, handler: Callable[[ReceiveMessage], None]) -> None:
        @callback
        def receive(message: ReceiveMessage) -> None:
            try:
                handler(message)
            except HeatCallError as error:
                if topic not in self._unreadable:
                    LOGGER.warning("Ignoring what cannot be read on %s: %r", topic, str(error))
                self._unreadable.add(topic)
            else:
                self._unreadable.discard(topic)
                if not message.retain:
                    self._liveness.heard()

        self._subscriptions.append(await mqtt.async_subscribe(self.hass, topic, receive, encoding=None))

    @callback
    def _on_connection(self, connected: bool) -> None:
        if not connected:
            self._online = False
            self._liveness.stop()
            self._show(UNKNOWN_STATE)

    def _on_availability(self, message: ReceiveMessage) -> None:
        if message.payload not in (b"online", b"offline", b""):
            raise HeatCallError("", "expected online or offline")
        self._online = message.payload == b"online"
        if self._online:
            self._liveness.doubt()
        self._show(self.published)

    def _on_info(self, message: ReceiveMessage) -> None:
        info = contract.read_info(document_in(message.payload)) if message.payload else None
        issues.report(self.hass, self.entry, "unit_removed", info is None)
        if info is None:
            self._show(UNKNOWN_STATE)
        elif self.hass.config_entries.async_update_entry(self.entry, data={**self.entry.data, "info": info}):
            self.hass.config_entries.async_schedule_reload(self.entry.entry_id)

    def _on_state(self, message: ReceiveMessage) -> None:
        if not message.payload:
            self._show(UNKNOWN_STATE)
            return
        try:
            state = contract.read_state(document := document_in(message.payload))
        except contract.NewerFormatError:
            self._show(UNKNOWN_STATE)
            raise
        if not message.retain and "time" in state:
            with suppress(ValueError, TypeError):
                self.clock_ahead = datetime.fromisoformat(state["time"]) - dt_util.utcnow()
        self.too_old = "incidents" not in document
        issues.report(self.hass, self.entry, "bridge_too_old", self.too_old)
        self._show(state)
        self.log.note(state=state)

    def _on_history(self, message: ReceiveMessage) -> None:
        self.history = contract.read_history(document_in(message.payload)) if message.payload else []
        self.log.note(history=self.history)
        self._notify()

    def _on_days(self, message: ReceiveMessage) -> None:
        self.days = contract.read_days(document_in(message.payload)) if message.payload else None
        self.log.note(days=self.days)
        self._notify()

    def _on_cycle(self, message: ReceiveMessage) -> None:
        self.log.note(cycles=[contract.read_cycle(document_in(message.payload))])

    def _on_result(self, message: ReceiveMessage) -> None:
        """The answers to other clients come on the same topic, with any id."""
        document = document_in(message.payload)
        if isinstance(document, dict) and str(document.get("id")) not in self._awaited:
            return
        result = contract.read_result(document)
        if not (answer := self._awaited[str(result["id"])]).done():
            answer.set_result(result)

    def _show(self, state: contract.StateDocument) -> None:
        available = self._online and not self._liveness.silent and state is not UNKNOWN_STATE
        if available != self.available and (self._missed or not available):
            LOGGER.info("%s is %s", self.entry.title, "available again" if available else "unavailable")
            self._missed = True
        self.state, self.available, self.confirmed = state, available, not self._liveness.doubted
        self._notify()
