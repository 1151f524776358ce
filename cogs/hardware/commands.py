"""Hardware's slash commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import autocomplete, command, describe
from discord.ext import commands

from bot import roster
from bot.table import Table
from bot.ui.slash import (
    NOTE,
    VISIBILITY_HELP,
    WHO,
    Autocomplete,
    Interaction,
    RollVisibility,
    answer,
    completer,
    one_of,
)
from cogs.hardware.actions import downtime, encounters, gear, harm, saves
from cogs.hardware.records import GROUP, SHEET
from rules.hardware.contractors import ROLES
from rules.hardware.inventory import Size
from rules.hardware.recovery import Rest
from rules.hardware.save import Difficulty
from rules.hardware.sheet import Attribute, Sheet


def on_sheet(names: Callable[[Sheet], Iterable[str]]) -> Autocomplete:
    async def offer(table: Table, _typed: str, options: Mapping[str, Any]) -> Iterable[str]:
        return names((await roster.find(table, SHEET, options.get("character"))).value)

    return completer(offer)


async def _groups(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [group.name for group in await table.all(GROUP) if table.gm]


def _attribute(value: str | None) -> Attribute | None:
    return Attribute(value) if value else None


own, anyone = completer(roster.Names(SHEET)), completer(roster.Names(SHEET, "visible"))
items = on_sheet(lambda sheet: (item.name for item in sheet.items))
modules = on_sheet(lambda sheet: (item.name for item in sheet.items if item.die))
prototypes = on_sheet(lambda sheet: (item.name for item in sheet.items if item.uses))
implants = on_sheet(lambda sheet: (implant.name for implant in sheet.cyberware))
triggers = on_sheet(lambda sheet: (implant.name for implant in sheet.cyberware if implant.trigger))

AMOUNT = "A number or dice. With d8+d8, the higher die counts"
CREW = "Admin: every living Hardware PC"
SIZE = "Petty takes no slot, and bulky takes two"


class Hardware(commands.Cog):
    hardware = app_commands.Group(name="hardware", description="Hardware's procedures")
    item = app_commands.Group(name="item", description="The ten slots", parent=hardware)
    cyberware = app_commands.Group(name="cyberware", description="Implants", parent=hardware)
    prototype = app_commands.Group(name="prototype", description="Prototypes", parent=hardware)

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
    @autocomplete(character=anyone, other=anyone)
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
            lambda t: saves.save(
                t, Attribute(attribute), difficulty, score, character, visibility, other, note
            ),
            private=visibility == "private",
        )

    @hardware.command(description="Deal damage: Armor, ST, BOD, and the critical save")
    @describe(
        amount=AMOUNT, character=WHO, cover="1 or 2", direct="Outside combat: straight off this"
    )
    @autocomplete(character=anyone)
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
            at, lambda t: harm.hurt(t, "damage", amount, character, cover, _attribute(direct))
        )

    @hardware.command(description="Deal Stress: Damping, ST, CTR, and the critical save")
    @describe(amount=AMOUNT, character=WHO)
    @autocomplete(character=anyone)
    async def stress(self, at: Interaction, amount: str, character: str | None = None) -> None:
        await answer(at, lambda t: harm.hurt(t, "Stress", amount, character))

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
    @autocomplete(character=anyone)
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
            at, lambda t: saves.task(t, (time, tools, training), _attribute(attribute), character)
        )

    @hardware.command(description="Rest: ST, then Fatigue, then Attributes, Wounds and Strain")
    @describe(length="How long (default: short)", character=WHO, crew=CREW)
    @autocomplete(character=own)
    async def rest(
        self,
        at: Interaction,
        length: Rest = "short",
        character: str | None = None,
        crew: bool = False,
    ) -> None:
        await answer(at, lambda t: downtime.rest(t, length, character, crew))

    @hardware.command(
        description="End Critical Damage with a medkit, or Critical Stress with drugs"
    )
    @describe(character=WHO, remedy="Default: whichever is needed")
    @autocomplete(character=anyone)
    async def stabilize(
        self,
        at: Interaction,
        character: str | None = None,
        remedy: Literal["medkit", "drugs"] | None = None,
    ) -> None:
        await answer(at, lambda t: harm.stabilize(t, character, remedy))

    @hardware.command(description="Mark someone as Deprived, or as no longer so")
    @describe(character=WHO, deprived="False ends it", crew=CREW)
    @autocomplete(character=own)
    async def deprived(
        self,
        at: Interaction,
        character: str | None = None,
        deprived: bool = True,
        crew: bool = False,
    ) -> None:
        await answer(at, lambda t: downtime.deprive(t, deprived, character, crew))

    @hardware.command(description="Admin: advance the day, adding Fatigue to the Deprived")
    @describe(days="How many (default: 1)")
    async def day(self, at: Interaction, days: int = 1) -> None:
        await answer(at, lambda t: downtime.pass_days(t, days))

    @hardware.command(description="Roll an NPC's reaction")
    @describe(visibility=VISIBILITY_HELP, note=NOTE)
    async def reaction(
        self, at: Interaction, visibility: RollVisibility = "public", note: str | None = None
    ) -> None:
        await answer(
            at, lambda t: encounters.reaction(t, visibility, note), private=visibility == "private"
        )

    @hardware.command(description="Roll the Die of Fate")
    @describe(visibility=VISIBILITY_HELP, note=NOTE)
    async def fate(
        self, at: Interaction, visibility: RollVisibility = "public", note: str | None = None
    ) -> None:
        await answer(
            at, lambda t: encounters.fate(t, visibility, note), private=visibility == "private"
        )

    @hardware.command(description="Admin: track a group's losses, and roll morale when it is due")
    @describe(
        group="The group's name",
        size="Starts the group afresh at this size; 0 forgets it",
        casualties="How many more have just fallen",
        ctr="The group's CTR. Alone, it rolls a save at once",
        leader="An NPC whose CTR stands in",
        character="A lone foe, who saves at once",
    )
    @autocomplete(group=completer(_groups), leader=own, character=own)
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
            at, lambda t: encounters.morale(t, group, size, casualties, ctr, leader, character)
        )

    @hardware.command(description="Admin: roll up a contractor, with gear and traits, as an NPC")
    @describe(role="Their trade", name="Default: a rolled handle")
    @one_of(role=[role.lower() for role in ROLES])
    async def contractor(self, at: Interaction, role: str, name: str | None = None) -> None:
        await answer(at, lambda t: encounters.contractor(t, role, name), private=True)

    @hardware.command(description="Deploy a hack, which stresses its user and its target")
    @describe(
        module="The Module (default: the only one carried)",
        target="A target with a sheet",
        character=WHO,
        die="For a Module that is not on the sheet: its die",
        pressure="Offer the complication save",
        waive="Admin: no Cyberdeck is needed",
    )
    @autocomplete(module=modules, target=anyone, character=own)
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
        await answer(at, lambda t: harm.hack(t, module, target, character, die, pressure, waive))

    @item.command(name="add", description="Put something in the slots")
    @describe(
        name="What it is",
        size=SIZE,
        die="Makes it a Module, with this die",
        kind="Default: gear",
        character=WHO,
    )
    @autocomplete(character=own)
    async def item_add(
        self,
        at: Interaction,
        name: str,
        size: Size = "normal",
        die: str | None = None,
        kind: Literal["gear", "module", "fatigue", "wound", "strain"] | None = None,
        character: str | None = None,
    ) -> None:
        await answer(at, lambda t: gear.add_item(t, name, size, die, kind, character))

    @item.command(name="remove", description="Drop something. The Admin can also lift a Wound")
    @describe(name="The item", character=WHO)
    @autocomplete(name=items, character=own)
    async def item_remove(self, at: Interaction, name: str, character: str | None = None) -> None:
        await answer(at, lambda t: gear.remove_item(t, name, character))

    @item.command(name="give", description="Hand an item to another character")
    @describe(name="The item", to="Who takes it", character=WHO)
    @autocomplete(name=items, to=anyone, character=own)
    async def item_give(
        self, at: Interaction, name: str, to: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.give_item(t, name, to, character))

    @cyberware.command(name="install", description="Install an implant, lowering maximum CTR")
    @describe(
        name="What it is",
        trigger="Its Trigger's die, if any",
        cost="In CTR (default: 1)",
        character=WHO,
    )
    @autocomplete(character=own)
    async def cyberware_install(
        self,
        at: Interaction,
        name: str,
        trigger: str | None = None,
        cost: int = 1,
        character: str | None = None,
    ) -> None:
        await answer(at, lambda t: gear.install(t, name, trigger, cost, character))

    @cyberware.command(name="remove", description="Remove an implant, restoring maximum CTR")
    @describe(name="The implant", character=WHO)
    @autocomplete(name=implants, character=own)
    async def cyberware_remove(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.uninstall(t, name, character))

    @cyberware.command(name="trigger", description="Use an implant's Trigger, and take its Stress")
    @describe(name="The implant", character=WHO)
    @autocomplete(name=triggers, character=own)
    async def cyberware_trigger(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: harm.trigger(t, name, character))

    @prototype.command(name="add", description="Carry a Prototype")
    @describe(
        name="What it is",
        uses="How many it has",
        recharge="What recharges it",
        size=SIZE,
        character=WHO,
    )
    @autocomplete(character=own)
    async def prototype_add(
        self,
        at: Interaction,
        name: str,
        uses: int = 1,
        recharge: str | None = None,
        size: Size = "normal",
        character: str | None = None,
    ) -> None:
        await answer(at, lambda t: gear.add_prototype(t, name, uses, recharge, size, character))

    @prototype.command(name="use", description="Spend one of a Prototype's uses")
    @describe(name="The Prototype", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_use(self, at: Interaction, name: str, character: str | None = None) -> None:
        await answer(at, lambda t: gear.use_prototype(t, name, character))

    @prototype.command(name="recharge", description="Refill a Prototype, once its condition is met")
    @describe(name="The Prototype", uses="Set the uses left (default: all)", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_recharge(
        self, at: Interaction, name: str, uses: int | None = None, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.recharge(t, name, uses, character))

    @prototype.command(name="remove", description="Lose a Prototype")
    @describe(name="The Prototype", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_remove(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.remove_item(t, name, character, "prototype"))
