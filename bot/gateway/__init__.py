"""The connection to Discord: commands, presses and events come in here."""
