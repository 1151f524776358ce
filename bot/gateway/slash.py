"""Helpers for slash commands: declaring who may use one, answering it, and autocomplete."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from contextlib import nullcontext
from traceback import clear_frames
from typing import Any, Literal, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.access import ANYONE, Who
from bot.gateway.actors import actor_of, not_a_member
from bot.gateway.client import Client
from bot.gateway.dispatch import Handler
from bot.gateway.failures import SEND_ERRORS
from bot.guides import CommandInfo
from bot.table import Table
from bot.ui.canvas import PAINTER
from bot.ui.card import Reply
from rules.errors import Refusal
from rules.text import N_, Term, Text, listing, nearest, plural, say, unaccented, width
from rules.text.spelling import typed_in

T = TypeVar("T")
C = TypeVar("C", bound=app_commands.Command[Any, ..., Any])

Interaction: TypeAlias = discord.Interaction[Client]
RollVisibility = Literal["public", "private", "gm", "blind"]
DOWNLOAD_TIMEOUT = 60
WHO = N_("The character (default: your active one)")
NOTE = N_("What the roll is for")
VISIBILITY_HELP = N_("Who sees it: public, private (you), gm (you and GMs) or blind (GMs only)")
# Given what was typed and the command's other options, the names to offer.
Names = Callable[[Table, str, Mapping[str, Any]], Awaitable[Iterable[Text]]]
Autocomplete = Callable[[Any, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def only(who: Who) -> Callable[[C], C]:
    """Declares who may use a command, and its autocomplete. It goes above `@command`."""

    def declare(command: C) -> C:
        command.extras["who"] = who
        return command

    return declare


def anyone(command: C) -> C:
    """Declares that every member may use a command."""
    return only(ANYONE)(command)


def anywhere(command: C) -> C:
    """Declares that a command needs no server: it works in DMs, and by a member's own install."""
    command.extras["anywhere"] = True
    return command


def enable_outside_servers(tree: app_commands.CommandTree[Any], *, accounts: bool) -> None:
    """Offers the `@anywhere` commands in DMs. `_check_access` refuses the rest of their groups."""
    for command in tree.walk_commands():
        if command.extras.get("anywhere"):
            root = command.root_parent or command
            root.allowed_installs = app_commands.AppInstallationType(guild=True, user=accounts)
            root.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=accounts
            )


def member_id(user: discord.User | discord.Member) -> int:
    """Returns the id from a user option, or refuses someone who is not a member."""
    if isinstance(user, discord.User):
        raise not_a_member(user)
    return user.id


async def _check_access(table: Table, interaction: Interaction) -> None:
    command = interaction.command
    if command and table.actor.outside_server and not command.extras.get("anywhere"):
        raise Refusal(
            "/{command} needs a channel in a server that has the bot.",
            command=command.qualified_name,
        )
    who: Who = command.extras.get("who", ANYONE) if command else ANYONE
    if who is not ANYONE:
        await who.check(table, None, dict(iter(interaction.namespace)))


async def answer(
    interaction: Interaction,
    action: Handler,
    *,
    private: bool = False,
    visibility: RollVisibility = "public",
    discreet: Callable[[], bool] | None = None,
) -> None:
    """Checks who is asking, runs an action, and answers with its reply.

    Set `private` if the reply might be private, so that a late answer is deferred in private.
    `visibility` is a roll's option. `discreet` says whether the options, read in the table's
    language, hold a secret: the answer is then private, and public cards are posted apart from it.
    """

    async def admitted(table: Table) -> Reply:
        await _check_access(table, interaction)
        table.visibility, table.discreet = visibility, bool(discreet and discreet())
        return await action(table)

    private = private or bool(discreet) or visibility != "public"
    await interaction.client.dispatcher.answer(interaction, admitted, private=private)


def completer(names: Names, *, narrow: bool = True) -> Autocomplete:
    """Makes an autocomplete whose labels are its values, so that either can be submitted."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        bot, typed = interaction.client, typed[:200]
        try:
            actor = actor_of(interaction)
            with bot.store.server(actor.guild) as server:
                table = bot.new_table(server, actor)
                await table.prepare()
                await _check_access(table, interaction)
                with typed_in(table.language):
                    offered = await names(table, typed, dict(iter(interaction.namespace)))
                    found = list(map(table.words, offered))
        except Refusal:
            return []
        if narrow and (wanted := unaccented(typed)):
            bare = {name: unaccented(name) for name in found}
            matching = [name for name in bare if wanted in bare[name]]
            matching.sort(
                key=lambda name: (bare[name] != wanted, not bare[name].startswith(wanted))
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


async def _offered_games(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [sheets.game for sheets in table.games]


# The autocomplete of a `game` option.
games = completer(_offered_games)


async def answer_with_file(
    interaction: Interaction,
    file: discord.Attachment,
    limit: int,
    action: Callable[[Table, bytes], Awaitable[Any]],
    *,
    prepare: Callable[[bytes], bytes] | None = None,
) -> None:
    """Downloads an upload, before any lock is taken, and then runs an action on it.

    `prepare` is slow work on a picture, done in between on the painter's thread, one at a time.
    """
    data, bot = b"", interaction.client

    async def download() -> None:
        nonlocal data
        actor = actor_of(interaction)
        with bot.store.server(actor.guild) as server:
            table = bot.new_table(server, actor)
            await table.prepare()
            await _check_access(table, interaction)
        if file.size > limit:
            size = plural(file.size, "{n:,} byte", "{n:,} bytes")
            raise Refusal("That file has {size}, and the limit is {n:,}.", size=size, n=limit)
        async with bot.picture_upload if prepare else nullcontext():
            try:
                data = await _download(file, prepare)
            except Refusal as refusal:
                clear_frames(refusal.__traceback__)  # They hold the file, until it is answered.
                raise

    await bot.dispatcher.answer(
        interaction, lambda table: action(table, data), private=True, first=download
    )


async def _download(file: discord.Attachment, prepare: Callable[[bytes], bytes] | None) -> bytes:
    try:
        data = await asyncio.wait_for(file.read(), DOWNLOAD_TIMEOUT)
    except SEND_ERRORS:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(PAINTER, prepare, data) if prepare else data


def describe_commands(tree: app_commands.CommandTree[Any]) -> list[CommandInfo]:
    """Describes every command, for /help and the docs."""
    leaves = (c for c in tree.walk_commands() if isinstance(c, app_commands.Command))
    return sorted(map(_describe, leaves), key=lambda command: command.name)


def _describe(command: app_commands.Command[Any, ..., Any]) -> CommandInfo:
    options = [(o.display_name, o.required, _describe_option(o)) for o in command.parameters]
    who = command.extras["who"].words if "who" in command.extras else ""
    anywhere = "anywhere" in command.extras
    cog = (command.module or "").removeprefix("cogs.").partition(".")[0]
    name, description = command.qualified_name, Term(command.description)
    return CommandInfo(name, description, options, who, anywhere, cog)


def _describe_option(option: app_commands.Parameter) -> Text:
    what = Term(option.description)
    values = listing((str(choice.value) for choice in option.choices), "or")
    return say("{what}. One of {values}", what=what, values=values) if values else what
