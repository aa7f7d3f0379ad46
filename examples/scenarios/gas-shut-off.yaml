# The gas is shut off during a call. The board locks out, and the thermostat resets it once gas is back.
board: goodman_pcbag123
until: 15min
events:
  - {at: 0, w1: on}
  - {at: 2min, no_flame: on}
  - {at: 8min, no_flame: off}
  - {at: 10min, w1: off}
  - {at: 10min 10s, w1: on}
