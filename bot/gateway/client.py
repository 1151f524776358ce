"""The connection to Discord, which hands every interaction to the dispatcher."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.gateway import install, router
from bot.gateway.actors import not_a_member
from bot.gateway.channel_info import is_outside_server
from bot.gateway.clock import Clock
from bot.gateway.delivery.sender import Sender
from bot.gateway.dispatch import Dispatcher
from bot.gateway.failures import Trace
from bot.table import Table, TableFactory
from bot.ui.card import Reply
from rules.errors import Refusal

SHUTDOWN_TIMEOUT = 15
PICTURE_TIMEOUT = 3


def _option_refusal(error: app_commands.AppCommandError) -> Refusal:
    """Returns the refusal for an option that could not be converted, such as a non-member."""
    if isinstance(error, app_commands.TransformerError):
        if isinstance(error.value, discord.User):
            return not_a_member(error.value)
        if error.type is discord.AppCommandOptionType.channel:
            return Refusal("The bot cannot see that channel. Give it View Channel there.")
    return Refusal("That command has changed. Restart Discord, and try it again.")


class _Tree(app_commands.CommandTree["Client"]):
    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError
    ) -> None:
        """Answers an error that came before the command could start."""

        async def explain(_table: Table) -> Reply:
            if isinstance(error, app_commands.CommandInvokeError):
                raise error.original
            raise _option_refusal(error)

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.dispatcher.answer(interaction, explain, private=True)


class Client(commands.AutoShardedBot):
    def __init__(
        self, tables: TableFactory, shards: int | None, own_shards: list[int] | None, clock: Clock
    ) -> None:
        own: dict[str, Any] = {"shard_ids": own_shards}
        self.trace = Trace()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self.trace,
            shard_count=shards or 1,
            **own,
        )
        self._chosen_shards = shards
        self.new_table, self.store, self.registry = tables, tables.store, tables.registry
        self.clock, self.sender = clock, Sender(self)
        self.trace.on_request_end.append(self.sender.pace.note_limit)
        # Held from its download until it is small, since each picture can take 100 MB.
        self.picture_upload = asyncio.Lock()
        self.dispatcher = Dispatcher(self, tables, clock)

    async def connect(self, *, reconnect: bool = True) -> None:
        # Unless the host chose a count, Discord recommends one as the bot connects.
        self.shard_count = self._chosen_shards  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_interaction(self, interaction: discord.Interaction["Client"]) -> None:
        guild = interaction.guild_id
        if guild and self.get_guild(guild) is None and not is_outside_server(interaction):
            self.dispatch("guest", guild)
        if interaction.data and "custom_id" in interaction.data:
            await router.handle_press(self.dispatcher, self.registry, interaction)

    async def close(self) -> None:
        await self.dispatcher.drain(SHUTDOWN_TIMEOUT)
        await self.sender.attachments.drain(PICTURE_TIMEOUT)
        await super().close()
        await self.store.close()

    @property
    def invite_link(self) -> str:
        return install.invite_link(self)
