"""The GM's private panels behind Adjust."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from bot.store.records import Record
from bot.ui.card import Button, Card, Option, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, private_card
from cogs.lanerunner import routes
from cogs.lanerunner.attack_state import AttackState
from cogs.lanerunner.records import Character, HarmReport, Roll
from rules.errors import Settled
from rules.lanerunner.check import SIDES
from rules.lanerunner.harm import possible_moves
from rules.text import labelled, say

# Two menus' worth.
OPTION_LIMIT = 50


def _roll_rows(record: Record[Roll]) -> list[Row]:
    assert record.value.check
    setup, link = record.value.check.setup, partial(routes.ADJUST, record)
    others = (n for n in range(1, SIDES) if n != setup.target)
    targets = [Option(say("TN {n}", n=n), link("target", str(n))) for n in others]
    statuses = {e.status: Option(e.label, link("waive", e.status)) for e in setup.active}
    bearing = enumerate(setup.circumstances.modifiers)
    lifts = {m.source: at for at, m in bearing if m.source and not m.waived}
    waivers = [
        *statuses.values(),
        *(Option(name, link("lift", str(at))) for name, at in lifts.items()),
    ]
    return [
        [Button(say("Grant a reroll"), link("reroll", ""), "blue")],
        menu(say("Change TN {n}", n=setup.target), targets),
        menu(say("Waive a status or a circumstance"), waivers[:MAX_OPTIONS]),
    ]


def roll_panel(record: Record[Roll]) -> Card:
    return private_card(
        say("Adjust {name}'s roll. The faces stay as they are.", name=record.value.who),
        _roll_rows(record),
    )


def _roll_options(rolls: Iterable[Record[Roll]]) -> list[Option]:
    return [
        Option(
            labelled(roll.value.who, roll.value.purpose.adjust),
            routes.ASK_ADJUST(roll),
        )
        for roll in rolls
    ]


def _move_options(record: Record[Any], spawned: Iterable[Character]) -> list[Option]:
    return [
        Option(
            say(
                "{name}: Impair {new}, not {old}", name=character.name, new=new.short, old=old.short
            ),
            routes.MOVE_IMPAIRMENT(record, character.key, old, new),
        )
        for character in spawned
        for old, new in possible_moves(character.value)
    ]


def attack_panel(state: AttackState, spawned: Sequence[Character]) -> Card:
    if state.lapsed or state.attack_roll is None:
        raise Settled("That attack's scene has ended, so it stands.")
    rulings = []
    for each in (each for each in state.defenders if each.character):
        name, link = each.target.name, partial(routes.RULE_ON_TARGET, state.record, each.index)
        if not each.target.unaware:
            rulings.append(Option(say("{name} is unaware", name=name), link("unaware")))
        if not each.target.spared:
            rulings.append(Option(say("Leave {name} out", name=name), link("spared")))
    options = [*_roll_options(state.rolls[1:]), *rulings, *_move_options(state.record, spawned)]
    rows = [
        *_roll_rows(state.attack_roll),
        menu(say("Something about a target"), options[:OPTION_LIMIT]),
    ]
    said = say(
        "Adjust {name}'s attack. The faces stay, and its result is redone.",
        name=state.attack_roll.value.who,
    )
    return private_card(said, rows)


def report_panel(
    record: Record[HarmReport], tests: Sequence[Record[Roll]], spawned: Sequence[Character]
) -> Card:
    if not (options := [*_roll_options(tests), *_move_options(record, spawned)]):
        raise Settled("There is nothing left to adjust here.")
    return private_card(say("Adjust what?"), [menu(say("Pick one"), options[: 2 * OPTION_LIMIT])])
