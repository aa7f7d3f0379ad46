"""Home Assistant's own generic_thermostat, with its defaults, on the reference plant.

comfort.py runs this in a Python that has Home Assistant: cases go in as JSON, and figures come out. With its
defaults the thermostat has no timers, so the plant may run faster than the clock.
"""

from __future__ import annotations

import asyncio
import json
import logging
import sys
from tempfile import TemporaryDirectory

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.const import __version__
from homeassistant.setup import async_setup_component

from .plant import TARGET, Case, Plant, Score


async def regulate(hass: core.HomeAssistant, name: str, case: Case) -> dict[str, float]:
    """Close the loop through the state machine."""
    plant, score, called = Plant(case), Score(), False
    while plant.time < Score.END:
        if (reading := plant.reading()) is not None:
            hass.states.async_set(f"sensor.{name}", str(reading))
            await hass.async_block_till_done()
            called = hass.states.is_state(f"input_boolean.{name}", "on")
        score.add(plant, called)
        plant.step(called)
    return score.figures()


async def main(folder: str) -> None:
    """Start a Home Assistant with one thermostat for each case, and no server."""
    cases = {f"case{index}": Case(**fields) for index, fields in enumerate(json.load(sys.stdin))}
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    thermostats = [
        {
            "platform": "generic_thermostat",
            "name": name,
            "heater": f"input_boolean.{name}",
            "target_sensor": f"sensor.{name}",
            "target_temp": TARGET,
            "initial_hvac_mode": "heat" if case.output > 0 else "cool",
            "ac_mode": case.output < 0,
        }
        for name, case in cases.items()
    ]
    config = {"input_boolean": dict.fromkeys(cases), "climate": thermostats}
    for domain in ("homeassistant", "input_boolean", "climate"):
        await async_setup_component(hass, domain, config)
    await hass.async_start()
    await hass.async_block_till_done()
    figures = [await regulate(hass, name, case) for name, case in cases.items()]
    print(json.dumps({"version": __version__, "figures": figures}))
    await hass.async_stop()


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory() as config_folder:
        asyncio.run(main(config_folder))
