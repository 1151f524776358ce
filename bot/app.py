"""The bot: its store, its cogs, and the hooks that connect them to Discord."""

from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import notices, roster
from bot.config import SHARED_COGS, Config
from bot.registry import CommandInfo, Registry
from bot.retention import Retention
from bot.store.server import Server
from bot.store.store import Store
from bot.store.unit import Actor
from bot.sync import sync_commands
from bot.table import SETTINGS, Table
from bot.ui import router
from bot.ui.card import Reply
from bot.ui.dispatch import Dispatcher
from rules.dice import Dice, SystemDice
from rules.errors import Refusal
from rules.text import listing

# Interactions need no permission. These are for editing and reposting live cards.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
SHUTDOWN_PATIENCE = 15


class _Tree(app_commands.CommandTree["Tablerunner"]):
    async def on_error(
        self, interaction: discord.Interaction["Tablerunner"], error: app_commands.AppCommandError
    ) -> None:
        """Answer what went wrong before a command could start."""

        async def explain(_table: Table) -> Reply:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            raise Refusal("That command has changed. Restart Discord, and try it again.")

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.dispatcher.answer(interaction, explain, private=True)


def _describe(command: app_commands.Command[Any, ..., Any]) -> CommandInfo:
    options = []
    for option in command.parameters:
        words = listing((str(choice.value) for choice in option.choices), "or")
        what = f"{option.description}. One of {words}" if words else option.description
        options.append((option.display_name, option.required, what))
    return CommandInfo(command.qualified_name, command.description, options)


class Tablerunner(commands.AutoShardedBot):
    def __init__(self, config: Config, dice: Dice) -> None:
        shards: dict[str, Any] = {"shard_ids": config.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=config.shard_count or 1,
            **shards,
        )
        self.config = config
        self.dice = dice
        self.store = Store(config.database)
        self.registry = Registry()
        self.dispatcher = Dispatcher(self)

    def table(self, server: Server, actor: Actor) -> Table:
        return Table(server, actor, self.store, self.registry, self.dice)

    async def load_cogs(self) -> None:
        self.registry.add(SETTINGS, roster.CHOICES, notices.VIEW, *router.ROUTES)
        # Games first, since the shared commands offer whatever the games registered.
        for name in (*self.config.games, *SHARED_COGS):
            await import_module(f"cogs.{name}").setup(self)
        await self.add_cog(Retention(self))
        leaves = (c for c in self.tree.walk_commands() if isinstance(c, app_commands.Command))
        self.registry.commands = sorted(map(_describe, leaves), key=lambda command: command.name)

    async def setup_hook(self) -> None:
        await self.store.open()
        if not self.cogs:
            await self.load_cogs()
        # Commands are global, so of several processes only one speaks for them.
        if 0 in (self.config.shard_ids or [0]):
            await sync_commands(self)

    async def connect(self, *, reconnect: bool = True) -> None:
        # Unless the host chose a count, Discord recommends one as the bot connects.
        self.shard_count = self.config.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_interaction(self, interaction: discord.Interaction["Tablerunner"]) -> None:
        if interaction.data and "custom_id" in interaction.data:
            await router.route(self, interaction)

    async def close(self) -> None:
        await self.dispatcher.drain(SHUTDOWN_PATIENCE)
        await super().close()
        await self.store.close()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)


def create_bot(config: Config, dice: Dice | None = None) -> Tablerunner:
    """A bot that is ready to start. Scripted `dice` replay a scene."""
    return Tablerunner(config, SystemDice() if dice is None else dice)
