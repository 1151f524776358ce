"""Turns an interaction into an `Actor`: who sent it and from where, as plain ids."""

from copy import copy
from types import SimpleNamespace
from typing import Any

import discord

from bot import languages
from bot.gateway.channel_info import is_outside_server, lineage, room_of
from bot.store.unit import Actor
from rules.errors import Refusal
from rules.text import tidy

# A server in which every role is found, as its bare id.
_ANY_SERVER = SimpleNamespace(get_role=int, default_role=None)


def actor_of(interaction: discord.Interaction[Any]) -> Actor:
    user, channel = interaction.user, interaction.channel_id or 0
    # Away from a server, a member manages a store of their own.
    actor = Actor(
        guild=user.id,
        channel=channel,
        user=user.id,
        name=tidy(user.display_name),
        manager=True,
        interaction=interaction.id,
        at=int(interaction.created_at.timestamp()),
        file_limit=interaction.filesize_limit,
        room=channel,
        language=languages.code_of(interaction.locale),
    )
    if is_outside_server(interaction):
        return actor
    assert isinstance(user, discord.Member)
    _, actor.parent, actor.category = lineage(user.guild, interaction.channel)
    actor.room = room_of(interaction.channel, channel, actor.parent)
    room, permissions = actor.room, interaction.permissions
    actor.guild, actor.roles = user.guild.id, frozenset((user.guild.id, *_role_ids(user)))
    actor.manager = permissions.manage_guild or permissions.administrator
    actor.rooms = lambda: _open_to(user) | {room}
    actor.obfuscated = lambda: _obfuscated(user.guild)
    return actor


def not_a_member(user: discord.User) -> Refusal:
    return Refusal("{name} is not a member of this server.", name=tidy(user.display_name))


def _role_ids(member: discord.Member) -> list[int]:
    """Returns a member's role ids, even those that `Member.roles` drops from a cold cache."""
    if not member.guild.unavailable:
        return [role.id for role in member.roles]
    stand_in: Any = copy(member)
    stand_in.guild = _ANY_SERVER
    return list(stand_in.roles)


def _open_to(member: discord.Member) -> set[int]:
    """Returns the channels that a member is known to see. A bot is not told of every channel."""
    return {c.id for c in member.guild.channels if c.permissions_for(member).view_channel}


def _obfuscated(guild: discord.Guild) -> set[int]:
    """Returns the channels whose permissions Discord withholds, since the bot cannot view them.

    discord.py keeps no text channel's flags, so that is how such a channel is known.
    """
    withheld = [(guild.id, discord.PermissionOverwrite(view_channel=False))]
    return {
        c.id for c in guild.channels if [(w.id, o) for w, o in c.overwrites.items()] == withheld
    }
