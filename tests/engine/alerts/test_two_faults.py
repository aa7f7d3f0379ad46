"""One problem that stands hides no other, and no all-clear comes without evidence."""

from itertools import pairwise

import pytest

from tests.engine.unit.rig import HEAT, Rig

HOUR, DAY = 3600, 86_400


class Home(Rig):
    """A real unit in a house that loses heat to the outdoors. A watched one has a wall thermostat."""

    def __init__(self, role="control", inputs=None, **settings):
        self.watched = role == "watch"
        inputs = {"hall": "room"} | ({"w1": {}} if self.watched else {}) | (inputs or {})
        super().__init__(**{"board": "carrier_58sta", "role": role, "inputs": inputs} | settings)
        self.air, self.outdoors, self.working, self.sensors = 20.5, -10.0, {"w1", "y1"}, {"hall": 0.0}
        self._wall = False
        self.heat_to(20.5)

    def heat_to(self, target):
        self._target = target
        if not self.watched:
            self.command(mode="heat", target=target)

    def live(self, seconds, **readings):
        for minute in range(round(seconds / 60)):
            if self.watched:
                self._wall = self.air < self._target + (0.3 if self._wall else -0.3)
                self.observe("w1", self._wall)
            self.air += (3.0 * len(self.calls & self.working) - (self.air - self.outdoors) / 25) / 60
            for name, offset in self.sensors.items():
                self.observe(name, round(self.air + offset, 1))
            for name, value in readings.items() if minute % 10 == 0 else ():
                self.observe(name, value)
            self.wait(60)

    def news(self):
        """The alerts since the last time."""
        alerts, self.alerts = self.alerts, []
        return [(alert["type"], alert["fault"]) for alert in alerts if alert["type"] != "advisory"]


def test_a_dead_cooling_relay_hides_neither_a_dead_furnace_nor_a_dead_heating_relay():
    home = Home(relays=["w1", "y1", "g"])
    home.disconnect("y1")
    home.live(6 * HOUR)
    assert home.news() == [("raised", "relay_mismatch")]
    home.working.clear()
    home.live(2 * HOUR)
    assert home.news() == [("raised", "no_heat")]
    home.disconnect("w1")
    home.live(600)
    assert "W1, Y1" in home.alerts[0]["description"]
    assert home.news() == [("raised", "relay_mismatch")]


@pytest.mark.parametrize("role", ["control", "watch"])
def test_a_freezing_porch_does_not_hide_a_lockout(role):
    home = Home(role, {"porch": "room", "code": {}})
    home.live(HOUR, porch=2, code="")
    assert ("raised", "freeze_risk") in home.news()
    home.observe("code", "14")
    assert home.news() == [("raised", "ignition_lockout")]
    (incident,) = home.state["incidents"]
    assert [each["fault"] for each in incident["troubles"]][:2] == ["freeze_risk", "ignition_lockout"]


@pytest.mark.parametrize("role", ["control", "watch"])
def test_a_contact_that_has_been_open_for_a_day_excuses_no_dead_furnace(role):
    home = Home(role, {"door": "window"})
    home.observe("door", True)
    home.live(DAY)
    assert ("raised", "no_heat") not in home.news()
    home.working.clear()
    home.live(2 * HOUR)
    assert home.alerts[0]["alternatives"] == ["window_left_open"]
    assert home.news() == [("raised", "no_heat")]


def test_nor_does_a_door_that_is_opened_every_few_minutes():
    home = Home("watch", {"door": "window"})
    for opening in range(32):
        home.working = {"w1"} if opening < 24 else set()
        home.live(120, door=True)
        home.live(780, door=False)
        assert not home.alerts or opening >= 24
    assert home.news() == [("raised", "no_heat")]


def test_each_further_sensor_that_is_lost_is_told():
    home = Home(inputs={"den": "room"})
    home.sensors["den"] = 0.5
    home.live(HOUR)
    for name in ("den", "hall"):
        del home.sensors[name]
        home.observe(name, None)
        home.live(DAY)
        home.restart()
        home.live(HOUR)
        assert home.news() == [("raised", "sensor_lost")]
    assert "timer" in home.state["incidents"][0]["description"]


