"""/campaign gm: adding and removing a campaign's GMs."""

from dataclasses import dataclass, replace

from bot.render.notices import announce
from bot.table import Table
from bot.ui.card import Reply
from cogs.campaigns import directory
from rules.errors import Refusal

GM_LIMIT = 20


@dataclass(frozen=True)
class Appointee:
    """A user given in an option, who may be a bot or not a member."""

    id: int
    name: str
    bot: bool = False
    member: bool = True


def validate_appointee(user: Appointee) -> Appointee:
    if user.bot:
        raise Refusal("A bot cannot be a GM. Choose a member.")
    if not user.member:
        raise Refusal(f"{user.name} is not a member of this server.")
    return user


async def add_or_remove_gm(table: Table, user: Appointee, remove: bool) -> Reply:
    """Adds or removes a GM. Someone who has left the server can still be removed."""
    campaign = directory.find_campaign(table, None)
    if (user.id in campaign.gms) != remove:
        raise Refusal(f"{user.name} is {'not' if remove else 'already'} one of its GMs.")
    if remove:
        gms = tuple(gm for gm in campaign.gms if gm != user.id)
    else:
        gms = (*campaign.gms, validate_appointee(user).id)
    if len(gms) > GM_LIMIT:
        raise Refusal(f"A campaign has {GM_LIMIT} GMs at most. Remove one first.")
    if not gms and not table.actor.manager:
        raise Refusal("You are its only GM. Add another first, or use /campaign delete.")
    await directory.save_campaign(table, replace(campaign, gms=gms))
    table.concerns(user.id)
    now = "no longer" if remove else "now"
    return await announce(table, f"{user.name} is {now} a GM of {campaign.title}")
