"""Hardware's part of /play: paying, shopping and resting between fights, by tapping."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from bot import roster
from bot.narration import list_some
from bot.play import NextSteps, Seat, Section, back_button, returning
from bot.scenes import combatants
from bot.table import Table
from bot.ui.card import Button, Field, Form, Option, Reply, reopen_on_refusal
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import buttons_or_menu, private_card
from cogs.hardware import fight_state, groups, routes
from cogs.hardware.actions import downtime, shop
from cogs.hardware.cards.sheet import money_buttons
from cogs.hardware.records import GAME, SHEET, Character
from rules.hardware.recovery import Rest
from rules.hardware.wording import format_creds
from rules.numerals import without_thousands
from rules.text import Text, fold, say, whole_number

_PAYMENTS, _WAGES = (50, 100, 250, 500, 1000, 2500, 5000), (500, 1000, 2500, 5000, 10_000)
# As a payee: nobody. As an amount: one that is yet to be typed.
_SPENT, _OTHER = "-", 0


async def _draw(table: Table, seat: Seat) -> Section:
    if seat.game != GAME:
        return Section()
    character = seat.character
    lines = [format_creds(character.value.creds)] if character else []
    if table.actor.outside_server or await fight_state.find(table):
        return Section(lines)
    buttons = money_buttons(character) if character and not character.value.down else []
    if table.gm and any(each.owner for each in await table.all(SHEET)):
        buttons.append(Button(say("Pay the crew"), routes.PAY_CREW(None)))
        buttons.append(Button(say("Rest the crew"), routes.REST_CREW(None)))
    return Section(lines, list(map(returning, buttons)))


NEXT_STEPS = NextSteps("downtime", _draw, rank=15)


async def _ask_amount(
    question: Text,
    usual: Sequence[int],
    link: Callable[[int], str],
    amount: int | None,
    typed: Mapping[str, str],
    pay: Callable[[int], Awaitable[Reply]],
) -> Reply:
    """Asks for an amount on buttons, or else in a form, and then pays it."""
    if amount is None:
        buttons = [Button(say("{n:,}", n=n), link(n), "blue") for n in usual]
        other = [Button(say("Another amount…"), link(_OTHER)), back_button(GAME)]
        return private_card(question, [buttons, other])
    if amount != _OTHER:
        return await pay(amount)
    form = Form(say("How much?"), link(_OTHER), (Field("creds", say("Creds"), required=True),))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        digits = without_thousands(fold(typed["creds"])).removesuffix("creds")
        return await pay(whole_number(say("The amount"), digits))


@routes.PAY.handler
async def _pay(table: Table, key: str, to: str | None, amount: int | None, **typed: str) -> Reply:
    payer = await roster.require(table, SHEET, key)
    crew = [each for each in await combatants.find_played_here(table, SHEET) if each.key != key]
    if to is None and crew:
        options = [Option(c.name, routes.PAY(key, c.key, None)) for c in crew[: MAX_OPTIONS - 1]]
        options.append(Option(say("Someone outside the crew"), routes.PAY(key, _SPENT, None)))
        question = say("Whom does {who} pay?", who=payer.name)
        return private_card(question, [*buttons_or_menu(question, options), [back_button(GAME)]])
    payees = [await roster.require(table, SHEET, to)] if to and to != _SPENT else []
    creds = payer.value.creds
    return await _ask_amount(
        say("How much? {who} has {creds}.", who=payer.name, creds=format_creds(creds)),
        [*(n for n in _PAYMENTS if n < creds), *[creds] * bool(creds)],
        partial(routes.PAY, key, to or _SPENT),
        amount,
        typed,
        lambda n: shop.transfer(table, n, [payer], payees),
    )


@routes.PAY_CREW.handler
async def _pay_crew(table: Table, amount: int | None, **typed: str) -> Reply:
    crew = await _find_crew(table)
    question = say("How many Creds each, for {names}?", names=list_some([c.name for c in crew], 8))
    pay = partial(shop.grant_to, table, crew)
    return await _ask_amount(question, _WAGES, routes.PAY_CREW, amount, typed, pay)


async def _find_crew(table: Table) -> list[Character]:
    """Returns the living PCs who are played here, or else the whole crew."""
    here = await combatants.find_played_here(table, SHEET)
    return [each for each in here if not each.value.dead] or await groups.find_crew(table)


@routes.REST_CREW.handler
async def _rest_crew(table: Table, length: Rest | Literal["day"] | None) -> Reply:
    crew = await _find_crew(table)
    if length == "day":
        return await downtime.pass_days(table, 1)
    if length:
        return await downtime.rest_all(table, length, crew)
    options = [
        Option(title, routes.REST_CREW(each)) for each, title in downtime.REST_TITLES.items()
    ]
    if any(each.value.is_deprived for each in crew):
        options.append(Option(say("A day passes, with no rest"), routes.REST_CREW("day")))
    question = say("What rest, for {names}?", names=list_some([c.name for c in crew], 8))
    return private_card(question, [*buttons_or_menu(question, options), [back_button(GAME)]])
