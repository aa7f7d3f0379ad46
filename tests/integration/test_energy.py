"""The gas estimate, with a real recorder."""

import pytest
from homeassistant.components.energy import async_get_manager, validate
from homeassistant.components.recorder.statistics import async_list_statistic_ids
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
    do_adhoc_statistics,
)

GAS = "sensor.hall_estimated_gas"


@pytest.fixture
def mock_recorder_before_hass(async_test_recorder):
    pass


async def test_gas_passes_the_energy_dashboards_validation(recorder_mock, home):
    hass = home.hass
    assert await async_setup_component(hass, "energy", {})
    await home.control(equipment={"rated_input": "20 kW"})
    await home.set("heat", 24)
    await home.wait(16 + 1800)
    await home.set("off")
    assert float(home.state(GAS)) == pytest.approx(10, abs=0.02)
    await async_wait_recording_done(hass)
    do_adhoc_statistics(hass)
    await async_wait_recording_done(hass)
    summed = {one["statistic_id"] for one in await async_list_statistic_ids(hass, statistic_type="sum")}
    assert summed >= {GAS, "sensor.hall_burner_hours", "sensor.hall_filter_hours", "sensor.hall_starts"}
    source = {
        "type": "gas",
        "stat_energy_from": GAS,
        "stat_cost": None,
        "entity_energy_price": None,
        "number_energy_price": None,
    }
    await (await async_get_manager(hass)).async_update({"energy_sources": [source]})
    assert (await validate.async_validate(hass)).as_dict()["energy_sources"] == [[]]
