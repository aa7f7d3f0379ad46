"""Actions on a whole unit, which is named by its device."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, cast

import probatio
from homeassistant.const import ATTR_DEVICE_ID
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, SupportsResponse, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.service import async_get_device_and_config_entry

from .alerts.unit_alerts import UNIT_ALERTS, alerts_of
from .const import DOMAIN
from .engine.host import Acknowledgement, HeatCallError, answer, look_up
from .hosting.link import Document, UnitLink
from .plans import HOLD, NEXT, hold_command, next_command

# A `target:` turns its one device into a list.
_UNIT = {probatio.Required(ATTR_DEVICE_ID): probatio.All(cv.ensure_list, probatio.Length(1, 1), [cv.string])}
_FAULT = {probatio.Required("fault"): cv.string}
_FUEL = {probatio.Required("level"): cv.string, probatio.Optional("delivered"): cv.string}
_CODE = {probatio.Required("brand"): cv.string, probatio.Required("code"): cv.string}


class _Action(NamedTuple):
    """One that sends a unit the `command` that is made from its `fields`."""

    fields: dict[Any, Any]
    command: Callable[[UnitLink, Mapping[str, Any]], Document]


_ACTIONS = {
    "inject_fault": _Action(
        _FAULT | {probatio.Optional("active", default=True): cv.boolean},
        lambda link, data: {"faults": {data["fault"]: data["active"]}},
    ),
    "rehearse": _Action(_FAULT, lambda link, data: {"rehearse": data["fault"]}),
    "hold": _Action(HOLD, hold_command),
    "set_next": _Action(NEXT, next_command),
    "record_fuel": _Action(
        _FUEL, lambda link, data: {f"fuel_{key}": data[key] for key in ("level", "delivered") if key in data}
    ),
}


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register the actions."""
    register = partial(hass.services.async_register, DOMAIN)
    for name, action in _ACTIONS.items():
        register(name, _async_command, probatio.Schema(_UNIT | action.fields))
    register("acknowledge", _async_acknowledge, probatio.Schema(_UNIT))
    register("get_history", _get_history, probatio.Schema(_UNIT), SupportsResponse.ONLY)
    register("look_up_code", _async_look_up_code, probatio.Schema(_CODE), SupportsResponse.ONLY)


def _link(call: ServiceCall) -> UnitLink:
    _, entry = async_get_device_and_config_entry(call.hass, DOMAIN, call.data[ATTR_DEVICE_ID][0])
    link: UnitLink = entry.runtime_data
    return link


async def _async_command(call: ServiceCall) -> None:
    link = _link(call)
    await link.async_command(_ACTIONS[call.service].command(link, call.data))


async def _async_acknowledge(call: ServiceCall) -> None:
    """A unit that cannot start has reminders too, so its entry need not be loaded."""
    device = dr.async_get(call.hass).async_get(call.data[ATTR_DEVICE_ID][0])
    running = call.hass.data.get(UNIT_ALERTS, {})
    alerts = next((running[x] for x in running if device and (DOMAIN, x) in device.identifiers), None)
    await (alerts or alerts_of(_link(call))).async_acknowledge(Acknowledgement())


@callback
def _get_history(call: ServiceCall) -> ServiceResponse:
    return cast(ServiceResponse, {"problems": _link(call).history})


async def _async_look_up_code(call: ServiceCall) -> ServiceResponse:
    try:
        found = await call.hass.async_add_executor_job(look_up, call.data["brand"], call.data["code"])
    except HeatCallError as error:
        raise ServiceValidationError(
            translation_domain=DOMAIN,
            translation_key="unknown_brand",
            translation_placeholders={"detail": error.cause},
        ) from error
    own = {x.runtime_data.info["board"]["id"] for x in call.hass.config_entries.async_loaded_entries(DOMAIN)}
    found.sort(key=lambda match: match.board.id not in own)
    return {
        "answer": answer(call.data["brand"], call.data["code"], found, own),
        "matches": [match.to_dict() for match in found],
    }
