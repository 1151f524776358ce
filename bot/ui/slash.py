"""What a cog's commands are written with."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.table import Table
from bot.ui.dispatch import Action, actor_of
from bot.ui.responder import SEND_ERRORS
from rules.errors import Refusal
from rules.text import fold, nearest, width

if TYPE_CHECKING:
    from bot.app import Tablerunner

T = TypeVar("T")

Interaction: TypeAlias = discord.Interaction["Tablerunner"]
RollVisibility = Literal["public", "private", "gm", "blind"]
WHO = "The character (default: your active one)"
NOTE = "What the roll is for"
VISIBILITY_HELP = "Who sees it: public, private (you), gm (you and GMs) or blind (GMs only)"
# Given what was typed and the command's other options, the names to offer.
Names = Callable[[Table, str, Mapping[str, Any]], Awaitable[Iterable[str]]]
Autocomplete = Callable[[Any, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


async def answer(interaction: Interaction, action: Action, *, private: bool = False) -> None:
    await interaction.client.dispatcher.answer(interaction, action, private=private)


def completer(names: Names, *, narrow: bool = True) -> Autocomplete:
    """An autocomplete whose labels are its values, so that either can be submitted."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        bot, typed = interaction.client, typed[:200]
        try:
            actor = actor_of(interaction)
            with bot.store.server(actor.guild) as server:
                table = bot.table(server, actor)
                await table.prepare()
                found = list(await names(table, typed, dict(iter(interaction.namespace))))
        except Refusal:
            return []
        if narrow and (wanted := fold(typed)):
            matching = [name for name in found if wanted in fold(name)]
            matching.sort(
                key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted))
            )
            found = matching or nearest(typed, found)
        fitting = [name for name in dict.fromkeys(found) if 0 < width(name) <= 100]
        return [app_commands.Choice(name=name, value=name) for name in fitting[:25]]

    return complete


def one_of(**options: Iterable[str]) -> Callable[[T], T]:
    """Gives options their fixed lists of lowercase words."""
    return app_commands.choices(
        **{
            option: [app_commands.Choice(name=str(word), value=str(word)) for word in words]
            for option, words in options.items()
        }
    )


def fixed(names: Iterable[str]) -> Autocomplete:
    """An autocomplete over a list that never changes."""
    listed = list(names)

    async def offer(_table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
        return listed

    return completer(offer)


async def answer_with_file(
    interaction: Interaction,
    file: discord.Attachment,
    limit: int,
    action: Callable[[Table, bytes], Awaitable[Any]],
    *,
    managers_only: bool = False,
) -> None:
    """Download an upload, before any lock is taken, and then run an action on it."""
    data = b""

    async def download() -> None:
        nonlocal data
        if managers_only and not actor_of(interaction).manager:
            return  # The action refuses them, so the file is never needed.
        if file.size > limit:
            raise Refusal(f"That file has {file.size:,} bytes, and the limit is {limit:,}.")
        try:
            data = await file.read()
        except SEND_ERRORS:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None

    await interaction.client.dispatcher.answer(
        interaction, lambda table: action(table, data), private=True, first=download
    )