@pytest.mark.parametrize(("fault", "start", "step"), [("freeze_risk", 8, -0.1), ("overheat", 32, 0.1)])
def test_a_house_that_goes_further_is_told_again_at_each_five_degrees_fahrenheit(fault, start, step):
    rig, told_at = Rig(role="watch", inputs={"hall": "room"}), []
    for index in range(150):
        for flicker in (0, -2, 1):
            rig.observe("hall", round(start + (index + flicker) * step, 1))
            rig.wait(60)
            told_at += [rig.state["thermostat"]["temperature"]] * (len(rig.alerts) - len(told_at))
        if index % 20 == 0:
            rig.restart(crash=True)
    assert {(alert["type"], alert["fault"]) for alert in rig.alerts} == {("raised", fault)}
    assert [abs(a - b) * 1.8 for a, b in pairwise(told_at)] == pytest.approx([5] * 4, abs=0.4)


@pytest.mark.parametrize("role", ["control", "watch"])
def test_a_code_that_goes_with_the_call_is_no_all_clear(role):
    rig = Rig(
        role=role, board="carrier_58sta", inputs={"code": {}, "w1": {}} if role == "watch" else {"code": {}}
    )

    def call(on):
        rig.observe("w1", on) if role == "watch" else rig.command(calls={"w1": on}, lease=900)

    if role == "control":
        rig.command(mode="heat", target=10, temperature=20)
    call(True)
    rig.wait(300)
    rig.observe("code", "31")
    rig.wait(300)
    call(False)
    rig.observe("code", "")
    for minute in range(0, 300, 5):
        rig.observe("temperature", 20 - minute / 50)
        rig.wait(300)
    rig.restart()
    rig.observe("code", "")
    rig.wait(300)
    assert [alert["type"] for alert in rig.alerts] == ["raised"]
    assert rig.state["incidents"][0]["recovering"]
    call(True)
    rig.wait(800)
    assert [(alert["type"], alert["recovering"]) for alert in rig.alerts[1:]] == [("cleared", False)]


@pytest.mark.parametrize("warms", [True, False])
def test_with_no_call_known_only_the_room_can_show_that_a_lockout_is_over(warms):
    rig = Rig(role="watch", board="carrier_58sta", inputs={"code": {}, "hall": "room"})
    rig.observe("code", "14")
    for minute in range(0, 26 * 60, 5):
        rig.observe("code", "")
        rig.observe("hall", round(15 + warms * min(max(minute - 300, 0) / 20, 5) + minute % 2 / 10, 1))
        rig.wait(300)
    ((ended, lapsed),) = [
        (rig.seconds(x["time"]), x["recovering"]) for x in rig.alerts if x["type"] == "cleared"
    ]
    assert 5 * HOUR < ended < 7 * HOUR if warms else ended > DAY
    assert lapsed == (not warms) == (rig.state["lapsed_incident"] is not None)


def test_switching_the_heat_off_is_no_all_clear_for_a_dead_furnace():
    home = Home()
    home.live(4 * HOUR)
    home.working.clear()
    home.live(2 * HOUR)
    home.command(mode="off")
    home.live(HOUR)
    home.restart()
    home.live(HOUR)
    assert (home.news(), home.faults) == ([("raised", "no_heat")], [])
    home.working.add("w1")
    home.command(mode="heat")
    home.live(2 * HOUR)
    assert home.news() == [("cleared", "no_heat")]


def test_the_trip_that_brings_an_advisory_brings_no_all_clear_until_the_furnace_burns():
    rig = Rig(role="simulate", simulation={"weather": "winter"})
    rig.command(HEAT | {"target": 30})
    for _ in range(6):
        rig.wait(900)
        before = len(rig.alerts)
        rig.command(faults={"limit_open": True})
        rig.wait(120)
        assert "cleared" not in [alert["type"] for alert in rig.alerts[before:]]
        rig.command(faults={"limit_open": False})
    assert [alert["type"] for alert in rig.alerts][-2:] == ["advisory", "cleared"]


