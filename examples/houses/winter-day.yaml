# A steady target on a cold day. Run it with: heatcall simulate winter-day.yaml
board: goodman_pcbag123
house: medium
weather: winter
until: 36h
settle: 12h
events:
  - {at: 0, mode: heat, target: 20.5}
