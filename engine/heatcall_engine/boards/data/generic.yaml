version: 1
name: Generic gas furnace
certainty: generic
note: Typical timings for a board that is not listed. Codes are shown as counted, with no meaning attached.
source: No manual. The timings are typical of one-stage furnaces with a hot surface igniter.
basis: assumed
remarks:
  - It has no code table on purpose, as the same count means different things on boards that look alike.

options:
  heat_off_delay:
    description: Seconds that the blower runs on after a call for heat.
    sets: blower.off_delay
    minimum: 30
    maximum: 300
    default: 120

burner:
  pre_purge: 15
  igniter: hot_surface
  warm_up: 17
  trial: 5
  retry: pre_purge
  post_purge: 15

lockout:
  trials: 3
  flame_losses: 5
  duration: 1h
  reset_after: 5

blower:
  on_delay: 30
  off_delay_after_limit: true

cooling:
  off_delay: 45
