name: Hall
board: goodman_pcbag123
thermostat: {cycles_per_hour: 6}
simulation:
  # Slow enough to follow each step, in a house small enough to warm while you watch.
  speed: 5
  plant: {flame_delay: 5}
  house: {air: 1.5, sensor_lag: 30}
