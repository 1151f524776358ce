"""/pace: showing and setting the hours until reminders and deadlines."""

from bot.render.notices import announce
from bot.table import Table
from bot.turns import pace
from bot.turns.pace import PACES, PACES_KEY, Pace, Paces
from bot.ui.card import Reply
from bot.ui.markup import private_card
from rules.errors import Refusal, within
from rules.text import Text, plural, say

HOURS_LIMIT = 30 * 24
CHANNEL_LIMIT = 500
_AT_THE_DEADLINE = say(
    "At a deadline the bot keeps the roll, rolls as a Runner, passes or rolls the defence. "
    "It never accepts harm, and a GM's /undo takes back what it did."
)


def _describe_pace(timing: Pace) -> list[Text]:
    reminders = (
        plural(timing.remind, "Reminders: after {n} hour.", "Reminders: after {n} hours.")
        if timing.remind
        else say("Reminders: off.")
    )
    if not timing.deadline:
        return [reminders, say("Deadlines: off.")]
    deadlines = plural(timing.deadline, "Deadlines: after {n} hour.", "Deadlines: after {n} hours.")
    return [reminders, deadlines, _AT_THE_DEADLINE]


async def show_or_set(
    table: Table, remind: int | None, deadline: int | None, *, lacks: Text
) -> Reply:
    """Shows or sets the pace. `lacks` names any permissions that the bot needs to post here."""
    was = await pace.in_channel(table, table.actor.channel)
    title = say("Pace of this campaign") if table.campaign else say("Pace of this channel")
    if remind is None and deadline is None:
        how = say("A GM sets them with /pace remind deadline.")
        return private_card([say("{title}:", title=title), *_describe_pace(was), how])
    table.require_gm(say("Only a GM can set the pace."))
    timing = Pace(
        was.remind if remind is None else remind, was.deadline if deadline is None else deadline
    )
    _validate_pace(timing)
    if timing != pace.OFF and lacks:
        raise Refusal(
            "The bot could not post a reminder or a deadline here. It must be in this server, and "
            "have {permissions} here.",
            permissions=lacks,
        )
    await _save_pace(table, timing)
    return await announce(table, title, _describe_pace(timing))


def _validate_pace(timing: Pace) -> None:
    within(say("The hours until a reminder"), timing.remind, 0, HOURS_LIMIT)
    within(say("The hours until a deadline"), timing.deadline, 0, HOURS_LIMIT)
    if 0 < timing.deadline <= timing.remind:
        raise Refusal(
            plural(
                timing.remind,
                "A reminder after {n} hour would come too late for a deadline after {deadline}. "
                "Make remind smaller, or 0 for none.",
                "A reminder after {n} hours would come too late for a deadline after {deadline}. "
                "Make remind smaller, or 0 for none.",
                deadline=timing.deadline,
            )
        )


async def _save_pace(table: Table, timing: Pace) -> None:
    record, actor = await pace.stored_paces(table), table.actor
    here = pace.WHOLE_CAMPAIGN if table.campaign else actor.channel
    old_paces = record.value.by_channel if record and not table.campaign else {}
    paces = {**old_paces, here: timing}
    # A thread keeps an entry for being off, if it would otherwise follow its parent.
    if timing == pace.OFF and actor.room not in paces.keys() - {here}:
        del paces[here]
    if len(paces) > max(CHANNEL_LIMIT, len(old_paces)):
        raise Refusal(
            "{n} channels have a pace of their own, which is the most. "
            "Set one on a thread's parent, or on a campaign.",
            n=CHANNEL_LIMIT,
        )
    await table.put_or_add(PACES, table.scoped(PACES_KEY), Paces(paces), owner=0, channel=0)
