// The engine's names in a homeowner's words.

/**
 * `doing` may follow "Should be" or "Probably", and `why` stays true of a guess. `step` labels the phase in the
 * sequence, or `within` names the step that it counts as. `timer` captions its countdown.
 */
export const PHASES = {
  idle: { doing: "idle", why: "The furnace is waiting for the thermostat." },
  proving_draft: {
    doing: "checking the draft",
    why: "Nothing is lit until a switch proves that exhaust can get out.",
    within: "pre_purge",
    tone: "heat",
  },
  pre_purge: {
    doing: "clearing the vent",
    why: "The exhaust fan flushes out any old gas before lighting.",
    step: "Clear vent",
    tone: "heat",
  },
  igniter_warm_up: {
    doing: "warming the igniter",
    why: "It must glow before the gas is let in.",
    step: "Warm igniter",
    tone: "heat",
  },
  ignition: {
    doing: "lighting the burner",
    why: "Gas flows for a few seconds, and stops unless a flame is sensed.",
    step: "Ignite",
    tone: "heat",
  },
  heating: { doing: "heating", why: "The burner warms the air for the house.", step: "Heat", tone: "heat" },
  inter_purge: {
    doing: "about to try again",
    why: "After a try with no flame, the exhaust fan clears out the unburnt gas.",
    within: "pre_purge",
    tone: "heat",
  },
  post_purge: { doing: "finishing up", why: "After a burn, the exhaust fan clears the vent." },
  cooling: { doing: "cooling", why: "The compressor moves heat out of the house.", tone: "cool" },
  heat_pump: { doing: "heating", why: "The heat pump moves heat in from outdoors.", tone: "heat" },
  lockout: {
    doing: "stopped for safety",
    why: "A lockout lasts until the furnace resets.",
    timer: "to retry",
    tone: "alarm",
  },
  safety_stop: { doing: "stopped for safety", why: "The gas stays off until the cause has gone.", tone: "alarm" },
  no_power: { doing: "without power", why: "Check the furnace's switch, its breaker and its door.", tone: "alarm" },
};

/** The `why` of a phase where the heat is not a gas furnace's. `helping` is heating beside the heat pump. */
export const OTHER_HEAT = {
  electric: {
    idle: "The heating is waiting for the thermostat.",
    heating: "Electric elements warm the air for the house.",
    helping: "The electric strips help the heat pump.",
  },
  oil: { idle: "The furnace is waiting for the thermostat.", heating: "The oil burner is heating the house." },
  boiler: { idle: "The boiler is waiting for the thermostat.", heating: "The boiler sends heat to the rooms." },
};

/** What the phase `idle` covers, besides rest. */
export const WHILE_IDLE = {
  called: { doing: "waiting to start", why: "The thermostat is calling, and the equipment has a delay of its own." },
  blowing: { doing: "moving air", why: "The blower runs for the fan setting, and for a while after each cycle." },
};

/** What can still be said where the sensors do not tell the phase. */
export const WITHOUT_PHASE = {
  problem: {
    doing: "needs attention",
    why: "The step of the cycle is not known.",
    tone: "alarm",
  },
  running: { doing: "running", why: "The sensors tell of a motor, but not of the step of the cycle." },
  faultless: { doing: "showing no fault", why: "The sensors tell of faults, but not of what the furnace is doing." },
  nothing: { doing: "not known", why: "No sensor has yet told what the equipment is doing.", tone: "unknown" },
};

export const REASONS = {
  off: "Off.",
  fan_only: "Running the fan alone.",
  watching: "Your own is in charge. HeatCall only watches.",
  satisfied: "No heating or cooling is needed now.",
  below_target: "The room is below its target, so it calls for heat.",
  above_target: "The room is above its target, so it calls for cooling.",
  holding_target: "Running a cycle to hold the room at its target.",
  warming_early: "Heating early, to be at the next target on time.",
  cooling_early: "Cooling early, to be at the next target on time.",
  drying: "Cooling a little past its target, to dry the air.",
  cooling_lockout: "It is too cold outside to run the cooling.",
  heat_cool_pause: "Waiting before it changes between heating and cooling.",
  window_open: "Paused while a window or door is open.",
  waiting_for_sensor: "Waiting for the room's temperature.",
  checking_sensor: "Checking that the room sensor still follows the room.",
  sensor_lost: "Working without the room's temperature.",
  freeze_protection: "Calling for heat, to keep the house from freezing.",
  minimum_burn: "Heat stays on a little longer, to avoid a short cycle.",
  minimum_run: "It runs a little longer, to avoid a short cycle.",
  heat_rest: "The heat stays off for a short while before it starts again.",
  compressor_rest: "Waiting, because the compressor must rest before it starts again.",
  changeover_pause: "Pausing between heating and cooling.",
  reversing_valve: "Waiting for the heat pump's valve to change over.",
  relay_unconfirmed: "Waiting for a relay to confirm that it has switched.",
  heat_pump_alone: "The furnace has stopped, so the heat pump heats alone. Report when it has been serviced.",
  lockout_wait: "Waiting. After a lockout, heat is tried again once an hour.",
  reset_forbidden:
    "The furnace may have stopped for safety, so HeatCall will not restart it until its code has gone, " +
    "or you report that it was serviced.",
  overheat: "Heat is held off, because the room is too hot.",
  conflicting_calls: "Heating and cooling were asked for together, so one must wait.",
  outside_calls: "Another thermostat is making the calls.",
  stopped: "HeatCall is shutting down, and has ended every call.",
};

