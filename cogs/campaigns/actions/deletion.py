"""/campaign delete, which hands the campaign's records back to the server."""

from dataclasses import replace

from bot.settings import Campaign
from bot.store import journal
from bot.store.transfer import campaign_rows
from bot.table import Table
from bot.turns import pace
from bot.ui.card import Reply
from bot.ui.markup import confirm_card, private_card
from cogs.campaigns import directory, routes
from cogs.campaigns.actions import transfer
from rules.errors import Refusal, Settled
from rules.text import Text, fold, plural, say, sentences

_LISTED_RENAMES = 20


async def ask_delete(table: Table, name: str | None) -> Reply:
    campaign = directory.find_campaign(table, name)
    question = say(
        "Delete {campaign}? Its characters, templates, pace and log go back to the server. "
        "The server's GMs will then see its NPCs and hidden rolls, and players still will not. Its "
        "house rules go, and so do a member's own macros if they also have some outside it.",
        campaign=campaign.title,
    )
    return confirm_card(question, say("Delete"), routes.DELETE(campaign.id))


@routes.DELETE.handler
async def delete_campaign(table: Table, campaign: int) -> Reply:
    """Deletes a campaign. Only named records are rewritten: the rest fall to the server."""
    found = table.campaigns.get(campaign)
    if found is None:
        raise Settled("That campaign has been deleted already.")
    try:
        renames = await _return_to_server(table, found)
    except Refusal as refusal:
        stuck = say("The server cannot take back all that it holds.")
        raise Refusal(sentences(stuck, refusal.text)) from None
    await directory.save_campaigns(table, directory.other_campaigns(table, found))
    table.log(say("A campaign was deleted"))
    lines: list[Text] = [
        say("{campaign} is deleted. /undo in this channel brings it back.", campaign=found.title)
    ]
    if renames:
        taken = plural(
            len(renames), "{n} name taken on the server:", "{n} names taken on the server:"
        )
        lines += [taken, *renames[:_LISTED_RENAMES]]
    return private_card(lines)


async def _return_to_server(table: Table, campaign: Campaign) -> list[Text]:
    """Moves a campaign's records to the server. Returns a line for each that was renamed."""
    inside, server = await table.in_campaign(campaign.id), await table.in_campaign(0)
    renames: list[Text] = []
    copies = transfer.non_character_kinds(table)
    played = await journal.rooms_of(table, campaign.id)
    its = (room for room in played if table.campaigns.at(room) in (campaign, None))
    await pace.copy_to_campaign(
        inside, server, dict.fromkeys((*campaign.channels, *(its if campaign.categories else ())))
    )
    for kind in (kind for kind in table.registry.kinds.values() if kind.limit):
        taken = {fold(record.name): record for record in await server.all(kind)}
        # Those that can keep their names go first, so that no new name takes one of theirs.
        for record in sorted(await inside.all(kind), key=lambda r: fold(r.name) in taken):
            clashes = taken.get(fold(record.name))
            if clashes and clashes.value == record.value and kind in copies:
                await inside.delete(record)
                continue
            name = (
                await transfer.free_name(server, record, campaign.title) if clashes else record.name
            )
            await server.save(replace(record, name=name))
            renames += [say("{old} is now {new}", old=record.name, new=name)] if clashes else []
    for row in await campaign_rows.unlisted_rows(inside, table.registry.kinds):
        if row.name or (await table.row(row.ref)).body is None:
            await table.write(row, None)
    return renames
