"""The market's card: one shelf, and a basket whose contents are kept in its links."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.scenes import short_ids
from bot.ui.card import Button, Card, Option, Row
from bot.ui.markup import bold, menu
from cogs.hardware import routes
from cogs.hardware.records import Character
from rules.hardware import market
from rules.hardware.catalogue.ware import Ware
from rules.hardware.items import SLOTS
from rules.hardware.market import Line
from rules.names import shown
from rules.text import Term, Text, join, labelled, plural, say, sentences, shorten

# The number of ware codes that fit in a link.
BASKET_LIMIT = 14
CODE_LENGTH = 4


def ware_code(ware: Ware) -> str:
    return short_ids.of_name(ware.name)[:CODE_LENGTH]


def basket_order(basket: Sequence[Ware]) -> list[Line]:
    return [Line(ware, number) for ware, number in Counter(basket).items()]


def format_price(amount: int | None) -> Text:
    return say("not for sale") if amount is None else say("{n:,}", n=amount)


def _balance_lines(buyer: Character, order: Sequence[Line]) -> list[Text]:
    sheet = buyer.value
    creds = sheet.creds - sum(line.price for line in order)
    slots = SLOTS - sheet.slots_used - sum(line.slots for line in order)
    left = [say("Creds {n:-,}", n=creds), plural(slots, "{n:-} slot free", "{n:-} slots free")]
    cost = sum(line.ctr for line in order)
    left += [say("maximum CTR {n:-}", n=-cost)] if cost else []
    balance = labelled(say("Left") if order else say("To spend"), join(" · ", left))
    return [bold(balance), *market.shortfalls(sheet, order)]


def _describe(ware: Ware) -> Text:
    details = join(", ", ware.details)
    return sentences(say("({details})", details=details) if details else None, shown(ware.about))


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
        Option(
            Term(each),
            routes.BASKET(key, at, codes, ()),
            plural(len(stock), "{n} entry", "{n} entries"),
        )
        for at, (each, stock) in enumerate(shelves.items())
        if stock
    ]
    picks = [
        Option(
            join(" · ", [shown(ware.name), format_price(ware.price)]),
            routes.BASKET(key, shelf, codes, (ware_code(ware),)),
            _describe(ware),
        )
        for ware in wares
    ]
    buttons = [Button(say("Buy"), routes.BUY(key, False, codes), "green")]
    buttons += [Button(say("Give free"), routes.BUY(key, True, codes))] * admin
    buttons += [Button(say("Put back"), routes.BASKET(key, shelf, codes[:-CODE_LENGTH], ()))]
    rows: list[Row] = [
        menu(say("Another shelf") if name else say("Pick a shelf"), shelf_options),
        menu(say("Add to the basket: one or several"), picks if buyer else (), BASKET_LIMIT),
        buttons if basket else [],
    ]
    share = 3000 // max(1, len(wares))
    lines = [join(" ", [bold(format_price(ware.price)), shorten(ware, share)]) for ware in wares]
    bought = [join(" · ", [shorten(line.label, 70), format_price(line.price)]) for line in order]
    fields = (
        [(say("Basket"), join("\n", [*bought, *_balance_lines(buyer, order)]))] if buyer else []
    )
    footer = "" if buyer else say("Buying takes a character. /character create makes one.")
    heading = join(" · ", [buyer.name if buyer else None, say("Market")])
    title = Term(name) if name else say("Prices are in Creds")
    return Card(title, lines, fields, rows, heading, footer, private=True)
