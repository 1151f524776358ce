"""Starting a fight, resolving its turns and ending it, and the hooks that scenes call."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.render.notices import Notice, announce
from bot.scenes import combatants, lifecycle, modifiers, story
from bot.scenes.record import Scene
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Posts, Reply, Show
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import reports, turns
from cogs.hardware.cards.turn import declared_lines
from cogs.hardware.records import FIGHT, SHEET, TURN, Character, Fight, tracks_ammo
from rules.errors import Refusal, Settled
from rules.hardware import fight
from rules.hardware.deeds import Deed
from rules.hardware.effects import DIALS
from rules.hardware.morale import Morale
from rules.text import labelled, listing, plural, say


async def _gather_sides(table: Table, scene: Scene) -> tuple[list[Character], list[Character]]:
    """Returns the PCs and the foes who are standing. With no PC there, the active ones join."""
    if not await fight_state.side_members(table, scene, pcs=True):
        crew = await combatants.find_players(table, SHEET)
        await combatants.add(table, [character for character in crew if not character.value.dead])
    pcs, foes = [await fight_state.side_standing(table, scene, pcs=side) for side in (True, False)]
    if not (pcs and foes):
        raise Refusal(
            "A fight needs someone standing on each side. Use /npc spawn, /scene add, or Add."
        )
    return pcs, foes


async def start_fight(table: Table, saves: bool) -> Posts:
    if await fight_state.find(table):
        raise Settled("A fight is on already. End fight, on the board, ends it.")
    scene = await lifecycle.ensure_board(table, lifecycle.rules_for(table, "hardware"))
    pcs, foes = await _gather_sides(table, scene.value)
    await story.narrate_sides(table, pcs, foes)
    opened = {}
    for pc in pcs if saves else ():
        bearing = await modifiers.bearing_on(table, DIALS, pc, "defence")
        opened[pc.key] = fight.roll_first_turn(pc.value, table, bearing.modifiers)
    failed = [c for c in pcs if c.key in opened and not opened[c.key].acts]
    first = [c.name for c in pcs if c not in failed]
    # If all failed, the PCs have no first turn to miss.
    late = failed if first else []
    state = Fight(
        pcs_turn=bool(first),
        first=saves and bool(first),
        late=tuple(c.key for c in late),
        morale=Morale(tuple(foe.key for foe in foes if roster.is_npc(foe))),
    )
    await table.add(FIGHT, state, key=str(table.actor.channel), owner=0)
    # The round begins just before this step, so that those who lose their turn have acted in it.
    scene = await table.put(scene, replace(scene.value, round=1, round_began=table.seq - 1))
    for character in late:
        combatants.mark_acted(table, character)
    title = (
        plural(len(first), "{who} acts first", "{who} act first", who=listing(first))
        if first
        else say("The opponents act first")
    )
    lines = [labelled(c.name, opened[c.key]) for c in pcs if c.key in opened]
    return [await announce(table, title, lines, *pcs, heading=say("A fight begins")), Show(scene)]


routes.START_FIGHT.handler(start_fight)


async def open_fight(table: Table) -> Posts:
    """Opens a fight against foes who have just arrived, in place of one that has none left."""
    await _close_fight(table)
    return await start_fight(table, True)


async def resolve_turn(table: Table) -> Reply:
    if (state := await fight_state.find(table)) is None:
        raise Refusal("No fight is on here. /scene fight opens one.")
    if state.turn:
        return await turns.resolve_turn(table, state.turn)
    pcs = state.fight.value.pcs_turn
    table.log(
        say("Nobody acts on the PCs' turn") if pcs else say("Nobody acts on the opponents' turn")
    )
    return await turns.hand_over(table)


@routes.RESOLVE.handler
async def _resolve_from_button(table: Table, round: int, pcs_turn: bool) -> Reply:
    state = await fight_state.find(table)
    if not state or (state.scene.value.round, state.fight.value.pcs_turn) != (round, pcs_turn):
        raise Settled("That turn is over. Use the newest card.")
    return await resolve_turn(table)


@routes.CLEAR_SMOKE.handler
async def _clear_smoke(table: Table) -> Reply:
    state = await fight_state.find(table)
    if not (state and state.fight.value.smoke):
        raise Settled("There is no smoke.")
    await table.put(state.fight, replace(state.fight.value, smoke=False))
    table.log(say("The smoke clears"))
    return None


async def _close_fight(table: Table) -> None:
    """Marks the fight as over, discarding whatever was declared and not rolled."""
    record = await table.get(FIGHT, str(table.actor.channel))
    if record and record.value.on:
        await table.put(record, Fight(on=False))
        if turn := await table.get(TURN, record.value.turn):
            # From before this step, which may have deleted spawned NPCs.
            lines = await declared_lines(table.before().in_public(), turn.value)
            await table.put(turn, replace(turn.value, unrolled=tuple(lines)))


@routes.END_FIGHT.handler
async def end_fight(table: Table) -> Reply:
    state = await fight_state.find(table)
    if state is None:
        raise Settled("The fight has ended already.")
    await _close_fight(table)
    everyone, tracked = [*state.pcs, *state.foes], tracks_ammo(table)
    lines, told = await roster.apply_to_each(
        table, everyone, lambda sheet: fight.stand_down(sheet, table, tracked=tracked)
    )
    keys = (*(character.key for character in everyone), *state.scene.value.left)
    for pc in (each for each in await roster.get_many(table, SHEET, keys) if each.owner):
        if not await fight_state.find(table, pc.channel):
            await table.put(pc, fight.rejoin(pc.value))
    over = say("The fight is over")
    notice = Notice(say("Ammo check"), lines, over) if lines else Notice(over)
    # Whoever had acted in the fight's last round is free again.
    scene = await table.put(state.scene, replace(state.scene.value, round_began=table.seq))
    return [await reports.post(table, notice, *told), Show(scene)]


async def end_round(table: Table, _scene: Record[Scene], present: Sequence[Character]) -> Posts:
    """Ends the round. In a fight, what has been declared is rolled first."""
    if state := await fight_state.find(table):
        if state.turn:
            await turns.roll_turn(table, state.turn, state, adjustable=False)
        await turns.hand_over(table, whole_round=True)
    for character in () if state else present:
        aimed = bool(character.value.stance.aim)
        await table.put(character, fight.begin_turn(fight.end_turn(character.value, aimed=aimed)))
    return []


async def on_passed(table: Table, _scene: Record[Scene], who: Sequence[Character]) -> Posts:
    posts: list[Card | Show] = []
    for character in who:
        state = await fight_state.find_for_character(table, character)
        # An earlier pass may have ended the turn, whose dice a refusal would now discard.
        if state and (state.on_turn(character) or not table.faces):
            posts.extend(await turns.declare(table, character, Deed(character.key, "pass")))
    return posts


async def on_taken_out(table: Table, _scene: Record[Scene], _who: Sequence[Character]) -> Posts:
    return await turns.resume_turn(table)


async def on_scene_ended(table: Table, _scene: Record[Scene], _who: Sequence[Character]) -> Posts:
    await _close_fight(table)
    return []
