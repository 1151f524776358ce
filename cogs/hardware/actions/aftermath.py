"""What Hardware offers once a scene has ended: the loot, and the ways to recover."""

from dataclasses import replace

from bot.scenes import combatants
from bot.scenes.loot import Loot
from bot.table import Table
from bot.ui.card import Option, Reply
from cogs.hardware import routes
from cogs.hardware.actions import downtime
from cogs.hardware.cards import sheet_menu
from cogs.hardware.records import SHEET, Character
from rules.events import Outcome
from rules.hardware import consumables, inventory, recovery
from rules.hardware.items import Item
from rules.hardware.recovery import Rest
from rules.hardware.sheet import Sheet
from rules.hardware.wording import format_creds
from rules.text import Text, labelled

# An item, or so many Creds.
Spoil = Item | int
_RESTS: tuple[Rest, ...] = ("short", "night", "week")


def _as_found(item: Item) -> Item:
    """A jam ends with the fight, and an NPC's gun owes no ammo check."""
    return item.with_wear(fired=None, jammed=False)


def _carried(sheet: Sheet) -> list[Spoil]:
    items = (_as_found(item) for item in sheet.items if not item.burden)
    return [*items, *([sheet.creds] if sheet.creds else ())]


def _shown(spoil: Spoil) -> Text:
    return format_creds(spoil) if isinstance(spoil, int) else spoil.label


def _remove(sheet: Sheet, spoil: Spoil) -> Sheet:
    if isinstance(spoil, int):
        return replace(sheet, creds=sheet.creds - spoil)
    return inventory.remove_item(sheet, list(map(_as_found, sheet.items)).index(spoil))


def _take(sheet: Sheet, spoil: Spoil) -> Outcome[Sheet]:
    if isinstance(spoil, int):
        return Outcome(replace(sheet, creds=sheet.creds + spoil))
    return inventory.carry(sheet, spoil)


LOOT: Loot[Sheet, Spoil] = Loot(
    Spoil, _carried, _shown, _remove, _take, pooled=lambda spoil: isinstance(spoil, int)
)


async def list_recoveries(table: Table, patient: Character) -> list[Option]:
    """Returns the supplies that would stabilize them, and each rest that would do more."""
    options, rested = [], patient.value
    if rested.dead:
        return []
    near = (
        *await combatants.present(table, SHEET),
        *await combatants.find_played_here(table, SHEET),
    )
    for medic in {each.key: each for each in near}.values():
        if table.controls(medic) and medic.owner and not medic.value.down:
            useful = (
                i for i in consumables.carried(medic.value) if consumables.can_stabilize(i, rested)
            )
            options += [sheet_menu.supply_option(medic, item, patient) for item in useful]
    for length in _RESTS if table.controls(patient) else ():
        was, rested = rested, recovery.rest(rested, length).sheet
        if rested != was:
            ways: list[Rest] = ["week", "hospital"] if length == "week" else [length]
            options += (
                Option(labelled(patient.name, downtime.REST_TITLES[way]), routes.REST(patient, way))
                for way in ways
            )
    return options


@routes.REST.handler
async def _rest(table: Table, character: Character, length: Rest) -> Reply:
    return await downtime.rest_all(table, length, [character])
