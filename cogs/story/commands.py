"""/counter, /note and /log recap."""

from discord.app_commands import Group, autocomplete, command, describe
from discord.ext import commands

from bot.gateway.groups import Subcommand
from bot.gateway.slash import Interaction, answer, anyone, completer, only
from bot.roster import Names
from cogs.story import counters, notes, recap
from cogs.story.routes import KEEPER
from rules.text import N_

counter_names = autocomplete(
    name=completer(counters.suggest_titles), character=completer(Names(None))
)
CHARACTER_HELP = N_("Whose it is (default: the table's, or for a player, their character's)")


class Story(commands.Cog):
    counter = Group(name="counter", description="Counters and clocks: Heat, ammo, a countdown")

    @only(KEEPER)
    @counter.command(name="set", description="Make, change or show a counter, with +1 and −1")
    @describe(
        name="What it counts",
        value="Its value (default: as it is, or 0)",
        max="Makes it a clock, which says when it fills. 0 takes that away",
        character=CHARACTER_HELP,
        hidden="GM: only GMs know of it",
    )
    @counter_names
    async def counter_set(
        self,
        at: Interaction,
        name: str,
        value: int | None = None,
        max: int | None = None,
        character: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        await answer(
            at, lambda t: counters.set_counter(t, name, value, max, character, hidden), private=True
        )

    @anyone
    @counter.command(name="list", description="The counters and clocks that you can see")
    async def counter_list(self, at: Interaction) -> None:
        await answer(at, lambda t: counters.list_counters(t, 0), private=True)

    @only(KEEPER)
    @counter.command(name="delete", description="Delete a counter")
    @describe(name="The counter", character=CHARACTER_HELP)
    @counter_names
    async def counter_delete(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: counters.delete_counter(t, name, character), private=True)

    @anyone
    @command(description="Put a line in the log, and in the next recap")
    @describe(
        text="What happened",
        hidden="Only you and GMs can read it",
        character="Whose history it belongs to",
    )
    @autocomplete(character=completer(Names(None, "known")))
    async def note(
        self, at: Interaction, text: str, hidden: bool = False, character: str | None = None
    ) -> None:
        await answer(at, lambda t: notes.add_note(t, text, hidden, character), private=hidden)


@anyone
@command(name="recap", description="The story since your last recap, without the dice")
@describe(days="Look back this many days instead")
async def log_recap(at: Interaction, days: int | None = None) -> None:
    await answer(at, lambda t: recap.show_recap(t, days), private=True)


RECAP = Subcommand("log", log_recap)