def test_strips_that_are_locked_out_join_a_heat_pump_that_has_failed():
    equipment = {"heat_source": "electric", "heat_pump": "o", "strips_lockout": "40F"}
    home = Home(equipment=equipment, board=None, inputs={"outdoor": {}})
    home.live(6 * HOUR, outdoor=7)
    assert not home.edges("w1")
    home.working.remove("y1")
    home.outdoors = -15
    home.live(DAY / 2, outdoor=7.1)
    home.live(DAY / 2, outdoor=7)
    assert (home.news(), home.air) == ([("raised", "no_heat")], pytest.approx(20.5, abs=1.5))
    home.working.add("y1")
    home.live(8 * HOUR, outdoor=7)
    assert home.news() == [("cleared", "no_heat")]
    assert home.edges("w1")[-1][0] < home.now - 4 * HOUR


@pytest.mark.parametrize(
    ("later", "works", "faults"),
    [
        (None, True, ["monitor_silent"]),
        (None, False, ["ignition_lockout", "monitor_silent"]),
        ("14", True, ["ignition_lockout"]),
    ],
    ids=["it heats", "it does not", "the code still shows"],
)
def test_a_room_that_warms_under_w_ends_a_lockout_whose_sensor_is_lost(later, works, faults):
    home = Home(inputs={"code": {}})
    home.working.clear()
    home.live(2 * HOUR, code="14")
    home.working |= {"w1"} if works else set()
    home.live(3 * HOUR, code=later)
    assert home.faults == faults


def test_a_repair_ends_a_stop_whose_plug_is_lost():
    home = Home(inputs={"power": {}})
    home.working.clear()
    home.air = 19.0
    home.live(600, power=6)
    home.command(serviced=True)
    assert home.faults == ["no_heat"]
    home.live(600, power=None)
    home.command(serviced=True)
    assert home.faults == ["monitor_silent"]


class TestAStopThatForbidsAReset:
    @pytest.fixture
    def home(self):
        home = Home(inputs={"code": {}, "door": "window"})
        home.air = 19.0
        home.live(600, code="")
        home.working.clear()
        home.observe("code", "13")
        home.log = home.log[-1:]
        return home

    def test_nothing_of_our_own_ends_the_call(self, home):
        home.command(target=12)
        home.live(2 * HOUR)
        home.command(target=21)
        home.live(120, door=True)
        home.live(2 * HOUR, door=False)
        home.sensors.clear()
        home.observe("hall", None)
        home.live(12 * HOUR)
        assert ([on for _, on in home.edges("w1")], home.reason) == ([True], "reset_forbidden")

    @pytest.mark.parametrize("ended_by", ["off", "restart"])
    @pytest.mark.parametrize("freed_by", ["code", "serviced"])
    def test_once_ended_it_stays_off_until_the_code_has_gone_or_a_repair(self, home, ended_by, freed_by):
        home.restart() if ended_by == "restart" else home.command(mode="off")
        home.command(mode="heat")
        home.live(5 * HOUR)
        home.restart(crash=True)
        home.live(HOUR, code="13")
        assert ([on for _, on in home.edges("w1")], home.reason) == ([True, False], "reset_forbidden")
        home.observe("code", "") if freed_by == "code" else home.command(serviced=True)
        home.live(300)
        assert "w1" in home.calls

    def test_a_code_that_has_gone_does_not_return_when_its_sensor_is_lost(self, home):
        home.restart()
        home.live(60, code="")
        home.live(2 * HOUR, code=None)
        assert "w1" in home.calls

    def test_a_repair_ends_a_lockout_whose_code_can_no_longer_be_read(self, home):
        home.live(2 * HOUR, code=None)
        home.working.add("w1")
        home.command(serviced=True)
        home.live(6 * HOUR)
        assert (home.faults, home.air) == (["monitor_silent"], pytest.approx(20.5, abs=1))

    def test_a_furnace_that_burns_in_spite_of_its_code_does_not_overheat_the_house(self, home):
        home.working.add("w1")
        for _ in range(12):
            home.live(HOUR)
            assert home.air < 28
        assert [on for _, on in home.edges("w1")] == [True, False]


