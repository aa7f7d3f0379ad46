"""The sentences of problems, advisories and refusals, by key. `core/words.py` fills in their values.

`{x:temperature}` takes °C and `{x:difference}` kelvin, or a list of two for a range. They are shown to one
decimal, or to none with `{x:temperature.0}`.
`{x:least_difference}` is rounded up to whole °F, as a dial has them.
A row of two is worded for a file, and then for a screen.
Keys are published, so a sentence whose values change meaning needs a new key.
"""

SENTENCES: dict[str, str | tuple[str, str]] = {
    # The room
    "too_cold": "The house is below {limit:temperature}, and pipes may freeze if it gets colder.",
    "left_below": "It has been below {limit:temperature} for an hour or more.",
    "colder_still": "It has got colder still.",
    "too_hot": "The room is above {limit:temperature}.",
    "hotter_still": "It has got hotter still.",
    "windows_open": "Open: {names}.",
    "room_was": "The room was at {room:temperature.0}.",
    "room_falling": "The room was at {room:temperature.0}, and falling by {rate:difference} an hour.",
    "room_warming": "The room was at {room:temperature.0}, and warming.",
    "room_freezing": "That is freezing, and pipes may burst.",
    "freezes_in_hours": "At that rate it would reach freezing in about {hours} hours.",
    "freezes_soon": "At that rate it would reach freezing within about an hour.",
    "cold_alert_is": "The cold alert is set to {limit:temperature}.",
    # Its sensors. `sensor` is "It", or "The sensor NAME"
    "sensor_in_fahrenheit": "{sensor} seems to send °F without saying so: set its unit to F.",
    "sensor_unusable": "{sensor} gives no usable reading.",
    "sensor_stuck": "{sensor} is stuck on one reading.",
    "sensor_stuck_or_silent": "{sensor} is stuck on one reading, or has stopped sending.",
    "thermostat_lost": (
        "The thermostat has lost its network or its power. Most take their power from the furnace, so the "
        "heat may be off: have the furnace's switch and breaker checked."
    ),
    "other_sensors_used": "The others are used.",
    "heat_on_timer": "Heat runs on a timer, as a best effort.",
    "cooling_on_timer": "Cooling runs on a timer, as a best effort.",
    "average_used": "Their average is used.",
    "sensors_left_out": "Left out: {names}.",
    "wrong_sensor_unclear": "It is not yet clear which is wrong.",
    "sensor_silent": "{sensor} has stopped reporting.",
    # Other inputs, and what no longer works without each
    "spot_too_cold": "It is below {limit:temperature} at “{name}”, and pipes there may freeze.",
    "without_outdoor": "HeatCall cannot allow for the weather.",
    "cooling_held_off": "Cooling stays off while the house needs heat, and for a week if it was last cold.",
    "heat_pump_unused": "The backup heats in place of the heat pump.",
    "humidity_held_down": "The humidity is kept low, in case of frost.",
    "humidifier_off": "The humidifier stays off.",
    "no_drying": "Cooling no longer runs on to dry the air.",
    "without_window": "It counts as closed, so heating and cooling do not pause for it.",
    "without_target": "A cold house is judged by its usual low instead, and so is told later.",
    "without_cold_spot": "Nothing can warn you of freezing there.",
    "without_tank": "The level is estimated from the burner's running time.",
    # Relays
    "relays_not_following": "Not following: {terminals}.",
    "contact_may_be_stuck": (
        "The room has kept {moving} since the last call ended, so a relay's contact may be stuck closed."
    ),
    # The power meter
    "stopped_on_unread_code": "The heat has stopped, perhaps for safety. Do not reset the furnace.",
    "compressor_dead": "The {unit} is called for, but its compressor draws no power. Check its breaker.",
    "short_cycles": "The {part} started {starts} times an hour, for about {minutes} minutes each time.",
    "call_may_have_ended": "If the thermostat was turned down just as the burner started, nothing is wrong.",
    "fan_may_hide_flame": (
        "The fan was already running, which can hide a flame from the meter. See if the air is warm."
    ),
    "may_be_fan": "The fan alone can draw the same. If the house is staying warm, nothing is wrong.",
    "may_be_other_fall": "The meter shows this by only a few watts. If the air is warm, nothing is wrong.",
    "may_be_short_cycles": (
        "These may only be very short calls from the thermostat, which the meter cannot tell."
    ),
    # Advisories
    "retried_starts": "{bad} of the last {starts} starts needed more than one try{usual}.",
    "relit_calls": "{bad} of the last {starts} calls for heat lost their flame and had to relight{usual}.",
    "limit_opened": "The limit switch has opened {count} in the last {days} days.",
    "pressure_switch_failed": "The pressure switch has failed to close {count} in the last {days} days.",
    "board_retried": "The board has had to try again {count} in the last {days} days.",
    "tank_at": "The tank is at {percent:.0f}%.",
    "tank_about": "Going by run time, the tank is at about {percent:.0f}%.",
    "fuel_lasts": "That is about {days:.0f} days in this weather.",
    "fuel_lasts_a_day": "That is a day at most in this weather.",
    "tank_may_be_shared": (
        "If a water heater or a stove shares it, it may be nearly empty. Read its gauge, and enter the level."
    ),
    "blower_draws": "The blower draws {now:.0f} W; it used to be {before:.0f} W.",
    "igniter_draws": "The igniter draws {now:.0f} W; it used to be {before:.0f} W.",
    "igniter_after": "The igniter comes on after {now:.0f} s; it used to be {before:.0f} s.",
    "blower_after": "A start gets to the blower after {now:.0f} s; it used to be {before:.0f} s.",
    "air_warmed_by": "The air is warmed by {now:difference.0}; it used to be {before:difference.0}.",
    "burner_runs_longer": (
        "The burner has been running {share:.0%} longer than it used to in the same weather."
    ),
    # Refusals. A `field_` row is what a screen calls that field of a command
    "field_target": ("target:", "the target"),
    "field_target_low": ("target_low:", "the heating target"),
    "field_target_high": ("target_high:", "the cooling target"),
    "field_emergency_heat": ("emergency_heat:", "emergency heat"),
    "field_next.target": ("next.target:", "the target"),
    "field_until": ("until:", "the end of the hold"),
    "field_retry": ("retry:", "trying again"),
    "degrees_out_of_range": (
        "must be {bound} {limits:{kind}.2}, not {amount:{kind}.2}{hint}",
        "must be {bound} {limits:{kind}}, not {amount:{kind}}",
    ),
    "below_lowest_target": "must be at least {limit:temperature}, this thermostat's lowest target",
    "above_highest_target": "must be at most {limit:temperature}, this thermostat's highest target",
    "targets_too_close": (
        "must be at least {gap:difference} above target_low",
        "must be at least {gap:least_difference} above the heating target",
    ),
    "plain_target_in_heat_cool": (
        "is not used in heat_cool; give target_low or target_high",
        "must be a heating or a cooling target, since Heat/Cool has both",
    ),
    "time_has_passed": ("must be in the future; it is {now} here", "must be in the future"),
    "no_room_for_cooling": (
        "must be at most {limit:temperature}, to leave room for target_high",
        "must be at most {limit:temperature}, to leave room for the cooling target",
    ),
    "no_room_for_heating": (
        "must be at least {limit:temperature}, to leave room for target_low",
        "must be at least {limit:temperature}, to leave room for the heating target",
    ),
    "limits_too_close": "must be at least {limit:temperature}, to leave room above the lowest",
}
