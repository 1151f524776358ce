"""What a character can do with one pick, on their sheet and under Act."""

from enum import StrEnum

from bot.ui.card import Option
from bot.ui.custom_ids import checksum
from cogs.hardware import routes
from cogs.hardware.records import Character
from rules.hardware import catalogue, consumables, deeds, hacks, scars, weapons, wounds
from rules.hardware.attributes import Attribute
from rules.hardware.stance import COVER, State


class How(StrEnum):
    """The first half of a pick. The values are on posted menus."""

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


def _option(character: Character, label: str, how: How, name: str = "", hint: str = "") -> Option:
    entry = catalogue.listed(name)
    link = routes.USE(character, f"{how}/{checksum(name) if name else ''}")
    return Option(label, link, hint or (entry.about if entry else ""))


def _in_a_fight_too(character: Character) -> list[Option]:
    sheet = character.value
    picks = [(f"Hack: {i}", How.HACK, i.name) for i in sheet.items if i.kind == "module"]
    picks += [(f"Trigger {t.name} (d{t.die})", How.TRIGGER, t.name) for t in hacks.triggers(sheet)]
    picks += [(f"Use {item.name}", How.SUPPLY, item.name) for item in consumables.carried(sheet)]
    picks += [(f"Use {i}", How.PROTOTYPE, i.name) for i in sheet.items if i.uses and i.uses.current]
    return [_option(character, *pick) for pick in picks]


def with_gear(character: Character) -> list[Option]:
    sheet = character.value
    upkeep = {
        ("Roll for a scar", How.SCAR): scars.due(sheet),
        ("Roll a Wound's location", How.LOCATE): any(map(wounds.unplaced, sheet.items)),
        ("Repair Armor, at the Admin's price", How.REPAIR): sheet.shredded,
    }
    due = [_option(character, *pick) for pick, is_due in upkeep.items() if is_due]
    return [*_in_a_fight_too(character), *due]


def on_the_board(character: Character) -> list[Option]:
    sheet = character.value
    stance, moves = sheet.stance, not deeds.pinned(sheet)
    actions = {
        ("Clear the jam", How.UNJAM, "", ""): stance.jammed,
        ("Reboot", How.REBOOT, "", ""): State.HIJACKED in stance.states,
        ("Aim", How.AIM, "", "Next turn's attack on them deals its maximum"): weapons.weapons(
            sheet
        ),
        **{
            (f"Take {tier} cover" if at else "Leave cover", How.COVER, tier, "Not an action"): (
                moves and at != stance.cover
            )
            for at, tier in enumerate(COVER)
        },
        ("Retreat", How.RETREAT, "", "An AGL save, and somewhere safe to run to"): moves,
        **{(f"{a.name} save", How.SAVE, a.name, ""): sheet.scores[a].maximum for a in Attribute},
        ("Something else", How.OTHER, "", "An action that needs no dice"): True,
    }
    others = [_option(character, *pick) for pick, possible in actions.items() if possible]
    return [*_in_a_fight_too(character), *others]
