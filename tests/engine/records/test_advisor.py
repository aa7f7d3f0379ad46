"""The advisories, on records made up here: what raises each, and what must not."""

import json
import random

import pytest

from heatcall_engine.core.saved import dump, load
from heatcall_engine.core.signals import Finding
from heatcall_engine.records import CycleRecord
from heatcall_engine.records.advisor import Advisor, SavedAdvisor

DAY = 86_400
WATTS = {"standby_watts": 6, "inducer_watts": 100, "igniter_watts": 400, "blower_watts": 600}
SOUND = CycleRecord(0, 600, "heat", "inferred", 1, True, "normal", relights=0, draft_seconds=30, **WATTS)


class Furnace:
    """Twenty cycles a day, with 2% of noise, and a restart in the middle of each day."""

    def __init__(self, counts_trials=True):
        self.advisor, self.counts_trials = Advisor(SavedAdvisor(), False, counts_trials, ""), counts_trials
        self.chance, self.now, self.raised = random.Random(1), 0.0, []

    @property
    def standing(self):
        return [each.advisory for each in self.advisor.open]

    @property
    def evidence(self):
        (advisory,) = self.advisor.open
        return advisory.evidence

    def run(self, days, each=lambda index: {}, **changes):
        for _ in range(days):
            for index in range(20):
                cycle = SOUND._replace(**changes | each(index))
                noisy = {x: w * self.chance.gauss(1, 0.02) for x in WATTS if (w := getattr(cycle, x))}
                self.now += DAY / 20
                self.advisor.add(cycle._replace(**noisy), self.now)
                if index == 10:
                    self.restart()
            self.advisor.close_day(self.now)
        self.restart()
        return self

    def weather(self, days, output=1.0):
        """A house that loses heat in step with the weather, and gains some from the sun."""
        for outdoor in days:
            duty = (16 - outdoor) / 50 / output * self.chance.gauss(1, 0.05)
            for _ in range(24):
                self.advisor.run_time.add_hour(outdoor, 20, duty, False)
            self.run(1)
        return self

    def shows(self, fault, times, apart, lockout=False):
        for _ in range(times):
            self.advisor.found(Finding(fault, "observed", lockout=lockout), self.now)
            self.now += apart
        return self

    def restart(self):
        self.raised += [each.advisory.advisory for each in self.advisor.raised]
        saved = json.loads(json.dumps(dump(self.advisor.to_save(), self.now), allow_nan=False))
        self.advisor, self.now = Advisor(load(SavedAdvisor, saved, ""), False, self.counts_trials, ""), 0.0


def every(count, **changes):
    return lambda index: {} if index % count else changes


@pytest.mark.parametrize(
    ("advisory", "each", "changes", "evidence"),
    [
        ("hard_starting", every(4, trials=2), {}, "10 of the last 40 starts needed more than one try;"),
        ("flame_dropouts", every(4, relights=1), {}, "10 of the last 40 calls for heat lost their flame"),
        ("airflow_change", every(1), {"blower_watts": 530}, "The blower draws 5"),
        ("airflow_change", every(1), {"blower_watts": 654}, "The blower draws 6"),
        ("igniter_wear", every(1), {"igniter_watts": 340}, "The igniter draws 3"),
        (
            "slow_draft",
            every(1),
            {"draft_seconds": 42},
            "The igniter comes on after 42 s; it used to be 30 s.",
        ),
    ],
)
def test_it_is_raised_once_and_ends_with_its_sign(advisory, each, changes, evidence):
    furnace = Furnace().run(10).run(5, each, **changes)
    assert (furnace.standing, furnace.evidence[: len(evidence)]) == ([advisory], evidence)
    assert (furnace.run(3).standing, furnace.raised) == ([], [advisory])


def test_a_furnace_that_is_hard_to_light_from_the_first_day_is_told_of():
    assert Furnace().run(1, trials=2).evidence == "20 of the last 20 starts needed more than one try."


def test_a_lull_in_the_retries_does_not_end_it_only_to_raise_it_again():
    furnace = Furnace().run(10).run(2, every(4, trials=2)).run(3, every(20, trials=2))
    assert furnace.run(2, every(4, trials=2)).raised == ["hard_starting"]


