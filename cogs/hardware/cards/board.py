"""Hardware's part of the board: each character's line, and whose turn it is."""

from dataclasses import replace

from bot.scenes.record import SCENE, Scene
from bot.scenes.rules import Banner, Standing
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Button, Card, Option
from bot.views import View, Wait
from cogs.hardware import fight_state, routes
from cogs.hardware.cards import sheet_menu, turn
from cogs.hardware.fight_state import FightState
from cogs.hardware.records import FIGHT, SHEET, TURN, Character, Fight
from rules.hardware import protection
from rules.hardware.attributes import ST, Attribute
from rules.names import shown
from rules.text import Text, say


async def draw_standing(table: Table, character: Character) -> Standing:
    sheet = character.value
    lost = {a.text: pool for a in Attribute if (pool := sheet.scores[a]) != pool.refilled()}
    armor = protection.armor(sheet)
    conditions = [*sheet.conditions, *(shown(item.name) for item in sheet.items if item.injury)]
    conditions += sheet.fight_conditions
    if target := await table.get(SHEET, sheet.stance.aim):
        conditions.append(say("Aiming at {who}", who=target.name))
    if quarry := await table.get(SHEET, sheet.stance.quarry):
        conditions.append(say("Fixed on {who}", who=quarry.name))
    pools = {ST: sheet.stamina, Attribute.BOD.text: sheet.scores[Attribute.BOD], **lost}
    line = Standing(pools, [say("Armor {n}", n=armor)] if armor else [], conditions)
    fight = await table.get(FIGHT, str(character.channel))
    late = fight and character.key in fight.value.late
    return replace(line, acted=say("misses this turn")) if late else line


async def list_acts(_table: Table, character: Character) -> list[Option]:
    return sheet_menu.act_options(character)


def _status_lines(state: FightState) -> list[Text]:
    if state.over:
        won = state.standing(pcs=True)
        return [say("No opponent is left standing.") if won else say("No PC is left standing.")]
    fight = state.fight.value
    whose = say("It is the PCs' turn.") if fight.pcs_turn else say("It is the opponents' turn.")
    return [whose, *[say("Smoke: every attack is Impaired.")] * fight.smoke]


async def draw_banner(table: Table, scene: Record[Scene]) -> Banner:
    state = await fight_state.find(table, scene.channel)
    if state is None:
        return Banner(
            buttons=[Button(say("Fight"), routes.START_FIGHT(True), "red")] * scene.value.live
        )
    buttons = [] if state.over else [turn.resolve_button(state)]
    buttons += [Button(say("Clear smoke"), routes.CLEAR_SMOKE())] * state.fight.value.smoke
    return Banner(_status_lines(state), [*buttons, Button(say("End fight"), routes.END_FIGHT())])


async def _draw(table: Table, record: Record[Fight]) -> Card:
    state = await fight_state.find(table, record.channel)
    if state is None:
        return Card(say("The fight is over"), tone="muted")
    heading = say("Round {n}", n=state.scene.value.round)
    return Card(heading, _status_lines(state), rows=[turn.next_buttons(state)])


async def _waits(table: Table, record: Record[Fight]) -> list[Wait]:
    state = await fight_state.find(table, record.channel)
    if state is None or state.over:
        return []
    what = say("an action in round {n}", n=state.scene.value.round)
    resolve = turn.resolve_button(state)
    # Resolve would also accept the harm that a target has yet to answer.
    onward = "" if state.turn and state.turn.value.awaited else resolve.id
    owed = [Wait(c.name, what, c.owner, otherwise=onward) for c in state.undeclared if c.owner]
    npcs = any(not character.owner for character in state.undeclared)
    owed += [Wait(say("The NPCs"), what, otherwise=onward)] * npcs
    # The last to declare has gone down, so no declaration will end the turn.
    stuck = Wait(say("The Admin"), say("resolve the turn"), button=resolve, otherwise=onward)
    return owed or [stuck] * bool(onward)


def _feeds(record: Record[Fight]) -> list[Ref]:
    turns = filter(None, (record.value.turn, record.value.last))
    return [(SCENE.name, record.key), *((TURN.name, key) for key in turns)]


VIEW = View(FIGHT, _draw, live=False, feeds=_feeds, waits=_waits)
