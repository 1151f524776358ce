"""The /attack command. `actions/attack` carries it out."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.slash import VISIBILITY_HELP, Interaction, RollVisibility, answer, completer, only
from cogs.scenes.actions.attack import attack_command
from cogs.scenes.actions.attackers import suggest_weapons
from cogs.scenes.actions.verbs import GameSuggestions
from cogs.scenes.commands import known_names, own_names
from cogs.scenes.routes import Aim


class AttackCommand(commands.Cog):
    @only(PLAYER)
    @command(description="Attack. What you leave out is asked on buttons")
    @describe(
        weapon="A saved attack, or one written out in full",
        target="One or more, with commas",
        character="Who attacks (default: yours; for a GM, the next NPC)",
        modifier="For this attack only, as the game counts it",
        location="Where it is aimed, in a game that has locations",
        visibility=VISIBILITY_HELP,
    )
    @autocomplete(
        weapon=completer(suggest_weapons),
        target=known_names,
        character=own_names,
        location=completer(GameSuggestions("location")),
    )
    async def attack(
        self,
        at: Interaction,
        weapon: str | None = None,
        target: str | None = None,
        character: str | None = None,
        modifier: int = 0,
        location: str | None = None,
        visibility: RollVisibility = "public",
    ) -> None:
        aim = Aim("", 0, modifier, visibility, location or "")
        await answer(
            at, lambda t: attack_command(t, weapon, target, character, aim), visibility=visibility
        )
