"""Telling Discord about the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING

from bot.store import facts

if TYPE_CHECKING:
    from bot.app import Tablerunner

log = logging.getLogger(__name__)


def _digest(bot: "Tablerunner") -> str:
    commands = sorted(bot.tree.get_commands(), key=lambda command: command.name)
    payload = json.dumps([command.to_dict(bot.tree) for command in commands], sort_keys=True)
    return hashlib.sha256(payload.encode()).hexdigest()


async def in_sync(bot: "Tablerunner") -> bool:
    if await facts.recall(bot.store, f"commands.{bot.application_id}") != _digest(bot):
        return False
    # Another program with the same token may have replaced them since.
    registered = {command.name for command in await bot.tree.fetch_commands()}
    return registered == {command.name for command in bot.tree.get_commands()}


async def sync_commands(bot: "Tablerunner") -> None:
    if not await in_sync(bot):
        await bot.tree.sync()
        await facts.remember(bot.store, f"commands.{bot.application_id}", _digest(bot))
        log.info("Commands synced")
