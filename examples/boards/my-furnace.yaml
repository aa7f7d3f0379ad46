# The generic board, with the timings and codes from a furnace's own door label.
version: 1
name: My furnace
extends: generic

burner:
  pre_purge: 30
  warm_up: 20
  trial: 4 (assumed)

lockout:
  trials: 4

led:
  style: count
  normal: on

codes:
  2: pressure_switch_closed
  3: pressure_switch_open
  4: limit_open
  7:
    fault: ignition_lockout
    advice: See that the propane tank is not empty.
