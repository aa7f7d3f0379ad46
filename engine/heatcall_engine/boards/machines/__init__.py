"""The small state machines that make up a furnace. They share inputs and one set of timers."""
