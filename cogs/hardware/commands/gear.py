"""/hardware item, cyberware and prototype."""

from typing import Literal

from discord import app_commands
from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.gateway.slash import WHO, Interaction, answer
from cogs.hardware.actions import gear, hacks
from cogs.hardware.commands.options import (
    SEVERAL,
    implants,
    items,
    known,
    own,
    player,
    prototypes,
    several,
    triggers,
)
from rules.hardware.inventory import Size
from rules.text import N_

SIZE = N_("Petty takes no slot, and bulky takes two")


class GearCommands(commands.Cog):
    hardware = app_commands.Group(name="hardware", description=N_("Hardware's procedures"))
    item = app_commands.Group(name="item", description=N_("The ten slots"), parent=hardware)
    cyberware = app_commands.Group(name="cyberware", description=N_("Implants"), parent=hardware)
    prototype = app_commands.Group(name="prototype", description=N_("Prototypes"), parent=hardware)

    @player
    @item.command(name="add", description="Put something in the slots")
    @describe(
        name="A name from the market, or as the book writes it: Medkit x2, Vest (1 Armor, bulky)",
        size=SIZE,
        die="Makes it a Module, with this die",
        kind="Default: what its name says, or else gear",
        character=SEVERAL,
    )
    @autocomplete(character=several)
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

    @player
    @item.command(name="remove", description="Drop something. The Admin can also lift a Wound")
    @describe(name="The item", character=WHO)
    @autocomplete(name=items, character=own)
    async def item_remove(self, at: Interaction, name: str, character: str | None = None) -> None:
        await answer(at, lambda t: gear.remove_item(t, name, character))

    @player
    @item.command(name="give", description="Hand an item to another character")
    @describe(name="The item", to="Who takes it", character=WHO)
    @autocomplete(name=items, to=known, character=own)
    async def item_give(
        self, at: Interaction, name: str, to: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.give_item(t, name, to, character))

    @player
    @cyberware.command(name="install", description="Install an implant, lowering maximum CTR")
    @describe(
        name="What it is, as the book writes it: Redline (d6), Claws (d6, piercing)",
        trigger="Its Trigger's die, if any",
        cost="In CTR (default: 1, or the market's)",
        character=WHO,
    )
    @autocomplete(character=own)
    async def cyberware_install(
        self,
        at: Interaction,
        name: str,
        trigger: str | None = None,
        cost: int | None = None,
        character: str | None = None,
    ) -> None:
        await answer(at, lambda t: gear.install_implant(t, name, trigger, cost, character))

    @player
    @cyberware.command(name="remove", description="Remove an implant, restoring maximum CTR")
    @describe(name="The implant", character=WHO)
    @autocomplete(name=implants, character=own)
    async def cyberware_remove(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.remove_implant(t, name, character))

    @player
    @cyberware.command(name="trigger", description="Use an implant's Trigger, and take its Stress")
    @describe(name="The implant", character=WHO)
    @autocomplete(name=triggers, character=own)
    async def cyberware_trigger(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: hacks.use_trigger(t, name, character))

    @player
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

    @player
    @prototype.command(name="use", description="Spend one of a Prototype's uses")
    @describe(name="The Prototype", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_use(self, at: Interaction, name: str, character: str | None = None) -> None:
        await answer(at, lambda t: gear.use_prototype(t, name, character))

    @player
    @prototype.command(name="recharge", description="Refill a Prototype, once its condition is met")
    @describe(name="The Prototype", uses="Set the uses left (default: all)", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_recharge(
        self, at: Interaction, name: str, uses: int | None = None, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.recharge_prototype(t, name, uses, character))

    @player
    @prototype.command(name="remove", description="Lose a Prototype")
    @describe(name="The Prototype", character=WHO)
    @autocomplete(name=prototypes, character=own)
    async def prototype_remove(
        self, at: Interaction, name: str, character: str | None = None
    ) -> None:
        await answer(at, lambda t: gear.remove_item(t, name, character, "prototype"))
