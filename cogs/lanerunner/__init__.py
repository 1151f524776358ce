"""Registers LaneRunner with the platform.

A check runs from `commands` through `actions/checks` and `actions/check_lifecycle` to
`cards/check`. An attack runs from `scene` through `actions/attacks` and
`actions/attack_resolution` to `cards/attack`. `routes` lists the buttons that lead back in.
"""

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
