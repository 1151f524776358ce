"""Turning records into cards, for the channel or for one member."""