@pytest.mark.parametrize(("code", "restart"), [("13", False), ("13", True), ("14", False)])
def test_a_heat_pump_takes_over_from_a_stopped_furnace_which_only_the_owner_starts_again(code, restart):
    home = Home(inputs={"code": {}, "outdoor": {}}, equipment={"heat_pump": "o", "changeover": "35F"})
    home.live(4 * HOUR, code="", outdoor=-10)
    home.working.remove("w1")
    home.heat_to(21.5)
    home.live(600, outdoor=-10)
    home.observe("code", code)
    home.log = home.log[-1:]
    if restart:
        home.restart()
    while not home.edges("y1"):
        home.live(600, outdoor=-10)
    assert (home.air > (20 if restart else 15), home.reason) == (True, "heat_pump_alone")
    for _ in range(2):
        home.live(5 * HOUR, outdoor=-11, code=code if restart else "")  # a code may go with the call
        home.restart(crash=True)
    assert ([on for _, on in home.edges("w1")], home.air) == ([True, False], pytest.approx(21.5, abs=1))
    assert "cleared" not in dict(home.news())
    home.working.add("w1")
    home.command(serviced=True)
    home.live(3 * HOUR, outdoor=-10, code="")
    assert (home.edges("w1")[2:] != [], home.state["incidents"]) == (True, [])


class TestALockoutWithAHeatPumpInReserve:
    @pytest.fixture
    def home(self):
        home = Home(inputs={"code": {}, "outdoor": {}}, equipment={"heat_pump": "o", "changeover": "35F"})
        home.live(4 * HOUR, code="", outdoor=-10)
        home.working.remove("w1")
        home.heat_to(21.5)
        home.live(600, outdoor=-10)
        home.log = home.log[-1:]
        return home

    def test_the_boards_own_retry_is_not_cut_short(self, home):
        home.live(2 * HOUR, code="14", outdoor=-11)
        home.working.add("w1")
        home.live(6 * HOUR, code="", outdoor=-10)
        assert (home.edges("y1"), home.news()[-1][0]) == ([], "cleared")

    def test_a_board_that_retries_every_hour_in_vain_is_given_up_and_never_reset(self, home):
        while not home.edges("y1") and home.now < DAY:
            home.live(HOUR, code="14", outdoor=-11)
            home.live(600, code="", outdoor=-10)
        assert 7 * HOUR < home.edges("y1")[0][0] < 9 * HOUR
        for hour in range(12):
            home.live(HOUR, code="", outdoor=-10 - hour % 2)
        assert [on for _, on in home.edges("w1")] == [True, False]

    @pytest.mark.parametrize(("code", "calls"), [("14", {"w1"}), ("13", set())])
    def test_emergency_heat_is_the_owner_trying_again_if_that_is_safe(self, home, code, calls):
        home.live(5 * HOUR, code=code, outdoor=-11)
        assert home.reason == "heat_pump_alone"
        home.command(emergency_heat=True)
        home.live(600, code=code, outdoor=-10)
        assert home.calls == calls


@pytest.mark.parametrize("code", ["13", "14"])
def test_a_heat_pump_takes_over_from_a_stopped_furnace_though_the_room_sensor_is_lost(code):
    home = Home(inputs={"code": {}, "outdoor": {}}, equipment={"heat_pump": "o", "changeover": "35F"})
    home.live(8 * HOUR, code="", outdoor=-10)
    del home.sensors["hall"]
    home.observe("hall", None)
    home.working.remove("w1")
    for hour in range(12):
        home.live(HOUR, code=code, outdoor=-10 - hour % 2)
    assert (bool(home.edges("y1")), home.air > 15) == (True, True)


def test_a_furnace_is_not_given_up_under_an_outside_thermostat_that_asks_for_no_pump():
    home = Home(inputs={"outdoor": {}}, equipment={"heat_pump": "o", "changeover": "35F"})
    home.live(6 * HOUR, outdoor=-10)
    home.working.remove("w1")
    for step, called in enumerate([True] * 18 + [False, True]):
        home.command(calls={"w1": called}, lease=900)
        home.live(600, outdoor=-10 - step % 2)
    assert (home.faults, home.calls) == (["no_heat"], {"w1"})


