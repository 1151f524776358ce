"""/campaign show and export."""

from typing import Any

from bot import roster
from bot.render import exports
from bot.settings import Campaign
from bot.store.records import Record
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import bold, mention, plain, private_card
from cogs.campaigns import directory
from cogs.campaigns.actions import bring
from cogs.campaigns.routes import may_bring_in
from rules.text import count, listing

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
        return private_card(
            f"{directory.NO_CAMPAIGN} A GM of the server makes one with /campaign create."
        )
    lines = [f"{bold(title)} · {count(len(c.places), 'channel')}" for title, c in theirs.items()]
    return Card("Your campaigns", lines, footer=directory.NO_CAMPAIGN, private=True)


async def _campaign_card(table: Table, campaign: Campaign) -> Card:
    gms = listing([*map(mention, campaign.gms), "members with Manage Server"])
    places = " ".join(f"<#{place}>" for place in campaign.places)
    characters: list[Record[Any]] = await roster.everyone(table)
    names = [plain(c.name) for c in characters if not roster.is_npc(c)]
    if (more := len(names) - _LISTED_CHARACTERS) > 0:
        names[_LISTED_CHARACTERS:] = [f"{more} more"]
    lines = [
        f"**GMs**: {gms}",
        f"**Channels**: {places or 'none. `/campaign link` adds one.'}",
        f"**Characters**: {listing(names) if names else 'none yet'}",
    ]
    return Card(plain(campaign.title), lines, heading="Campaign", private=True)


async def export_campaign(table: Table, name: str | None) -> Reply:
    campaign = directory.find_campaign(table, name)
    parts = await campaign_rows.export_campaign(
        await table.in_campaign(campaign.id), campaign.title
    )
    return exports.file_cards(parts, f"campaign {campaign.title}", "This campaign alone.")
