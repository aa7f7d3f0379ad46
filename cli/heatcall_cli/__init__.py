"""The `heatcall` command."""
