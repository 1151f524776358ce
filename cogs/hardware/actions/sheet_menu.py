"""Handles what is picked from a sheet's menu or from Act, and a new sheet's Swap buttons."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.scenes import combatants, gate
from bot.scenes.record import scene_in
from bot.table import Table
from bot.ui.card import Card, Option, Reply
from bot.ui.custom_ids import checksum
from bot.ui.markup import buttons_or_menu, private_card
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import gear, hacks, harm, reports, saves, statuses, turns
from cogs.hardware.cards.sheet_menu import MenuAction
from cogs.hardware.records import SHEET, Character
from rules.errors import Refusal, Settled
from rules.hardware import consumables, inventory, protection
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed, Sort
from rules.hardware.hacks import list_triggers
from rules.hardware.sheet import swap_scores
from rules.hardware.stance import COVER
from rules.names import shown
from rules.text import Text, say, sentences

_DEEDS: dict[MenuAction, Sort] = {
    MenuAction.UNJAM: "unjam",
    MenuAction.REBOOT: "reboot",
    MenuAction.OTHER: "other",
}
# What someone who is down can still pick.
_ROLLS = (MenuAction.SAVE, MenuAction.SCAR, MenuAction.LOCATE)


@routes.SWAP.handler
async def _swap_scores(
    table: Table, character: Character, first: Attribute, second: Attribute
) -> None:
    if not character.value.may_swap:
        raise Settled("The swap has been made, or a score has changed since it was rolled.")
    outcome = swap_scores(character.value, first, second)
    table.hide_with(character)
    # A swap straight after the roll is part of creating the character, and is undone with it.
    if character.rev == character.action:
        table.follow(character)
    table.log(sentences(*await reports.store_outcome(table, character, outcome)), character)


def _find_name(names: Iterable[str], said: str) -> str:
    """Finds a name by its checksum or, as the first release's menus hold it, spelled out."""
    name = next((name for name in names if said in (name, checksum(name))), None)
    if name is None:
        raise Settled("They no longer have that.")
    return name


def _pickable_names(character: Character) -> list[str]:
    sheet = character.value
    named = (*(item.name for item in sheet.items), *(t.name for t in list_triggers(sheet)))
    return [*named, *COVER, *(attribute.name for attribute in Attribute), ""]


@routes.MENU_PICK.handler
async def _handle_pick(table: Table, character: Character, choice: str) -> Reply:
    word, _, said = choice.partition("/")
    await gate.require(table, "roll" if word in _ROLLS else "act", character)
    name = _find_name(_pickable_names(character), said)
    match action := MenuAction(word):
        case MenuAction.HACK if targets := await _find_opponents(table, character):
            return _ask_for_target(
                say("Deploy {item} at whom?", item=shown(name)),
                character,
                action,
                name,
                targets,
                say("No one with a sheet"),
            )
        case MenuAction.HACK:
            return await hacks.deploy_hack(table, name, None, character.name)
        case MenuAction.AIM:
            return await _declare_aim(table, character)
        case MenuAction.SUPPLY:
            return await _use_consumable(table, character, name)
        case MenuAction.TRIGGER:
            return await hacks.use_trigger(table, name, character.name)
        case MenuAction.PROTOTYPE:
            return await gear.use_prototype(table, name, character.name)
        case MenuAction.REPAIR:
            table.hide_with(character)
            mended = protection.repair(character.value)
            return await reports.post_outcome(
                table, character, say("Armor repaired"), mended, "good"
            )
        case MenuAction.SCAR | MenuAction.LOCATE:
            return await harm.roll_injury_from_sheet(
                table, character, scar=action is MenuAction.SCAR
            )
        case MenuAction.COVER:
            await statuses.take_cover(table, character, name)
            return None
        case MenuAction.SAVE:
            rolled = await saves.post_save(table, character, Attribute[name], None)
            return [rolled, *await turns.spend_action(table, character)]
        case MenuAction.RETREAT:
            retreat = Deed(character.key, "retreat", picks=table.take_picks())
            return await turns.declare(table, character, retreat)
        case MenuAction.UNJAM | MenuAction.REBOOT | MenuAction.OTHER:
            return await turns.declare(table, character, Deed(character.key, _DEEDS[action]))


async def _find_opponents(table: Table, character: Character) -> list[Character]:
    scene = await scene_in(table)
    if scene is None or character.channel != table.actor.channel:
        return []
    return await fight_state.side_standing(
        table, scene.value, pcs=not scene.value.with_the_pcs(character)
    )


def _ask_for_target(
    question: Text,
    who: Character,
    action: MenuAction,
    name: str,
    targets: Sequence[Character],
    nobody_label: Text = "",
) -> Card:
    keys: list[tuple[Text, str]] = [(target.name, target.key) for target in targets[:49]]
    keys += [(nobody_label, "")] if nobody_label else []
    choice = f"{action}/{checksum(name)}"
    options = [Option(label, routes.TARGET_PICK(who, choice, key)) for label, key in keys]
    return private_card(question, buttons_or_menu(question, options))


async def _declare_aim(table: Table, character: Character) -> Reply:
    targets = await _find_opponents(table, character)
    if targets[1:]:
        return _ask_for_target(say("Aim at whom?"), character, MenuAction.AIM, "", targets)
    keys = tuple(target.key for target in targets)
    return await turns.declare(table, character, Deed(character.key, "aim", keys))


async def _use_consumable(table: Table, character: Character, name: str) -> Reply:
    item = character.value.items[inventory.find_item(character.value, name)]
    near = (
        await combatants.present(table, SHEET) if character.channel == table.actor.channel else None
    )
    others = [c for c in near or await table.all(SHEET) if c.owner and c.key != character.key]
    if not (others := [c for c in others if consumables.can_stabilize(item, c.value)]):
        return await _act_on_target(table, character, f"{MenuAction.SUPPLY}/{checksum(name)}", "")
    patients = [character] * consumables.can_stabilize(item, character.value) + others
    return _ask_for_target(
        say("Use {item} on whom?", item=shown(name)), character, MenuAction.SUPPLY, name, patients
    )


@routes.TARGET_PICK.handler
async def _act_on_target(table: Table, character: Character, choice: str, key: str) -> Reply:
    word, _, said = choice.partition("/")
    name, target = _find_name(_pickable_names(character), said), await table.get(SHEET, key)
    if key and not (target and (target.owner or target.channel == table.actor.channel)):
        raise Refusal("That target has left the scene. Nothing has changed.")
    if word == MenuAction.HACK:
        return await hacks.deploy_hack(table, name, target.name if target else None, character.name)
    deed = Deed(character.key, "aim", (key,) if key else ())
    if word == MenuAction.SUPPLY:
        item = character.value.items[inventory.find_item(character.value, name)]
        consumables.validate_use(item, (target or character).value)
        deed = replace(deed, sort="use", what=name)
    return await turns.declare(table, character, deed)
