# Night setbacks, and a gas supply that fails for three hours on the second day.
name: Setbacks and a lockout
board: goodman_pcbag123
weather: {mean: 2, swing: 5}
until: 2d
schedule:
  - {at: "06:00", target: 20.5}
  - {at: "22:00", target: 17}
events:
  - {at: 0, mode: heat}
  - {at: 1d 12h, no_flame: true}
  - {at: 1d 15h, no_flame: false}
