"""Describing a unit to its clients."""

from __future__ import annotations

from typing import cast

from ..contract import VERSION, InfoDocument
from ..contract.info import FuelInfo
from ..core.inputs import BUILT_IN
from .boardless import signals_of
from .settings import UnitSettings

_BURNER = ("trial", "inducer", "igniter", "gas", "flame", "humidifier")


def describe(settings: UnitSettings) -> InfoDocument:
    """Return the info document."""
    board, equipment, thermostat = settings.board, settings.equipment, settings.thermostat
    lacking = (() if equipment.heat_stages else _BURNER) + (() if equipment.cool_stages else ("compressor",))
    gas = equipment.heat_source == "gas"
    regulates = settings.role != "watch"
    return {
        "version": VERSION,
        "name": settings.name,
        "role": settings.role,
        "speed": settings.speed,
        "board": {
            "id": board.id,
            "name": board.name,
            "certainty": board.certainty,
            "note": board.note,
            "steps": list(board.steps) if gas else [],
            "max_trials": board.max_trials if gas else None,
        },
        "heat_source": equipment.heat_source,
        "signals": [s for s in (board.signals if gas else signals_of(equipment)) if s not in lacking],
        "terminals": list(equipment.terminals),
        "modes": list(thermostat.modes) if regulates else [],
        "fan_modes": list(thermostat.fan_modes) if regulates else [],
        "presets": list(thermostat.presets) if regulates else [],
        "emergency_heat": regulates and thermostat.emergency_heat,
        "scheduled": bool(thermostat.schedule),
        "min_target": thermostat.min_target,
        "max_target": thermostat.max_target,
        "cold_alert": thermostat.cold_alert,
        "faults": list(board.plant_faults) if settings.simulation and gas else [],
        "inputs": {name: declared.kind for name, declared in (BUILT_IN | dict(settings.inputs)).items()},
        "gas_metered": gas and equipment.rated_input is not None and equipment.heat_stages > 0,
        "rated_input": equipment.rated_input,
        "fuel": cast(FuelInfo, settings.fuel._asdict()) if settings.fuel else None,
        "has_tank": settings.has_tank,
        "codes": {
            code: {
                "fault": meaning.fault,
                "lockout": meaning.lockout,
                "forbids_reset": board.forbids_reset(meaning.fault or "", code),
                "description": meaning.description,
                "advice": meaning.advice,
                "pattern": _pattern(board.led.pattern(code)),
            }
            for code, meaning in board.codes.items()
        },
        "led": {
            "style": board.led.style,
            "normal": _pattern(board.led.pattern(None)) if board.led.normal else None,
            "heating": _pattern(board.led.pattern(None, heating=True)) if board.led.normal else None,
        },
    }


def _pattern(steps: tuple[tuple[int, float], ...]) -> list[list[float]]:
    return [list(step) for step in steps]
