"""What Hardware's commands share: who may use them, and their autocompletes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot import access, roster
from bot.gateway.slash import Autocomplete, C, completer, only
from bot.scenes.combatants import GROUPS
from bot.table import Table
from cogs.hardware.records import ADMIN, GROUP, SHEET
from rules.hardware import hacks
from rules.hardware.sheet import Sheet
from rules.names import shown
from rules.text import N_, Text

SEVERAL = N_("One or more with commas, or all pcs (default: your active character)")
player = only(access.PLAYER)


def admin(refusal: Text) -> Callable[[C], C]:
    return only(access.gm(refusal, ADMIN))


def _complete_from_sheet(names: Callable[[Sheet], Iterable[Text]]) -> Autocomplete:
    async def offer(table: Table, _typed: str, options: Mapping[str, Any]) -> Iterable[Text]:
        return names((await roster.find(table, SHEET, options.get("character"))).value)

    return completer(offer)


def _item_names(sheet: Sheet) -> list[Text]:
    """Names each item, with its details and wear if another of that name differs."""
    labels = {item.label: item.name for item in sheet.items}
    sorts = Counter(labels.values())
    return [label if sorts[name] > 1 else shown(name) for label, name in labels.items()]


async def _groups(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [group.name for group in await table.all(GROUP)]


own, known = completer(roster.Names(SHEET)), completer(roster.Names(SHEET, "known"))
several, several_known = (
    completer(roster.NameLists(names, GROUPS), narrow=False)
    for names in (roster.Names(SHEET), roster.Names(SHEET, "known"))
)
groups = completer(_groups)
items = _complete_from_sheet(_item_names)
modules = _complete_from_sheet(lambda sheet: (shown(item.name) for item in sheet.items if item.die))
prototypes = _complete_from_sheet(
    lambda sheet: (shown(i.name) for i in sheet.items if i.kind == "prototype")
)
implants = _complete_from_sheet(lambda sheet: (shown(implant.name) for implant in sheet.cyberware))
triggers = _complete_from_sheet(
    lambda sheet: (shown(trigger.name) for trigger in hacks.list_triggers(sheet))
)
