# Gas heat beside a running heat pump. The blower stops while the heat exchanger warms.
board: variable_speed
until: 10min
events:
  - {at: 0, y1: on, g: on}
  - {at: 2min, w1: on}
  - {at: 8min, w1: off}
