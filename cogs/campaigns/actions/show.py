"""/campaign show and export."""

from typing import Any

from bot import roster
from bot.render import exports
from bot.settings import Campaign
from bot.store.records import Record
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import as_message, bold, channel_tag, mention, private_card
from cogs.campaigns import directory
from cogs.campaigns.actions import bring
from cogs.campaigns.routes import may_bring_in
from rules.text import Text, join, listing, plural, say, sentences

_LISTED_CHARACTERS = 30


async def show_campaign(table: Table, name: str | None) -> Reply:
    campaign = directory.find_campaign(table, name) if name else table.campaign
    if campaign:
        offered = (
            await bring.offer_records(table, campaign)
            if await may_bring_in(table, campaign)
            else []
        )
        return [await _campaign_card(await table.in_campaign(campaign.id), campaign), *offered]
    theirs = directory.own_campaigns(table)
    if not theirs:
        advice = say("A GM of the server makes one with /campaign create.")
        return private_card(sentences(directory.NO_CAMPAIGN, advice))
    lines = [
        join(" · ", [bold(title), plural(len(c.places), "{n} channel", "{n} channels")])
        for title, c in theirs.items()
    ]
    return Card(say("Your campaigns"), lines, footer=directory.NO_CAMPAIGN, private=True)


async def _campaign_card(table: Table, campaign: Campaign) -> Card:
    gms = listing([*map(mention, campaign.gms), say("members with Manage Server")])
    places = join(" ", map(channel_tag, campaign.places))
    characters: list[Record[Any]] = await roster.everyone(table)
    names: list[Text] = [c.name for c in characters if not roster.is_npc(c)]
    if (more := len(names) - _LISTED_CHARACTERS) > 0:
        names[_LISTED_CHARACTERS:] = [say("{n} more", n=more)]
    lines = [
        say("**GMs**: {gms}", gms=gms),
        say("**Channels**: {channels}", channels=places)
        if places
        else say("**Channels**: none. `/campaign link` adds one."),
        say("**Characters**: {names}", names=listing(names))
        if names
        else say("**Characters**: none yet"),
    ]
    return Card(as_message(campaign.title), lines, heading=say("Campaign"), private=True)


async def export_campaign(table: Table, name: str | None) -> Reply:
    campaign = directory.find_campaign(table, name)
    parts = await campaign_rows.export_campaign(
        await table.in_campaign(campaign.id), campaign.title
    )
    file_name = table.words(say("campaign {title}", title=campaign.title))
    return exports.file_cards(parts, file_name, say("This campaign alone."))
