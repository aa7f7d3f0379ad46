"""What a board can find wrong, and so what its codes can stand for."""

from __future__ import annotations

from typing import NamedTuple


class Condition(NamedTuple):
    """`fault` is None for one that is no fault. A `quiet` one is reported only if it has a code."""

    fault: str | None
    meaning: str
    quiet: bool = False


# Most urgent first: an LED shows one code at a time.
CONDITIONS = {
    "board_failure": Condition("board_failure", "The board has failed"),
    "limit_lockout": Condition("limit_lockout", "Locked out by a limit that stayed open"),
    "rollout_open": Condition("rollout_open", "The rollout switch is open"),
    "limit_open": Condition("limit_open", "The limit switch is open"),
    "false_flame": Condition("false_flame", "Flame is sensed with the gas closed"),
    "flame_loss_lockout": Condition("ignition_lockout", "Locked out by lost flames"),
    "timed_lockout": Condition("ignition_lockout", "In an ignition lockout that will end by itself"),
    "ignition_lockout": Condition("ignition_lockout", "Locked out by failed trials or lost flames"),
    "draft_lockout": Condition("pressure_switch_open", "Locked out by the pressure switch"),
    "pressure_switch_closed": Condition("pressure_switch_closed", "A call found the pressure switch closed"),
    "pressure_switch_open": Condition(
        "pressure_switch_open", "The pressure switch is open, and should not be"
    ),
    "compressor_low_pressure": Condition("compressor_low_pressure", "Refrigerant pressure is low"),
    "compressor_high_pressure": Condition("compressor_high_pressure", "Refrigerant pressure is high"),
    "high_fire_switch_open": Condition(
        "high_fire_switch_open", "High fire is wanted, but its switch is open"
    ),
    "ignition_failure": Condition(
        "ignition_failure", "A trial failed, and the board is retrying", quiet=True
    ),
    "compressor_rest": Condition(None, "Cooling is waiting for the compressor's rest", quiet=True),
}
