"""An attack's one card: the verdict, each side's dice, what each hit did, and who is awaited."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from bot.render.reports import Owed
from bot.scenes.buttons import modifier_button, next_buttons
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Row, Tone
from bot.ui.layout import MAX_ROWS
from bot.ui.markup import bold, private_card
from bot.views import View, Wait
from cogs.lanerunner import bearing, routes
from cogs.lanerunner.attack_state import AttackState, Defender, read_attack
from cogs.lanerunner.cards import check_buttons
from cogs.lanerunner.cards.attribute_buttons import attribute_rows, build_approaches
from cogs.lanerunner.cards.check import (
    against,
    consequence,
    footnotes,
    format_brief,
    roll_waits,
    shorten_line,
    so_far,
    unchosen_impairment_lines,
)
from cogs.lanerunner.cards.harm_report import impairment_owed, impairment_waits
from cogs.lanerunner.records import ATTACK, GAME, Roll, RolledAttack, Target
from rules.circumstances.modifiers import describe_modifiers
from rules.lanerunner import combat
from rules.lanerunner.attack import Attack
from rules.lanerunner.check import Setup, prepare_check
from rules.lanerunner.effects import DIALS
from rules.lanerunner.odds import at_least, odds_of
from rules.lanerunner.terms import DEFAULT_LOCATION, Attribute, Derived, location_text
from rules.text import (
    Notation,
    Text,
    bracketed,
    join,
    labelled,
    listing,
    plural,
    say,
    sentences,
    successes,
)

HIT, MISS = say("Hit"), say("Miss")
_TEXT_LIMIT = 4200


def _headline(state: AttackState) -> tuple[Text, Tone]:
    judged = [d for d in state.defenders if d.target.settlement and not d.target.spared]
    waiting = not state.lapsed and any(each.unsettled for each in state.defenders)
    rolled = state.check.successes if state.check else 0
    hits = sum(each.target.hit for each in judged)
    by_a_pc = bool(state.record.value.user)
    tone: Tone = "waiting" if waiting else "good" if bool(hits) == by_a_pc else "bad"
    if not (judged or waiting):
        return say("No result"), "muted"
    if state.defenders[1:] and judged:
        tally = _tally(hits, len(judged) - hits)
        return so_far(tally) if waiting else tally, tone
    defence = None if state.defenders[1:] else state.defenders[0].check
    score = against(rolled, defence.successes) if defence else successes(rolled)
    if judged:
        return join(" · ", [HIT if hits else MISS, score]), tone
    return so_far(score) if state.open_rolls else say("{score} to beat or match", score=score), tone


def _tally(hits: int, misses: int) -> Text:
    parts = (
        plural(hits, "{n} Hit", "{n} Hits") if hits else "",
        plural(misses, "{n} Miss", "{n} Misses") if misses else "",
    )
    return join(" · ", parts)


def _result_lines(state: AttackState, defender: Defender) -> list[Text]:
    """Returns the attack's result for one target."""
    target = defender.target
    if target.spared:
        return []
    if target.settlement is None:
        if state.lapsed:
            return [say("The scene has ended since, so nothing more comes of it.")]
        if defender.character is None:
            return [say("Has left the scene, so nothing more comes of it.")]
        return []
    if state.defenders[1:]:
        lead = consequence(join(" · ", [HIT if target.hit else MISS, target.upshot]))
    else:
        lead = bold(labelled(target.name, target.upshot)) if target.upshot else ""
    # Beside the harm taken, the damage would give an NPC's armour away.
    was_a_pc = state.record.value.places[defender.index].user
    dealt = say("{n} damage.", n=target.damage) if target.damage and was_a_pc else ""
    test = format_brief(defender.test.value) if defender.test else ""
    return [line for line in (lead, sentences(dealt, *target.settlement.lines), test) if line]


def _defence_lines(state: AttackState, defender: Defender) -> list[Text]:
    target = defender.target
    if defender.defence:
        return [format_brief(defender.defence.value)]
    if defender in state.awaited:
        return []
    if target.state == "ready" and defender.unsettled and not state.lapsed:
        reason = say("ready to defend, once the attack is final")
    elif target.state == "answered" and target.unaware:
        reason = say("unaware, so no defence")
    elif target.state == "answered":
        reason = say("unconscious, so no defence")
    else:
        reason = say("left out") if target.spared else say("no defence needed")
    return [labelled(bold(target.name), reason)]


def _paragraphs(state: AttackState) -> list[list[Text]]:
    """Returns the card's text. A lone target's result comes first; of several, after their dice."""
    attack, roll = state.record.value, state.attack_roll.value if state.attack_roll else None
    lines = [format_brief(roll), *unchosen_impairment_lines(roll)] if roll else []
    if attack.faces:
        dice, faces = Notation(attack.weapon.damage), join(", ", attack.faces)
        lines.append(say("Damage {dice}: the dice show {faces}.", dice=dice, faces=faces))
    if not state.defenders[1:]:
        (only,) = state.defenders
        return [_result_lines(state, only), lines + _defence_lines(state, only)]
    return [
        lines,
        *(_defence_lines(state, each) + _result_lines(state, each) for each in state.defenders),
    ]


