hall:
  name: Hall
  board: goodman_pcbag123
  options: {heat_off_delay: 135}
  thermostat: {cycles_per_hour: 2}
  simulation: {speed: 5, house: light, weather: winter}
loft:
  board: two_stage_adaptive
  role: control
  equipment: {rated_input: 60000 BTU/h}
  inputs: {bedroom: room, door: window, led: {}, power: {unit: kW}, supply: {}}
