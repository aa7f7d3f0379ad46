"""Serve the dashboard card, and stream a unit's documents to it.

The stream bypasses the state machine, so countdowns and blinking cost the recorder nothing.
"""

from __future__ import annotations

from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import frontend, panel_custom, websocket_api
from homeassistant.components.http import StaticPathConfig
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryState
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util

from .access import entry_of, may_read
from .card_loader import async_setup_loader
from .const import DOMAIN
from .engine.host import contract
from .health.advisories import with_title
from .health.api import async_setup_api
from .hosting.link import UnitLink, unit_changed

WWW = Path(__file__).parent / "www"

_ABSENCES = {
    ConfigEntryState.LOADED: "unavailable",
    ConfigEntryState.SETUP_RETRY: "unavailable",
    ConfigEntryState.SETUP_ERROR: "failed",
    ConfigEntryState.MIGRATION_ERROR: "failed",
}


async def async_setup_frontend(hass: HomeAssistant) -> None:
    """Register what the cards ask for and, where there is a frontend, the cards."""
    websocket_api.async_register_command(hass, _subscribe)
    async_setup_api(hass)
    if frontend.DOMAIN not in hass.config.components:
        return
    # The digest is in the path, not a query, so that it reaches the modules that the first one imports.
    url = f"/{DOMAIN}_static/{await hass.async_add_executor_job(_digest)}"
    await hass.http.async_register_static_paths([StaticPathConfig(url, str(WWW), cache_headers=True)])
    frontend.add_extra_js_url(hass, f"{url}/heatcall-card.js")
    await async_setup_loader(hass, f"{url}/heatcall-card.js")
    await panel_custom.async_register_panel(
        hass, DOMAIN, "heatcall-health-panel", module_url=f"{url}/health-panel.js"
    )


def _digest() -> str:
    return sha256(b"".join(path.read_bytes() for path in sorted(WWW.glob("*.js")))).hexdigest()[:12]


@websocket_api.websocket_command(
    {probatio.Required("type"): f"{DOMAIN}/subscribe", probatio.Required("entity_id"): cv.entity_id}
)
@callback
def _subscribe(hass: HomeAssistant, connection: websocket_api.ActiveConnection, msg: dict[str, Any]) -> None:
    """Follow the unit that an entity belongs to."""
    if (entry := entry_of(hass, msg["entity_id"])) is None:
        connection.send_error(
            msg["id"], websocket_api.ERR_NOT_FOUND, f"{msg['entity_id']} is not an entity of a HeatCall unit"
        )
        return
    stream = _Stream(hass, entry, connection, msg["id"])
    if not stream.permitted:
        raise Unauthorized(entity_id=msg["entity_id"], permission=POLICY_READ)
    connection.send_result(msg["id"])
    connection.subscriptions[msg["id"]] = stream.start()


class _Stream:
    """One card's view of a config entry, whose link is replaced at every reload."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, connection: websocket_api.ActiveConnection, id_: int
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._connection = connection
        self._id = id_
        self._sent: dict[str, Any] = {}

    @property
    def permitted(self) -> bool:
        return may_read(self._hass, self._connection.user, self._entry)

    def start(self) -> CALLBACK_TYPE:
        """Send the documents now and at each change, until the returned function is called."""
        leave = ExitStack()
        leave.callback(async_dispatcher_connect(self._hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._send))
        leave.callback(async_dispatcher_connect(self._hass, unit_changed(self._entry), self._send))
        self._send()
        return leave.close

    @callback
    def _send(self, *_: object) -> None:
        """Send the documents that changed, with the time, by which the card corrects the browser's clock."""
        loaded = self._entry.state is ConfigEntryState.LOADED
        link: UnitLink | None = self._entry.runtime_data if loaded and self.permitted else None
        documents: dict[str, Any] = {
            "info": link.info if link else None,
            "state": _for_cards(link.state) if link and link.available else None,
        }
        if documents["state"] is None:
            documents["absence"] = {
                "reason": self._absence,
                "problems": link.state["problems"] if link else [],
            }
        changed = {
            key: new for key, new in documents.items() if key not in self._sent or new != self._sent[key]
        }
        self._sent = documents
        if changed:
            now = dt_util.utcnow() + link.clock_ahead if link else dt_util.utcnow()
            self._connection.send_event(self._id, {"now": now.isoformat(), **changed})

    @property
    def _absence(self) -> str:
        """Why there is no state."""
        if self._hass.config_entries.async_get_entry(self._entry.entry_id) is None:
            return "not_found"
        if not self.permitted:
            return "unauthorized"
        return "disabled" if self._entry.disabled_by else _ABSENCES.get(self._entry.state, "starting")


def _for_cards(state: contract.StateDocument) -> dict[str, Any]:
    return {**state, "advisories": list(map(with_title, state["advisories"]))}
