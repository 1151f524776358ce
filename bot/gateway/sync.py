"""Telling Discord about the commands, only when they have changed."""

import hashlib
import json
import logging
from typing import Any

from discord.app_commands import CommandTree

from bot.store import bot_state
from bot.store.store import Store

log = logging.getLogger(__name__)


def _digest(tree: CommandTree[Any]) -> str:
    commands = sorted(tree.get_commands(), key=lambda command: command.name)
    payload = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    return hashlib.sha256(payload.encode()).hexdigest()


def _fact(tree: CommandTree[Any]) -> str:
    return f"commands.{tree.client.application_id}"


async def in_sync(tree: CommandTree[Any], store: Store) -> bool:
    if await bot_state.get(store, _fact(tree)) != _digest(tree):
        return False
    # Another program with the same token may have replaced them since.
    registered = {command.name for command in await tree.fetch_commands()}
    return registered == {command.name for command in tree.get_commands()}


async def sync_commands(tree: CommandTree[Any], store: Store) -> None:
    if not await in_sync(tree, store):
        await tree.sync()
        await bot_state.put(store, _fact(tree), _digest(tree))
        log.info("Commands synced")
