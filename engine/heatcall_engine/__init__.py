"""Furnace control boards, a thermostat and a simulated house. No I/O, clock or threads."""
