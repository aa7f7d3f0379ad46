"""What a furnace's parts draw, and for how long: the ranges in the manuals, with room for a meter's noise."""

SMALL = 4.5  # W: a gas valve draws more
LARGEST_VALVE = 16.0  # W: the manuals give 7 to 12
IDLE = 25.0  # W above rest that are too few for any motor
SMALLEST_INDUCER = 35.0  # W: the manuals give 55
LARGE = 40.0  # W: a hot surface or a blower draws more, and a spark with its gas valve less
HUMIDIFIER = 58.0  # W: none draws more, even with the gas valve
LARGEST_PUMP = 100.0  # W of a condensate pump, which can look like a small hot surface
LARGEST_INDUCER = 300.0  # W: the manuals give 190
LARGEST_BLOWER = 1100.0  # W above which an unknown furnace cannot be told from the load that hides it

SLOWS_BY = 1 / 3  # share of its watts that a two-stage inducer sheds once the burner is lit

LONGEST_SPARK = 9.0  # s for which a board lets unlit gas flow
SETTLED = 10.5  # s by which any usable meter has read the inducer twice, and no board has begun a trial
PUMP_SECONDS = 14.0  # it runs for less, and a blower for more
LEEWAY = 15.0  # s by which a step of a start may be late, and within which no blower follows a flame
BLOWER_AGE = 45.0  # s by which a blower's surge or ramp is over: it is measured then, as it goes on sagging
