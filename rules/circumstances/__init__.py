"""Circumstances: the statuses that a table makes up, and what they do to a roll in any game."""
