"""LaneRunner's slash commands."""

from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER
from bot.gateway.groups import Subcommand
from bot.gateway.slash import (
    NOTE,
    VISIBILITY_HELP,
    WHO,
    Interaction,
    RollVisibility,
    answer,
    anyone,
    anywhere,
    completer,
    one_of,
    only,
)
from bot.roster import NameLists, Names
from cogs.lanerunner import inputs
from cogs.lanerunner.actions import checks, contests, odds, recovery, rounds
from cogs.lanerunner.records import SHEET
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Attribute
from rules.text import N_

own_names, visible_names = completer(Names(SHEET)), completer(Names(SHEET, "visible"))
test_suggestions = completer(inputs.suggest_tests, narrow=False)
name_lists = completer(NameLists(Names(SHEET, "known")), narrow=False)
known_names = completer(Names(SHEET, "known"))

TEST = N_("Such as Intellect + Medicine (First Aid) −2 [2], or 4d12 tn 7")
INTENT = N_("Marks the roll as the one that Panicked or Enraged does not hinder")
SUCCESSES = N_("How many are needed (default: 1)")
REROLLS = N_("Rerolls from gear, help or circumstances")


def _to_attribute(value: str | None) -> Attribute | None:
    return Attribute(value) if value else None


class LaneRunner(commands.Cog):
    @anywhere
    @only(PLAYER)
    @command(description="Roll a LaneRunner check")
    @describe(
        test=TEST,
        attribute="How you go about it. Leave it out to pick on the card",
        modifier="Added to the target number",
        successes=SUCCESSES,
        rerolls=REROLLS,
        character=WHO,
        visibility=VISIBILITY_HELP,
        note=NOTE,
        intent=INTENT,
        waive="GM: a status to ignore for this roll",
    )
    @autocomplete(test=test_suggestions, character=own_names)
    @one_of(attribute=Attribute, waive=Name)
    async def check(
        self,
        at: Interaction,
        test: str,
        attribute: str | None = None,
        modifier: int = 0,
        successes: int | None = None,
        rerolls: int = 0,
        character: str | None = None,
        visibility: RollVisibility = "public",
        note: str | None = None,
        intent: Intent | None = None,
        waive: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda table: checks.start_check(
                table,
                test,
                attribute=_to_attribute(attribute),
                modifier=modifier,
                needed=successes,
                rerolls=rerolls,
                name=character,
                note=note,
                intent=intent,
                waive=Name(waive) if waive else None,
            ),
            visibility=visibility,
        )

    @anyone
    @command(description="Open a check that anyone can add their successes to")
    @describe(
        test="Such as Cooperation (Leadership) −2 [4 collective]",
        who="Characters to wait for, with commas",
        note=NOTE,
        successes=SUCCESSES,
    )
    @autocomplete(test=test_suggestions, who=name_lists)
    async def collective(
        self,
        at: Interaction,
        test: str,
        who: str | None = None,
        note: str | None = None,
        successes: int | None = None,
    ) -> None:
        await answer(at, lambda t: contests.start_collective(t, test, who, note, successes))

    @anywhere
    @anyone
    @command(description="The exact chances of a LaneRunner check, with a chart")
    @describe(
        test=TEST,
        rerolls=REROLLS,
        character=WHO,
        against="For an opposed check: the opposition's test",
        opponent="For an opposed check: who opposes",
        who="For a collective check: the characters, or how many roll bare numbers",
    )
    @autocomplete(
        test=test_suggestions,
        character=visible_names,
        against=test_suggestions,
        opponent=visible_names,
        who=name_lists,
    )
    async def odds(
        self,
        at: Interaction,
        test: str,
        rerolls: int = 0,
        character: str | None = None,
        against: str | None = None,
        opponent: str | None = None,
        who: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: odds.show_odds(t, test, rerolls, character, against, opponent, who),
            private=True,
        )


@anyone
@command(description="Offer LaneRunner's ways out of a status")
@describe(
    status="The status (default: all that they have)",
    character="The patient (default: your active character)",
    helper="Who attempts it (default: the active character of whoever taps)",
)
@autocomplete(character=known_names, helper=own_names)
@one_of(status=Name)
async def recover(
    at: Interaction,
    status: str | None = None,
    character: str | None = None,
    helper: str | None = None,
) -> None:
    name = Name(status) if status else None
    await answer(at, lambda t: recovery.offer_recoveries(t, name, character, helper))


@only(PLAYER)
@command(description="LaneRunner: rest, which lowers Exhaustion by 1 every 8 hours")
@describe(hours="How long", character="One character (default, for a GM: the whole scene)")
@autocomplete(character=own_names)
async def rest(at: Interaction, hours: int, character: str | None = None) -> None:
    await answer(at, lambda t: rounds.rest(t, hours, character))


RECOVER, REST = Subcommand("status", recover), Subcommand("scene", rest)
