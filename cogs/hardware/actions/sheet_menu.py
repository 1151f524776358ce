"""What is picked from a sheet's menu, or from Act."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.scenes import combatants
from bot.scenes.record import scene_in
from bot.table import Table
from bot.ui.card import Card, Option, Reply
from bot.ui.custom_ids import checksum
from bot.ui.markup import buttons_or_menu, private_card
from cogs.hardware import battles, routes
from cogs.hardware.actions import gear, hacks, harm, reports, saves, statuses, turns
from cogs.hardware.cards.sheet_menu import How
from cogs.hardware.records import SHEET, Character, require_alive
from rules.errors import Refusal, Settled
from rules.hardware import consumables, inventory, protection
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed, Sort
from rules.hardware.hacks import triggers
from rules.hardware.sheet import swap
from rules.hardware.stance import COVER

_DEEDS: dict[How, Sort] = {
    How.UNJAM: "unjam",
    How.REBOOT: "reboot",
    How.RETREAT: "retreat",
    How.OTHER: "other",
}


@routes.SWAP.handler
async def _swap_scores(
    table: Table, character: Character, first: Attribute, second: Attribute
) -> None:
    if not character.value.may_swap:
        raise Settled("The swap has been made, or a score has changed since it was rolled.")
    outcome = swap(character.value, first, second)
    table.hide_with(character)
    # Straight after the roll it is part of making the character, and is undone with that.
    if character.rev == character.action:
        table.follow(character)
    table.log(" ".join(await reports.apply(table, character, outcome)), character)


def _meant(names: Iterable[str], said: str) -> str:
    """A name by its mark. The first release's menus spelled it out."""
    name = next((name for name in names if said in (name, checksum(name))), None)
    if name is None:
        raise Settled("They no longer have that.")
    return name


def _names(character: Character) -> list[str]:
    sheet = character.value
    named = (*(item.name for item in sheet.items), *(t.name for t in triggers(sheet)))
    return [*named, *COVER, *(attribute.name for attribute in Attribute), ""]


@routes.USE.handler
async def pick(table: Table, character: Character, choice: str) -> Reply:
    require_alive(character)
    word, _, said = choice.partition("/")
    name = _meant(_names(character), said)
    match how := How(word):
        case How.HACK if targets := await _opponents(table, character):
            return _ask(
                f"Deploy {name} at whom?", character, how, name, targets, "No one with a sheet"
            )
        case How.HACK:
            return await hacks.hack(table, name, None, character.name)
        case How.AIM:
            return await _aim(table, character)
        case How.SUPPLY:
            return await _supply(table, character, name)
        case How.TRIGGER:
            return await hacks.trigger(table, name, character.name)
        case How.PROTOTYPE:
            return await gear.use_prototype(table, name, character.name)
        case How.REPAIR:
            table.hide_with(character)
            mended = protection.repair(character.value)
            return await reports.tell(table, character, "Armor repaired", mended, "good")
        case How.SCAR | How.LOCATE:
            return await harm.on_sheet(table, character, scar=how is How.SCAR)
        case How.COVER:
            await statuses.take_cover(table, character, name)
            return None
        case How.SAVE:
            rolled = await saves.plain_save(table, character, Attribute[name], None)
            return [rolled, *await turns.spend_action(table, character)]
        case How.UNJAM | How.REBOOT | How.RETREAT | How.OTHER:
            return await turns.declare(table, character, Deed(character.key, _DEEDS[how]))


async def _opponents(table: Table, character: Character) -> list[Character]:
    scene = await scene_in(table)
    if scene is None or character.channel != table.actor.channel:
        return []
    return await battles.standing(table, scene.value, pcs=not scene.value.with_the_pcs(character))


def _ask(
    question: str, who: Character, how: How, name: str, targets: Sequence[Character], or_: str = ""
) -> Card:
    keys = {**{target.name: target.key for target in targets[:49]}, **({or_: ""} if or_ else {})}
    options = [Option(n, routes.AT(who, f"{how}/{checksum(name)}", key)) for n, key in keys.items()]
    return private_card(question, buttons_or_menu(question, options))


async def _aim(table: Table, character: Character) -> Reply:
    targets = await _opponents(table, character)
    if targets[1:]:
        return _ask("Aim at whom?", character, How.AIM, "", targets)
    keys = tuple(target.key for target in targets)
    return await turns.declare(table, character, Deed(character.key, "aim", keys))


async def _supply(table: Table, character: Character, name: str) -> Reply:
    item = character.value.items[inventory.find_item(character.value, name)]
    near = (
        await combatants.present(table, SHEET) if character.channel == table.actor.channel else None
    )
    others = [c for c in near or await table.all(SHEET) if c.owner and c.key != character.key]
    if not (others := [c for c in others if consumables.treats(item, c.value)]):
        return await at_target(table, character, f"{How.SUPPLY}/{checksum(name)}", "")
    patients = [character] * consumables.treats(item, character.value) + others
    return _ask(f"Use {name} on whom?", character, How.SUPPLY, name, patients)


@routes.AT.handler
async def at_target(table: Table, character: Character, choice: str, key: str) -> Reply:
    word, _, said = choice.partition("/")
    name, target = _meant(_names(character), said), await table.get(SHEET, key)
    if key and not (target and (target.owner or target.channel == table.actor.channel)):
        raise Refusal("That target has left the scene. Nothing has changed.")
    if word == How.HACK:
        return await hacks.hack(table, name, target.name if target else None, character.name)
    deed = Deed(character.key, "aim", (key,) if key else ())
    if word == How.SUPPLY:
        item = character.value.items[inventory.find_item(character.value, name)]
        consumables.vet(item, (target or character).value)
        deed = replace(deed, sort="use", what=name)
    return await turns.declare(table, character, deed)
