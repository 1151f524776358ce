"""A turn's card: what has been declared and whom it waits for, and then its results."""

from dataclasses import replace

from bot import roster
from bot.scenes import circumstances, prompts
from bot.scenes.buttons import (
    act_button,
    attack_button,
    board_button,
    end_scene_button,
    pass_button,
)
from bot.scenes.record import SCENE
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Row
from bot.ui.custom_ids import checksum
from bot.ui.markup import bold
from bot.ui.pictures import DiceLine
from bot.views import View, Wait, Watcher
from cogs.hardware import fight_state, routes
from cogs.hardware.cards import narration, report
from cogs.hardware.cards.save import adjust_button
from cogs.hardware.fight_state import FightState
from cogs.hardware.records import FIGHT, REPORT, SHEET, TURN, Block, Character, Turn
from rules.hardware import deeds
from rules.names import shown
from rules.text import Text, join, labelled, listing, say, sentences, shorten

_TEXT_LIMIT = 3600


def _heading(turn: Turn) -> Text:
    side = say("PCs") if turn.pcs else say("Opponents")
    return join(" · ", [say("Round {n}", n=turn.round), side]) if turn.round else ""


def resolve_button(state: FightState) -> Button:
    link = routes.RESOLVE(state.scene.value.round, state.fight.value.pcs_turn)
    return Button(say("verb\x04Resolve"), prompts.stamped(link, state.scene.value, "scene"))


def next_buttons(state: FightState) -> list[Button]:
    if state.over:
        return [end_scene_button(state.scene), Button(say("End fight"), routes.END_FIGHT())]
    # Pass is the board's own button, and the board may have moved below this card.
    passing = pass_button(state.scene)
    passing = replace(passing, id=custom_ids.detached(passing.id))
    return [attack_button(), act_button(), passing, resolve_button(state)]


async def _defence_buttons(table: Table, record: Record[Turn], target: Character) -> list[Button]:
    who = target.name if record.value.awaited[1:] else ""
    buttons = {"": Button(labelled(say("Defend"), who), routes.DEFEND(record, target.key), "green")}
    for deed in (deed for deed in record.value.declared if target.key in deed.targets):
        for by in await roster.get_many(table, SHEET, (deed.by,)):
            for trigger in deeds.find_reactions(deed, by.value, target.value):
                link = routes.REACT(record, target.key, checksum(trigger.name))
                buttons[link] = Button(
                    say("Trigger {implant}", implant=shown(trigger.name)), link, "blue"
                )
            if by.owner:
                buttons["no"] = Button(
                    labelled(say("Decline"), who), routes.DECLINE(record, target.key)
                )
    return list(buttons.values())


def _list_names(characters: list[Character]) -> Text:
    return shorten(listing(bold(character.name) for character in characters), 600)


async def declared_lines(table: Table, turn: Turn) -> list[Text]:
    lines = []
    for deed in turn.declared:
        for by in await roster.get_many(table, SHEET, (deed.by,)):
            said = narration.describe_deed(deed, await roster.get_many(table, SHEET, deed.targets))
            share = max(60, _TEXT_LIMIT // len(turn.declared))
            lines.append(labelled(bold(by.name), shorten(said, share)))
    return lines


async def _draw_declarations(table: Table, record: Record[Turn]) -> Card:
    turn, state = record.value, await fight_state.find_for_turn(table, record)
    if not (turn.round or turn.declared) or await fight_state.has_lapsed(table, record):
        return Card(say("Nothing is rolled"), turn.unrolled, heading=_heading(turn), tone="muted")
    lines = await declared_lines(table, turn)
    defending = await roster.get_many(table, SHEET, turn.awaited)
    undeclared = state.undeclared if state and not state.over else []
    if undeclared:
        lines.append(say("Waiting for {names} to declare.", names=_list_names(undeclared)))
    if defending:
        lines.append(say("Waiting for {names} to defend.", names=_list_names(defending)))
    defences = [
        button for c in defending[:8] for button in await _defence_buttons(table, record, c)
    ]
    rows: list[Row] = [defences]
    if state:
        rows.append(next_buttons(state) if undeclared or state.over else [resolve_button(state)])
    ping = [character.owner for character in (*undeclared, *defending)]
    return Card(say("Declared"), lines, (), rows, _heading(turn), tone="waiting", ping=ping)


def _draw_block(block: Block, room: int) -> DiceLine:
    told = shorten(sentences(*block.lines), max(20, room - len(str(block.name))))
    return DiceLine(labelled(bold(block.name), told), block.dice)


def _result_lines(turn: Turn) -> list[Text]:
    """Returns the lines of what was done and, after a gap, of what was suffered."""
    share = max(60, _TEXT_LIMIT // max(1, len(turn.results)))
    done, suffered = (
        [
            _draw_block(block, share)
            for block in turn.results
            if block.lines and block.suffered is wanted
        ]
        for wanted in (False, True)
    )
    return [*done, *(join("", ["\n", line]) for line in suffered)]


async def draw(table: Table, record: Record[Turn]) -> Card:
    turn, told = record.value, await table.get(REPORT, record.value.report)
    if told is None:
        return await _draw_declarations(table, record)
    card = await report.draw(table, told)
    attacked = any(deed.attack for deed in turn.declared)
    onward = [attack_button()] * (attacked and not turn.round)
    footer: Text = ""
    state = await fight_state.find(table, record.channel) if turn.round else None
    if state and state.fight.value.last == record.key:
        onward = next_buttons(state)
        if not state.over:
            pcs = state.fight.value.pcs_turn
            footer = say("Next: the PCs' turn.") if pcs else say("Next: the opponents' turn.")
    if turn.rolled_at and not await fight_state.has_moved_on(table, record):
        onward = [*onward, adjust_button(record)]
    if state and onward:
        onward = [*onward, board_button()]
    harmed = any(block.suffered for block in turn.results)
    # A lone deed of one line is all in the title.
    in_title = not harmed and [len(block.lines) for block in turn.results] == [1]
    return replace(
        card,
        lines=[*(() if in_title else _result_lines(turn)), *card.lines],
        rows=[*card.rows, onward],
        heading=_heading(turn),
        footer=footer,
        tone="bad" if harmed and card.tone == "plain" else card.tone,
    )


async def _waits(table: Table, record: Record[Turn]) -> list[Wait]:
    if told := await table.get(REPORT, record.value.report):
        return await report.waits(table, told)
    if await fight_state.has_lapsed(table, record):
        return []
    return [
        Wait(c.name, say("a defence"), c.owner, Button(say("Defend"), routes.DEFEND(record, c.key)))
        for c in await roster.get_many(table, SHEET, record.value.awaited)
    ]


def _feeds(record: Record[Turn]) -> list[Ref]:
    here = str(record.channel)
    return [(FIGHT.name, here), (SCENE.name, here)] if record.value.round else []


async def _find_outdated_turns(table: Table) -> list[Ref]:
    """Returns the fights and open turns whose characters may have fallen, left or joined."""
    rows = (row for ref, pair in table.changes.items() if ref[0] == SHEET.name for row in pair)
    channels = {row.channel for row in rows} | await circumstances.channels_changed(table)
    fights = [await table.get(FIGHT, str(channel)) for channel in channels - {0}]
    on = [fight for fight in fights if fight and fight.value.on]
    return [*(f.ref for f in on), *((TURN.name, f.value.turn) for f in on if f.value.turn)]


VIEW = View(TURN, draw, feeds=_feeds, waits=_waits)
WATCHER = Watcher("hardware turn", _find_outdated_turns)
