"""Rundown: chases for the Blade Runner RPG."""
