"""The Gear panel, from a sheet or from /play: adding, dropping and handing over by tapping."""

from typing import Any

from bot import roster
from bot.play import play_button
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.scenes import combatants, gate
from bot.scenes.gear import Gear
from bot.scenes.rules import rules_of
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Option, Posts, Reply, Row, reopen_on_refusal
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import bullet, buttons_or_menu, menu, private_card
from cogs.scenes import routes
from rules.errors import Refusal, Settled
from rules.text import Text, say, shorten

# As many as a link has room for.
ADDED_AT_ONCE = 8


def gear_button(character: Character) -> Button:
    return Button(say("Gear"), routes.GEAR(character))


def _gear_of(table: Table, character: Character) -> Gear[Any]:
    rules = rules_of(table, character)
    if rules.gear is None:
        raise Refusal("{game} keeps no gear.", game=rules.sheets.title)
    return rules.gear


async def _find_takers(table: Table, giver: Character) -> list[Character]:
    """Returns the PCs in the giver's scene or played here, and then the NPCs on this board."""
    here = await combatants.present(table, giver.kind)
    pcs = await combatants.find_played_here(table, giver.kind)
    near = {each.key: each for each in sorted((*pcs, *here), key=roster.is_npc)}
    return [each for each in near.values() if each.key != giver.key][: 2 * MAX_OPTIONS]


async def _panel(table: Table, character: Character, page: int = 0) -> Card:
    character = await roster.require(table, character.kind, character.key)
    rules, gear = rules_of(table, character), _gear_of(table, character)
    every = list(gear.listed(character.value).items())
    page = min(page, max(0, len(every) - 1) // MAX_OPTIONS)
    things = every[page * MAX_OPTIONS :][:MAX_OPTIONS]
    adding = [
        Option(label, routes.ADD_GEAR(character, (at,))) for at, (label, _) in enumerate(gear.usual)
    ]
    giving = [Option(label, routes.GIVE_GEAR(character, mark, "")) for mark, label in things]
    buttons = [
        Button(say("Add another thing…"), routes.ADD_GEAR(character, ())),
        *gear.buttons(character),
    ]
    if every[MAX_OPTIONS:]:
        following = (page + 1) % -(-len(every) // MAX_OPTIONS)
        buttons.append(Button(say("More things"), routes.GEAR_PAGE(character, following)))
    rows: list[Row] = [
        menu(say("Add from the list"), adding, ADDED_AT_ONCE),
        menu(say("Hand over"), giving if await _find_takers(table, character) else ()),
        menu(say("Drop"), [Option(label, routes.DROP_GEAR(character, m)) for m, label in things]),
        [*buttons, play_button(rules.key)],
    ]
    lines = [bullet(shorten(label, 150)) for _, label in things] or [say("Nothing yet.")]
    return Card(say("Gear"), lines, rows=rows, heading=character.name, private=True)


@routes.GEAR.handler
async def _open_panel(table: Table, character: Character) -> Reply:
    return await _panel(table, character)


@routes.GEAR_PAGE.handler
async def _turn_page(table: Table, character: Character, page: int) -> Reply:
    return await _panel(table, character, page)


async def _with_panel(table: Table, character: Character, posts: Posts) -> Posts:
    return [await _panel(table, character), *posts]


@routes.ADD_GEAR.handler
async def _add(table: Table, character: Character, picked: tuple[int, ...], **typed: str) -> Reply:
    gear = _gear_of(table, character)
    table.hide_with(character)
    if picked:
        text = ", ".join(entry for at, (_, entry) in enumerate(gear.usual) if at in picked)
        return await _with_panel(table, character, await gear.add(table, character, text))
    field = Field("gear", say("What to add"), hint=gear.example, required=True)
    form = Form(say("Gear for {who}", who=character.name), routes.ADD_GEAR(character, ()), (field,))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        return await _with_panel(table, character, await gear.add(table, character, typed["gear"]))


def _find_thing(gear: Gear[Any], character: Character, mark: str) -> Text:
    if (thing := gear.listed(character.value).get(mark)) is None:
        raise Settled("What they carry has changed since. Nothing is done: tap Gear again.")
    return thing


@routes.DROP_GEAR.handler
async def _drop(table: Table, character: Character, mark: str) -> Reply:
    _find_thing(gear := _gear_of(table, character), character, mark)
    table.hide_with(character)
    return await _with_panel(table, character, await gear.drop(table, character, mark))


@routes.GIVE_GEAR.handler
async def _give(table: Table, character: Character, mark: str, to: str) -> Reply:
    thing = _find_thing(gear := _gear_of(table, character), character, mark)
    takers = [each for each in await _find_takers(table, character) if to in ("", each.key)]
    if not takers:
        raise Settled("They are no longer here to take it.")
    if takers[1:]:
        question = say("Who gets {thing}?", thing=thing)
        options = [Option(c.name, routes.GIVE_GEAR(character, mark, c.key)) for c in takers]
        back = [Button(say("Back"), routes.GEAR_PAGE(character, 0))]
        return private_card(question, [*buttons_or_menu(question, options), back])
    if not table.gm:  # A GM can loot those who are down.
        await gate.require(table, "act", character)
    await gate.require(table, "undergo", takers[0])
    if roster.is_npc(character) and roster.is_npc(takers[0]):
        table.keep_secret()
    return await _with_panel(table, character, await gear.give(table, character, mark, takers[0]))


def _buttons(table: Table, character: Character) -> list[Button]:
    return [gear_button(character)] if rules_of(table, character).gear else []


EXTRA = Extra("gear", buttons=_buttons)
