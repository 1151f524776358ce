"""Problems that the host, not a player, has to fix."""

import ssl


class SetupError(Exception):
    """A fault in the set-up, as one message for the terminal. It holds no token or password."""


class Unreachable(SetupError):
    """A set-up fault that may pass by itself, so that a later start is worth a try."""


def certificate_fault(error: BaseException | None) -> str:
    """Returns why a server's certificate was rejected, or nothing if it is another error."""
    while error:
        # aiohttp's wrapper is of this class too, but has no message of its own.
        if isinstance(error, ssl.SSLCertVerificationError) and hasattr(error, "verify_message"):
            return error.verify_message.rstrip(".")
        error = error.__cause__
    return ""
