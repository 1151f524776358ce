"""Rundown's chase rules, and the Blade Runner RPG's dice, sheets and damage."""