class TestAFurnaceThatFailsBelowTheChangeoverForNoKnownCause:
    @pytest.fixture(params=["gas", "boiler"])
    def home(self, request):
        equipment = {"heat_source": request.param, "heat_pump": "o", "changeover": "35F"}
        home = Home(inputs={"outdoor": {}}, equipment=equipment)
        self.live(home, 6)
        home.working.remove("w1")
        while not home.edges("y1"):
            home.live(600, outdoor=-10)
        home.log = home.log[-1:]
        return home

    @staticmethod
    def live(home, hours):
        for hour in range(hours):
            home.live(HOUR, outdoor=-10 - hour % 2)

    def test_the_pump_takes_over_and_the_furnace_is_tried_only_once_more(self, home):
        assert (home.air > 18, home.reason) == (True, "heat_pump_alone")
        for _ in range(4):
            self.live(home, 9)
            home.restart(crash=True)
        (first, _), *_, (last, called) = home.edges("w1")
        assert (last - first < 3 * HOUR, called, home.air) == (True, False, pytest.approx(20.5, abs=1))
        assert "cleared" not in dict(home.news())

    def test_one_that_works_when_it_is_tried_again_is_kept(self, home):
        home.working.add("w1")
        self.live(home, 12)
        assert (home.news()[-1], home.edges("y1")[-1][0] < home.now - 5 * HOUR) == (
            ("cleared", "no_heat"),
            True,
        )

    def test_it_is_tried_every_six_hours_in_a_house_that_freezes_under_the_pump(self, home):
        home.working.clear()
        self.live(home, 40)
        made = [at for at, on in home.edges("w1") if on]
        assert len(made) > 2
        assert min(later - earlier for earlier, later in pairwise(made)) > 6 * HOUR

    def test_the_pump_goes_on_heating_with_no_room_sensor(self, home):
        home.sensors.clear()
        home.observe("hall", None)
        self.live(home, 24)
        assert home.edges("w1")[-1][0] < home.now - 12 * HOUR
        assert home.air > 15

    def test_emergency_heat_brings_it_back(self, home):
        home.command(emergency_heat=True)
        home.live(600, outdoor=-10)
        assert home.calls == {"w1"}


@pytest.mark.parametrize("restarts", [False, True])
def test_a_furnace_that_is_only_too_small_is_kept_if_the_pump_does_worse_until_it_dies(restarts):
    home = Home(inputs={"outdoor": {}}, equipment={"heat_pump": "o", "changeover": "35F"})
    home.live(6 * HOUR, outdoor=-10)
    home.working.remove("y1")
    home.outdoors = -62
    while not home.edges("y1"):
        home.live(600, outdoor=-10)
    for hour in range(24):
        if restarts and hour in (0, 2):
            home.restart()
        home.live(HOUR, outdoor=-10 - hour % 2)
    (began, _), *_, (ended, _) = home.edges("y1")
    assert (ended - began < HOUR, home.calls) == (True, {"w1"})
    home.working, home.outdoors = {"y1"}, -70
    home.live(HOUR, outdoor=-10)
    assert home.reason == "heat_pump_alone"


def test_a_heat_pump_with_no_backup_may_lose_a_little_ground_in_a_cold_snap():
    home = Home(equipment={"heat_pump": "o", "heat_stages": 0})
    for outdoors, hours in ((-30, 8), (-40, 1), (-50, 1), (-60, 8)):
        home.outdoors = outdoors
        home.live(hours * HOUR)
    assert (home.news(), home.air < 19.3) == ([], True)


def test_a_heat_pump_joins_strips_that_have_failed_below_the_changeover():
    equipment = {"heat_source": "electric", "heat_pump": "o", "changeover": "20F"}
    home = Home(equipment=equipment, board=None, inputs={"outdoor": {}})
    home.live(6 * HOUR, outdoor=-10)
    home.working.remove("w1")
    home.live(8 * HOUR, outdoor=-11)
    assert (home.news(), home.air) == ([("raised", "no_heat")], pytest.approx(20.5, abs=1.5))
    home.working.add("w1")
    home.live(8 * HOUR, outdoor=-10)
    assert home.news() == [("cleared", "no_heat")]
    assert home.edges("y1")[-1][0] < home.now - 2 * HOUR


