"""/campaign create, link and unlink: which channels are in a campaign."""

from collections import defaultdict
from dataclasses import replace

from bot import roster
from bot.render.notices import announce
from bot.settings import Campaign, ChannelInfo, Settings
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.turns import pace
from bot.turns.pace import Pace
from bot.ui.card import Reply
from bot.ui.markup import channel_tag, private_card
from bot.views import View
from cogs.campaigns import directory
from cogs.campaigns.actions import bring, transfer
from cogs.campaigns.actions.gms import Appointee, validate_appointee
from rules.errors import Refusal
from rules.text import Text, clean_name, fold, listing, plural, quote, say, sentences

CAMPAIGN_LIMIT = 100
PLACE_LIMIT = 100

# Channels that change campaign together: their old table, their new table, and their ids.
Move = tuple[Table, Table, list[int]]


async def create_campaign(
    table: Table, name: str, place: ChannelInfo, gm: Appointee | None
) -> Reply:
    title, actor = clean_name(name, say("A campaign's name")), table.actor
    if any(fold(campaign.title) == fold(title) for campaign in table.campaigns.each):
        raise Refusal(
            "This server has a campaign called {title}. Choose another name.", title=quote(title)
        )
    if len(table.campaigns.each) >= CAMPAIGN_LIMIT:
        raise Refusal("A server holds {n} campaigns at most. Delete one first.", n=CAMPAIGN_LIMIT)
    first = validate_appointee(gm) if gm else Appointee(actor.user, actor.name)
    house_rules = table.server_settings.house_rules
    campaign = Campaign(table.seq, title, (first.id,))
    initial_pace = await pace.in_channel(table, place.id)
    moved_lines = await _add_place(table, campaign, place, initial_pace)
    if house_rules:
        await table.change_settings(Settings(house_rules=house_rules))
    table.concerns(first.id)
    lines = (
        say(
            "{gm} is its GM. It has this channel and its threads, with their pace, counters "
            "and open cards.",
            gm=first.name,
        ),
        *moved_lines,
        say("Characters made here are its own. /campaign bring moves in one from before."),
    )
    made = await announce(table, say("New campaign: {title}", title=title), lines, tone="good")
    return [made, *await bring.offer_records(table, table.campaign or campaign)]


async def link_channel(table: Table, name: str, place: ChannelInfo) -> Reply:
    campaign = directory.find_campaign(table, name)
    if len(campaign.places) >= PLACE_LIMIT:
        raise Refusal(
            "A campaign links {n} channels at most. Link their category instead.", n=PLACE_LIMIT
        )
    moved_lines = await _add_place(table, campaign, place)
    table.log(say("A channel was linked to a campaign"))
    said = say(
        "{channel} is now part of **{campaign}**, with its counters and open cards.",
        channel=channel_tag(place.id),
        campaign=campaign.title,
    )
    linked = table.campaigns.get(campaign.id) or campaign
    return [
        private_card(sentences(said, *moved_lines), tone="good"),
        *await bring.offer_records(table, linked),
    ]


async def _add_place(
    table: Table, campaign: Campaign, place: ChannelInfo, initial_pace: Pace = pace.OFF
) -> list[Text]:
    """Links a channel or category. Returns a line on any characters who moved with it.

    `initial_pace` is for a new campaign.
    """
    if table.campaigns.at(place.id):
        raise Refusal("That channel is linked to a campaign already. /campaign unlink frees it.")
    if enclosing := table.campaigns.at(*place.lineage):
        directory.require_campaign_gm(table, enclosing)
    if place.category:
        campaign = replace(campaign, categories=(*campaign.categories, place.id))
    else:
        campaign = replace(campaign, channels=(*campaign.channels, place.id))
    moved = []
    for home, there, channels in await _relink(table, campaign, place):
        if initial_pace != pace.OFF:
            await pace.set_pace(there, pace.WHOLE_CAMPAIGN, initial_pace)
            await pace.copy_to_campaign(home, there, channels)
        moved += await transfer.move_channel_records(home, there, channels)
    names = [character.name for character in moved if not roster.is_npc(character)]
    came = plural(
        len(names),
        "Those cards needed {who}, who came too.",
        "Those cards needed {who}, who came too.",
        who=listing(names),
    )
    return [came] if names else []


async def unlink_channel(table: Table, place: ChannelInfo) -> Reply:
    campaign = table.campaigns.at(*place.lineage)
    if campaign is None:
        raise Refusal("That channel is in no campaign.")
    directory.require_campaign_gm(table, campaign)
    if place.id not in campaign.places:
        raise Refusal(
            "That is in the campaign through its channel, forum or category. Give that in the "
            "channel option, or move this out of it."
        )
    channels = tuple(each for each in campaign.channels if each != place.id)
    categories = tuple(each for each in campaign.categories if each != place.id)
    smaller = replace(campaign, channels=channels, categories=categories)
    for home, there, moved in await _relink(table, smaller, place):
        await pace.copy_to_campaign(home, there, moved)
    table.log(say("A channel was unlinked from a campaign"))
    tag = channel_tag(place.id)
    if table.campaigns.at(*place.lineage):
        said = say("{channel} now follows the channel or category that it is in.", channel=tag)
    else:
        said = say(
            "{channel} has left **{campaign}**, which keeps its characters and its log. "
            "Buttons on cards posted there before now no longer work.",
            channel=tag,
            campaign=campaign.title,
        )
    return private_card(said, tone="good")


async def _relink(table: Table, campaign: Campaign, place: ChannelInfo) -> list[Move]:
    """Saves a campaign's channels, and returns those that change campaign.

    Refuses if one of them has a scene or a chase under way.
    """
    before, moved = table.campaigns, defaultdict(list)
    await directory.save_campaign(table, campaign)
    for lineage in (place.lineage, *place.inside):
        old, new = (found.id if (found := c.at(*lineage)) else 0 for c in (before, table.campaigns))
        if old == new:
            continue
        if await _has_running_scene(await table.in_campaign(old), lineage[0]):
            if lineage[0] == place.id:
                raise Refusal("A scene or a chase is under way there. End that first.")
            raise Refusal(
                "A scene or a chase is under way in one of its channels or threads. End that first."
            )
        moved[old, new].append(lineage[0])
    return [
        (await table.in_campaign(a), await table.in_campaign(b), ids)
        for (a, b), ids in moved.items()
    ]


async def _has_running_scene(table: Table, channel: int) -> bool:
    views = table.registry.of(View)
    rows = await campaign_rows.rows_under_key(table, views, str(channel))
    records = (row.read(views[row.kind].kind) for row in rows)
    return any(views[record.kind.name].keep(record) for record in records if record)
