"""LaneRunner's slash commands."""

from typing import Literal

from discord import app_commands
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot.roster import Names
from bot.ui.slash import (
    NOTE,
    VISIBILITY_HELP,
    WHO,
    Interaction,
    RollVisibility,
    answer,
    completer,
    one_of,
)
from cogs.lanerunner import suggestions
from cogs.lanerunner.actions import checks, contests, harm, odds, scenes, statuses
from cogs.lanerunner.records import SHEET
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Attribute, DamageType, Derived

own, anyone = completer(Names(SHEET)), completer(Names(SHEET, "visible"))
tests = completer(suggestions.tests, narrow=False)
several = completer(suggestions.several, narrow=False)
locations = completer(suggestions.locations)

TEST = "Such as Intellect + Medicine (First Aid) −2 [2], or 4d12 tn 7"
INTENT = "Marks the roll as the one that Panicked or Enraged does not hinder"
REROLLS = "Rerolls from gear, help or circumstances"


def _attribute(value: str | None) -> Attribute | None:
    return Attribute(value) if value else None


class LaneRunner(commands.Cog):
    status = app_commands.Group(name="status", description="LaneRunner statuses")
    scene = app_commands.Group(name="scene", description="This channel's LaneRunner board")

    @command(description="Roll a LaneRunner check")
    @describe(
        test=TEST,
        attribute="How you go about it. Leave it out to pick on the card",
        modifier="Added to the target number",
        successes="How many are needed (default: 1)",
        rerolls=REROLLS,
        character=WHO,
        visibility=VISIBILITY_HELP,
        note=NOTE,
        intent=INTENT,
        waive="GM: a status to ignore for this roll",
    )
    @autocomplete(test=tests, character=own)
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
            lambda table: checks.check(
                table,
                test,
                attribute=_attribute(attribute),
                modifier=modifier,
                needed=successes,
                rerolls=rerolls,
                name=character,
                visibility=visibility,
                note=note,
                intent=intent,
                waive=Name(waive) if waive else None,
            ),
            private=visibility == "private",
        )

    @command(description="GM: call for a check, which each player answers with one tap")
    @describe(test=TEST, who="Characters or members, with commas (default: anyone)", note=NOTE)
    @autocomplete(test=tests, who=several)
    async def call(
        self, at: Interaction, test: str, who: str | None = None, note: str | None = None
    ) -> None:
        await answer(at, lambda t: contests.call(t, test, who, note))

    @command(description="Roll against someone: the most successes win")
    @describe(
        test=TEST,
        opponent="Who opposes (default: anyone who answers)",
        against="The opposition's test, or bare numbers (default: yours, with no modifier)",
        character=WHO,
        rerolls=REROLLS,
        intent=INTENT,
        note=NOTE,
    )
    @autocomplete(test=tests, opponent=anyone, against=tests, character=own)
    async def opposed(
        self,
        at: Interaction,
        test: str,
        opponent: str | None = None,
        against: str | None = None,
        character: str | None = None,
        rerolls: int = 0,
        intent: Intent | None = None,
        note: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: contests.opposed(
                t, test, opponent, against, character, rerolls, intent, note
            ),
        )

    @command(description="Open a check that anyone can add their successes to")
    @describe(
        test="Such as Cooperation (Leadership) −2 [4 collective]",
        who="Characters to wait for, with commas",
        note=NOTE,
    )
    @autocomplete(test=tests, who=several)
    async def collective(
        self, at: Interaction, test: str, who: str | None = None, note: str | None = None
    ) -> None:
        await answer(at, lambda t: contests.collective(t, test, who, note))

    @command(description="The exact chances of a LaneRunner check, with a chart")
    @describe(
        test=TEST,
        rerolls=REROLLS,
        character=WHO,
        against="For an opposed check: the opposition's test",
        opponent="For an opposed check: who opposes",
        who="For a collective check: the characters, or how many roll bare numbers",
    )
    @autocomplete(test=tests, character=anyone, against=tests, opponent=anyone, who=several)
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
            lambda t: odds.odds(t, test, rerolls, character, against, opponent, who),
            private=True,
        )

    @command(description="Deal LaneRunner damage, with armour, crossings and Impairments")
    @describe(
        amount="The damage, before armour",
        character=WHO,
        type="Physical and thermal hit Vitality; stress and fear hit Willpower",
        location="Where it lands (default: torso)",
        attribute="The Attribute to Impair if the pool is crossed",
    )
    @autocomplete(character=anyone, location=locations)
    @one_of(type=DamageType, attribute=Attribute)
    async def damage(
        self,
        at: Interaction,
        amount: int,
        character: str | None = None,
        type: str = "physical",
        location: str | None = None,
        attribute: str | None = None,
    ) -> None:
        sort, chosen = DamageType(type), _attribute(attribute)
        await answer(at, lambda t: harm.damage(t, amount, character, sort, location, chosen))

    @command(description="Restore a LaneRunner character's Vitality or Willpower")
    @describe(
        amount="The points restored",
        character=WHO,
        pool="Which pool (default: vitality)",
        treatment="Spend the patient's one Treatment of this scene",
    )
    @autocomplete(character=anyone)
    async def heal(
        self,
        at: Interaction,
        amount: int,
        character: str | None = None,
        pool: Literal["vitality", "willpower"] = "vitality",
        treatment: bool = False,
    ) -> None:
        await answer(
            at, lambda t: harm.heal(t, amount, character, Derived(pool.title()), treatment)
        )

    @status.command(name="add", description="Give a status, and roll any test that it brings")
    @describe(
        status="The status",
        level="Its X",
        character=WHO,
        attribute="For Impaired and Injured",
        type="For Afflicted (default: physical)",
        location="For Afflicted (default: torso)",
        duration="For Stunned: a number of rounds (default: 1), or words",
    )
    @autocomplete(character=anyone, location=locations)
    @one_of(status=Name, attribute=Attribute, type=DamageType)
    async def status_add(
        self,
        at: Interaction,
        status: str,
        level: int | None = None,
        character: str | None = None,
        attribute: str | None = None,
        type: str | None = None,
        location: str | None = None,
        duration: str | None = None,
    ) -> None:
        name, on, sort = Name(status), _attribute(attribute), DamageType(type) if type else None
        await answer(
            at, lambda t: statuses.add(t, name, level, character, on, sort, location, duration)
        )

    @status.command(name="remove", description="End a status, with no check")
    @describe(status="The status", character=WHO, attribute="For Impaired and Injured")
    @autocomplete(character=own)
    @one_of(status=Name, attribute=Attribute)
    async def status_remove(
        self,
        at: Interaction,
        status: str,
        character: str | None = None,
        attribute: str | None = None,
    ) -> None:
        await answer(
            at, lambda t: statuses.remove(t, Name(status), character, _attribute(attribute))
        )

    @status.command(name="list", description="A character's statuses, and what each does")
    @describe(character=WHO)
    @autocomplete(character=anyone)
    async def status_list(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: statuses.show(t, character), private=True)

    @status.command(name="recover", description="Offer the book's ways out of a status")
    @describe(
        status="The status (default: all that they have)",
        character="The patient (default: your active character)",
        helper="Who attempts it (default: the active character of whoever taps)",
    )
    @autocomplete(character=anyone, helper=own)
    @one_of(status=Name)
    async def status_recover(
        self,
        at: Interaction,
        status: str | None = None,
        character: str | None = None,
        helper: str | None = None,
    ) -> None:
        name = Name(status) if status else None
        await answer(at, lambda t: statuses.recover(t, name, character, helper))

    @scene.command(name="start", description="GM: start a scene, with a live board")
    @describe(title="What to call it")
    async def scene_start(self, at: Interaction, title: str | None = None) -> None:
        await answer(at, lambda t: scenes.start(t, title))

    @scene.command(name="show", description="Bring the board to the foot of the channel")
    async def scene_show(self, at: Interaction) -> None:
        await answer(at, scenes.show)

    @scene.command(name="add", description="Bring characters into this scene")
    @describe(character="One or more, with commas (default: your active one)")
    @autocomplete(character=several)
    async def scene_add(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: scenes.add(t, character))

    @scene.command(name="remove", description="Take a character out of this scene")
    @describe(character=WHO)
    @autocomplete(character=own)
    async def scene_remove(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: scenes.remove(t, character))

    @scene.command(name="round", description="GM: end the round, and tick every status")
    async def scene_round(self, at: Interaction) -> None:
        await answer(at, scenes.end_round)

    @scene.command(name="end", description="GM: end the scene, and all that lasts for one")
    async def scene_end(self, at: Interaction) -> None:
        await answer(at, scenes.end)

    @scene.command(name="rest", description="Rest, which lowers Exhaustion by 1 every 8 hours")
    @describe(hours="How long", character="One character (default, for a GM: the whole scene)")
    @autocomplete(character=own)
    async def scene_rest(self, at: Interaction, hours: int, character: str | None = None) -> None:
        await answer(at, lambda t: scenes.rest(t, hours, character))
