"""Messages: all that a person reads, as values that are put into words only when they are shown."""
