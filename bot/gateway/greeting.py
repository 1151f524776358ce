"""Greets a server that the bot has just joined, and offers its first user their language."""

import logging

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot import languages, start
from bot.gateway.delivery.sender import sender_of
from bot.gateway.failures import SEND_ERRORS, describe_failure
from bot.registry import Registry
from bot.table import Table
from bot.ui.card import Card
from rules.messages.language import ENGLISH
from rules.text import say

log = logging.getLogger(__name__)

REMEMBERED_OFFERS = 2000


async def post(client: discord.Client, channel: discord.TextChannel, card: Card) -> None:
    """Posts a card in a channel, outside any interaction."""
    sender, may = sender_of(client), channel.permissions_for(channel.guild.me)
    try:
        sender.allow_files(channel.id, may.attach_files)
        await sender.post(channel.send, card, channel.id)
    except SEND_ERRORS as error:
        log.info("Server %d could not be greeted: %s", channel.guild.id, describe_failure(error))


def _greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Returns the system channel, or else the first one that everyone can talk in."""
    talking = [
        c for c in guild.text_channels if c.permissions_for(guild.default_role).send_messages
    ]
    for channel in filter(None, (guild.system_channel, *talking)):
        may = channel.permissions_for(guild.me)
        if may.view_channel and may.send_messages and may.embed_links:
            return channel
    return None


class Greeting(commands.Cog):
    def __init__(self, client: discord.Client, registry: Registry) -> None:
        self._client, self._registry = client, registry
        # The servers that it is in. Those that it finds on connecting can look like joins.
        self._met: set[int] | None = None

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._met = {guild.id for guild in self._client.guilds}

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self._met:
            self._met.discard(guild.id)

    # A join can arrive as either.
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self._met is None or guild.id in self._met:
            return
        self._met.add(guild.id)
        if guild.me and (channel := _greeting_channel(guild)):
            card, code = start.card(self._registry), languages.code_of(guild.preferred_locale)
            if code not in ("", ENGLISH.code):
                card.rows = [*card.rows, [start.language_button(code)]]
            await post(self._client, channel, card)


class LanguageOffers:
    """Offers the first member to use the bot in a server their own language, once."""

    def __init__(self) -> None:
        self._offered: LRUCache[tuple[int, str], None] = LRUCache(REMEMBERED_OFFERS)

    def take(self, table: Table) -> Card | None:
        """Returns the offer, if one is due. A player's is public, so that a GM can accept it."""
        actor = table.actor
        key = actor.guild, actor.language
        picked = table.settings.language or actor.outside_server
        if table.server.head or picked or actor.language in ("", table.language.code):
            return None
        if key in self._offered:
            return None
        self._offered[key] = None
        return Card(
            lines=[say("I speak English too. A GM can switch the table to it with one tap.")],
            rows=[[start.language_button(actor.language)]],
            private=table.gm,
            language=languages.load(actor.language),
        )
