"""/damage, /heal, /status, /call and /opposed, which work in the character's or scene's game."""

from collections.abc import Sequence
from typing import Any

from discord.app_commands import Group, autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER, Who, gm
from bot.gateway.slash import NOTE, WHO, Interaction, answer, anyone, completer, one_of, only
from bot.roster import Names
from bot.scenes.rules import SceneRules
from bot.scenes.verbs import Call, Condition, Damage, Healing, Opposed
from cogs.scenes.actions import statuses, verbs
from cogs.scenes.actions.circumstances import circumstance_command
from cogs.scenes.commands import SEVERAL_HELP, known_names, own_names
from rules.circumstances.values import Lasts
from rules.text import N_, say

known_name = completer(Names(None, "known"))
tests = completer(verbs.GameSuggestions("test"), narrow=False)
locations = completer(verbs.GameSuggestions("location"))
TEST_HELP = N_("As the game writes it, such as Medicine −2 [2], Firearms, or AGL")
needs_consent = only(
    Who(say("anyone; someone else's character waits for their tap or a GM's"), rank="anyone")
)


class SharedVerbs(commands.Cog):
    status = Group(name="status", description="Statuses, and circumstances that the table makes up")

    def __init__(self, games: Sequence[SceneRules[Any]]) -> None:
        """Fills each option's list of choices with the words of every game."""
        worded = (self.damage, self.heal, self.opposed, self.status_add, self.status_remove)
        for each in worded:
            fixed = (option.name for option in each.parameters if not option.autocomplete)
            for option in (option for option in fixed if option in verbs.WORD_OPTIONS):
                words = (word for rules in games for word in rules.verbs.words.get(option, ()))
                one_of(**{option: list(dict.fromkeys(words))[:25]})(each)

    @needs_consent
    @command(description="Deal damage, by the rules of the character's game")
    @describe(
        amount="The damage, before armour",
        character=SEVERAL_HELP,
        type="What sort it is (default: the game's usual)",
        location="LaneRunner: where it lands (default: torso)",
        attribute="LaneRunner: what a crossing Impairs. Hardware: what it comes straight off",
        dice="In place of an amount, such as d6+1",
    )
    @autocomplete(character=known_names, location=locations)
    async def damage(
        self,
        at: Interaction,
        amount: int | None = None,
        character: str | None = None,
        type: str | None = None,
        location: str | None = None,
        attribute: str | None = None,
        dice: str | None = None,
    ) -> None:
        damage = Damage(amount, dice, type, location, attribute)
        await answer(at, lambda t: verbs.damage_command(t, character, damage))

    @anyone
    @command(description="Restore points, by the rules of the character's game")
    @describe(
        amount="The points restored",
        character=SEVERAL_HELP,
        pool="Which pool (default: Vitality, Health or ST)",
        treatment="LaneRunner: spend the patient's one Treatment of this scene",
    )
    @autocomplete(character=known_names)
    async def heal(
        self,
        at: Interaction,
        amount: int,
        character: str | None = None,
        pool: str | None = None,
        treatment: bool = False,
    ) -> None:
        await answer(
            at, lambda t: verbs.heal_command(t, character, Healing(amount, pool, treatment))
        )

    @only(gm(say("Only a GM can call for a check.")))
    @command(description="GM: call for a roll, which each player answers with one tap")
    @describe(
        test=TEST_HELP,
        who="Characters or members, with commas, or all pcs (default: anyone)",
        note=NOTE,
        successes="How many are needed (default: 1)",
    )
    @autocomplete(test=tests, who=known_names)
    async def call(
        self,
        at: Interaction,
        test: str,
        who: str | None = None,
        note: str | None = None,
        successes: int | None = None,
    ) -> None:
        await answer(at, lambda t: verbs.call_for_roll(t, who, Call(test, successes, note)))

    @only(PLAYER)
    @command(description="Roll against someone, by the rules of your game")
    @describe(
        test=TEST_HELP,
        opponent="Who opposes (default: anyone who answers)",
        against="The opposition's test, or bare numbers (default: yours, with no modifier)",
        character=WHO,
        rerolls="LaneRunner: rerolls from gear, help or circumstances",
        intent="LaneRunner: marks the roll as the one that Panicked or Enraged does not hinder",
        note=NOTE,
    )
    @autocomplete(test=tests, opponent=known_name, against=tests, character=completer(Names(None)))
    async def opposed(
        self,
        at: Interaction,
        test: str,
        opponent: str | None = None,
        against: str | None = None,
        character: str | None = None,
        rerolls: int = 0,
        intent: str | None = None,
        note: str | None = None,
    ) -> None:
        contest = Opposed(test, opponent, against, character, rerolls, intent, note)
        await answer(at, lambda t: verbs.roll_opposed(t, contest))

    @needs_consent
    @status.command(name="add", description="Give a status, and roll any test that it brings")
    @describe(
        status="The status",
        level="Its X",
        character=SEVERAL_HELP,
        attribute="For Impaired and Injured",
        type="For Afflicted (default: physical)",
        location="For Afflicted (default: torso)",
        duration="For Stunned: a number of rounds (default: 1), or words",
    )
    @autocomplete(
        status=completer(statuses.suggest_statuses), character=known_names, location=locations
    )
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
        condition = Condition(status, level, attribute, type, location, duration)
        await answer(at, lambda t: verbs.add_status(t, character, condition))

    @only(
        Who(say("anyone; a player's that is more than a hindrance waits for a GM"), rank="anyone")
    )
    @status.command(
        name="circumstance", description="Make up a status, such as darkness, that rolls then count"
    )
    @describe(
        name="Such as Darkness, High ground or Surrendered",
        effect="Such as -2, rerolls 1, disadvantage, hard, edge or out. Add attacks or against",
        character="One or more, with commas (default: for a GM the scene, and else your own)",
        lasts="For the scene (the default), for one roll, or until it is removed",
    )
    @autocomplete(
        name=completer(statuses.suggest_ready),
        effect=completer(statuses.suggest_effects, narrow=False),
        character=known_names,
    )
    async def status_circumstance(
        self,
        at: Interaction,
        name: str,
        effect: str | None = None,
        character: str | None = None,
        lasts: Lasts = "scene",
    ) -> None:
        await answer(at, lambda t: circumstance_command(t, name, effect, character, lasts))

    @only(PLAYER)
    @status.command(name="remove", description="End a status or a circumstance, with no check")
    @describe(
        status="The status or circumstance. To name the scene's and a character exempts them",
        character=SEVERAL_HELP,
        attribute="For Impaired and Injured",
    )
    @autocomplete(status=completer(statuses.suggest_removable), character=own_names)
    async def status_remove(
        self,
        at: Interaction,
        status: str,
        character: str | None = None,
        attribute: str | None = None,
    ) -> None:
        condition = Condition(status, attribute=attribute)
        await answer(at, lambda t: statuses.remove_status(t, character, condition))

    @anyone
    @status.command(
        name="list", description="A character's statuses and circumstances, and what each does"
    )
    @describe(character=WHO)
    @autocomplete(character=known_name)
    async def status_list(self, at: Interaction, character: str | None = None) -> None:
        await answer(at, lambda t: statuses.list_statuses(t, character), private=True)
