# A heat pump that hands over to gas on cold nights, and defrosts on cool mornings.
name: Dual fuel
board: two_stage_adaptive
equipment: {heat_pump: o, changeover: -2}
weather: {mean: 1, swing: 7}
until: 3d
events:
  - {at: 0, mode: heat, target: 69F}
