"""/campaign gm: adding and removing a campaign's GMs."""

from dataclasses import dataclass, replace

from bot.render.notices import announce
from bot.table import Table
from bot.ui.card import Reply
from cogs.campaigns import directory
from rules.errors import Refusal
from rules.text import Reference, say

GM_LIMIT = 20


@dataclass(frozen=True)
class Appointee:
    """A user given in an option, who may be a bot or not a member."""

    id: int
    name: Reference
    bot: bool = False
    member: bool = True


def validate_appointee(user: Appointee) -> Appointee:
    if user.bot:
        raise Refusal("A bot cannot be a GM. Choose a member.")
    if not user.member:
        raise Refusal("{name} is not a member of this server.", name=user.name)
    return user


async def add_or_remove_gm(table: Table, user: Appointee, remove: bool) -> Reply:
    """Adds or removes a GM. Someone who has left the server can still be removed."""
    campaign = directory.find_campaign(table, None)
    if remove:
        if user.id not in campaign.gms:
            raise Refusal("{name} is not one of its GMs.", name=user.name)
        gms = tuple(gm for gm in campaign.gms if gm != user.id)
        said = say(
            "{name} is no longer a GM of {campaign}", name=user.name, campaign=campaign.title
        )
    else:
        if user.id in campaign.gms:
            raise Refusal("{name} is already one of its GMs.", name=user.name)
        gms = (*campaign.gms, validate_appointee(user).id)
        said = say("{name} is now a GM of {campaign}", name=user.name, campaign=campaign.title)
    if len(gms) > GM_LIMIT:
        raise Refusal("A campaign has {n} GMs at most. Remove one first.", n=GM_LIMIT)
    if not gms and not table.actor.manager:
        raise Refusal("You are its only GM. Add another first, or use /campaign delete.")
    await directory.save_campaign(table, replace(campaign, gms=gms))
    table.concerns(user.id)
    return await announce(table, said)
