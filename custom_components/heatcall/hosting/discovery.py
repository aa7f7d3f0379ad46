"""Finding bridged units by their retained info documents."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from homeassistant.components import mqtt
from homeassistant.core import HomeAssistant, callback

from ..engine.core.documents import validate, values
from ..engine.host import HeatCallError, contract
from .link import Document
from .payloads import document_in

SEARCH_TIMEOUT = 5
SEARCH_LINGER = 0.5
"""A broker does not say when it has sent the last retained message."""


def address_of(topic: str) -> Document:
    """Return the prefix and the unit that an info topic names, or raise `HeatCallError`."""
    prefix, _, unit, _ = topic.rsplit("/", 3)
    return {"prefix": prefix, "unit": validate(values.name, unit, "unit")}


def entry_data_of(topic: str, payload: str | bytes | bytearray) -> Document:
    """Return the data of an entry for the unit that published this info, or raise `HeatCallError`."""
    return address_of(topic) | {"info": contract.read_info(document_in(payload))}


def unique_id_of(address: Document) -> str:
    """Identify a unit on the broker, whichever bridge runs it."""
    return f"{address['prefix']}/{address['unit']}"


def title_of(found: Document) -> str:
    """Return what to call a unit that was found."""
    return str(found["info"]["name"] or found["unit"].replace("_", " ").capitalize())


async def async_search(hass: HomeAssistant, prefix: str) -> list[Document]:
    """Return the entry data of each unit under a prefix."""
    found: dict[str, Document] = {}
    heard = asyncio.Event()

    @callback
    def receive(message: mqtt.ReceiveMessage) -> None:
        with suppress(HeatCallError):
            found[message.topic] = entry_data_of(message.topic, message.payload)
            heard.set()

    unsubscribe = await mqtt.async_subscribe(hass, f"{prefix}/units/+/info", receive, encoding=None)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(SEARCH_TIMEOUT):
                await heard.wait()
                await asyncio.sleep(SEARCH_LINGER)
    finally:
        unsubscribe()
    return list(found.values())
