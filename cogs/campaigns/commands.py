"""The /campaign commands."""

import discord
from discord.app_commands import (
    AppCommandChannel,
    AppCommandThread,
    Transform,
    Transformer,
    autocomplete,
    command,
    describe,
)
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.channel_info import place_of
from bot.gateway.slash import Interaction, answer, anyone, completer, only
from cogs.campaigns import directory
from cogs.campaigns.actions import channels, deletion, gms
from cogs.campaigns.actions.bring import bring_characters, suggest_characters
from cogs.campaigns.actions.show import export_campaign, show_campaign
from cogs.campaigns.routes import CAMPAIGN_GM, SERVER_GM
from rules.text import N_, Name, tidy

Picked = AppCommandChannel | AppCommandThread


class AnyChannel(Transformer):
    """A channel option with no list of types. discord.py's list has one that Discord's lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, _at: discord.Interaction, value: Picked, /) -> Picked:
        return value


User = discord.Member | discord.User
Channel = Transform[Picked, AnyChannel]
titles = autocomplete(name=completer(directory.suggest_titles))
NAME_HELP = N_("A campaign of yours (default: this channel's)")
CHANNEL_HELP = N_("A channel, thread, forum or category (default: this one)")


def _appointee(user: User) -> gms.Appointee:
    member = isinstance(user, discord.Member)
    return gms.Appointee(user.id, Name(tidy(user.display_name), user.id), user.bot, member)


class CampaignCommands(
    commands.GroupCog, name="campaign", description=N_("Several tables on one server, kept apart")
):
    @only(SERVER_GM)
    @command(description="Make a campaign of this channel and its threads")
    @describe(name="What it is called", gm="Its first GM (default: you)")
    async def create(self, at: Interaction, name: str, gm: User | None = None) -> None:
        first = _appointee(gm) if gm else None
        await answer(at, lambda t: channels.create_campaign(t, name, place_of(at, None), first))

    @only(SERVER_GM)
    @command(description="Add a channel, a forum or a whole category to a campaign")
    @describe(name="A campaign of yours", channel=CHANNEL_HELP)
    @titles
    async def link(self, at: Interaction, name: str, channel: Channel | None = None) -> None:
        await answer(
            at, lambda t: channels.link_channel(t, name, place_of(at, channel)), private=True
        )

    @only(CAMPAIGN_GM)
    @command(description="Take a channel out of its campaign")
    @describe(channel=CHANNEL_HELP)
    async def unlink(self, at: Interaction, channel: Channel | None = None) -> None:
        await answer(at, lambda t: channels.unlink_channel(t, place_of(at, channel)), private=True)

    @only(CAMPAIGN_GM)
    @command(description="Add a GM to this campaign, or remove one")
    @describe(member="The member", remove="Remove them instead")
    async def gm(self, at: Interaction, member: User, remove: bool = False) -> None:
        await answer(at, lambda t: gms.add_or_remove_gm(t, _appointee(member), remove))

    @only(PLAYER)
    @command(description="Move a character from the server into this campaign")
    @describe(character="One or several, with commas", new_name="Another name, if theirs is taken")
    @autocomplete(character=completer(suggest_characters, narrow=False))
    async def bring(self, at: Interaction, character: str, new_name: str | None = None) -> None:
        await answer(at, lambda t: bring_characters(t, character, new_name), private=True)

    @anyone
    @command(description="Show a campaign's GMs, channels and characters")
    @describe(name=NAME_HELP)
    @titles
    async def show(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: show_campaign(t, name), private=True)

    @only(CAMPAIGN_GM)
    @command(description="Download one campaign's data")
    @describe(name=NAME_HELP)
    @titles
    async def export(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: export_campaign(t, name), private=True)

    @only(CAMPAIGN_GM)
    @command(description="Delete a campaign, and hand its contents back to the server")
    @describe(name=NAME_HELP)
    @titles
    async def delete(self, at: Interaction, name: str | None = None) -> None:
        await answer(at, lambda t: deletion.ask_delete(t, name), private=True)
