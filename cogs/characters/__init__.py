"""/character, for every game that registers a sheet."""

from bot.app import Tablerunner
from bot.biographies import BIOGRAPHY
from bot.parts import parts_of
from cogs.characters import routes
from cogs.characters.actions import biography, builder, editing, portraits, starting
from cogs.characters.commands import NPC_EXPORT, NPC_IMPORT, Characters


async def setup(bot: Tablerunner) -> None:
    actions = (portraits, editing, biography, builder, starting)
    bot.registry.add(*parts_of(routes, *actions), BIOGRAPHY, NPC_IMPORT, NPC_EXPORT)
    await bot.add_cog(Characters())
