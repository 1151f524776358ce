"""/character, for every game that registers a sheet."""

from bot.app import Tablerunner
from bot.parts import parts_of
from cogs.characters import routes
from cogs.characters.actions import portraits
from cogs.characters.commands import NPC_EXPORT, Characters, npc_import


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(*parts_of(routes, portraits), npc_import(bot.registry.sheets), NPC_EXPORT)
    await bot.add_cog(Characters(bot.registry.sheets))
