"""The market's card: one shelf, and a basket whose contents are kept in its links."""

import zlib
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.ui.card import Button, Card, Option, Row
from bot.ui.markup import menu, plain
from cogs.hardware import routes
from cogs.hardware.records import Character
from rules.hardware import market
from rules.hardware.catalogue.ware import Ware
from rules.hardware.items import SLOTS
from rules.hardware.market import Line
from rules.text import clip, count, fold

# The number of ware codes that fit in a link.
BASKET_LIMIT = 14
CODE_LENGTH = 4


def ware_code(ware: Ware) -> str:
    return urlsafe_b64encode(zlib.crc32(fold(ware.name).encode()).to_bytes(4)[:3]).decode()


def basket_order(basket: Sequence[Ware]) -> list[Line]:
    return [Line(ware, number) for ware, number in Counter(basket).items()]


def format_price(amount: int | None) -> str:
    return "not for sale" if amount is None else f"{amount:,}"


def _balance_lines(buyer: Character, order: Sequence[Line]) -> list[str]:
    sheet = buyer.value
    creds = sheet.creds - sum(line.price for line in order)
    slots = SLOTS - sheet.slots_used - sum(line.slots for line in order)
    left = [f"Creds {creds:,}".replace("-", "−"), f"{count(slots, 'slot')} free"]
    cost = sum(line.ctr for line in order)
    left += [f"maximum CTR −{cost}"] if cost else []
    return [
        f"**{'Left' if order else 'To spend'}: {' · '.join(left)}**",
        *map(plain, market.shortfalls(sheet, order)),
    ]


def draw_market(
    buyer: Character | None,
    shelves: Mapping[str, Sequence[Ware]],
    shelf: int | None,
    basket: Sequence[Ware],
    *,
    admin: bool,
) -> Card:
    key, codes, order = (
        buyer.key if buyer else "",
        "".join(map(ware_code, basket)),
        basket_order(basket),
    )
    name = list(shelves)[shelf] if shelf is not None else ""
    wares = shelves.get(name, ())
    shelf_options = [
        Option(each, routes.BASKET(key, at, codes, ()), f"{count(len(stock), 'entry', 'entries')}")
        for at, (each, stock) in enumerate(shelves.items())
        if stock
    ]
    picks = [
        Option(
            f"{ware.name} · {format_price(ware.price)}",
            routes.BASKET(key, shelf, codes, (ware_code(ware),)),
            " ".join(filter(None, (str(ware).removeprefix(ware.name).strip(), ware.about))),
        )
        for ware in wares
    ]
    buttons = [Button("Buy", routes.BUY(key, False, codes), "green")]
    buttons += [Button("Give free", routes.BUY(key, True, codes))] * admin
    buttons += [Button("Put back", routes.BASKET(key, shelf, codes[:-CODE_LENGTH], ()))]
    rows: list[Row] = [
        menu("Another shelf" if name else "Pick a shelf", shelf_options),
        menu("Add to the basket: one or several", picks if buyer else (), BASKET_LIMIT),
        buttons if basket else [],
    ]
    share = 3000 // max(1, len(wares))
    lines = [f"**{format_price(ware.price)}** {clip(plain(str(ware)), share)}" for ware in wares]
    bought = [f"{plain(clip(line.label, 70))} · {line.price:,}" for line in order]
    fields = [("Basket", "\n".join([*bought, *_balance_lines(buyer, order)]))] if buyer else []
    footer = "" if buyer else "Buying takes a character. /character create makes one."
    heading = f"{buyer.name} · Market" if buyer else "Market"
    return Card(name or "Prices are in Creds", lines, fields, rows, heading, footer, private=True)
