"""How a link names one item on a sheet."""

from bot.ui.custom_ids import checksum
from rules.hardware.sheet import Sheet


def item_mark(sheet: Sheet, at: int) -> str:
    """Good until one such item comes or goes, so that a second press takes no second one."""
    item = sheet.items[at]
    return f"{sheet.items.count(item)}x{checksum(f'{item}{item.slots}')}"


def marked_item(sheet: Sheet, wanted: str) -> int:
    """The place of the item, or −1 if it has gone."""
    whole = checksum(_as_first_listed(sheet))
    places = range(len(sheet.items))
    return next((at for at in places if wanted in (item_mark(sheet, at), f"{at}.{whole}")), -1)


def _as_first_listed(sheet: Sheet) -> str:
    """The first release's menus marked an item by its place in this text."""
    listed = ", ".join(
        f"Item(name={i.name!r}, kind={i.kind!r}, slots={i.slots}, die={i.die}, uses={i.uses!r}, "
        f"recharge={i.recharge!r})"
        for i in sheet.items
    )
    return f"({listed})"
