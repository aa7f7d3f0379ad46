# A board file of your own. Its path is relative to this file.
board: ../boards/my-furnace.yaml
until: 5min
events:
  - {at: 0, w1: on, no_flame: on}
