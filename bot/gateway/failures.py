"""The ways that a request to Discord can fail."""

from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord

from bot.errors import certificate_fault

BROKEN_CONNECTION = (aiohttp.ClientError, OSError)
SEND_ERRORS = (discord.HTTPException, *BROKEN_CONNECTION)
# Discord's code for its cap on edits to messages over an hour old.
EDITS_CAPPED = 30046
# That cap has been seen at about so many edits in so many seconds.
CAP_EDITS, CAP_WINDOW = 3, 6


class Failure(Enum):
    """What a failed request means for another try."""

    # Discord is down, out of reach or busy.
    PASSING = auto()
    # The connection broke, so the request may have arrived.
    UNANSWERED = auto()
    # It would be refused again, and enough refused requests bring a ban.
    LASTING = auto()


def classify(error: BaseException) -> Failure:
    """Returns the sort of failure that one of the `SEND_ERRORS` is."""
    if isinstance(error, discord.HTTPException):
        passing = error.status >= 500 or error.status == HTTPStatus.TOO_MANY_REQUESTS
        return Failure.PASSING if passing else Failure.LASTING
    unsent = isinstance(error, aiohttp.ClientConnectorError)
    return Failure.PASSING if unsent else Failure.UNANSWERED


def describe_failure(error: BaseException) -> str:
    """Describes a failed request without its own text, which can hold a URL with a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if certificate := certificate_fault(error):
        return f"Discord's certificate was rejected ({certificate})"
    return type(error).__name__


class Trace(aiohttp.TraceConfig):
    """Surfaces two failures that discord.py would keep retrying: an edit cap, and a certificate."""

    def __init__(self) -> None:
        super().__init__()
        # The last connection that failed on its certificate, such as the gateway's.
        self.bad_certificate: BaseException | None = None
        self.on_request_end.append(self._raise_if_capped)
        self.on_request_exception.append(self._note_certificate)

    async def _raise_if_capped(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        """Raises on the cap on editing old messages, except for an interaction's own edit."""
        response = request.response
        limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
        if limited and "channels" in request.url.parts and "json" in response.content_type:
            body = await response.json()
            if body.get("code") == EDITS_CAPPED:
                raise discord.HTTPException(response, body)

    async def _note_certificate(
        self, _session: object, _context: object, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if certificate_fault(request.exception):
            self.bad_certificate = request.exception
