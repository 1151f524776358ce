"""Logging that never prints a token."""

import asyncio
import logging
import re
from contextlib import suppress
from typing import TextIO

import aiohttp

from bot.gateway.failures import describe_failure

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord.") and isinstance(error, OSError | aiohttp.ClientError):
            record.exc_info = None  # It is retrying, and the trace would only repeat.
            record.msg, record.args = f"{record.getMessage()}: {describe_failure(error)}", None
        line = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


class _BatchingHandler(logging.StreamHandler[TextIO]):
    """Batches the routine lines of one turn of the event loop, and writes warnings at once."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.append(f"{self.format(record)}\n")
        except Exception:
            self.handleError(record)
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # A thread has no turn whose end to wait for.
            loop = None
        if loop is None or record.levelno > logging.INFO:
            self.flush()
        elif len(self._lines) == 1:
            loop.call_soon(self.flush)

    def flush(self) -> None:
        self.acquire()
        try:
            lines, self._lines = self._lines, []
            with suppress(OSError):  # A full disk must not turn a log line into a failed action.
                self.stream.write("".join(lines))
                self.stream.flush()
        finally:
            self.release()


def start_logging(level: str, token: str = "") -> None:
    # A line is logged for every interaction, so nothing is gathered that the format leaves out.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = _BatchingHandler()
    handler.setFormatter(_RedactingFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level.upper())
    # Its warnings are about voice and message content, which this bot does not use.
    for name in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(name).setLevel(logging.ERROR)
