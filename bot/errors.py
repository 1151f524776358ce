"""Problems that the host, not a player, has to fix."""


class SetupError(Exception):
    """One plain message for the terminal. It never holds a token or a password."""


class Unreachable(SetupError):
    """A problem that may pass by itself, so that starting again later is worth a try."""
