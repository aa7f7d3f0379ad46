# The wall thermostat stays in charge. HeatCall only watches, and says why the furnace stopped.
mqtt: {host: 127.0.0.1}
state_dir: /var/lib/heatcall
units:
  basement:
    name: Basement
    board: goodman_pcbag123
    role: watch
    inputs:
      led: {line: 23, invert: true}  # a light sensor whose output goes low when lit
      w1: {line: 24, pull: up, invert: true}  # a 24 V AC optocoupler between W and C
      power: {topic: zigbee2mqtt/Furnace plug, field: power}
      temperature:
        topic: zigbee2mqtt/Hall
        field: temperature
        availability: zigbee2mqtt/Hall/availability
