"""Facts about channels: their parents and categories, and whether the bot may post in them."""

from typing import Any

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.settings import ChannelInfo, Lineage
from rules.errors import Refusal
from rules.text import Text, listing, say

_PERMISSIONS = {
    "view_channel": say("View Channel"),
    "connect": say("Connect"),
    "send_messages": say("Send Messages"),
    "send_messages_in_threads": say("Send Messages in Threads"),
    "embed_links": say("Embed Links"),
    "attach_files": say("Attach Files"),
}


def is_outside_server(interaction: discord.Interaction[Any]) -> bool:
    """Whether an interaction is from a DM, or a member's own install on a server without the bot.

    A press follows the message that it is on, whoever presses and whatever has been added since.
    """
    origin = (interaction.message and interaction.message.interaction_metadata) or interaction
    return interaction.guild_id is None or (
        origin.is_user_integration() and not origin.is_guild_integration()
    )


def _needed_in(channel: object, *, cards: bool = True) -> list[str]:
    sends = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    joins = ["connect"] * isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return ["view_channel", *joins, sends, *["embed_links", "attach_files"] * cards]


def may_post(channel: object, may: discord.Permissions, *, cards: bool = True) -> bool:
    """Whether those permissions let the bot post cards, or else text, outside an interaction."""
    return all(getattr(may, flag) for flag in _needed_in(channel, cards=cards))


def permissions_to_post(channel: object) -> Text:
    """Lists the permissions that `may_post` needs, as Discord's settings name them."""
    return listing(_PERMISSIONS[flag] for flag in _needed_in(channel))


async def fetch_channel(
    client: discord.Client, guild: int, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Returns the channel if it is in that server. An import can hold any ids at all."""
    # An archived thread is not cached. Posting in it opens it again.
    found = client.get_channel(channel) or await client.fetch_channel(channel)
    if isinstance(found, discord.abc.PrivateChannel) or found.guild.id != guild:
        return None
    return found


def room_of(channel: object, own: int, parent: int) -> int:
    """Returns the channel whose permissions govern this one: for a public thread, its parent."""
    private = getattr(channel, "type", None) is discord.ChannelType.private_thread
    return own if private else parent or own


def lineage(guild: discord.Guild, channel: Any) -> Lineage:
    """Returns a channel's id, its parent's if it is a thread, and its category's."""
    parent = getattr(channel, "parent_id", 0) or 0
    top = guild.get_channel(parent) if parent else channel
    category = None if top is None else getattr(top, "category_id", 0) or 0
    return getattr(channel, "id", 0), parent, category


def place_of(
    interaction: discord.Interaction[Any], chosen: AppCommandChannel | AppCommandThread | None
) -> ChannelInfo:
    """Returns the channel chosen in an option, or else the interaction's own. It can refuse."""
    guild = interaction.guild
    assert guild
    channel: Any = (chosen.resolve() or chosen) if chosen else interaction.channel
    category = channel.type is discord.ChannelType.category
    if category and guild.unavailable:
        raise Refusal("To follow a category, the bot must be a member of this server.")
    known = (lineage(guild, each) for each in (*guild.channels, *guild.threads))
    inside = tuple(each for each in known if channel.id in each[1:])
    return ChannelInfo(lineage(guild, channel), category, inside)
