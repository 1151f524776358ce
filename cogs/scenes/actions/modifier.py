"""The Modifier panel, for an attack, for Act, and for any card that starts a roll.

A pick is a `change` in a link. It is stored by `bot.scenes.picks`, and leads back to the question.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot import roster
from bot.render.cards import render_card
from bot.roster import Character
from bot.routes import Route
from bot.scenes import buttons, lifecycle, modifiers, picks, short_ids
from bot.scenes.circumstances import values
from bot.store import belongings
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, private_card
from cogs.scenes import routes
from rules.circumstances.modifiers import (
    Occasion,
    Picks,
    describe_modifiers,
    dials_for,
    effects_against,
    own_effects,
)
from rules.circumstances.notation import describe_effect
from rules.circumstances.values import Circumstance, Dial
from rules.errors import Settled
from rules.text import Term, Text, join, say

OPEN, BACK = "", "back"
_ACROSS = 4


@dataclass(frozen=True)
class Panel:
    """What can be picked for one roll."""

    dials: Sequence[Dial]
    waivable: Sequence[Circumstance]
    locations: Sequence[str] = ()

    def _changes(self, picked: Picks) -> dict[str, Picks]:
        """Returns what each change would make of the picks. To pick one again takes it back."""
        changes = {BACK: picked}
        for dial in self.dials:
            others = {sort: n for sort, n in picked.settings.items() if sort != dial.sort}
            for n in dial.settings:
                setting = {} if picked.settings.get(dial.sort) == n else {dial.sort: n}
                changes[f"{dial.sort}={n}"] = replace(picked, settings=others | setting)
        for place in self.locations:
            changes[place] = replace(picked, location="" if picked.location == place else place)
        for each in self.waivable:
            waived = tuple(sorted({each.id} ^ set(picked.waived)))
            changes[short_ids.of_name(each.id)] = replace(picked, waived=waived)
        return changes

    async def apply(self, table: Table, change: str) -> None:
        """Makes a change to the picks that the next prompt carries."""
        if (picked := self._changes(table.picks).get(change)) is None:
            raise Settled("That circumstance has ended already.")
        await picks.choose(table, picked)

    def card(self, picked: Picks, link: Callable[[str], str]) -> Card:
        settings = [
            [
                Button(_ticked(text, on), link(f"{dial.sort}={n}"), "green" if on else "blue")
                for n, text in dial.settings.items()
                for on in [picked.settings.get(dial.sort) == n]
            ]
            for dial in self.dials
        ]
        *rows, last = [
            each[at : at + _ACROSS] for each in settings for at in range(0, len(each), _ACROSS)
        ] or [[]]
        places = [Option(_ticked(Term(p), p == picked.location), link(p)) for p in self.locations]
        waivers = [
            Option(
                _ticked(say("Waive {name}", name=each.name), each.id in picked.waived),
                link(short_ids.of_name(each.id)),
                describe_effect(each, self.dials),
            )
            for each in self.waivable[:MAX_OPTIONS]
        ]
        menus = [menu(say("Aim at a location"), places), menu(say("Waive a circumstance"), waivers)]
        back = Button(say("Back"), link(BACK))
        return private_card(say("What changes this roll alone?"), [*rows, [*last, back], *menus])


def _ticked(label: Text, on: bool) -> Text:
    return join(" ", ["✓", label]) if on else label


async def build_panel(
    table: Table,
    dials: Sequence[Dial],
    rollers: Sequence[Character | None],
    foes: Sequence[Character] | None = None,
) -> Panel:
    """Returns the panel of an attack at any of `foes` or, without those, of another roll.

    A player can waive cover, as in melee, and their own. Any other is a GM's to waive.
    """
    occasion: Occasion = "roll" if foes is None else "attack"
    dials = dials_for(dials, occasion)
    found, barred = dict[str, Circumstance](), set[str]()
    for holder, rolls in (*((r, True) for r in rollers), *((foe, False) for foe in foes or ())):
        own, scene = await modifiers.in_effect(table, holder)
        for each in values((*scene, *own)):
            if own_effects(each, dials, occasion) if rolls else effects_against(each, dials):
                found.setdefault(each.id, each)
                if not (table.gm or each.is_cover or (rolls and not each.by_gm)):
                    barred.add(each.id)
    return Panel(dials, [each for name, each in found.items() if name not in barred])


async def describe_bearing(
    table: Table, dials: Sequence[Dial], roller: Character | None, occasion: Occasion
) -> Text:
    """Returns a prompt's line on what bears on the roll that it starts, with what is picked."""
    bearing = await modifiers.bearing_on(table, dials, roller, occasion, table.picks)
    place = Term(table.picks.location) if table.picks.location else ""
    return join(" · ", [*describe_modifiers(bearing.modifiers, dials), place])


def starts_a_roll(table: Table, link: str) -> bool:
    route = table.registry.of(Route).get(custom_ids.parse(link).route)
    return bool(route and route.rolls)


def _rolling_part(table: Table, row: Row) -> Row:
    """Returns the part of a card's row that starts rolls, for use on a prompt."""
    if isinstance(row, Menu):
        options = (each for each in row.options if starts_a_roll(table, each.value))
        return replace(
            row, options=[replace(o, value=custom_ids.detached(o.value)) for o in options]
        )
    return [replace(b, id=custom_ids.detached(b.id)) for b in row if starts_a_roll(table, b.id)]


@buttons.MODIFIER.handler
async def _open_on_card(table: Table, record: Record[Any], game: str) -> Reply:
    if record.name:
        table.require_control(record)
    return await _modify_card(table, record, game, OPEN)


@routes.MODIFY_CARD.handler
async def _modify_card(table: Table, record: Record[Any], game: str, change: str) -> Reply:
    """Shows the panel or, after a pick, the card's rolls with the picks on them."""
    rules = lifecycle.rules_for(table, game)
    kind, dials = rules.sheets.kind, rules.effects.dials
    roller = await table.get(kind, record.key if record.name else belongings.holder_of(record))
    if not (roller and table.controls(roller)):
        roller = await roster.active(table, kind)
    panel = await build_panel(table, dials, [roller])
    if change == OPEN:
        return panel.card(table.picks, partial(routes.MODIFY_CARD, record, game))
    await panel.apply(table, change)
    card = await render_card(table, record, opened=True)
    rows = (_rolling_part(table, row) for row in card.rows)
    if not (rolls := [row for row in rows if (row.options if isinstance(row, Menu) else row)]):
        raise Settled("There is nothing left to roll on that card.")
    again = Button(say("Modifier"), routes.MODIFY_CARD(record, game, OPEN))
    lines = [say("Now make the roll."), await describe_bearing(table, dials, roller, "roll")]
    return private_card(filter(None, lines), [*rolls, [again]])
