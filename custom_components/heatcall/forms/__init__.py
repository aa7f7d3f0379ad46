"""The forms of the config and options flows, as tables of fields."""
