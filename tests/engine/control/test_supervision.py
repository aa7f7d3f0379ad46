"""Inputs that die, stick or report only changes, and cold spots."""

from math import sin

import pytest

from heatcall_engine import HeatCallError, parse_unit
from tests.engine.control.room import HOUR, MINUTE, Room

DAY = 24 * HOUR
INPUTS = {"porch": "outdoor", "damp": "humidity", "door": "window", "crawl": "cold_spot", "tank": {}}
HEALTHY = {"porch": -5, "damp": 25, "crawl": 9, "tank": 60}


class Home(Room):
    """A house that is kept short of its target, so that the heat and the humidifier run on."""

    def __init__(self, **settings):
        super().__init__(19, **{"inputs": INPUTS, "relays": ["w1", "y1", "g", "hum"]} | settings)
        self.command(mode="heat", target=22)
        self.observe("door", False)
        self.live(HOUR)

    def live(self, seconds, **fixed):
        """Every input moves, but for those that are given a value, or `...` to be silent."""
        for _ in range(round(seconds / (HOUR / 2))):
            self.read(round(19 + sin(self.now / HOUR) / 2, 1))
            for name, value in ({x: y + sin(self.now) for x, y in HEALTHY.items()} | fixed).items():
                if value is not ... and name in self.settings.inputs:
                    self.observe(name, value)
            self.wait(HOUR / 2)

    @property
    def lost(self):
        return " ".join(x["evidence"] for x in self.state["advisories"] if x["advisory"] == "input_lost")

    def told(self, what):
        return sum(what in (alert.get("advisory"), alert.get("fault")) for alert in self.alerts)


@pytest.mark.parametrize(
    ("name", "value", "within", "words"),
    [
        ("damp", 1, HOUR, "“damp” gives no usable reading. The humidifier stays off."),
        ("damp", 20, 9 * HOUR, "“damp” is stuck on one reading. The humidifier stays off."),
        ("porch", None, HOUR, "“porch” gives no usable reading."),
        ("porch", ..., 7 * HOUR, "“porch” has stopped reporting."),
        ("porch", 7, DAY + HOUR, "“porch” is stuck"),
        ("door", None, HOUR, "“door” gives no usable reading. It counts as closed"),
        ("crawl", ..., DAY + HOUR, "Nothing can warn you of freezing there."),
        ("tank", "unavailable", HOUR, "The level is estimated"),
    ],
)
def test_a_failed_input_is_told_once_through_a_restart_until_it_works_again(name, value, within, words):
    home = Home()
    home.live(within, **{name: value})
    assert words in home.lost
    home.restart()
    home.live(HOUR, **{name: value})
    assert (words in home.lost, home.told("input_lost")) == (True, 1)
    assert ("hum" in home.calls, home.thermostat["outdoor"] is None) == (name != "damp", name == "porch")
    home.live(HOUR, door=False)
    assert (home.lost, "hum" in home.calls) == ("", True)


def test_a_further_lost_input_is_news_and_a_service_does_not_hide_it():
    home = Home()
    home.live(HOUR, damp=None)
    home.live(HOUR, damp=None, door=None)
    home.command(serviced=True)
    assert ("damp" in home.lost, "door" in home.lost, home.told("input_lost")) == (True, True, 2)


def test_a_gauge_that_does_not_fall_as_fuel_burns_is_stuck():
    burner = {"fuel": {"kind": "propane", "tank": "500 gal"}, "equipment": {"rated_input": "60000 BTU/h"}}
    home = Home(inputs={"tank": {}, "door": "window"}, relays=None, **burner)
    home.live(5 * DAY, tank=60)
    assert ("gauge is stuck" in home.lost, home.state["fuel"]["source"]) == (True, "inferred")


def test_brief_outages_and_steady_sensors_that_report_only_changes_are_no_news():
    home = Home()
    home.live(3 * HOUR, porch=..., damp=...)
    home.live(HOUR)
    home.live(7 * HOUR, porch=..., damp=...)
    assert ("hum" in home.calls, home.thermostat["outdoor"] is None) == (True, False)
    for name in INPUTS:
        home.observe(name, None)
    home.wait(10 * MINUTE)
    home.live(HOUR, door=False)
    assert not home.told("input_lost")


def test_an_open_contact_that_dies_is_told_of_as_the_heat_resumes():
    home = Home()
    home.observe("door", True)
    home.wait(10 * MINUTE)
    home.observe("door", None)
    while "w1" not in home.calls:
        home.wait(10)
    assert "door" in home.lost


def test_the_humidity_is_kept_low_while_the_weather_is_unknown():
    home = Home()
    home.command(target_humidity=55)
    limits = []
    for outdoor in ("50F", "35F", None, "-10F", None):
        home.observe("porch", outdoor)
        limits.append(home.thermostat["humidity_limit"])
    assert limits == [None, 40, 30, 20, 20]


