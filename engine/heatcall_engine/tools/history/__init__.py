"""Readings from the past, run through a watching unit."""
