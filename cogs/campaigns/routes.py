"""The buttons of /campaign, and who may use its commands."""

from bot.access import Arguments, Who
from bot.routes import PlainRoute
from bot.settings import Campaign
from bot.store import journal
from bot.table import Table
from cogs.campaigns import directory
from rules.errors import Refusal
from rules.text import say


async def _check_server_gm(table: Table, _record: None, _arguments: Arguments) -> None:
    if not table.is_gm_of(None):
        raise Refusal(
            "Only a GM of the server can put a channel in a campaign. That takes Manage Server, "
            "or the server's GM role."
        )


async def _check_gm_of_any(table: Table, _record: None, _arguments: Arguments) -> None:
    if not table.actor.manager and not directory.own_campaigns(table):
        raise Refusal("Only a campaign's own GMs, or a member with Manage Server, can do that.")


async def _check_campaign_gm(table: Table, _record: None, arguments: Arguments) -> None:
    if campaign := table.campaigns.get(arguments["campaign"]):
        directory.require_campaign_gm(table, campaign)


async def may_bring_in(table: Table, campaign: Campaign) -> bool:
    """Returns whether the member is a GM of the server who runs that campaign, or made it."""
    if not table.is_gm_of(None):
        return False
    if table.is_gm_of(campaign):
        return True
    made = await journal.step_where(table, seq=campaign.id)
    return made is not None and made.member == table.actor.user


async def _check_may_bring_in(table: Table, _record: None, arguments: Arguments) -> None:
    campaign = table.campaigns.get(arguments["campaign"])
    if campaign and not await may_bring_in(table, campaign):
        raise Refusal("Only a GM of both the server and that campaign can bring those in.")


SERVER_GM = Who(say("a GM of the server"), _check_server_gm, "gm")
# A command can name any campaign, so `directory.find_campaign` goes on to check that one.
CAMPAIGN_GM = Who(say("the campaign's GM"), _check_gm_of_any, "gm")

DELETE = PlainRoute[int](
    "campaign.delete", Who(CAMPAIGN_GM.words, _check_campaign_gm, "gm"), prompt=True
)
BRING_IN = PlainRoute[int, tuple[str, ...]](
    "campaign.bring",
    Who(say("a GM of the server who runs the campaign, or made it"), _check_may_bring_in, "gm"),
    prompt=True,
)
