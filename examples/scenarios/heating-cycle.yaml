# One call for heat, from pre-purge to the end of the blower's off-delay.
board: goodman_pcbag123
options: {heat_off_delay: 135}
until: 15min
events:
  - {at: 0, w1: on}
  - {at: 10min, w1: off}
