"""The /macro commands."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.slash import (
    VISIBILITY_HELP,
    Interaction,
    RollVisibility,
    answer,
    anywhere,
    completer,
    only,
)
from cogs.macros import actions
from rules.text import N_

CHARACTER_HELP = N_(
    "Whose macro it is, or me (default: the nearest of yours with one of that name)"
)

holders, macro_names = completer(actions.suggest_holders), completer(actions.suggest_names)


class Macros(commands.GroupCog, name="macro", description=N_("Saved rolls")):
    """An option can name an NPC or its macro, so each command is deferred in private."""

    @anywhere
    @only(PLAYER)
    @command(description="Save a roll under a name, for a character's sheet and for Act")
    @describe(
        name="What to call it. One of that name is replaced",
        roll="Dice, a LaneRunner test, a Blade Runner skill or a Hardware save",
        character="Whose it is, or me (default: your active character, if you have one)",
    )
    @autocomplete(character=holders)
    async def save(
        self, at: Interaction, name: str, roll: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: actions.save_macro(t, name, roll, character), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Roll a macro")
    @describe(name="The macro", visibility=VISIBILITY_HELP, character=CHARACTER_HELP)
    @autocomplete(name=macro_names, character=holders)
    async def roll(
        self,
        at: Interaction,
        name: str,
        visibility: RollVisibility = "public",
        character: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: actions.roll_macro(t, name, character),
            private=True,
            visibility=visibility,
        )

    @anywhere
    @only(PLAYER)
    @command(name="list", description="List your macros, with a menu to roll from")
    @describe(character="Only this character's, or with me only your own")
    @autocomplete(character=holders)
    async def list_(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: actions.list_macros(t, character), private=True)

    @anywhere
    @only(PLAYER)
    @command(description="Delete a macro. It can be undone")
    @describe(name="The macro", character=CHARACTER_HELP)
    @autocomplete(name=macro_names, character=holders)
    async def delete(self, at: Interaction, name: str, character: str | None = None) -> None:
        await answer(at, lambda t: actions.delete_macro(t, name, character), private=True)
