"""Rundown's slash commands: /br, /chase and /ladder."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Literal

from discord.app_commands import Group, autocomplete, command, describe
from discord.ext import commands

from bot.access import PLAYER, gm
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
from bot.roster import Names
from bot.table import Table
from bot.ui.card import Reply
from cogs.rundown import chase_store, routes
from cogs.rundown.actions import (
    chase_corrections,
    chase_lineup,
    chase_rounds,
    chase_turns,
    ladders,
    skill_rolls,
)
from cogs.rundown.chase_access import TAKING_PART
from cogs.rundown.records import SHEET, ChaseRecord
from rules.rundown.chase import Ending
from rules.rundown.corrections import Correction
from rules.rundown.dice import RATINGS, parse_rating
from rules.rundown.ladder import Side, Terrain
from rules.rundown.participant import Fix, Role
from rules.text import N_, say


async def _participant_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [
        participant.name
        for participant in (await chase_store.load_running(table)).value.participants
    ]


async def _answer_in_chase(
    at: Interaction,
    action: Callable[[Table, ChaseRecord], Awaitable[Reply]],
    *,
    private: bool = False,
) -> None:
    async def run(table: Table) -> Reply:
        return await action(table, await chase_store.load_running(table))

    await answer(at, run, private=private)


own_characters, participants = completer(Names(SHEET)), completer(_participant_names)
ladder_names, skill_names = (
    completer(ladders.suggest_names),
    completer(skill_rolls.suggest_skills),
)
rating_letters = [letter.lower() for letter in RATINGS]
DICE_HELP = N_("Two ratings in place of a sheet, such as B+C or d10+d8")


class Rundown(commands.Cog):
    chase = Group(name="chase", description="Run a Blade Runner chase")
    ladder = Group(name="ladder", description="Obstacle ladders for chases")

    @anywhere
    @only(PLAYER)
    @command(description="Roll a Blade Runner skill, with Push")
    @describe(
        skill="The skill",
        dice=DICE_HELP,
        edge="Advantage adds a die; disadvantage takes one away",
        character=WHO,
        visibility=VISIBILITY_HELP,
        note=NOTE,
    )
    @autocomplete(skill=skill_names, character=own_characters)
    async def br(
        self,
        at: Interaction,
        skill: str,
        dice: str | None = None,
        edge: Literal["advantage", "disadvantage", "none"] = "none",
        character: str | None = None,
        visibility: RollVisibility = "public",
        note: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: skill_rolls.roll_from_command(t, skill, dice, edge, character, note),
            visibility=visibility,
        )

    @anyone
    @chase.command(name="start", description="Start a chase here. Every later step is a button")
    @describe(
        terrain="The layer that it runs in (default: foot)",
        lead="The starting LEAD: 3 close, 4 standard, 5 distant",
        ladder="The obstacles (default: a stock ladder for the terrain)",
        npc_side="Which side the GM plays (default: prey)",
        npc_name="The NPC side's name, or an NPC or template to roll",
        npc_dice="The NPC side's two ratings (default: B+C)",
        prey_terrain="The prey's layer, if it differs",
        npc_edge="The NPC side has a real edge: an advantage die on its role rolls",
    )
    @autocomplete(ladder=ladder_names, npc_name=completer(chase_lineup.suggest_npcs))
    @one_of(terrain=Terrain, prey_terrain=Terrain)
    async def chase_start(
        self,
        at: Interaction,
        terrain: str = "foot",
        lead: int | None = None,
        ladder: str | None = None,
        npc_side: Literal["prey", "pursuers", "none"] = "prey",
        npc_name: str | None = None,
        npc_dice: str | None = None,
        prey_terrain: str | None = None,
        npc_edge: bool = False,
    ) -> None:
        await answer(
            at,
            lambda table: chase_lineup.start_chase(
                table,
                terrain=Terrain(terrain),
                prey_terrain=Terrain(prey_terrain or terrain),
                lead=lead,
                ladder=ladder,
                npc_side=None if npc_side == "none" else Side(npc_side),
                npc_name=npc_name,
                npc_dice=npc_dice,
                npc_edge=npc_edge,
            ),
        )

    @only(PLAYER)
    @chase.command(name="join", description="Join the chase, with a sheet or two ratings")
    @describe(
        side="Default: the side that is not the NPCs'",
        character=WHO,
        dice=DICE_HELP,
        name="With dice: the name to go by",
        replicant="With dice: a replicant, who can push twice",
        passenger_of="The driver to ride with",
        maneuverability="The vehicle's rating (default: the sheet's)",
    )
    @autocomplete(character=completer(chase_lineup.suggest_joiners), passenger_of=participants)
    @one_of(side=Side, maneuverability=rating_letters)
    async def chase_join(
        self,
        at: Interaction,
        side: str | None = None,
        character: str | None = None,
        dice: str | None = None,
        name: str | None = None,
        replicant: bool = False,
        passenger_of: str | None = None,
        maneuverability: str | None = None,
    ) -> None:
        await _answer_in_chase(
            at,
            lambda table, chase: chase_lineup.join(
                table,
                chase,
                Side(side) if side else None,
                dice,
                character=character,
                name=name,
                driver=passenger_of,
                maneuverability=maneuverability,
                replicant=replicant,
            ),
            private=True,
        )

    @only(TAKING_PART)
    @chase.command(name="leave", description="Leave the chase")
    @describe(character="Who leaves (default: you)")
    @autocomplete(character=participants)
    async def chase_leave(self, at: Interaction, character: str | None = None) -> None:
        await _answer_in_chase(
            at, lambda t, chase: chase_lineup.leave(t, chase, name=character), private=True
        )

    @only(TAKING_PART)
    @chase.command(name="roll", description="Take a role this round, and roll it")
    @describe(
        role="Your role",
        skill="For Pressure (default: your best)",
        gambit="Once a chase: disadvantage, then double or out",
        dice="Two ratings for this role roll only, and not its Toll",
        character="Who rolls (default: you)",
        npc="Roll for the NPC side",
    )
    @autocomplete(skill=skill_names, character=participants)
    @one_of(role=Role)
    async def chase_roll(
        self,
        at: Interaction,
        role: str,
        skill: str | None = None,
        gambit: bool = False,
        dice: str | None = None,
        character: str | None = None,
        npc: bool = False,
    ) -> None:
        await answer(
            at,
            lambda t: chase_turns.roll_from_command(
                t, Role(role), skill, gambit, dice, character, npc
            ),
            private=True,
        )

    @only(routes.MAY_ADVANCE)
    @chase.command(name="next", description="Begin round 1, or resolve the round and go on")
    async def chase_next(self, at: Interaction) -> None:
        await _answer_in_chase(at, chase_rounds.advance_round)

    @only(routes.MAY_CALL_OVERTIME)
    @chase.command(name="overtime", description="Play one more round. LEAD first falls by 1")
    async def chase_overtime(self, at: Interaction) -> None:
        await _answer_in_chase(at, chase_rounds.call_overtime)

    @only(routes.MAY_END)
    @chase.command(name="end", description="End the chase")
    @describe(outcome="Force an outcome (default: by LEAD)")
    @one_of(outcome=[ending.name.lower().replace("_", "-") for ending in Ending])
    async def chase_end(self, at: Interaction, outcome: str = "lead") -> None:
        await _answer_in_chase(at, lambda t, chase: chase_rounds.end_chase(t, chase, outcome))

    @anyone
    @chase.command(name="show", description="Bring the tracker to the foot of the channel")
    async def chase_show(self, at: Interaction) -> None:
        await answer(at, chase_lineup.show_tracker)

    @only(routes.MAY_CORRECT)
    @chase.command(name="set", description="Correct the chase. With no options, opens a panel")
    @describe(
        lead="LEAD, from 0 to 8",
        collateral="Collateral, from 0 to 6",
        round="The round to be in, from 1 to 9",
        character="Whom the options below are for",
        bank="Their bank",
        role="Their role this round",
        successes="What they rolled this round, before a Gambit doubles it",
        fix="Something to do to them",
        edge="Whether their role rolls have an advantage die",
        maneuverability="Their vehicle's rating",
    )
    @autocomplete(character=participants)
    @one_of(role=Role, maneuverability=rating_letters)
    async def chase_set(
        self,
        at: Interaction,
        lead: int | None = None,
        collateral: float | None = None,
        round: int | None = None,
        character: str | None = None,
        bank: int | None = None,
        role: str | None = None,
        successes: int | None = None,
        fix: Fix | None = None,
        edge: bool | None = None,
        maneuverability: str | None = None,
    ) -> None:
        vehicle = parse_rating(maneuverability) if maneuverability else None
        correction = Correction(fix, bank, Role(role) if role else None, successes, edge, vehicle)
        await answer(
            at,
            lambda t: chase_corrections.set_values(
                t, lead, collateral, round, character, correction
            ),
        )

    @only(routes.MAY_EDIT_LADDER)
    @chase.command(name="rung", description="Edit this chase's ladder: one rung, or all in a form")
    @describe(
        number="Which rung (default: the current one)",
        text="Such as: Night market | toll | crowded | tilt prey",
    )
    async def chase_rung(
        self, at: Interaction, number: int | None = None, text: str | None = None
    ) -> None:
        await answer(at, lambda t: chase_corrections.edit_rung(t, number, text), private=True)

    @only(routes.MAY_SEE_ODDS)
    @chase.command(name="odds", description="The exact chance of each ending, if everyone runs")
    async def chase_odds(self, at: Interaction) -> None:
        await _answer_in_chase(at, chase_rounds.show_odds, private=True)

    @anyone
    @chase.command(name="log", description="The rounds of the current or the last chase")
    async def chase_log(self, at: Interaction) -> None:
        await answer(at, lambda t: chase_rounds.show_log(t, 0), private=True)

    @only(routes.MAY_SAVE_LADDER)
    @ladder.command(name="save", description="GM: write or change a ladder, in a form")
    @describe(name="Its name", rungs="To skip the form: six rungs, with semicolons between them")
    async def ladder_save(
        self, at: Interaction, name: str | None = None, rungs: str | None = None
    ) -> None:
        await answer(at, lambda t: ladders.save_ladder(t, name, rungs), private=True)

    @anyone
    @ladder.command(name="list", description="The ladders that you can use")
    async def ladder_list(self, at: Interaction) -> None:
        await answer(at, lambda t: ladders.list_ladders(t, 0), private=True)

    @only(gm(say("Only a GM can read a ladder's rungs.")))
    @ladder.command(name="show", description="GM: read a ladder's rungs")
    @describe(name="The ladder")
    @autocomplete(name=ladder_names)
    async def ladder_show(self, at: Interaction, name: str) -> None:
        await answer(at, lambda t: ladders.show_ladder(t, name), private=True)

    @only(gm(say("Only a GM can delete a ladder.")))
    @ladder.command(name="delete", description="GM: delete a saved ladder")
    @describe(name="The ladder")
    @autocomplete(name=ladder_names)
    async def ladder_delete(self, at: Interaction, name: str) -> None:
        await answer(at, lambda t: ladders.delete_ladder(t, name), private=True)
