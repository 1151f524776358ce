"""The Rundown cog: Blade Runner rolls, attacks and chases."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.rundown import chase_index, guide, next_steps, opening, recap, records, routes, scene
from cogs.rundown.actions import adjust, chase_to_scene, damage_and_healing, skill_rolls
from cogs.rundown.cards import (
    attack_or_opposed,
    called_roll,
    chase_summary,
    chase_tracker,
    sheet,
    skill_roll,
)
from cogs.rundown.commands import Rundown


async def setup(bot: Tablerunner) -> None:
    actions = (adjust, chase_to_scene, damage_and_healing)
    cards = (called_roll, attack_or_opposed, skill_roll, sheet, chase_summary, chase_tracker)
    bot.registry.add(*parts_of(records, routes, guide, scene, skill_rolls, opening, chase_index))
    bot.registry.add(*parts_of(*actions, *cards, recap, next_steps))
    await bot.add_cog(Rundown())
