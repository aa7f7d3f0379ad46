"""Phones that are chosen in set-up or under Configure, with no automation."""

import json
import logging

import pytest
from homeassistant.components import persistent_notification
from homeassistant.core import callback
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from tests.integration import alerted
from tests.integration.alerted import HOUR
from tests.integration.flows import options

home = alerted.home
CHOSEN = {"phones": ["notify.mobile_app_my_phone"], "backup": ["notify.neighbour"]}
COLD, STILL_COLD, ALL_CLEAR = "Hall is too cold", "Reminder: Hall is too cold", "Hall: all clear"


class Phone:
    """Like the app's own action, it only logs a push that fails."""

    def __init__(self, hass):
        self._hass, self.online, self.got = hass, True, []
        MockConfigEntry(domain="mobile_app", data={"device_name": "My Phone"}).add_to_hass(hass)
        hass.services.async_register("notify", "mobile_app_my_phone", self._push)

    @property
    def titles(self):
        return [each["title"] for each in self.got]

    def press(self):
        (button,) = self.got[-1]["data"]["actions"]
        self._hass.bus.async_fire("mobile_app_notification_action", {"action": button["action"]})

    @callback
    def _push(self, call):
        if self.online:
            self.got.append(call.data)
        else:
            logging.getLogger("homeassistant.components.mobile_app.notify").error(
                "Error sending notification"
            )


