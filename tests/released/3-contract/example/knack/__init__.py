"""Knack, a very small game: its command, and what it registers."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.app import Tablerunner
from bot.gateway import slash
from bot.guides import Guide, Topic
from bot.parts import parts_of
from bot.roster import Names
from bot.sheets import SheetType
from rules.text import say

from . import actions, cards, records, rules

SHEETS = SheetType(
    "knack",
    "Knack",
    records.SHEET,
    rules.EXAMPLE,
    rules.create,
    rules.change,
    lambda _sheet, text: rules.create(text),
    cards.form,
)
GUIDE = Guide(
    "Knack",
    say("2d6 and a little luck"),
    [
        ("/character create game:knack name:Ida stats:Knack 2", say("A sheet.")),
        ("/knack", say("A roll.")),
    ],
    [Topic(say("Luck"), say("A point of Luck buys a reroll of both dice."))],
    demo=(),
    demo_tip=say("Make a Knack character, and try `/knack`."),
)


class Knack(commands.Cog):
    @slash.only(PLAYER)
    @command(description="Roll 2d6 and add your Knack")
    @describe(character=slash.WHO, visibility=slash.VISIBILITY_HELP, note=slash.NOTE)
    @autocomplete(character=slash.completer(Names(records.SHEET)))
    async def knack(
        self,
        at: slash.Interaction,
        character: str | None = None,
        visibility: slash.RollVisibility = "public",
        note: str | None = None,
    ) -> None:
        await slash.answer(at, lambda t: actions.roll(t, character, note), visibility=visibility)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(SHEETS, GUIDE, *parts_of(records, cards))
    await bot.add_cog(Knack())
