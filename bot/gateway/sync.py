"""Tells Discord about the commands, in every language, and only when they have changed."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import CommandTree
from discord.app_commands import TranslationContextLocation as Location

from bot import languages
from bot.store import bot_state
from bot.store.store import Store
from rules.messages.language import CONTEXT
from rules.text import fold

log = logging.getLogger(__name__)

# The context, in a catalogue, of a value from a fixed list.
CHOICE = "choice"
_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class Descriptions(app_commands.Translator):
    """Translates descriptions, and glosses choices. Names and values stay in English."""

    def __init__(self) -> None:
        self._codes = {each: languages.code_of(each) for each in discord.Locale}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        english, code = string.message, self._codes[locale]
        if code in ("", "en"):
            return None
        if context.location is Location.choice_name:
            gloss = languages.load(code).sentence(f"{CHOICE}{CONTEXT}{english}")
            return None if fold(gloss) == fold(english) else f"{gloss} ({english})"
        if context.location not in _DESCRIPTIONS:
            return None
        said = languages.load(code).sentence(english)
        return None if said == english else said


def digest_of(tree: CommandTree[Any]) -> str:
    commands = sorted(tree.get_commands(), key=lambda command: command.name)
    payload = json.dumps([command.to_dict(tree) for command in commands], sort_keys=True)
    # The files stand for the translations, which spares reading them at every start.
    catalogues = (path.read_bytes() for path in sorted(languages.FOLDER.glob("*.po")))
    return hashlib.sha256(b"".join([payload.encode(), *catalogues])).hexdigest()


def _fact(tree: CommandTree[Any]) -> str:
    return f"commands.{tree.client.application_id}"


async def in_sync(tree: CommandTree[Any], store: Store, digest: str) -> bool:
    if await bot_state.get(store, _fact(tree)) != digest:
        return False
    # Another program with the same token may have replaced them since.
    registered = {command.name for command in await tree.fetch_commands()}
    return registered == {command.name for command in tree.get_commands()}


async def sync_commands(tree: CommandTree[Any], store: Store) -> None:
    digest = digest_of(tree)
    if not await in_sync(tree, store, digest):
        await tree.sync()
        await bot_state.put(store, _fact(tree), digest)
        log.info("Commands synced")
