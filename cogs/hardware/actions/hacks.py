"""What costs Stress: hacks, their complications, and Triggers."""

from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from bot.ui.custom_ids import checksum
from cogs.hardware import battles, routes
from cogs.hardware.actions import harm, reports, saves, turns
from cogs.hardware.records import (
    ADMIN,
    SHEET,
    Character,
    Offer,
    Report,
    Turn,
    require_alive,
    rolls_owed,
)
from rules.errors import Refusal, Settled
from rules.hardware import catalogue, hacks
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed
from rules.hardware.events.hacks import Stressed
from rules.hardware.events.harm import Protected
from rules.hardware.hacks import Consequence
from rules.hardware.harm import Harm, Harmed, parse_die
from rules.hardware.items import Item
from rules.text import clean_name


async def _stressed(table: Table, user: Character, harmed: Harmed, title: str) -> harm.Told:
    stress = Harm(harmed.outcome.of(Stressed)[0].own, "Stress")
    told = await harm.tell(table, user, stress, harmed)
    return replace(told, title=f"{title} · {told.title}")


async def _trigger(table: Table, user: Character, which: hacks.Trigger) -> list[Card | Show]:
    harmed = hacks.trigger(user.value, which, table, npc=roster.is_npc(user))
    told = [await _stressed(table, user, harmed, f"Triggers {which.name}")]
    return [await harm.post(table, told), *harm.asides(table, told)]


async def trigger(table: Table, implant_name: str, name: str | None) -> Reply:
    """In a fight it is declared, unless it takes no action."""
    user = await roster.find(table, SHEET, name)
    require_alive(user)
    which = hacks.find_trigger(user.value, implant_name)
    if not which.free and await battles.battle_of(table, user):
        return await turns.declare(table, user, Deed(user.key, "trigger", what=which.name))
    return await _trigger(table, user, which)


@routes.REACT.handler
async def _react(table: Table, record: Record[Turn], key: str, which: str) -> Reply:
    await turns.require_awaited(table, record, key)
    user = await table.get(SHEET, key)
    found = [t for t in hacks.triggers(user.value) if checksum(t.name) == which] if user else []
    if not (user and found):
        raise Settled("They no longer have that.")
    return [*await _trigger(table, user, found[0]), *await turns.release(table, record, key)]


def require_cyberdeck(table: Table, user: Character) -> None:
    """A threat's line lists its hacks and no deck, so an NPC on the board is taken to have one."""
    on_the_board = roster.is_npc(user) and user.channel == table.actor.channel
    if not (user.value.has_cyberdeck or on_the_board):
        raise Refusal(
            f"{user.name} has no Cyberdeck. Add an item or implant with that word in its name, "
            "or have the Admin use waive."
        )


def _module(user: Character, name: str | None, die: str | None) -> Item:
    if die is None:
        return hacks.find_module(user.value, name)
    return catalogue.module(clean_name(name or "A hack", "A Module's name"), parse_die(die))


async def hack(
    table: Table,
    module_name: str | None,
    target_name: str | None,
    name: str | None,
    die: str | None = None,
    pressure: bool = False,
    waive: bool = False,
) -> Reply:
    user = await roster.find(table, SHEET, name)
    target = await roster.find(table, SHEET, target_name, "any") if target_name else None
    require_alive(user, target)
    if target and target.key == user.key:
        raise Refusal("A hack stresses its user anyway. Name another target, or none.")
    if waive:
        table.require_gm("waive the Cyberdeck", ADMIN)
    else:
        require_cyberdeck(table, user)
    module = _module(user, module_name, die or None)
    if not die and await battles.battle_of(table, user):
        if target and target.channel != table.actor.channel:
            raise Refusal("That target is not in this fight. The Admin can add them to the scene.")
        deed = Deed(user.key, "hack", (target.key,) if target else (), module.name, None, pressure)
        return await turns.declare(table, user, deed)
    harmed = hacks.deploy(user.value, module, table, npc=roster.is_npc(user))
    told = await _stressed(table, user, harmed, f"{module.name} {'fires' if target else 'works'}")
    offers = []
    if (pressure or user.value.is_deprived) and not harmed.outcome.sheet.dead:
        why = f"{'Under pressure' if pressure else 'Deprived'}: the Admin may ask for a CTR save."
        told = replace(told, lines=(*told.lines, why))
        taken = harmed.outcome.of(Protected)[0].taken
        offers.append(Offer("complication", user.key, module=module.name, amount=taken))
    shows: list[Show | Card] = [await harm.post(table, [told], offers)]
    if target:
        amount = harmed.outcome.of(Stressed)[0].theirs
        aimed = hacks.payload(user.value, module, amount, target.value)
        # An NPC who is on the board needs no word from the Admin.
        if roster.is_npc(target) and target.channel == table.actor.channel:
            shows += await harm.land(table, [(target, aimed)])
        else:
            shows += await harm.HARMS.inflict(
                table, target, aimed, f"{aimed} from {user.name}'s hack"
            )
    return [*shows, *harm.asides(table, [told])]


def _carries(user: Character, module: str) -> bool:
    return any(item.die and item.name == module for item in user.value.items)


async def complication(table: Table, record: Record[Report], offer: Offer, user: Character) -> None:
    rolled, notice = saves.roll(table, Attribute.CTR, None, user)
    possible = [
        c for c in Consequence if c is not Consequence.MODULE or _carries(user, offer.module)
    ]
    offers = [replace(offer, sort="consequence", consequence=c) for c in possible]
    lines = [f"Complication save: {notice.title}.", *notice.lines]
    await reports.extend(
        table, record, lines, user, taken=offer, offers=() if rolled.passed else offers
    )


async def consequence(table: Table, record: Record[Report], offer: Offer, user: Character) -> None:
    assert offer.consequence
    if offer.consequence is not Consequence.NOTHING:
        require_alive(user)
    if offer.consequence is Consequence.MODULE and not _carries(user, offer.module):
        raise Settled(f"{user.name} no longer has {offer.module}. Pick something else.")
    outcome = hacks.complicate(user.value, offer.consequence, offer.module, offer.amount)
    lines = await reports.apply(table, user, outcome)
    offers = rolls_owed(user, outcome.sheet)
    await reports.extend(table, record, lines, user, taken=offer, offers=offers)