@pytest.fixture
def phone(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    return Phone(home.hass)


@pytest.fixture
def neighbour(home):
    return async_mock_service(home.hass, "notify", "neighbour")


@pytest.fixture(params=["local", "bridged"])
async def room(request, home, bridge, phone, neighbour):
    """Set up a watched unit with both lists, and return what gives its room a temperature."""
    await home.put("sensor.room", 43, unit_of_measurement="°F")
    if request.param == "local":
        await home.add(role="watch", sensors={"room": ["sensor.room"]})
        await (await options(home, "alerts")).submit(CHOSEN)
    else:
        await bridge.add(role="watch")
        await (await options(home)).submit({"temperature": "sensor.room", "alerts": CHOSEN})
    await home.wait(2)

    async def read(fahrenheit, hours=0.0):
        for _ in range(round(hours * 2) or 1):
            await home.put("sensor.room", fahrenheit, unit_of_measurement="°F")
            await home.wait(HOUR / 2 + 1 if hours else 2)

    return read


async def test_it_rings_until_its_button_is_pressed_and_the_neighbour_is_told_meanwhile(
    home, room, phone, neighbour
):
    await room(39)
    (first,) = phone.got
    assert (first["data"]["channel"], first["data"]["push"]["interruption-level"]) == (
        "alarm_stream",
        "critical",
    )
    assert "The room was at 39 °F." in first["message"]
    await room(39.1, hours=1)
    await home.restart()
    await room(39, hours=2)
    assert (phone.titles, [call.data["title"] for call in neighbour]) == ([COLD, STILL_COLD], [COLD])
    phone.press()
    await home.wait(2)
    assert home.entry.runtime_data.state["incidents"][0]["acknowledged"]
    await home.restart()
    await room(39.1, hours=2.5)
    await room(44)
    assert phone.titles == [COLD, STILL_COLD, ALL_CLEAR]
    assert [call.data["title"] for call in neighbour] == [COLD, ALL_CLEAR]
    assert "data" not in neighbour[0].data


async def test_a_push_that_fails_is_a_repair_and_arrives_later_through_a_restart(home, room, phone):
    phone.online = False
    await room(39, hours=0.5)
    assert "My Phone" in home.issues["alerts_not_sent"].translation_placeholders["failures"]
    await home.restart()
    phone.online = True
    await home.wait(60)
    assert (phone.titles, "alerts_not_sent" in home.issues) == ([COLD], False)
    assert "could not be sent sooner" in phone.got[0]["message"]


async def test_the_test_is_as_loud_as_a_lockout_and_a_phone_that_has_gone_is_a_repair(
    home, room, phone, neighbour
):
    await home.call("button.press", entity_id="button.hall_send_a_test_alert")
    await home.wait(62)
    assert phone.titles == ["[Rehearsal] Hall has locked out", "[Rehearsal] Hall: all clear"]
    assert (phone.got[0]["data"]["ttl"], [call.data["title"] for call in neighbour]) == (0, phone.titles)
    assert "Critical Alerts" in phone.got[0]["message"]
    home.hass.services.async_remove("notify", "neighbour")
    await home.wait(300)
    assert "notify.neighbour" in home.issues["alerts_not_sent"].translation_placeholders["failures"]


@pytest.mark.parametrize("by", ["phone", "button"])
async def test_a_bridge_that_stays_away_rings_and_can_be_acknowledged(home, bridge, phone, by):
    await bridge.add(role="watch")
    await (await options(home)).submit({"alerts": {"phones": CHOSEN["phones"]}})
    await home.wait(2)
    bridge.publish("availability", "offline")
    await home.wait(2.3 * HOUR)
    assert [each["data"].get("channel") for each in phone.got] == [None, "alarm_stream"]
    if by == "phone":
        phone.press()
    else:
        await home.call("button.press", entity_id="button.hall_acknowledge_alert")
    await home.wait(3 * HOUR)
    bridge.publish("availability", "online")
    await home.wait(2)
    assert phone.titles == ["Hall is out of reach", "Reminder: Hall is out of reach", ALL_CLEAR]


async def test_a_unit_that_can_no_longer_start_can_be_acknowledged(home, neighbour):
    entry = await home.add(role="watch", alerts={"phones": ["notify.neighbour"]})
    home.hass.config_entries.async_update_entry(entry, data=entry.data | {"board": "no_such_board"})
    await home.finish(home.hass.config_entries.async_reload(entry.entry_id))
    await home.wait(16 * 60)
    await home.call("heatcall.acknowledge", device_id=home.device_id)
    await home.wait(4 * HOUR)
    assert [call.data["title"] for call in neighbour] == ["Hall is out of reach"]


async def test_an_advisorys_notification_follows_it_and_its_push_is_silent(home, bridge, phone):
    await bridge.add()
    await (await options(home)).submit({"alerts": {"phones": CHOSEN["phones"]}})
    await home.wait(2)
    advisory = {"id": "a1", "advisory": "airflow_change", "source": "inferred", "evidence": "It has."}
    bridge.close()
    bridge.publish(
        "state", bridge.unit.state | {"advisories": [advisory | {"since": "2027-01-09T18:00:00Z"}]}
    )
    await home.wait(2)
    await home.restart()
    assert home.titles == phone.titles == ["Hall: The airflow has changed"]
    assert phone.got[0]["data"]["push"] == {"interruption-level": "passive"}
    assert "first seen on Saturday 9 January" in home.notifications[0]["message"]
    assert home.issues["advisory"].is_persistent
    bridge.publish("state", bridge.unit.state)
    await home.wait(2)
    assert (home.notifications, home.issues) == ([], {})


async def test_a_bridge_that_is_too_old_is_a_repair_and_gives_no_all_clear(home, bridge):
    await bridge.add()
    await home.lock_out()
    bridge.close()
    bridge.publish("state", {key: value for key, value in bridge.unit.state.items() if key != "incidents"})
    await home.wait(2)
    assert ("bridge_too_old" in home.issues, home.titles) == (True, ["[Simulated] Hall has locked out"])


@pytest.mark.parametrize(
    ("release", "titles"),
    [
        ("0.1", ["Hall is out of reach", "Reminder: Hall is out of reach"]),
        ("0.2", ["[Simulated] Hall has locked out"]),
    ],
)
async def test_a_lockout_on_a_bridge_that_was_not_updated_rings(home, bridge, phone, release, titles):
    released = json.loads(alerted.RELEASED.with_name(f"{release}-bridged.json").read_bytes())
    await bridge.add(role="watch")
    await (await options(home)).submit({"alerts": {"phones": CHOSEN["phones"]}})
    await home.wait(2)
    bridge.close()
    bridge.publish("state", released["mqtt"]["state"])
    await home.wait(1.1 * HOUR)
    assert (phone.titles, phone.got[-1]["data"]["channel"]) == (titles, "alarm_stream")
    assert ("too old" in phone.got[0]["message"], "bridge_too_old" in home.issues) == (release == "0.1",) * 2
    assert "bridge_away" not in home.issues
    bridge.publish("state", bridge.unit.state)
    await home.wait(2)
    assert (phone.titles[-1].endswith(ALL_CLEAR), home.issues) == (True, {})


async def test_an_absence_that_release_0_2_had_told_gets_only_its_all_clear(home, bridge, hass_storage):
    await bridge.add()
    await home.alert()
    bridge.publish("availability", "offline")
    await home.unload()
    nothing = {"id": None, "level": 0, "locked_out": False, "alert": None, "seen": []}
    stored = {"notify": True, "alert": nothing, "rehearsal": nothing, "away_for": 1000, "away_told": 900}
    hass_storage[f"heatcall.{home.entry.entry_id}.alerts"]["data"] = stored
    await home.load()
    await home.wait(20 * 60)
    assert (home.pushed, home.titles) == ([], ["Hall is out of reach"])
    bridge.publish("availability", "online")
    await home.wait(2)
    assert home.pushed == [ALL_CLEAR]


async def test_what_release_0_2_had_told_is_not_told_again(home, hass_storage):
    await home.add()
    await home.alert()
    await home.lock_out()
    assert home.attributes("sensor.hall_code")["friendly_name"].startswith(
        "Hall Code: Probably ignition lockout"
    )
    (incident,) = home.entry.runtime_data.state["incidents"]
    await home.unload()
    persistent_notification.async_dismiss_all(home.hass)
    alert = {key: incident[key] for key in ("fault", "code", "lockout", "source", "alternatives")}
    told = {"id": incident["id"], "level": 1, "locked_out": True, "seen": [["ignition_lockout", "1"]]}
    hass_storage[f"heatcall.{home.entry.entry_id}.alerts"]["data"] = {
        "notify": True,
        "alert": told | {"alert": alert | {"title": "Old", "message": "Old", "minor": False}},
        "rehearsal": {"id": None, "level": 0, "locked_out": False, "alert": None, "seen": []},
        "away_for": 0,
        "away_told": None,
    }
    await home.load()
    assert home.pushed == home.titles == ["[Simulated] Hall has locked out"]
