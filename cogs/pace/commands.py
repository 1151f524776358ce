"""/waiting and /pace."""

from discord.app_commands import Range, command, describe
from discord.ext import commands

from bot.access import Who
from bot.gateway.channel_info import may_post, permissions_to_post
from bot.gateway.slash import Interaction, answer, anyone, only
from cogs.pace import set_pace, waiting
from cogs.pace.set_pace import HOURS_LIMIT
from rules.text import say

Hours = Range[int, 0, HOURS_LIMIT] | None


class PaceCommands(commands.Cog):
    @anyone
    @command(description="See everything on this server that waits on you")
    @describe(pings="Whether the bot pings you on this server when it is your move")
    async def waiting(self, at: Interaction, pings: bool | None = None) -> None:
        await answer(
            at,
            lambda t: waiting.show_waiting(t, 0) if pings is None else waiting.set_pings(t, pings),
            private=True,
        )

    @only(Who(say("anyone, or to change it, a GM"), rank="anyone"))
    @command(description="See or set reminders and deadlines, for this channel or campaign")
    @describe(
        remind="Hours until whoever is awaited is reminded (0: never)",
        deadline="Hours until the bot keeps, rolls, passes or defends for them (0: never)",
    )
    async def pace(self, at: Interaction, remind: Hours = None, deadline: Hours = None) -> None:
        lacks = "" if may_post(at.channel, at.app_permissions) else permissions_to_post(at.channel)
        await answer(at, lambda t: set_pace.show_or_set(t, remind, deadline, lacks=lacks))
