"""Furnace starts and stops, read from a power meter.

A healthy start has the same steps on every gas furnace. Only the sizes and the timings differ:

                     igniter             blower
                    +-------+        +-------------------+
                    |       |        |                   +--------+  run-on
           inducer  |       +--------+                            |
         +----------+        gas valve                            |
    -----+                                                        +-----  standby

An oil burner's motor takes the inducer's place, and lights at once.

1. Readings become levels, with glitches left out and the meter's pace measured (`meter`).
2. A rise opens a `start`, which finds its parts among the `loads` in the levels since. It may be only the
   fan or an appliance (`recognition`).
3. A trial and then a blower are the `proof` that it lit. Its `burn` is followed until the blower rests, and a
   glow or the gas `valve` shows that the `flame` went out meanwhile.
4. The medians of recent good starts are the furnace's `template`. With the board's plan, that says what is
   normal at this `site`. Until it is known, the ranges in `parts` and `timings` do.
5. A start that is not proved is named by the step at which it left that path (`stops`):

       it makes all its trials, and the inducer stops     ignition_lockout
       the gas valve opens, and the igniter never draws   igniter_fault
       nothing follows the inducer                        pressure_switch_open
       it lights, and no blower follows                   blower_fault

   Only the first needs no template. A cycling limit shows by its `repeats`, and no power by the standby.
6. A `slow` meter shows none of that, but it shows the burns.
7. A known call with no burn is `no_heat`, at any speed of meter (`call_check`).

`tracker` runs steps 2 to 5, and `detector` joins it all to the other evidence, with the signals it `claims`.
"""

from .detector import PowerDetector
from .template import Learned

__all__ = ["Learned", "PowerDetector"]
