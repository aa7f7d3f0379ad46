"""What the health card asks for: its charts, and the report and the cycles to download."""

from __future__ import annotations

from functools import partial
from http import HTTPStatus
from typing import Any, cast

import probatio
from aiohttp import web
from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import websocket_api
from homeassistant.components.http import KEY_HASS, KEY_HASS_USER, HomeAssistantView
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify

from ..access import entry_of, may_read
from ..const import DOMAIN
from ..engine.core.documents import validate, values
from ..engine.host import HeatCallError, Log, contract, in_scale
from ..engine.tools.api import cycles_csv, overview, report_html
from ..hosting.link import Document, UnitLink
from ..naming import unit_name
from ..scale import degrees_of, with_unit
from .advisories import with_title

_CHARTED_CYCLES = 15_000
"""Enough for the card's 60 days at ten cycles an hour. Years of them would take a small computer seconds."""
_TYPES = {"report.html": "text/html", "cycles.csv": "text/csv"}


@callback
def async_setup_api(hass: HomeAssistant) -> None:
    """Register the command and the downloads."""
    websocket_api.async_register_command(hass, _health)
    hass.http.register_view(_Downloads)


class _NotRunningError(Exception):
    """There is no such unit, or it is not loaded."""


def _link_for(hass: HomeAssistant, user: User, entity_id: str) -> UnitLink:
    entry = entry_of(hass, entity_id)
    if entry is None or entry.state is not ConfigEntryState.LOADED:
        raise _NotRunningError(f"{entity_id} is not an entity of a running HeatCall unit")
    if not may_read(hass, user, entry):
        raise Unauthorized(entity_id=entity_id, permission=POLICY_READ)
    return entry.runtime_data


async def _async_read(link: UnitLink, last_cycles: int | None = None) -> Log:
    """The log, under the name that its owner gave the unit, and with today as it stands."""
    log = await link.log.async_read(last_cycles)
    info = {**link.info, "name": unit_name(link.hass, link.entry)}
    return log.up_to_date(info, link.days or (), link.state["usual"] if link.available else log.usual)


@websocket_api.websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/health",
        probatio.Required("entity_id"): cv.entity_id,
        probatio.Optional("coldest"): cv.string,
    }
)
@websocket_api.async_response
async def _health(
    hass: HomeAssistant, connection: websocket_api.ActiveConnection, msg: dict[str, Any]
) -> None:
    """Answer with the unit's last weeks. The charts' temperatures are in °C, and differences in K."""
    try:
        coldest = _coldest(hass, msg.get("coldest"))
    except HeatCallError as error:
        connection.send_error(msg["id"], "invalid_coldest", in_scale(error.words, degrees_of(hass)))
        return
    try:
        link = _link_for(hass, connection.user, msg["entity_id"])
        log = await _async_read(link, _CHARTED_CYCLES)
    except _NotRunningError as error:
        connection.send_error(msg["id"], websocket_api.ERR_NOT_FOUND, str(error))
    except HeatCallError as error:
        connection.send_error(msg["id"], "unreadable", str(error))
    else:
        zone, fahrenheit = dt_util.get_default_time_zone(), degrees_of(hass) == UnitOfTemperature.FAHRENHEIT
        charts = await hass.async_add_executor_job(overview, log, zone, fahrenheit, coldest)
        today = link.days[-1]["date"] if link.days else None
        connection.send_result(msg["id"], charts | {"today": today, "last_known": _last_known(link, log)})


def _last_known(link: UnitLink, log: Log) -> Document:
    """What the card shows while the unit is away. The log's advisories outlive a restart."""
    standing = [cast(contract.AdvisoryDocument, each) for each in log.advisories if not each["until"]]
    advisories = link.state["advisories"] or standing
    return {
        "advisories": list(map(with_title, advisories)),
        "fuel": link.state["fuel"],
        "upkeep": link.state["upkeep"],
    }


class _Downloads(HomeAssistantView):
    """Takes a token, or a path signed with `auth/sign_path`."""

    url = f"/api/{DOMAIN}/health/{{entity_id}}/{{file}}"
    name = f"api:{DOMAIN}:health"

    async def get(self, request: web.Request, entity_id: str, file: str) -> web.Response:
        """`coldest` is the mean temperature of a day for the report to size for, in the home's scale."""
        hass = request.app[KEY_HASS]
        if file not in _TYPES:
            return web.Response(status=HTTPStatus.NOT_FOUND, text=f"Ask for {' or '.join(_TYPES)}")
        try:
            coldest = _coldest(hass, request.query.get("coldest"))
        except HeatCallError as error:
            return web.Response(status=HTTPStatus.BAD_REQUEST, text=in_scale(error.words, degrees_of(hass)))
        try:
            log = await _async_read(_link_for(hass, request[KEY_HASS_USER], entity_id))
        except _NotRunningError as error:
            return web.Response(status=HTTPStatus.NOT_FOUND, text=str(error))
        except HeatCallError as error:
            return web.Response(status=HTTPStatus.INTERNAL_SERVER_ERROR, text=str(error))
        fahrenheit = degrees_of(hass) == UnitOfTemperature.FAHRENHEIT
        write = cycles_csv if file == "cycles.csv" else partial(report_html, coldest=coldest)
        return web.Response(
            text=await hass.async_add_executor_job(write, log, dt_util.get_default_time_zone(), fahrenheit),
            content_type=_TYPES[file],
            headers={
                "Content-Disposition": f'attachment; filename="{slugify(log.name, separator="-")}-{file}"',
                # It holds a bridge's words, and must never run as a page of Home Assistant's.
                "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
                "Cache-Control": "no-store",
            },
        )


def _coldest(hass: HomeAssistant, text: str | None) -> float | None:
    if text is None:
        return None
    return validate(values.temperature(-60, 20), with_unit(text, degrees_of(hass)), "coldest")
