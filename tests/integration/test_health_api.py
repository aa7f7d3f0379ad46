"""What the health card asks for."""

import csv
import logging
import random
from http import HTTPStatus

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from tests.integration.flows import options
from tests.integration.test_health import burn, log_file
from tests.integration.test_junk import spoil

DOWNLOADS = "/api/heatcall/health/sensor.hall_phase"


@pytest.fixture(autouse=True)
def _no_access_log():
    """It cannot write the time of a frozen clock."""
    logger = logging.getLogger("aiohttp.access")
    logger.disabled = True
    yield
    logger.disabled = False


@pytest.fixture
async def ask(home, hass_ws_client):
    await home.add()
    await burn(home, 600)
    socket = await hass_ws_client(home.hass)

    async def ask(**message):
        await socket.send_json_auto_id({"type": "heatcall/health", "entity_id": "climate.hall"} | message)
        return await socket.receive_json()

    return ask


async def test_the_charts_have_a_cycle_that_was_still_to_be_written(ask):
    charts = (await ask())["result"]
    today = charts["days"][-1]
    assert (today["date"], round(today["hours"] * 60), today["starts"]) == (charts["today"], 10, 1)
    assert "blower_watts" in [part["measure"] for part in charts["trends"]]
    assert (charts["weather"], charts["sources"]) == (None, ["simulated"])


async def test_an_unknown_unit_and_an_unreadable_log_are_errors(home, ask):
    assert (await ask(entity_id="sensor.other"))["error"]["code"] == "not_found"
    await ask()
    log_file(home).write_bytes(b"junk" * 500)
    assert (await ask())["error"]["code"] == "unreadable"


async def test_the_downloads_keep_a_units_name_as_text(home, ask, hass_client):
    name = '=Hall "<script>"'
    dr.async_get(home.hass).async_update_device(home.device_id, name_by_user=name)
    client = await hass_client()
    report, cycles = await client.get(f"{DOWNLOADS}/report.html"), await client.get(f"{DOWNLOADS}/cycles.csv")
    assert report.headers["Content-Disposition"] == 'attachment; filename="hall-script-report.html"'
    assert "&lt;script&gt;" in (page := await report.text())
    assert "<script" not in page
    (row,) = csv.DictReader((await cycles.text()).splitlines())
    assert (row["unit"], round(float(row["burn_seconds"]))) == (f"'{name}", 600)


async def test_the_coldest_day_is_in_the_homes_scale(home, ask, hass_client):
    client = await hass_client()
    assert (await client.get(f"{DOWNLOADS}/report.html?coldest=30")).status == HTTPStatus.BAD_REQUEST
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    assert (await client.get(f"{DOWNLOADS}/report.html?coldest=30")).status == HTTPStatus.OK
    assert (await client.get(f"{DOWNLOADS}/report.html?coldest=30°")).status == HTTPStatus.OK


async def test_only_a_user_who_may_read_the_unit_gets_its_log(
    ask, hass_client, hass_client_no_auth, hass_admin_user
):
    stranger, user = await hass_client_no_auth(), await hass_client()
    assert (await stranger.get(f"{DOWNLOADS}/cycles.csv")).status == HTTPStatus.UNAUTHORIZED
    hass_admin_user.mock_policy({"entities": {"entity_ids": {"sensor.hall_phase": True}}})
    assert (await user.get(f"{DOWNLOADS}/cycles.csv")).status == HTTPStatus.UNAUTHORIZED
    assert (await ask())["error"]["code"] == "unauthorized"


async def test_a_bridges_junk_spoils_neither_the_log_nor_what_is_made_of_it(
    home, bridge, hass_client, hass_ws_client
):
    await bridge.add()
    await burn(home, 900)
    bridge.close()
    days = [bridge.unit.days[0] | {"date": f"2026-01-0{x}", "outdoor": -x} for x in range(1, 7)]
    good, chance = (
        {"cycle": (await home.entry.runtime_data.log.async_read()).cycles[0], "days": days},
        random.Random(1),
    )
    client, socket = await hass_client(), await hass_ws_client(home.hass)
    for _ in range(30):
        for leaf in 5 * list(good):
            bridge.publish(leaf, spoil(good[leaf], chance), retain=False)
        await socket.send_json_auto_id({"type": "heatcall/health", "entity_id": "climate.hall"})
        assert (await socket.receive_json())["success"]
        for file in ("report.html", "cycles.csv"):
            assert (await client.get(f"{DOWNLOADS}/{file}")).status == HTTPStatus.OK
    assert "log_trouble" not in home.issues


async def test_a_part_can_be_made_to_wear_and_made_sound_again(home):
    await home.add()
    await options(home, "simulation", {"wear": "igniter"})
    assert home.entry.options["simulation"] == {"wear": {"part": "igniter"}}
    await (await options(home, "simulation")).submit({"speed": 1})
    assert "simulation" not in home.entry.options


async def test_starts_that_a_bridge_made_while_we_were_away_are_said_to_be_missing(
    home, bridge, hass_ws_client
):
    await bridge.add()
    bridge.close()
    bridge.publish("days", [bridge.unit.days[0] | {"starts": 40}])
    socket = await hass_ws_client(home.hass)
    await socket.send_json_auto_id({"type": "heatcall/health", "entity_id": "climate.hall"})
    (sentence,) = (await socket.receive_json())["result"]["unseen"]
    assert "40 starts" in sentence
