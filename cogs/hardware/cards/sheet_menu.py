"""The options of a sheet's menu, and of the board's Act menu."""

from enum import StrEnum

from bot.ui.card import Option
from bot.ui.custom_ids import checksum
from cogs.hardware import routes
from cogs.hardware.records import Character
from rules.hardware import (
    catalogue,
    consumables,
    deeds,
    hacks,
    protection,
    save,
    scars,
    weapons,
    wounds,
)
from rules.hardware.attributes import Attribute
from rules.hardware.items import Item
from rules.hardware.stance import COVER, State
from rules.names import shown
from rules.text import Text, say

_COVER_LABELS = (say("Leave cover"), say("Take light cover"), say("Take heavy cover"))


class MenuAction(StrEnum):
    """What a menu option does. The values are in the links of posted menus."""

    HACK = "hack"
    TRIGGER = "trigger"
    PROTOTYPE = "use"
    SUPPLY = "spend"
    REPAIR = "repair"
    SCAR = "scar"
    LOCATE = "locate"
    SAVE = "save"
    AIM = "aim"
    COVER = "cover"
    UNJAM = "unjam"
    REBOOT = "reboot"
    RETREAT = "retreat"
    OTHER = "other"


def _option(
    character: Character, label: Text, action: MenuAction, name: str = "", hint: Text = ""
) -> Option:
    entry = catalogue.find_ware(name)
    link = routes.MENU_PICK(character, f"{action}/{checksum(name) if name else ''}")
    return Option(label, link, hint or (shown(entry.about) if entry else ""))


def _gear_options(character: Character) -> list[Option]:
    sheet = character.value
    picks = [
        (say("Hack: {module}", module=i), MenuAction.HACK, i.name)
        for i in sheet.items
        if i.kind == "module"
    ]
    picks += [
        (
            say("Trigger {implant} (d{die})", implant=shown(t.name), die=t.die),
            MenuAction.TRIGGER,
            t.name,
        )
        for t in hacks.list_triggers(sheet)
    ]
    picks += [
        (say("Use {item}", item=shown(item.name)), MenuAction.SUPPLY, item.name)
        for item in consumables.carried(sheet)
    ]
    picks += [
        (say("Use {item}", item=i), MenuAction.PROTOTYPE, i.name)
        for i in sheet.items
        if i.uses and i.uses.current
    ]
    return [_option(character, *pick) for pick in picks]


def supply_option(medic: Character, item: Item, patient: Character) -> Option:
    """Returns the option by which one character uses a supply on another, or on themselves."""
    label = say(
        "{who} uses {item} on {patient}",
        who=medic.name,
        item=shown(item.name),
        patient=patient.name,
    )
    choice = f"{MenuAction.SUPPLY}/{checksum(item.name)}"
    return Option(label, routes.TARGET_PICK(medic, choice, patient.key))


def sheet_options(character: Character) -> list[Option]:
    sheet = character.value
    upkeep = {
        (say("Roll for a scar"), MenuAction.SCAR): scars.due(sheet),
        (say("Roll a Wound's location"), MenuAction.LOCATE): any(
            map(wounds.needs_location, sheet.items)
        ),
        (say("Repair Armor, at the Admin's price"), MenuAction.REPAIR): (
            protection.needs_repair(sheet) and not sheet.down
        ),
    }
    due = [_option(character, *pick) for pick, is_due in upkeep.items() if is_due]
    return [*([] if sheet.down else _gear_options(character)), *due]


def act_options(character: Character) -> list[Option]:
    sheet = character.value
    stance, moves = sheet.stance, not deeds.is_pinned(sheet)
    actions: dict[tuple[Text, MenuAction, str, Text], object] = {
        (say("Clear the jam"), MenuAction.UNJAM, "", ""): sheet.jammed,
        (say("Reboot"), MenuAction.REBOOT, "", ""): State.HIJACKED in stance.states,
        (
            say("Aim"),
            MenuAction.AIM,
            "",
            say("Next turn's attack on them deals its maximum"),
        ): weapons.list_weapons(sheet),
        **{
            (
                _COVER_LABELS[at],
                MenuAction.COVER,
                tier,
                say("Not an action"),
            ): (moves and at != stance.cover)
            for at, tier in enumerate(COVER)
        },
        (
            say("Retreat"),
            MenuAction.RETREAT,
            "",
            say("An AGL save, and somewhere safe to run to"),
        ): moves,
        **{
            (save.format_name(a, None), MenuAction.SAVE, a.name, ""): sheet.scores[a].maximum
            for a in Attribute
        },
        (say("Something else"), MenuAction.OTHER, "", say("An action that needs no dice")): True,
    }
    others = [_option(character, *pick) for pick, possible in actions.items() if possible]
    return [*_gear_options(character), *others]
