"""Registers Hardware's parts and commands with the platform."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.hardware import guide, macros, next_steps, recap, records, routes, scene
from cogs.hardware.actions import adjust, gear, harm, offers, sheet_menu
from cogs.hardware.cards import board, call, report, save, sheet, turn
from cogs.hardware.commands.hardware import Hardware
from cogs.hardware.commands.scene import SUBCOMMANDS
from cogs.hardware.commands.shop import Shop


async def setup(bot: Tablerunner) -> None:
    actions = (adjust, gear, harm, offers, sheet_menu)
    cards = (board, call, report, save, sheet, turn)
    bot.registry.add(
        *parts_of(records, routes, guide, scene, macros, recap, next_steps), *SUBCOMMANDS
    )
    bot.registry.add(*parts_of(*actions, *cards))
    await bot.add_cog(Hardware())
    await bot.add_cog(Shop())
