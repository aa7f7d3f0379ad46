version: 1
name: Carrier 58STA, Bryant 310AAV
certainty: partial
note: "Less certain: known only from excerpts of its manual and from related ones, with the gaps assumed."
source: Excerpts of the 58STA and 310AAV installation instructions, and related Carrier manuals.
basis: related
remarks:
  - The furnace's own manual opens the gas at 32 s. The split into pre-purge and warm-up is a related one's.

options:
  heat_off_delay:
    description: Seconds that the blower runs on after a call for heat.
    sets: blower.off_delay
    choices: [90, 120, 150, 180]
    default: 120

burner:
  pre_purge: 15
  igniter: hot_surface
  warm_up: 17
  trial: 7
  igniter_hold: 5
  proof: end_of_trial
  retry: pre_purge (assumed)
  post_purge: 15

lockout:
  trials: 4 (manual)
  duration: 3h
  reset_after: never (assumed)
  limit_time: 3min

blower:
  on_delay: 25 (manual)
  on_delay_from: gas (manual)
  off_delay_after_limit: true (assumed)

cooling:
  off_delay: 90

led:
  style: short_long (manual)
  normal: on (manual)
  flash: 0.25 (assumed)
  long_flash: 1 (assumed)

codes:
  13: limit_lockout
  14: ignition_lockout
  21:
    fault: board_failure
    lockout: true
    when: []
    description: The board found a fault in its gas valve circuit, and has locked out gas heat.
    advice: There is nothing to fix yourself. Turn the heat off and call a technician.
  22: false_flame
  23: pressure_switch_closed
  24: fuse_open
  31: pressure_switch_open
  33:
    fault: limit_open
    when: [limit_open, rollout_open]
    description: The furnace overheated and has shut off its gas. An open rollout switch may show the same code.
    advice: Replace a dirty filter, and open any closed registers. If the code stays once the furnace has cooled, reset nothing and call a technician.
  34: ignition_failure
  off: {fault: board_failure, basis: assumed}
