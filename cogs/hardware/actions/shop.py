"""/shop: browsing, buying, Creds, and the Admin's own stock."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot import roster
from bot.render.notices import Notice, announce
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware import recap, routes
from cogs.hardware.actions import downtime, reports
from cogs.hardware.cards.market import (
    BASKET_LIMIT,
    CODE_LENGTH,
    basket_order,
    draw_market,
    format_price,
    ware_code,
)
from cogs.hardware.records import SHEET, WARE, Character, require_alive
from rules.errors import Refusal, within
from rules.hardware import catalogue, market
from rules.hardware.catalogue.ware import Ware, ware_of
from rules.hardware.market import Line
from rules.hardware.names import shown
from rules.hardware.sheet import CREDS_LIMIT
from rules.hardware.wording import format_creds
from rules.text import (
    N_,
    Text,
    clean_note,
    exact,
    fold,
    full_stop,
    join,
    labelled,
    plural,
    say,
    sentences,
    tidy,
    unfilled,
)


async def _own_wares(table: Table) -> list[Ware]:
    return [record.value for record in await table.all(WARE)]


async def _shelves(table: Table) -> dict[str, Sequence[Ware]]:
    """Returns the shelves by name. The table's own entry replaces the book's of the same name."""
    own = await _own_wares(table)
    instead = {fold(ware.name): ware for ware in own}
    shelves = catalogue.SHELVES.items()
    books = {name: [instead.get(fold(w.name), w) for w in wares] for name, wares in shelves}
    return {**books, N_("This table's own"): own}


async def suggest_wares(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    """Autocompletes the last name in an order."""
    *done, last = [part.strip() for part in tidy(typed).split(",")]
    names = (ware.name for ware in (*await _own_wares(table), *catalogue.WARES))
    found = sorted(
        (n for n in names if fold(last) in fold(n)),
        key=lambda n: not fold(n).startswith(fold(last)),
    )
    return [", ".join([*done, name]) for name in found]


async def _fill_order(table: Table, buyer: Character, order: Sequence[Line], free: bool) -> Reply:
    require_alive(buyer)
    if free:
        table.require_gm(say("Only the Admin can hand things out free."))
    table.hide_with(buyer)
    outcome = market.buy(buyer.value, order, table, free=free)
    for line in order:
        price = 0 if free else line.price
        recap.narrate_gear(
            table, buyer, line.ware.name, "got" if free else "bought", line.count, price
        )
    things = order[0].label
    if order[1:]:
        things = plural(sum(line.count for line in order), "{n} thing", "{n} things")
    cost = format_creds(sum(line.price for line in order))
    title = (
        say("Is given {things}", things=things)
        if free
        else say("Buys {things} for {creds}", things=things, creds=cost)
    )
    lines = [line.text if free else join(" · ", [line, format_price(line.price)]) for line in order]
    lines.append(sentences(*await reports.store_outcome(table, buyer, outcome)))
    notice = Notice(title, tuple(lines), buyer.name, "good")
    return await reports.post(table, notice, buyer)


async def buy(table: Table, items: str, name: str | None, free: bool) -> Reply:
    buyer = await roster.find(table, SHEET, name)
    order = market.read_order(items, buyer.value, await _own_wares(table), free=free)
    return await _fill_order(table, buyer, order, free)


async def browse(table: Table, name: str | None) -> Reply:
    buyer = await (roster.find(table, SHEET, name) if name else roster.active(table, SHEET))
    return await _open_market(table, buyer.key if buyer else "")


@routes.MARKET.handler
async def _open_market(table: Table, key: str) -> Reply:
    return await _show_shelf(table, key, None, "", ())


async def _read_basket(table: Table, key: str, codes: str) -> tuple[Character | None, list[Ware]]:
    buyer = await roster.require(table, SHEET, key) if key else None
    known = {ware_code(ware): ware for ware in (*catalogue.WARES, *await _own_wares(table))}
    picked = [codes[at : at + CODE_LENGTH] for at in range(0, len(codes), CODE_LENGTH)]
    if not known.keys() >= set(picked):
        raise Refusal(
            "Something in that basket is no longer stocked. Start again with /shop browse."
        )
    if len(picked) > BASKET_LIMIT:
        raise Refusal(
            plural(
                BASKET_LIMIT,
                "A basket holds {n} thing. Buy it, and then come back.",
                "A basket holds {n} things. Buy these, and then come back.",
            )
        )
    return buyer, [known[each] for each in picked]


@routes.BASKET.handler
async def _show_shelf(
    table: Table, key: str, shelf: int | None, codes: str, picked: tuple[str, ...]
) -> Reply:
    buyer, basket = await _read_basket(table, key, codes + "".join(picked))
    return draw_market(buyer, await _shelves(table), shelf, basket, admin=table.gm)


@routes.BUY.handler
async def _check_out(table: Table, key: str, free: bool, codes: str) -> Reply:
    buyer, basket = await _read_basket(table, key, codes)
    assert buyer
    return await _fill_order(table, buyer, basket_order(basket), free)


async def pay(table: Table, amount: int, name: str | None, to: str | None) -> Reply:
    payer = await roster.find(table, SHEET, name)
    payee = await roster.find(table, SHEET, to, "known") if to else None
    if payee and payee.key == payer.key:
        raise Refusal("{who} cannot pay themselves. Leave out to, to spend Creds.", who=payer.name)
    if roster.is_npc(payer) and (payee is None or roster.is_npc(payee)):
        table.keep_secret()
    within(say("The amount"), amount, 1, CREDS_LIMIT)
    lines = []
    for character, change in ((payer, -amount), (payee, amount)):
        if character:
            paid = market.add_creds(character.value, change, veiled=not table.sees(character))
            said = await reports.store_outcome(table, character, paid)
            lines += [labelled(character.name, *said)] if said else []
    if payee:
        recap.narrate_creds(table, payee, amount)
    creds = format_creds(amount)
    title = (
        say("Pays {who} {creds}", who=payee.name, creds=creds)
        if payee
        else say("Spends {creds}", creds=creds)
    )
    return await announce(table, title, lines, payer, payee, heading=payer.name)


async def grant(table: Table, amount: int, names: str | None) -> Reply:
    """Pays the amount to each named character or, with no names, to each of the crew."""
    within(say("The amount"), amount, 1, CREDS_LIMIT)
    crew = not names or fold(names) in ("all pcs", "crew", "the crew")
    paid = await (
        downtime.find_crew(table) if crew else roster.find_many(table, SHEET, names or "")
    )
    if any(map(roster.is_npc, paid)):
        table.keep_secret()
    for character in paid:
        recap.narrate_creds(table, character, amount)
    creds = format_creds(amount)
    title = say("{creds} each", creds=creds) if paid[1:] else creds
    return await downtime.apply_to_all(
        table, title, paid, lambda sheet: market.add_creds(sheet, amount)
    )


async def stock(table: Table, item: str, price: int, about: str | None) -> Reply:
    ware = ware_of(catalogue.read_thing(item), price, clean_note(about))
    if "," in ware.name or ";" in ware.name:
        raise Refusal("Leave commas and semicolons out of its name, since they separate an order.")
    if old := await roster.by_name(table, WARE, ware.name):
        await table.save(replace(old, value=ware, name=ware.name))
    else:
        await table.add(WARE, ware, owner=0, channel=0, name=ware.name)
    lines: list[Text] = [full_stop(format_creds(price)), *filter(None, [ware.about])]
    return await announce(
        table,
        ware.text,
        lines,
        heading=say("Changed in the market") if old else say("New in the market"),
    )


async def stocked_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [ware.name for ware in await _own_wares(table)]


async def unstock(table: Table, name: str) -> Reply:
    own = {record.name: record for record in await table.all(WARE)}
    record = exact(
        unfilled("There is no entry of this table's own called {name}."),
        name,
        own,
        say("The book's entries stay."),
    )
    await table.delete(record)
    return await announce(
        table,
        say("{ware} is no longer sold", ware=shown(record.value.name)),
        heading=say("Market"),
        tone="muted",
    )
