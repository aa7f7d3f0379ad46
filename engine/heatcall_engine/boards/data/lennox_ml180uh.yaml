version: 1
name: Lennox ML180UH
certainty: partial
note: "Less certain: known only from excerpts of its manual, with the gaps assumed."
source: Excerpts of the ML180UH installation instructions, and of those for the related G40UH, ML193 and ML195.
remarks:
  - The LED blinks slowly when idle, and goes bright and dim during a call for heat.
  - Other revisions of this furnace have a board with a different code table.
  - The blower's on-delay is the G40UH's. Later related manuals give 30 s.
  - The real board stays locked out after a rollout switch is reset. The model's lockout ends with it.

options:
  heat_off_delay:
    description: Seconds that the blower runs on after a call for heat.
    sets: blower.off_delay
    choices: [60, 90, 120, 180]
    default: 90 (assumed)
    basis: related

burner:
  pre_purge: 15
  igniter: hot_surface
  warm_up: 20
  trial: 4
  igniter_hold: 3 (related)
  retry: pre_purge (assumed)
  post_purge: 5 (related)

lockout:
  trials: 5
  flame_losses: 5 (assumed)
  draft_losses: 5 (assumed)
  duration: 1h
  reset_after: 3 (assumed)
  limit_time: 3min
  rollout: locks_out

blower:
  on_delay: 45 (related)
  off_delay_after_limit: true (assumed)

cooling:
  on_delay: 2 (related)
  off_delay: 60 (related)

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
  4+6:
    fault: false_flame
    lockout: true
    when: []
    description: The furnace sensed a flame while its gas valve was shut, and has locked out.
  5+1: {fault: rollout_open, lockout: true}
  5+4: {fault: reversed_polarity, lockout: true}
  5+5: &internal
    fault: board_failure
    lockout: true
    when: []
    description: The board found a fault in its gas valve circuit.
    advice: There is nothing to fix yourself. Turn the heat off and call a technician.
  5+6: {<<: *internal, description: The board found a fault in its own memory.}
  5+7: {<<: *internal, description: The board found a fault in its flame sensing circuit.}
  off: {fault: board_failure, basis: assumed}
