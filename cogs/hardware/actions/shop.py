"""/shop: browsing, buying, Creds, and the Admin's own stock."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot import roster
from bot.narration import list_some
from bot.render.notices import Notice, announce
from bot.render.remarks import with_remarks
from bot.scenes import gate
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.hardware import groups, recap, routes
from cogs.hardware.actions import downtime, reports
from cogs.hardware.cards.market import (
    BASKET_LIMIT,
    CODE_LENGTH,
    basket_order,
    draw_market,
    format_price,
    ware_code,
)
from cogs.hardware.records import SHEET, WARE, Character, own_wares
from rules.errors import Refusal, within
from rules.hardware import catalogue, market
from rules.hardware.catalogue.ware import Ware, ware_of
from rules.hardware.market import Line
from rules.hardware.sheet import CREDS_LIMIT
from rules.hardware.vocabulary import VOCABULARY
from rules.hardware.wording import format_creds
from rules.names import shown
from rules.remarks import collect_remarks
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
    unaccented,
    unfilled,
)


async def _shelves(table: Table) -> dict[str, Sequence[Ware]]:
    """Returns the shelves by name. The table's own entry replaces the book's of the same name."""
    own = await own_wares(table)
    instead = {fold(ware.name): ware for ware in own}
    shelves = catalogue.SHELVES.items()
    books = {name: [instead.get(fold(w.name), w) for w in wares] for name, wares in shelves}
    return {**books, N_("This table's own"): own}


async def suggest_wares(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    """Autocompletes the last name in an order."""
    *done, last = [part.strip() for part in tidy(typed).split(",")]
    names = (table.words(shown(w.name)) for w in (*await own_wares(table), *catalogue.WARES))
    found = sorted(
        (n for n in names if unaccented(last) in unaccented(n)),
        key=lambda n: not unaccented(n).startswith(unaccented(last)),
    )
    return [", ".join([*done, name]) for name in found]


async def _fill_order(
    table: Table, buyers: Sequence[Character], order: Sequence[Line], free: bool
) -> Show:
    """Fills the same order for each buyer, or for none of them."""
    await gate.require(table, "undergo" if free else "act", *buyers)
    if free:
        table.require_gm(say("Only the Admin can hand things out free."))
    groups.try_on_each(buyers, lambda sheet: market.deliver(sheet, order, free=free))
    lines = [line.text if free else join(" · ", [line, format_price(line.price)]) for line in order]
    groups.hide_with(table, buyers)
    for buyer in buyers:
        for line in order:
            price = 0 if free else line.price
            recap.narrate_gear(
                table, buyer, line.ware.name, "got" if free else "bought", line.count, price
            )
        outcome = market.buy(buyer.value, order, table, free=free)
        said = await reports.store_outcome(table, buyer, outcome)
        lines.append(labelled(buyer.name, *said) if buyers[1:] else sentences(*said))
    title, heading = _title_order(order, len(buyers), free), list_some([c.name for c in buyers])
    return await reports.post(table, Notice(title, tuple(lines), heading, "good"), *buyers)


def _title_order(order: Sequence[Line], buyers: int, free: bool) -> Text:
    things, cost = order[0].label, format_creds(sum(line.price for line in order))
    if order[1:]:
        things = plural(sum(line.count for line in order), "{n} thing", "{n} things")
    if buyers > 1 and free:
        return say("Each is given {things}", things=things)
    if buyers > 1:
        return say("Each buys {things} for {creds}", things=things, creds=cost)
    if free:
        return say("Is given {things}", things=things)
    return say("Buys {things} for {creds}", things=things, creds=cost)


async def buy(table: Table, items: str, names: str | None, free: bool) -> Reply:
    buyers, own = await groups.find_several(table, names), await own_wares(table)
    with collect_remarks() as remarks, VOCABULARY.reading(items) as english:
        order, *others = (market.read_order(english, c.value, own, free=free) for c in buyers)
    if any(other != order for other in others):
        raise Refusal("Their guns take different Ammo. Buy special rounds for one at a time.")
    return with_remarks(await _fill_order(table, buyers, order, free), remarks)


async def browse(table: Table, name: str | None) -> Reply:
    buyer = await roster.find_or_active(table, SHEET, name)
    return await _open_market(table, buyer.key if buyer else "")


@routes.MARKET.handler
async def _open_market(table: Table, key: str) -> Reply:
    return await _show_shelf(table, key, None, "", ())


async def _read_basket(table: Table, key: str, codes: str) -> tuple[Character | None, list[Ware]]:
    buyer = await roster.require(table, SHEET, key) if key else None
    known = {ware_code(ware): ware for ware in (*catalogue.WARES, *await own_wares(table))}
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
    return await _fill_order(table, [buyer], basket_order(basket), free)


async def pay(table: Table, amount: int, names: str | None, to: str | None) -> Reply:
    payers = await groups.find_several(table, names)
    payees = await groups.find_several(table, to, "known") if to else []
    return await transfer(table, amount, payers, payees)


async def transfer(
    table: Table, amount: int, payers: Sequence[Character], payees: Sequence[Character]
) -> Reply:
    """Has each payer spend the amount or hand it over, or one payer hand it to each of several."""
    if payers[1:] and payees[1:]:
        raise Refusal("Several can pay one, or one can pay several. Name just one on either side.")
    # Whoever is also in the group on the other side neither pays nor is paid twice.
    if payers[1:]:
        payers = [payer for payer in payers if payer.key not in {c.key for c in payees}]
    elif payees and not (payees := [payee for payee in payees if payee.key != payers[0].key]):
        raise Refusal(
            "{who} cannot pay themselves. Leave out to, to spend Creds.", who=payers[0].name
        )
    if not (table.gm and payees):  # The Admin can loot those who are down.
        await gate.require(table, "act", *payers)
    await gate.require(table, "undergo", *payees)
    if all(map(roster.is_npc, (*payers, *payees))):
        table.keep_secret()
    within(say("The amount"), amount, 1, CREDS_LIMIT)
    paid, received = amount * max(1, len(payees)), amount * len(payers)
    outcomes = groups.try_on_each(payers, lambda sheet: market.add_creds(sheet, -paid))
    for payer in payers if payees else ():
        recap.narrate_creds(table, payer, -paid)
    for payee in payees:
        outcomes.append(market.add_creds(payee.value, received, veiled=not table.sees(payee)))
        recap.narrate_creds(table, payee, received)
    lines = []
    for character, outcome in zip((*payers, *payees), outcomes, strict=True):
        said = await reports.store_outcome(table, character, outcome)
        lines += [labelled(character.name, *said)] if said else []
    title, heading = _title_payment(payers, payees, amount), list_some([c.name for c in payers])
    return await announce(table, title, lines, *payers, *payees, heading=heading)


def _title_payment(payers: Sequence[Character], payees: Sequence[Character], amount: int) -> Text:
    creds, who = format_creds(amount), list_some([payee.name for payee in payees])
    if payees[1:]:
        return say("Pays {who} {creds} each", who=who, creds=creds)
    if payers[1:] and payees:
        return say("Each pays {who} {creds}", who=who, creds=creds)
    if payees:
        return say("Pays {who} {creds}", who=who, creds=creds)
    if payers[1:]:
        return say("Each spends {creds}", creds=creds)
    return say("Spends {creds}", creds=creds)


async def grant(table: Table, amount: int, names: str | None) -> Reply:
    """Pays the amount to each named character or, with no names, to each of the crew."""
    paid = await (groups.find_several(table, names) if names else groups.find_crew(table))
    return await grant_to(table, paid, amount)


async def grant_to(table: Table, paid: Sequence[Character], amount: int) -> Reply:
    within(say("The amount"), amount, 1, CREDS_LIMIT)
    await gate.require(table, "undergo", *paid)
    groups.hide_with(table, paid)
    for character in paid:
        recap.narrate_creds(table, character, amount)
    creds = format_creds(amount)
    title = say("{creds} each", creds=creds) if paid[1:] else creds
    return await downtime.apply_to_all(
        table, title, paid, lambda sheet: market.add_creds(sheet, amount)
    )


async def stock(table: Table, item: str, price: int, about: str | None) -> Reply:
    """Adds an entry. A name alone, of one that there is, changes only its price and description."""
    own = await own_wares(table)
    with collect_remarks() as remarks, VOCABULARY.reading(item) as english:
        entry = catalogue.find_ware(english, own) or ware_of(catalogue.read_thing(english), price)
    ware = replace(entry, price=price, about=clean_note(about) or entry.about)
    if ware.item and ware.item.burden:
        raise Refusal("{item} is a burden, and nothing to sell.", item=shown(ware.name))
    if "," in ware.name or ";" in ware.name:
        raise Refusal("Leave commas and semicolons out of its name, since they separate an order.")
    if old := await roster.by_name(table, WARE, ware.name):
        await table.save(replace(old, value=ware, name=ware.name))
    else:
        await table.add(WARE, ware, owner=0, channel=0, name=ware.name)
    lines: list[Text] = [full_stop(format_creds(price)), *filter(None, [shown(ware.about)])]
    heading = say("Changed in the market") if old else say("New in the market")
    return with_remarks(await announce(table, ware.text, lines, heading=heading), remarks)


async def stocked_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[Text]:
    return [shown(ware.name) for ware in await own_wares(table)]


async def unstock(table: Table, name: str) -> Reply:
    own = {record.name: record for record in await table.all(WARE)}
    record = exact(
        unfilled("There is no entry of this table's own called {name}."),
        name,
        own,
        say("The book's entries stay."),
        shown,
    )
    await table.delete(record)
    return await announce(
        table,
        say("{ware} is no longer sold", ware=shown(record.value.name)),
        heading=say("Market"),
        tone="muted",
    )
