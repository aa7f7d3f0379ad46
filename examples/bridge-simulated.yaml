# A simulated furnace and house, a minute to the second. It needs only a broker.
mqtt: {host: 127.0.0.1, port: 1883}
units:
  hall:
    name: Hall
    board: goodman_pcbag123
    simulation: {speed: 60}