def test_an_outdoor_reading_that_was_sent_once_is_not_missed():
    room = Room()
    room.command(outdoor=5)
    room.hold(21, 8 * HOUR)
    assert (room.thermostat["outdoor"], room.state["advisories"]) == (None, [])


@pytest.mark.parametrize("role", ["control", "watch"])
def test_a_cold_spot_alerts_at_each_further_step_and_drives_nothing(role):
    inputs = {"crawl": {"kind": "cold_spot", "alert": "36F"}, "attic": "cold_spot"}
    room = Room(role=role, inputs=inputs, thermostat={"freeze_protection": True})
    alerts = []
    for name, value in (("crawl", "38F"), ("crawl", "35F"), ("crawl", "32F"), ("crawl", "29F"), ("attic", 4)):
        room.observe(name, value)
        room.hold(21, 20 * MINUTE)
        alerts.append(len(room.alerts))
    assert (alerts, room.faults, room.edges("w1")) == ([0, 1, 1, 2, 3], ["freeze_risk"], [])
    room.restart()
    assert (room.faults, len(room.alerts), room.thermostat["temperature"]) == (["freeze_risk"], 3, 21)
    assert "(36 °F) at “crawl”" in room.state["problems"][0]["description"]
    room.observe("crawl", 9)
    room.observe("attic", 9)
    assert not room.faults


def test_a_house_that_freezes_after_its_cold_spot_is_news():
    room = Room(6, inputs={"crawl": "cold_spot"})
    room.observe("crawl", 2)
    room.drift(6, -1, 2 * HOUR)
    assert len(room.alerts) == 2
    assert "The house is below" in room.alerts[1]["description"]


def test_only_a_cold_spot_has_an_alert():
    with pytest.raises(HeatCallError, match=r"inputs\.hall\.alert"):
        parse_unit({"board": "generic", "inputs": {"hall": {"kind": "room", "alert": 3}}})


@pytest.mark.parametrize("zero", [0, "0F"])
@pytest.mark.parametrize("before", [None, 8])
def test_one_zero_from_a_cold_spot_wakes_nobody_unless_it_stands(before, zero):
    room = Room(inputs={"crawl": "cold_spot"})
    for value in (before, zero, 8):
        room.observe("crawl", value)
        room.wait(MINUTE)
    assert not room.alerts
    room.observe("crawl", zero)
    room.hold(21, 10 * MINUTE)
    assert room.faults == ["freeze_risk"]


class TestAWatchedThermostat:
    @pytest.fixture(params=[True, False], ids=["one source", "a source each"])
    def room(self, request):
        inputs = {"target": {}, "action": {}, "temperature": {}, "humidity": {}}
        room = Room(None, role="watch", inputs=inputs)
        room.settings = room.settings.with_origins({x: "wall" if request.param else x for x in inputs})
        room.restart()
        self.live(room, HOUR)
        return room

    @staticmethod
    def live(room, seconds, **fixed):
        for _ in range(seconds // (10 * MINUTE)):
            readings = {"temperature": round(20 + sin(room.now) / 5, 1), "action": "idle", "target": 20}
            for name, value in (readings | {"humidity": 40} | fixed).items():
                room.observe(name, value)
            room.wait(10 * MINUTE)

    @staticmethod
    def told(room):
        return [
            alert.get("advisory") or alert["fault"] for alert in room.alerts if alert["type"] != "cleared"
        ]

    @pytest.mark.parametrize(
        ("name", "words"), [("target", "its usual low"), ("humidity", "humidity sensor")]
    )
    def test_an_input_that_dies_alone_is_told_once(self, room, name, words):
        self.live(room, HOUR, **{name: None})
        room.restart()
        self.live(room, HOUR, **{name: None})
        assert self.told(room) == ["input_lost"]
        assert words in room.state["advisories"][0]["evidence"]
        self.live(room, HOUR)
        assert room.state["advisories"] == []

    @pytest.mark.parametrize("off", ["off", 0, 99])
    def test_one_that_does_not_heat_has_lost_no_target(self, room, off):
        self.live(room, 2 * HOUR, target=off)
        room.restart()
        assert (room.alerts, room.hosted.lost) == ([], [])

    @pytest.mark.parametrize("gone", [("temperature", "action"), ("temperature",), ("action",)])
    def test_one_that_has_gone_is_told_only_as_a_problem(self, room, gone):
        for _ in range(2):
            self.live(room, 2 * HOUR, target=None, **dict.fromkeys(gone))
            room.restart()
        self.live(room, HOUR)
        assert self.told(room) == ["sensor_lost" if "temperature" in gone else "monitor_silent"]
