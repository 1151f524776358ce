"""Hacks, their complications, and cyberware's Triggers."""

from dataclasses import replace

from bot import roster
from bot.scenes import gate
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from bot.ui.custom_ids import checksum
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import harm, reports, saves, turns
from cogs.hardware.cards.save import make_notice
from cogs.hardware.records import SHEET, Character, Offer, Report, Turn, rolls_owed
from rules.errors import Refusal, Settled
from rules.hardware import catalogue, hacks
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed
from rules.hardware.events.hacks import StressRolled
from rules.hardware.events.harm import Protected
from rules.hardware.hacks import Consequence
from rules.hardware.harm import Harm, Harmed, parse_die
from rules.hardware.items import Item
from rules.hardware.vocabulary import VOCABULARY
from rules.names import own, shown
from rules.text import N_, Text, clean_name, join, say

_UNNAMED = own(N_("A hack"))


async def _store_stress(
    table: Table, user: Character, harmed: Harmed, title: Text
) -> harm.StoredHarm:
    stress = Harm(harmed.outcome.of(StressRolled)[0].own, "Stress")
    stored = await harm.store_harm(table, user, stress, harmed)
    return replace(stored, title=join(" · ", [title, stored.title]))


async def _roll_trigger(table: Table, user: Character, which: hacks.Trigger) -> list[Card | Show]:
    await gate.require(table, "act", user)
    harmed = hacks.use_trigger(user.value, which, table, npc=roster.is_npc(user))
    stored = [
        await _store_stress(
            table, user, harmed, say("Triggers {implant}", implant=shown(which.name))
        )
    ]
    return [await harm.post_harm(table, stored), *harm.admin_cards(table, stored)]


async def use_trigger(table: Table, implant_name: str, name: str | None) -> Reply:
    """Uses an implant's Trigger. In a fight it is declared, unless it takes no action."""
    user = await roster.find(table, SHEET, name)
    which = hacks.find_trigger(user.value, implant_name)
    if not which.free and await fight_state.find_for_character(table, user):
        return await turns.declare(table, user, Deed(user.key, "trigger", what=which.name))
    return await _roll_trigger(table, user, which)


@routes.REACT.handler
async def _react_with_trigger(table: Table, record: Record[Turn], key: str, which: str) -> Reply:
    await turns.require_awaited(table, record, key)
    user = await table.get(SHEET, key)
    found = (
        [t for t in hacks.list_triggers(user.value) if checksum(t.name) == which] if user else []
    )
    if not (user and found):
        raise Settled("They no longer have that.")
    return [
        *await _roll_trigger(table, user, found[0]),
        *await turns.stop_awaiting(table, record, key),
    ]


def require_cyberdeck(table: Table, user: Character) -> None:
    """Refuses a hacker with no Cyberdeck, bar an NPC on the board: threats' lines list none."""
    on_the_board = roster.is_npc(user) and user.channel == table.actor.channel
    if not (user.value.has_cyberdeck or on_the_board):
        raise Refusal(
            "{who} has no Cyberdeck. Add an item or implant with that word in its name, or have"
            " the Admin use waive.",
            who=user.name,
        )


def _find_module(user: Character, name: str | None, die: str | None) -> Item:
    if die is None:
        return hacks.find_module(user.value, name)
    with VOCABULARY.reading(clean_name(name or _UNNAMED, say("A Module's name"))) as english:
        return catalogue.make_module(english, parse_die(die))


async def deploy_hack(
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
    await gate.require(table, "act", user)
    await gate.require(table, "undergo", target)
    if target and target.key == user.key:
        raise Refusal("A hack stresses its user anyway. Name another target, or none.")
    if waive:
        table.require_gm(say("Only the Admin can waive the Cyberdeck."))
    else:
        require_cyberdeck(table, user)
    module = _find_module(user, module_name, die or None)
    if not die and await fight_state.find_for_character(table, user):
        if target and target.channel != table.actor.channel:
            raise Refusal("That target is not in this fight. The Admin can add them to the scene.")
        deed = Deed(user.key, "hack", (target.key,) if target else (), module.name, None, pressure)
        return await turns.declare(table, user, deed)
    harmed = hacks.deploy(user.value, module, table, npc=roster.is_npc(user))
    hack = shown(module.name)
    title = say("{module} fires", module=hack) if target else say("{module} works", module=hack)
    stored = await _store_stress(table, user, harmed, title)
    offers = []
    if (pressure or user.value.is_deprived) and not harmed.outcome.sheet.dead:
        why = (
            say("Under pressure: the Admin may ask for a CTR save.")
            if pressure
            else say("Deprived: the Admin may ask for a CTR save.")
        )
        stored = replace(stored, lines=(*stored.lines, why))
        taken = harmed.outcome.of(Protected)[0].taken
        offers.append(Offer("complication", user.key, module=module.name, amount=taken))
    shows: list[Show | Card] = [await harm.post_harm(table, [stored], offers)]
    if target:
        amount = harmed.outcome.of(StressRolled)[0].theirs
        aimed = hacks.harm_to_target(user.value, module, amount, target.value)
        # Harm to an NPC on the board does not wait for the Admin's consent.
        if roster.is_npc(target) and target.channel == table.actor.channel:
            shows += await harm.apply_harm(table, [(target, aimed)])
        else:
            shows += await harm.HARMS.inflict(
                table, target, aimed, say("{harm} from {who}'s hack", harm=aimed, who=user.name)
            )
    return [*shows, *harm.admin_cards(table, [stored])]


def _carries_module(user: Character, module: str) -> bool:
    return any(item.die and item.name == module for item in user.value.items)


async def roll_complication(
    table: Table, record: Record[Report], offer: Offer, user: Character
) -> None:
    made = await saves.roll_save(table, Attribute.CTR, None, user)
    rolled, notice = made.save, make_notice(made)
    possible = [
        c for c in Consequence if c is not Consequence.MODULE or _carries_module(user, offer.module)
    ]
    offers = [replace(offer, sort="consequence", consequence=c) for c in possible]
    lines = [say("Complication save: {result}.", result=notice.title), *notice.lines]
    await reports.extend(
        table, record, lines, user, taken=offer, offers=() if rolled.passed else offers
    )


async def apply_consequence(
    table: Table, record: Record[Report], offer: Offer, user: Character
) -> None:
    assert offer.consequence
    if offer.consequence is not Consequence.NOTHING:
        await gate.require(table, "undergo", user)
    if offer.consequence is Consequence.MODULE and not _carries_module(user, offer.module):
        raise Settled(
            "{who} no longer has {module}. Pick something else.",
            who=user.name,
            module=shown(offer.module),
        )
    outcome = hacks.apply_consequence(user.value, offer.consequence, offer.module, offer.amount)
    lines = await reports.store_outcome(table, user, outcome)
    offers = rolls_owed(user, outcome.sheet)
    await reports.extend(table, record, lines, user, taken=offer, offers=offers)
