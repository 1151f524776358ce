"""The options of a sheet's menu, and of the board's Act menu."""

from enum import StrEnum

from bot.ui.card import Option
from bot.ui.custom_ids import checksum
from cogs.hardware import routes
from cogs.hardware.records import Character
from rules.hardware import catalogue, consumables, deeds, hacks, scars, weapons, wounds
from rules.hardware.attributes import Attribute
from rules.hardware.stance import COVER, State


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
    character: Character, label: str, action: MenuAction, name: str = "", hint: str = ""
) -> Option:
    entry = catalogue.find_ware(name)
    link = routes.MENU_PICK(character, f"{action}/{checksum(name) if name else ''}")
    return Option(label, link, hint or (entry.about if entry else ""))


def _gear_options(character: Character) -> list[Option]:
    sheet = character.value
    picks = [(f"Hack: {i}", MenuAction.HACK, i.name) for i in sheet.items if i.kind == "module"]
    picks += [
        (f"Trigger {t.name} (d{t.die})", MenuAction.TRIGGER, t.name)
        for t in hacks.list_triggers(sheet)
    ]
    picks += [
        (f"Use {item.name}", MenuAction.SUPPLY, item.name) for item in consumables.carried(sheet)
    ]
    picks += [
        (f"Use {i}", MenuAction.PROTOTYPE, i.name) for i in sheet.items if i.uses and i.uses.current
    ]
    return [_option(character, *pick) for pick in picks]


def sheet_options(character: Character) -> list[Option]:
    sheet = character.value
    upkeep = {
        ("Roll for a scar", MenuAction.SCAR): scars.due(sheet),
        ("Roll a Wound's location", MenuAction.LOCATE): any(
            map(wounds.needs_location, sheet.items)
        ),
        ("Repair Armor, at the Admin's price", MenuAction.REPAIR): sheet.shredded,
    }
    due = [_option(character, *pick) for pick, is_due in upkeep.items() if is_due]
    return [*_gear_options(character), *due]


def act_options(character: Character) -> list[Option]:
    sheet = character.value
    stance, moves = sheet.stance, not deeds.is_pinned(sheet)
    actions = {
        ("Clear the jam", MenuAction.UNJAM, "", ""): stance.jammed,
        ("Reboot", MenuAction.REBOOT, "", ""): State.HIJACKED in stance.states,
        (
            "Aim",
            MenuAction.AIM,
            "",
            "Next turn's attack on them deals its maximum",
        ): weapons.list_weapons(sheet),
        **{
            (
                f"Take {tier} cover" if at else "Leave cover",
                MenuAction.COVER,
                tier,
                "Not an action",
            ): (moves and at != stance.cover)
            for at, tier in enumerate(COVER)
        },
        ("Retreat", MenuAction.RETREAT, "", "An AGL save, and somewhere safe to run to"): moves,
        **{
            (f"{a.name} save", MenuAction.SAVE, a.name, ""): sheet.scores[a].maximum
            for a in Attribute
        },
        ("Something else", MenuAction.OTHER, "", "An action that needs no dice"): True,
    }
    others = [_option(character, *pick) for pick, possible in actions.items() if possible]
    return [*_gear_options(character), *others]
