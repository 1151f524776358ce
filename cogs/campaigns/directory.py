"""Finds and saves a server's campaigns."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.settings import CAMPAIGNS, CAMPAIGNS_KEY, Campaign, Campaigns
from bot.table import Table
from rules.errors import Refusal
from rules.text import exact, say, sentences, unfilled

NO_CAMPAIGN = say("This channel is in no campaign.")


def own_campaigns(table: Table) -> dict[str, Campaign]:
    """Returns the campaigns that the member runs, by title. Others are never offered to them."""
    return {
        campaign.title: campaign for campaign in table.campaigns.each if table.is_gm_of(campaign)
    }


async def suggest_titles(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return list(own_campaigns(table))


def require_campaign_gm(table: Table, campaign: Campaign) -> None:
    if not table.is_gm_of(campaign):
        raise Refusal("Only that campaign's own GMs, or a member with Manage Server, can do that.")


def find_campaign(table: Table, name: str | None) -> Campaign:
    """Returns the named campaign, or else this channel's. Refuses unless the member runs it."""
    if name:
        return exact(
            unfilled("There is no campaign of yours called {name}."),
            name,
            own_campaigns(table),
            say("See /campaign show."),
        )
    if table.campaign is None:
        raise Refusal(sentences(NO_CAMPAIGN, say("Run that in one of the campaign's channels.")))
    require_campaign_gm(table, table.campaign)
    return table.campaign


async def save_campaigns(table: Table, campaigns: Iterable[Campaign]) -> None:
    """Saves the list, and switches the table to the campaign that this channel is then in."""
    value = Campaigns(tuple(sorted(campaigns, key=lambda campaign: campaign.id)))
    await table.put_or_add(CAMPAIGNS, CAMPAIGNS_KEY, value, owner=0, channel=0)
    here = value.of(table.actor)
    await table.enter_campaign(here.id if here else 0)


def other_campaigns(table: Table, campaign: Campaign) -> list[Campaign]:
    return [other for other in table.campaigns.each if other.id != campaign.id]


async def save_campaign(table: Table, campaign: Campaign) -> None:
    """Saves one campaign, new or changed."""
    await save_campaigns(table, [*other_campaigns(table, campaign), campaign])
