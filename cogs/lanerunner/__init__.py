"""LaneRunner: what it registers with the platform."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.lanerunner import commands, guide, records, routes, scene
from cogs.lanerunner.actions import adjust, advice, checks, harm, statuses
from cogs.lanerunner.cards import attack, check, contest, harm_report, sheet


async def setup(bot: Tablerunner) -> None:
    actions, cards = (adjust, advice, harm, statuses), (sheet, check, contest, harm_report, attack)
    bot.registry.add(*parts_of(records, routes, guide, scene, checks, commands))
    bot.registry.add(*parts_of(*actions, *cards))
    await bot.add_cog(commands.LaneRunner())
