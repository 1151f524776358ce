"""The commands that every game shares."""

import discord
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.ui.slash import Interaction, answer, completer
from cogs.table import settings, undo


class TableCommands(commands.Cog):
    @command(description="Reverse a whole action in this channel")
    @describe(action="The action (default: the latest)")
    @autocomplete(action=completer(undo.offered))
    async def undo(self, at: Interaction, action: str | None = None) -> None:
        await answer(at, lambda t: undo.take_back(t, action))

    @command(description="See or change the GM role and the house rules")
    @describe(gm_role="The role that makes a member a GM", rule="A house rule", value="Its value")
    @autocomplete(rule=completer(settings.rule_names), value=completer(settings.rule_values))
    async def settings(
        self,
        at: Interaction,
        gm_role: discord.Role | None = None,
        rule: str | None = None,
        value: str | None = None,
    ) -> None:
        role = gm_role.id if gm_role else None
        await answer(at, lambda t: settings.settings(t, role, rule, value), private=True)
