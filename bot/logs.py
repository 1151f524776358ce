"""Logging that never prints a token."""

import logging
import re

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level.upper())
    # Its warnings are about voice and message content, which this bot does not use.
    for name in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(name).setLevel(logging.ERROR)
