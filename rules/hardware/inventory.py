"""The ten slots, Prototypes, and cyberware."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from rules.errors import Refusal, within
from rules.events import Outcome, told
from rules.hardware.sheet import ITEM_LIMIT, SLOTS, Attribute, Implant, Item, ItemKind, Sheet
from rules.pool import Pool
from rules.text import count, exact, fold

FATIGUE = Item("Fatigue", "fatigue")
Size = Literal["petty", "normal", "bulky"]
SIZES: dict[Size, int] = {"petty": 0, "normal": 1, "bulky": 2}


def _slots(sheet: Sheet) -> str:
    return f"Slots {sheet.slots_used}/{SLOTS}."


def find_item(sheet: Sheet, name: str, kind: ItemKind | None = None) -> int:
    """The item's place. Of several of one name, the last."""
    places = {i.name: at for at, i in enumerate(sheet.items) if kind in (None, i.kind)}
    what = kind.title() if kind else "item"
    return exact(what, name, places, "See what they carry with /character show.")


def carry(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    if item.burden:
        return burden(sheet, [item])
    free = max(0, SLOTS - sheet.slots_used)
    if item.slots > free:
        raise Refusal(
            f"{item.name} takes {count(item.slots, 'slot')}, with {free} free. Drop something."
        )
    if item.kind != "gear" and any(fold(old.name) == fold(item.name) for old in sheet.items):
        raise Refusal(f"They already carry something called {item.name}. Give this another name.")
    within("The number of items", len(sheet.items) + 1, 1, ITEM_LIMIT)
    laden = replace(sheet, items=(*sheet.items, item))
    return told(laden, _slots(laden), "")


def burden(sheet: Sheet, burdens: Iterable[Item]) -> Outcome[Sheet]:
    """Fatigue, Wounds and Strain always go in. Any item that must make way is chosen later."""
    laden = replace(sheet, items=(*sheet.items, *burdens)[: 2 * ITEM_LIMIT])
    return _crowding(laden)


def _crowding(sheet: Sheet) -> Outcome[Sheet]:
    over = sheet.slots_used - SLOTS
    if over <= 0:
        return told(sheet, _slots(sheet), "")
    if sheet.droppable:
        return told(sheet, "There is no free slot, so something must be dropped.")
    return told(sheet, f"Admin: nothing is left to drop, so {over} is kept as overflow.")


def drop(sheet: Sheet, at: int) -> Outcome[Sheet]:
    return _crowding(replace(sheet, items=sheet.items[:at] + sheet.items[at + 1 :]))


def _with_uses(sheet: Sheet, at: int, uses: Pool) -> Outcome[Sheet]:
    item = replace(sheet.items[at], uses=uses)
    outcome = told(
        replace(sheet, items=(*sheet.items[:at], item, *sheet.items[at + 1 :])), f"Uses {uses}.", ""
    )
    if uses.current:
        return outcome
    return outcome.note(f"It is spent. Recharge: {item.recharge or 'as the Admin says'}", "")


def use_prototype(sheet: Sheet, at: int) -> Outcome[Sheet]:
    item = sheet.items[at]
    assert item.uses
    if not item.uses.current:
        raise Refusal(f"{item.name} is spent. Recharge: {item.recharge or 'as the Admin says'}")
    return _with_uses(sheet, at, item.uses.plus(-1))


def recharge(sheet: Sheet, at: int, to: int | None) -> Outcome[Sheet]:
    uses = sheet.items[at].uses
    assert uses
    return _with_uses(
        sheet,
        at,
        uses.refilled() if to is None else Pool(within("Uses", to, 0, uses.maximum), uses.maximum),
    )


def find_implant(sheet: Sheet, name: str) -> Implant:
    implants = {implant.name: implant for implant in sheet.cyberware}
    return exact("implant", name, implants, "See their cyberware with /character show.")


def install(sheet: Sheet, implant: Implant) -> Outcome[Sheet]:
    control = sheet.scores[Attribute.CTR]
    if any(fold(old.name) == fold(implant.name) for old in sheet.cyberware):
        raise Refusal(f"{implant.name} is installed already. Give a second one another name.")
    maximum = control.maximum - implant.cost
    if maximum < 1:
        raise Refusal(f"That would take all of a maximum CTR of {control.maximum}.")
    control = Pool(min(control.current, maximum), maximum)
    fitted = replace(
        sheet.with_score(Attribute.CTR, control), cyberware=(*sheet.cyberware, implant)
    )
    return told(fitted, f"CTR {control}.", "")


def uninstall(sheet: Sheet, implant: Implant) -> Outcome[Sheet]:
    control = sheet.scores[Attribute.CTR]
    control = Pool(control.current, control.maximum + implant.cost)
    rest = tuple(other for other in sheet.cyberware if other != implant)
    return told(
        replace(sheet.with_score(Attribute.CTR, control), cyberware=rest), f"CTR {control}.", ""
    )
