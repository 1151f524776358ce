"""Scenes and fights, for every game: the board, attacks, NPC templates and the shared verbs."""

from bot.app import Tablerunner
from bot.gateway.groups import add_subcommands
from bot.parts import parts_of
from bot.scenes import buttons
from bot.scenes.rules import SceneRules
from bot.scenes.templates import template_kind
from cogs.scenes import recap, routes, stale_cards
from cogs.scenes.actions import harm, turns
from cogs.scenes.cards import board, ended_board
from cogs.scenes.commands.attack import AttackCommand
from cogs.scenes.commands.npc import Npcs
from cogs.scenes.commands.scene import Scenes
from cogs.scenes.commands.verbs import SharedVerbs


async def setup(bot: Tablerunner) -> None:
    registry = bot.registry
    registry.add(
        *parts_of(buttons, routes, board, ended_board, stale_cards, harm, turns, recap),
        *map(template_kind, registry.sheets.values()),
    )
    scenes = Scenes(registry.sheets)
    verbs = SharedVerbs(sorted(registry.of(SceneRules).values(), key=lambda rules: rules.rank))
    npcs = Npcs(registry.sheets)
    assert npcs.app_command
    add_subcommands(registry, scenes.scene, verbs.status, npcs.app_command)
    for cog in (scenes, AttackCommand(), verbs, npcs):
        await bot.add_cog(cog)