/** The reasons that are waits, with the headline for each while the equipment is at rest. */
export const WAITS = {
  heat_rest: "Resting between cycles",
  compressor_rest: "Resting the compressor",
  heat_cool_pause: "Waiting to change over",
  changeover_pause: "Waiting to change over",
  reversing_valve: "Waiting for the valve",
  conflicting_calls: "Waiting its turn",
  relay_unconfirmed: "Waiting for a relay",
  waiting_for_sensor: "Waiting for a sensor",
  window_open: "Paused for a window",
  lockout_wait: "Waiting to try again",
  reset_forbidden: "Waiting for a repair",
  overheat: "Holding off the heat",
  minimum_burn: "Finishing a cycle",
  minimum_run: "Finishing a cycle",
};

/** How to get heat back, as the rows of a `Prompt`. */
export const REMEDIES = {
  button: {
    button: "Try again",
    says: "Once the cause is put right, this ends the call for heat and makes it again.",
    pressed:
      "Asked. The call for heat ends, and is made again after a short rest. If the furnace stays locked out, " +
      "turn its power switch off for 30 seconds.",
    staysPressedAfter: "no_call",
  },
  no_call: {
    button: "Try again",
    says: "Nothing is calling for heat. Once the cause is put right, press this and turn the heat up.",
    pressed: "Asked. It tries again at the next call for heat, so turn the heat up.",
  },
  thermostat: {
    // Some boards need a break of 10 seconds, and others ignore one of over 20.
    says:
      "To get heat back once the cause is put right, set the thermostat to Off for 15 seconds, then to Heat. " +
      "Some furnaces reset only at their power switch.",
  },
  off: { says: "To get heat back once the cause is put right, set the thermostat to Heat." },
  forbidden: { says: "Do not restart the furnace until the cause has been found." },
};

export const ACKNOWLEDGEMENTS = {
  button: { button: "Acknowledge", says: "Stops the reminders, until something gets worse." },
  done: { says: "Acknowledged. There are no reminders unless something gets worse." },
};

/** Why the sensors tell less than they might. */
export const NOTES = {
  meter_too_slow: "The power meter reports too rarely to follow a start.",
  colours_needed: "This board has two colors or two LEDs, and reading its codes takes a sensor for each.",
  meter_reversed: "The power meter reads negative: its clamp is probably on backwards.",
  shared_circuit: "Other appliances share the meter's circuit, so fewer faults can be told.",
  no_furnace_seen: "Nothing on the meter's circuit has started like a gas furnace.",
};

/** `hedge` goes before anything that was not sensed. */
export const SOURCES = {
  simulated: { means: "a model, not a real furnace" },
  expected: { means: "what the thermostat's calls should cause; not sensed", hedge: "should be" },
  inferred: { means: "worked out from other readings", hedge: "probably" },
  observed: { means: "read from a sensor" },
  rehearsal: { means: "a test of your alerts; nothing is wrong" },
};

export const ABSENCES = {
  loading: { title: "Connecting…", why: "" },
  unavailable: {
    title: "Unavailable",
    why: "Home Assistant has no contact with this unit, so what it is doing now is not known.",
  },
  starting: { title: "Starting…", why: "Home Assistant has yet to start this unit." },
  disabled: { title: "Disabled", why: "This unit is disabled. Enable it under Settings, Devices & services." },
  failed: { title: "Could not start", why: "Settings, Devices & services, HeatCall says why." },
  disconnected: { title: "Not connected", why: "This page has lost contact with Home Assistant." },
  no_bridge: { title: "Not known", why: "Without the bridge, this page cannot tell what is happening now." },
  unauthorized: { title: "Not allowed", why: "Your account may not read all of this unit's entities." },
  not_found: { title: "No such unit", why: "It was deleted, or is misspelled. Edit this card, and choose a unit." },
  unchosen: { title: "No unit yet", why: "Add one under Settings, Devices & services, then choose it here." },
};

/** A table's own entry, whatever name a unit sends. */
export const lookUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);
