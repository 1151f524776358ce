"""Problems that the host, not a player, has to fix."""

import ssl


class SetupError(Exception):
    """One plain message for the terminal. It never holds a token or a password."""


class Unreachable(SetupError):
    """A problem that may pass by itself, so that starting again later is worth a try."""


def certificate_fault(error: BaseException | None) -> str:
    """What was wrong with a server's certificate, if that is the cause of an error."""
    while error:
        # aiohttp's wrapper is of this class too, but has no message of its own.
        if isinstance(error, ssl.SSLCertVerificationError) and hasattr(error, "verify_message"):
            return error.verify_message.rstrip(".")
        error = error.__cause__
    return ""
