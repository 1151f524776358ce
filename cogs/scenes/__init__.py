"""Scenes and fights, for every game: the board, attacks, circumstances, NPCs and shared verbs."""

from bot.app import Tablerunner
from bot.gateway.groups import add_subcommands
from bot.parts import parts_of
from bot.scenes import buttons
from bot.scenes.circumstances import HELD
from bot.scenes.encounters import ENCOUNTER
from bot.scenes.rules import registered_rules
from bot.scenes.templates import ORIGIN, template_kind
from cogs.scenes import next_steps, ready_circumstances, recap, routes, sheet_extra, stale_cards
from cogs.scenes.actions import calls, circumstance_taps, circumstances, gear, harm, turns
from cogs.scenes.cards import aftermath, board, ended_board, notice
from cogs.scenes.commands.attack import AttackCommand
from cogs.scenes.commands.npc import Npcs
from cogs.scenes.commands.scene import Scenes
from cogs.scenes.commands.verbs import SharedVerbs


async def setup(bot: Tablerunner) -> None:
    registry, games = bot.registry, registered_rules(bot.registry)
    actions = (calls, circumstance_taps, circumstances, gear, harm, turns)
    cards = (board, ended_board, notice)
    registry.add(
        *parts_of(buttons, routes, *actions, *cards),
        *parts_of(next_steps, ready_circumstances, recap, sheet_extra, stale_cards),
        *(HELD, ENCOUNTER, ORIGIN),
        *map(template_kind, registry.sheets.values()),
        *map(aftermath.view_of, games),
    )
    scenes, verbs, npcs = Scenes(), SharedVerbs(games), Npcs()
    assert npcs.app_command
    add_subcommands(registry, scenes.scene, verbs.status, npcs.app_command)
    for cog in (scenes, AttackCommand(), verbs, npcs):
        await bot.add_cog(cog)
