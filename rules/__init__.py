"""The games as plain Python: frozen values and pure functions."""