def test_a_drift_too_slow_to_see_in_any_week_does_not_drag_the_baseline():
    furnace = Furnace().run(7)
    for week in range(12):
        furnace.run(7, blower_watts=600 - 5 * week)
    assert furnace.raised == furnace.standing == ["airflow_change"]


def test_a_spark_furnaces_draft_shows_in_when_its_blower_starts():
    spark = {"draft_seconds": None, "igniter_watts": None}
    assert Furnace().run(8, blower_after=60, **spark).run(2, blower_after=75, **spark).raised == [
        "slow_draft"
    ]


def test_the_rise_is_told_in_both_scales():
    evidence = Furnace().run(8, rise=30).run(1, rise=33).run(2, rise=36).evidence
    assert evidence == "The air is warmed by 36 °C (65 °F); it used to be 30 °C (54 °F)."


@pytest.mark.parametrize(
    "changes",
    [
        {"inducer_watts": 90, "igniter_watts": 360, "blower_watts": 540},
        {"inducer_watts": 90, "igniter_watts": None, "blower_watts": 540},
        {"inducer_watts": 85},
        {"blower_watts": 700},
        {"blower_watts": 960},
        {"igniter_watts": 460, "draft_seconds": 15},
        {"trials": 3, "lit": False},
        {"relights": 2, "fault": "limit_open"},
    ],
    ids=["mains", "mains, spark", "inducer", "high fire", "ECM on high", "better", "lockouts", "limit"],
)
def test_what_is_not_this_wear_raises_nothing(changes):
    assert Furnace().run(10).run(10, **changes).run(3).raised == []


def test_one_odd_day_and_a_few_odd_starts_raise_nothing():
    furnace = Furnace().run(10).run(1, blower_watts=520)
    assert furnace.run(10, every(10, trials=2, draft_seconds=200, igniter_watts=90)).raised == []


def test_each_speed_is_compared_with_itself():
    furnace = Furnace().run(8, every(2, blower_watts=760)).run(4, blower_watts=760).run(4)
    assert furnace.raised == []
    assert furnace.run(3, blower_watts=690).raised == ["airflow_change"]


def test_a_cold_spell_is_no_sign_but_lost_output_is():
    furnace = Furnace().weather([8, 5, 9, 6] * 4).weather([-5, -15, -20, -18, -12, -10, 0, 4, -8, -19])
    assert furnace.raised == []
    assert furnace.weather([-10, 0, 3, -6], output=0.7).standing == ["working_harder"]
    assert (furnace.weather([-10, 0, 3, -6]).standing, furnace.raised) == ([], ["working_harder"])


class TestRepeatedFaults:
    def test_an_led_alone_shows_hard_starting(self):
        furnace = Furnace(counts_trials=False).shows("ignition_failure", 19, 3600)
        assert [(x.advisory, x.source) for x in furnace.advisor.open] == [("hard_starting", "observed")]

    def test_the_tries_before_each_lockout_are_not_hard_starts(self):
        furnace = Furnace(counts_trials=False)
        for _ in range(24):
            furnace.shows("ignition_failure", 2, 60).shows("ignition_lockout", 1, 3600, lockout=True)
        assert furnace.standing == []

    def test_one_bad_spell_is_only_a_problem(self):
        assert Furnace().shows("limit_open", 8, 240).standing == []

    def test_limit_trips_stand_until_they_have_stopped_for_days(self):
        furnace = Furnace().shows("limit_open", 4, DAY)
        assert furnace.run(1).evidence == "The limit switch has opened 4 times in the last 7 days."
        assert (furnace.run(2).standing, furnace.raised) == ([], ["limit_trips"])


def test_faults_that_are_inferred_after_a_service_are_not_called_observed():
    advisor = Furnace().shows("limit_open", 1, DAY).advisor
    advisor.start_afresh(False, DAY)
    for day in range(2, 6):
        advisor.found(Finding("limit_open", "inferred"), day * DAY)
    assert [(x.advisory, x.source) for x in advisor.open] == [("limit_trips", "inferred")]
