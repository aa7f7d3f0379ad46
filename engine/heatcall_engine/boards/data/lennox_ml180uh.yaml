version: 1
name: Lennox ML180UH
certainty: partial
note: "Less certain: known only from excerpts of its manual, with the gaps assumed."
source: Excerpts of the ML180UH installation instructions, and of the related G40UH's.
remarks:
  - The LED blinks slowly when idle, and goes bright and dim during a call for heat.
  - Other revisions of this furnace have a board with a different code table.

burner:
  pre_purge: 15
  igniter: hot_surface
  warm_up: 20
  trial: 4
  retry: pre_purge (assumed)
  post_purge: 5 (related)

lockout:
  trials: 5
  flame_losses: 5 (assumed)
  draft_losses: 5 (assumed)
  duration: 1h
  reset_after: 3 (assumed)
  limit_time: 3min (assumed)

blower:
  on_delay: 45 (related)
  off_delay: 90 (assumed)
  off_delay_after_limit: true (assumed)

cooling:
  on_delay: 2 (assumed)
  off_delay: 45 (assumed)

led:
  style: two_digit
  normal: heartbeat
  flash: 0.25
  gap: 0.25
  digit_pause: 2
  pause: 4
  heartbeat_pause: 4
  heating_flash: 0.5

codes:
  1+2: weak_flame
  1+3: false_flame
  2+3: pressure_switch_open
  2+4: pressure_switch_closed
  3+1: limit_open
  4+1:
    fault: ignition_lockout
    description: The burner did not light in five trials, and the furnace has stopped trying.
  4+2:
    fault: pressure_switch_open
    lockout: true
    when: draft_lockout
    description: The pressure switch kept opening, and the furnace has locked out.
  4+3:
    fault: ignition_lockout
    when: flame_loss_lockout
    description: The flame kept going out, and the furnace has stopped trying.
  4+5: limit_lockout
  5+1: rollout_open
  5+4: reversed_polarity
  off: {fault: board_failure, basis: assumed}
