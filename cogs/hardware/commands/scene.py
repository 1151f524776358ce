"""Hardware's own commands under /scene."""

from discord.app_commands import autocomplete, command, describe

from bot.gateway.groups import Subcommand
from bot.gateway.slash import Interaction, answer, one_of, only
from cogs.hardware import routes
from cogs.hardware.actions import fights, statuses
from cogs.hardware.commands.options import player, several
from rules.hardware.stance import COVER


@only(routes.START_FIGHT.who)
@command(description="Admin: open a Hardware fight, with the first-round AGL saves")
@describe(saves="False lets every PC act first, as in an ambush")
async def fight(at: Interaction, saves: bool = True) -> None:
    await answer(at, lambda t: fights.start_fight(t, saves))


@only(routes.RESOLVE.who)
@command(description="Admin: roll what this side of a Hardware fight has declared")
async def resolve(at: Interaction) -> None:
    await answer(at, fights.resolve_turn)


@player
@command(description="Hardware: put characters behind cover, or take them out of it")
@describe(
    level="Light takes 1 off damage. Heavy takes 2, and Impairs attacks from behind it",
    character="One or more with commas, or all pcs or all npcs (default: your active character)",
)
@autocomplete(character=several)
@one_of(level=COVER)
async def cover(at: Interaction, level: str, character: str | None = None) -> None:
    await answer(at, lambda t: statuses.set_cover(t, level, character))


SUBCOMMANDS = (Subcommand("scene", fight), Subcommand("scene", resolve), Subcommand("scene", cover))
