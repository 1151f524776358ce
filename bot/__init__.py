"""The platform, which knows no game."""
