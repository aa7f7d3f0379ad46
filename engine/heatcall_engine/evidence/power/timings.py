"""For how long the parts of any furnace run. These serve until its own start is learned."""

SHORTEST_PURGE = 8.0  # s for which an inducer runs alone: boards purge for 10 or more
LONGEST_SPARK = 9.0  # s for which a board lets unlit gas flow
PUMP_SECONDS = 14.0  # a condensate pump runs for less, and a blower for more
BLOWER_AGE = 45.0  # s by which a blower's surge or ramp is over: it is measured then, as it goes on sagging
LONGEST_RUN_ON = 300.0  # s for which a blower outlasts its burner
TOLD_AFTER = 160.0  # s of an inducer with no flame: by then most boards have given up, which tells more
SLACK = 5.0  # s by which a board's timers differ from start to start
