"""The closed form against a plant that is stepped once a second."""

import math
from dataclasses import replace

import pytest

from benchmarks.plant import HOUSES, Plant
from heatcall_engine.simulation.house import House, HouseSettings, HouseState


@pytest.mark.parametrize("sensor_lag", [240, 90, 600])
@pytest.mark.parametrize("name", HOUSES)
def test_it_agrees_with_the_stepped_plant(name, sensor_lag):
    case = replace(HOUSES[name], swing=0, sensor_lag=sensor_lag)
    plant = Plant(case)
    settings = HouseSettings(air=case.air / 1e6, sensor_lag=sensor_lag)
    house = House(settings, HouseState(plant.air, plant.mass, plant.sensed), case.mean, 0)
    changes = {60: (case.output, True), 700: (0, True), 820: (0, False)}
    for second in range(4 * 3600):
        if drive := changes.get(second % 1500):
            state = house.state(second)
            assert state[:3] == pytest.approx((plant.air, plant.mass, plant.sensed), abs=0.01)
            house.restart(state, *drive, case.mean, second)
        plant.step(second % 1500 < 700)


def test_it_settles_where_heat_in_equals_heat_lost():
    house = House(HouseSettings(), HouseState(18, 18, 18), 0, 0)
    house.restart(house.state(0), 5000, True, 0, 0)
    air, mass, sensor, _ = house.state(1e8)
    assert 150 * air + 107 * mass == pytest.approx(5000)
    assert sensor == pytest.approx(air)


@pytest.mark.parametrize("air", [0.2, 100])
@pytest.mark.parametrize("mass", [0.2, 1000])
@pytest.mark.parametrize("link", [10, 50_000])
def test_any_allowed_house_starts_where_it_is_put_and_stays_finite(air, mass, link):
    settings = HouseSettings(air=air, mass=mass, air_to_mass=link, air_to_outdoors=1, mass_to_outdoors=0)
    house = House(settings, HouseState(20, 15, 19, 1e6), -10, 0)
    assert house.state(0) == pytest.approx((20, 15, 19, 1e6), abs=1e-3)
    assert all(map(math.isfinite, house.state(1e6)))