def test_a_freezing_cold_spot_frees_the_strips_while_no_room_sensor_is_left():
    equipment = {"heat_source": "electric", "heat_pump": "o", "strips_lockout": "40F"}
    home = Home(equipment=equipment, board=None, inputs={"outdoor": {}, "crawl": "cold_spot"})
    home.live(2 * HOUR, outdoor=7, crawl=10)
    home.sensors.clear()
    home.observe("hall", None)
    home.live(2 * HOUR, outdoor=7, crawl=9)
    assert not home.edges("w1")
    home.live(2 * HOUR, outdoor=7, crawl=3)
    assert home.edges("w1")


@pytest.mark.parametrize(
    ("on_loss", "outdoor", "hours", "urgent"),
    [("limited_heat", -10, 12, True), ("stop", -10, 1, True), ("limited_heat", 12, 12, False)],
)
def test_a_house_with_no_sensor_left_becomes_urgent_if_it_could_freeze(on_loss, outdoor, hours, urgent):
    home = Home(inputs={"outdoor": {}}, thermostat={"on_sensor_loss": on_loss})
    home.live(HOUR, outdoor=outdoor)
    home.observe("hall", None)
    home.wait(hours * HOUR / 2)
    home.restart()
    home.wait(hours * HOUR / 2 - 600)
    assert not home.state["incidents"][0]["urgent"]
    home.wait(1200)
    assert home.state["incidents"][0]["urgent"] == urgent


def test_each_run_of_freeze_protection_is_no_new_alert_but_a_dead_furnace_is():
    home = Home(thermostat={"freeze_protection": True})
    home.command(mode="off")
    home.air, home.outdoors = 6.0, -20.0
    home.live(8 * HOUR)
    home.news()
    runs = len(home.edges("w1"))
    home.live(12 * HOUR)
    assert (home.news(), len(home.edges("w1")) > runs + 4) == ([], True)
    home.working.clear()
    home.live(4 * HOUR)
    assert ("raised", "freeze_risk") in home.news()


def test_an_unknown_code_on_a_furnace_that_heats_holds_nothing():
    home = Home(inputs={"code": {}})
    home.live(8 * HOUR, code="77")
    assert (home.faults, home.air) == (["unknown_code"], pytest.approx(20.5, abs=1))


@pytest.mark.parametrize("role", ["control", "watch"])
def test_a_known_stop_explains_its_cold_room_until_a_call_has_gone_unanswered_without_it(role):
    home = Home(role, {"code": {}})
    home.live(HOUR, code="")
    home.working.clear()
    home.live(HOUR, code="31")
    assert home.news() == [("raised", "pressure_switch_open")]
    home.heat_to(10)
    home.live(3 * HOUR, code="")
    home.heat_to(20.5)
    home.live(1800, code="")
    assert "no_heat" not in home.faults
    home.live(1800, code="")
    assert home.news() == [("raised", "no_heat")]
    home.working.add("w1")
    home.live(2 * HOUR, code="")
    assert [kind for kind, _ in home.news()] == ["cleared"]


def test_turning_off_a_cold_house_is_no_all_clear_for_a_limit_that_trips_often():
    home = Home(inputs={"code": {}})
    for _ in range(4):
        home.heat_to(home.air + 2)
        home.live(600, code="")
        home.live(240, code="33")
        home.heat_to(20.5)
        home.live(7 * HOUR, code="")
    assert [x["advisory"] for x in home.state["advisories"]] == ["limit_trips"]
    home.working.clear()
    home.heat_to(22)
    home.live(2 * HOUR, code="33")
    home.heat_to(8)
    home.live(1200, code="")
    assert home.news()[-1] == ("raised", "limit_open")
    home.command(mode="off")
    home.live(2 * HOUR, code="")
    assert home.news() == []
