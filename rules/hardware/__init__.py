"""Hardware: d20 saves, cyberware and hacks."""
