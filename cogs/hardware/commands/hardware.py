"""/save, and the rest of /hardware."""

from typing import Literal

from discord.app_commands import autocomplete, command, describe

from bot.gateway.slash import (
    NOTE,
    VISIBILITY_HELP,
    WHO,
    Interaction,
    RollVisibility,
    answer,
    anyone,
    anywhere,
    one_of,
)
from cogs.hardware.actions import downtime, encounters, hacks, harm, morale, saves, tasks
from cogs.hardware.commands.gear import GearCommands
from cogs.hardware.commands.options import (
    SEVERAL,
    admin,
    groups,
    known,
    modules,
    own,
    player,
    several,
    several_known,
)
from rules.hardware.attributes import Attribute
from rules.hardware.contractors import ROLES
from rules.hardware.recovery import Rest
from rules.hardware.save import Difficulty
from rules.hardware.threats import INDEX
from rules.text import N_, say


def _attribute(value: str | None) -> Attribute | None:
    return Attribute(value) if value else None


AMOUNT = N_("A number or dice. With d8+d8, the higher die counts")
CREW = N_("Admin: every living Hardware PC")


class Hardware(GearCommands):
    hardware = GearCommands.hardware

    @anywhere
    @anyone
    @command(description="Roll a Hardware save")
    @describe(
        attribute="What to roll under",
        difficulty="Roll twice, and keep the better or the worse",
        score="A score in place of a sheet",
        character=WHO,
        visibility=VISIBILITY_HELP,
        other="For an opposed or joint action: suggests which of the two saves",
        note=NOTE,
    )
    @autocomplete(character=known, other=known)
    @one_of(attribute=Attribute)
    async def save(
        self,
        at: Interaction,
        attribute: str,
        difficulty: Difficulty | None = None,
        score: int | None = None,
        character: str | None = None,
        visibility: RollVisibility = "public",
        other: str | None = None,
        note: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: saves.make_save(
                t, Attribute(attribute), difficulty, score, character, other, note
            ),
            visibility=visibility,
        )

    @anyone
    @hardware.command(description="Deal damage: Armor, ST, BOD, and the critical save")
    @describe(
        amount=AMOUNT, character=SEVERAL, cover="1 or 2", direct="Outside combat: straight off this"
    )
    @autocomplete(character=several_known)
    @one_of(direct=Attribute)
    async def damage(
        self,
        at: Interaction,
        amount: str,
        character: str | None = None,
        cover: int = 0,
        direct: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: harm.harm_by_name(t, "damage", amount, character, cover, _attribute(direct)),
        )

    @anyone
    @hardware.command(description="Deal Stress: Damping, ST, CTR, and the critical save")
    @describe(amount=AMOUNT, character=SEVERAL)
    @autocomplete(character=several_known)
    async def stress(self, at: Interaction, amount: str, character: str | None = None) -> None:
        await answer(at, lambda t: harm.harm_by_name(t, "Stress", amount, character))

    @anyone
    @hardware.command(
        description="Time, tools and training: whether it is impossible, a save, or sure"
    )
    @describe(
        time="There is no hurry",
        tools="The usual tools are at hand",
        training="They have the background for it",
        attribute="The save, if it comes to one",
        character=WHO,
    )
    @autocomplete(character=known)
    @one_of(attribute=Attribute)
    async def task(
        self,
        at: Interaction,
        time: bool | None = None,
        tools: bool | None = None,
        training: bool | None = None,
        attribute: str | None = None,
        character: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: tasks.start_task(
                t, (time, tools, training), _attribute(attribute), character
            ),
        )

    @player
    @hardware.command(description="Rest: ST, then Fatigue, then Attributes, Wounds and Strain")
    @describe(length="How long (default: short)", character=SEVERAL, crew=CREW)
    @autocomplete(character=several)
    async def rest(
        self,
        at: Interaction,
        length: Rest = "short",
        character: str | None = None,
        crew: bool = False,
    ) -> None:
        await answer(at, lambda t: downtime.rest(t, length, character, crew))

    @anyone
    @hardware.command(
        description="End Critical Damage with a medkit, or Critical Stress with drugs"
    )
    @describe(character=WHO, remedy="Default: whichever is needed")
    @autocomplete(character=known)
    async def stabilize(
        self,
        at: Interaction,
        character: str | None = None,
        remedy: Literal["medkit", "drugs"] | None = None,
    ) -> None:
        await answer(at, lambda t: harm.stabilize(t, character, remedy))

    @player
    @hardware.command(description="Mark someone as Deprived, or as no longer so")
    @describe(character=SEVERAL, deprived="False ends it", crew=CREW)
    @autocomplete(character=several)
    async def deprived(
        self,
        at: Interaction,
        character: str | None = None,
        deprived: bool = True,
        crew: bool = False,
    ) -> None:
        await answer(at, lambda t: downtime.set_deprived(t, deprived, character, crew))

    @admin(say("Only the Admin can advance the day."))
    @hardware.command(description="Admin: advance the day, adding Fatigue to the Deprived")
    @describe(days="How many (default: 1)")
    async def day(self, at: Interaction, days: int = 1) -> None:
        await answer(at, lambda t: downtime.pass_days(t, days))

    @anyone
    @hardware.command(description="Roll an NPC's reaction")
    @describe(visibility=VISIBILITY_HELP, note=NOTE)
    async def reaction(
        self, at: Interaction, visibility: RollVisibility = "public", note: str | None = None
    ) -> None:
        await answer(at, lambda t: encounters.roll_reaction(t, note), visibility=visibility)

    @anyone
    @hardware.command(description="Roll the Die of Fate")
    @describe(visibility=VISIBILITY_HELP, note=NOTE)
    async def fate(
        self, at: Interaction, visibility: RollVisibility = "public", note: str | None = None
    ) -> None:
        await answer(at, lambda t: encounters.roll_fate(t, note), visibility=visibility)

    @admin(say("Only the Admin can check morale."))
    @hardware.command(description="Admin: track a group's losses, and roll morale when it is due")
    @describe(
        group="The group's name",
        size="Starts the group afresh at this size; 0 forgets it",
        casualties="How many more have just fallen",
        ctr="The group's CTR. Alone, it rolls a save at once",
        leader="An NPC whose CTR stands in",
        character="A lone foe, who saves at once",
    )
    @autocomplete(group=groups, leader=own, character=own)
    async def morale(
        self,
        at: Interaction,
        group: str | None = None,
        size: int | None = None,
        casualties: int = 0,
        ctr: int | None = None,
        leader: str | None = None,
        character: str | None = None,
    ) -> None:
        await answer(
            at,
            lambda t: morale.check_morale(t, group, size, casualties, ctr, leader, character),
            private=ctr is not None,
        )

    @admin(say("Only the Admin can bring in a contractor."))
    @hardware.command(description="Admin: roll up a contractor, with gear and traits, as an NPC")
    @describe(role="Their trade", name="Default: a rolled handle")
    @one_of(role=[role.lower() for role in ROLES])
    async def contractor(self, at: Interaction, role: str, name: str | None = None) -> None:
        await answer(at, lambda t: encounters.hire_contractor(t, role, name), private=True)

    @admin(say("Only the Admin can roll on the threat index."))
    @hardware.command(
        description="Admin: roll on the threat index, in private, and spawn the result"
    )
    @describe(group="Roll within this group (default: roll for it on a d4)")
    @one_of(group=[group.lower() for group in INDEX])
    async def threat(self, at: Interaction, group: str | None = None) -> None:
        await answer(at, lambda t: encounters.roll_threat(t, group), private=True)

    @player
    @hardware.command(description="Deploy a hack, which stresses its user and its target")
    @describe(
        module="The Module (default: the only one carried)",
        target="A target with a sheet",
        character=WHO,
        die="For a Module that is not on the sheet: its die",
        pressure="Offer the complication save",
        waive="Admin: no Cyberdeck is needed",
    )
    @autocomplete(module=modules, target=known, character=own)
    async def hack(
        self,
        at: Interaction,
        module: str | None = None,
        target: str | None = None,
        character: str | None = None,
        die: str | None = None,
        pressure: bool = False,
        waive: bool = False,
    ) -> None:
        await answer(
            at, lambda t: hacks.deploy_hack(t, module, target, character, die, pressure, waive)
        )