def _fit_lines(paragraphs: Sequence[Sequence[Text]]) -> list[Text]:
    """Joins the paragraphs, and clips each line to an equal share of the card."""
    share = max(110, _TEXT_LIMIT // sum(map(len, paragraphs)))
    return [shorten_line(line, share) for each in paragraphs if each for line in (*each, "")]


def _heading(state: AttackState) -> Text:
    attack = state.record.value
    places = dict.fromkeys(t.location for t in attack.places if t.location != DEFAULT_LOCATION)
    strike = describe_strike(attack.weapon, (each.target for each in state.defenders))
    if places and attack.weapon.type.pool is Derived.VITALITY:
        strike = bracketed(strike, listing(map(location_text, places)))
    return join(" · ", [attack.name, strike])


def describe_strike(weapon: Attack, targets: Iterable[Target]) -> Text:
    names = listing(target.name for target in targets)
    return say("{weapon} at {names}", weapon=weapon.title, names=names)


def _working(roll: Roll) -> Text:
    steps = join(" · ", [roll.test, *footnotes(roll)])
    if roll.part == "active":
        return say("Attack: {steps}.", steps=steps)
    return say("Defence: {steps}.", steps=steps)


def _footer(state: AttackState) -> Text:
    """Returns the working of the attack and a lone defence, or what bore on several."""
    defences = [each.defence.value for each in state.defenders if each.defence]
    rolls = [state.attack_roll.value] if state.attack_roll else []
    if not state.defenders[1:]:
        return join("\n", map(_working, [*rolls, *defences]))
    setups = (roll.check.setup for roll in defences if roll.check)
    borne = dict.fromkeys(m for setup in setups for m in setup.circumstances.modifiers)
    steps = join(" · ", describe_modifiers(tuple(borne), DIALS))
    return join("\n", [*map(_working, rolls), steps and say("Defence: {steps}.", steps=steps)])


def _defend_button(state: AttackState, defenders: Sequence[Defender], index: int | None) -> Button:
    label = say("Defend") if any(each.can_defend for each in defenders) else say("Accept")
    return Button(label, routes.DEFEND(state.record, index, None), "green")


def _defence_owed(state: AttackState) -> Owed | None:
    if not (awaited := state.awaited):
        return None
    buttons = [_defend_button(state, awaited, None)]
    if any(each.can_defend for each in awaited):
        buttons.append(Button(say("Defend with…"), routes.ASK_DEFENCE(state.record)))
    names, button = listing(bold(each.target.name) for each in awaited), buttons[0].label
    if state.final:
        line = say("Waiting for {names} to tap {button}.", names=names, button=button)
    else:
        line = plural(
            len(awaited),
            "{names} can tap {button} now, for when that is done.",
            "{names} can tap {button} now, for when that is done.",
            names=names,
            button=button,
        )
    return Owed(line, [buttons])


async def draw(table: Table, record: Record[RolledAttack]) -> Card:
    state = await read_attack(table, record)
    asks = await check_buttons.open_roll_prompts(table, state.open_rolls)
    asks += filter(None, [_defence_owed(state)])
    rows: list[Row] = [row for ask in asks for row in ask.rows if row]
    last = [] if asks or record.hidden else await next_buttons(table, record.channel)
    if rows and not isinstance(spare := rows[-1], Menu):
        rows, last = rows[:-1], list(spare)
    link, alone = partial(routes.IMPAIR_ON_ATTACK, record), not state.defenders[1:]
    for character in filter(None, (each.character for each in state.defenders)):
        room = MAX_ROWS - 1 - len(rows)
        if ask := impairment_owed(table, character, record.key, link, room, alone=alone):
            asks.append(ask)
            rows += ask.rows
    rows.append([*last, Button(say("Adjust"), routes.ASK_ADJUST_CARD(record))])
    title, tone = _headline(state)
    ping = [
        *(each.target.user for each in state.awaited if state.final),
        *(ask.user for ask in asks),
    ]
    lines = _fit_lines([*_paragraphs(state), [ask.line for ask in asks]])
    heading, about = _heading(state), record.value.character
    return Card(title, lines, (), rows, heading, _footer(state), tone, ping=ping, about=about)


async def _waits(table: Table, record: Record[RolledAttack]) -> list[Wait]:
    state = await read_attack(table, record)
    waits = [wait for roll in state.open_rolls for wait in await roll_waits(table, roll)]
    for each in state.awaited if state.final else ():
        button = _defend_button(state, [each], each.index)
        otherwise = button.id if each.can_defend else ""
        what = say("defend against {name}", name=record.value.name)
        waits.append(Wait(each.target.name, what, each.target.user, button, otherwise))
    return waits + impairment_waits(table, record.key, [d.character for d in state.defenders])


async def ask_defence_attribute(table: Table, state: AttackState, defender: Defender) -> Card:
    """Asks which Attribute defends, showing each one's dice and its chance of a Miss."""
    assert defender.character and state.check
    sheet, weapon = defender.character.value, state.record.value.weapon
    needed = state.check.successes

    def chance(setup: Setup) -> Fraction:
        return at_least(odds_of(setup, sheet.tokens, contested=True).spread, needed)

    tests = {attribute: combat.defence_test(weapon, sheet, attribute) for attribute in Attribute}
    given = await bearing.foresee(table, defender.character, "defence", picks=table.picks)
    setups = {a: prepare_check(test, sheet, given) for a, test in tests.items()}
    priced = build_approaches(setups, sheet.tokens, chance)
    rows = attribute_rows(priced, partial(routes.DEFEND_FROM_PROMPT, state.record, defender.index))
    question = say("How does {name} defend?", name=defender.target.name)
    shown = "" if priced[0].chance is None else say("Each shows its chance of a Miss.")
    modify = modifier_button(state.record, GAME)
    return private_card(sentences(question, shown), [*rows, [modify]])


VIEW = View(ATTACK, draw, waits=_waits)
