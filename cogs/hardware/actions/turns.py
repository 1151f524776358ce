"""A side's turn: declaring deeds, defending, rolling the result and handing over.

A turn is one card and one action to undo. Outside a fight, each deed is a turn of its own.
"""

from dataclasses import replace

from bot import roster
from bot.render.notices import Notice
from bot.scenes import combatants, gate, lifecycle, modifiers
from bot.scenes.circumstances import keys_of_out
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts, Reply, Show
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import morale, reports
from cogs.hardware.cards import narration
from cogs.hardware.fight_state import FightState
from cogs.hardware.records import (
    FIGHT,
    REPORT,
    SAVE,
    SHEET,
    TURN,
    Block,
    Character,
    Offer,
    Report,
    Turn,
    report_key,
    rolls_owed,
    tracks_ammo,
)
from rules.dice import Replay
from rules.errors import Refusal, Settled
from rules.hardware import deeds, fight
from rules.hardware.deeds import Deed
from rules.hardware.effects import DIALS
from rules.hardware.events.harm import Protected
from rules.hardware.turn import DeedModifiers, Fighter, Resolution, resolve
from rules.names import shown
from rules.text import labelled, say, sentences


async def declare(table: Table, character: Character, deed: Deed) -> Posts:
    await gate.require(table, "act", character)
    deed = replace(deed, deck=deed.sort == "hack" and character.value.has_cyberdeck)
    try:
        deeds.validate(deed, character.value, tracked=tracks_ammo(table, character))
    except Refusal as refusal:
        raise Refusal(labelled(character.name, refusal.text)) from None
    await fight_state.join_board(table, character)
    character = await roster.require(table, SHEET, character.key)
    state = await fight_state.find_for_character(table, character)
    if state:
        _require_turn(table, state, character, deed)
    record, posts = state.turn if state else None, []
    if record:
        table.follow(record)
    else:
        record = await _open_turn(table, state)
        posts.append(Show(record))
    combatants.mark_acted(table, character)
    targets = await roster.get_many(table, SHEET, deed.targets)
    awaited = _find_defenders(table, character, deed, targets)
    if state or awaited:
        said = narration.describe_deed(deed, targets)
        table.log(say("{who} declares: {deed}", who=character.name, deed=said), character, *targets)
    declared = deeds.add_declaration(record.value.declared, deed, character.value)
    turn = replace(record.value, declared=declared, held=(*record.value.held, *awaited))
    return [*posts, *await _resolve_if_ready(table, await table.put(record, turn))]


def _require_turn(table: Table, state: FightState, character: Character, deed: Deed) -> None:
    if table.visibility != "public":
        raise Refusal("A side declares in the open. In a fight, leave out visibility.")
    if not state.on_turn(character):
        wait = (
            say("It is the PCs' turn, so {who} must wait.", who=character.name)
            if state.fight.value.pcs_turn
            else say("It is the opponents' turn, so {who} must wait.", who=character.name)
        )
        raise Refusal(sentences(wait, say("The Admin's Resolve ends a turn.")))
    if character.key in state.fight.value.late:
        table.require_gm(
            say("Only the Admin can give {who} the turn that they have lost.", who=character.name)
        )
    elif (
        state.fight.value.first
        and deed.attack
        and fight.too_slow(character.value, deed.attack)
        and not table.gm
    ):
        raise Refusal(
            "{weapon} is slow, so it is no use in the first turn.", weapon=shown(deed.attack.weapon)
        )


async def _open_turn(table: Table, state: FightState | None) -> Record[Turn]:
    if state is None:
        return await table.add(TURN, Turn())
    fight = state.fight.value
    record = await table.add(TURN, Turn(state.scene.value.round, fight.pcs_turn), owner=0)
    await table.put(state.fight, replace(fight, turn=record.key, last=""))
    return record


def _find_defenders(
    table: Table, by: Character, deed: Deed, targets: list[Character]
) -> tuple[str, ...]:
    """Returns the PCs who must answer first: the asker may not harm them, or they could dodge."""
    return tuple(
        target.key
        for target in targets
        if deed.harms and target.owner
        if not table.controls(target) or deeds.find_reactions(deed, by.value, target.value)
    )


async def _resolve_if_ready(table: Table, record: Record[Turn]) -> Posts:
    state = await fight_state.find(table) if record.value.round else None
    if record.value.awaited or not record.value.declared or (state and state.undeclared):
        return []
    return await resolve_turn(table, record)


async def resolve_turn(table: Table, record: Record[Turn]) -> Posts:
    """Rolls a turn and, in a fight, hands over to the other side."""
    state = await fight_state.find(table) if record.value.round else None
    await roll_turn(
        table, record, state, adjustable=bool(record.value.rolled_at) or _only_declares(table)
    )
    if state:
        return await hand_over(table)
    targets = (key for deed in record.value.declared for key in deed.targets)
    return await reports.ask_drops_in_public(table, dict.fromkeys(targets))


def _only_declares(table: Table) -> bool:
    """Returns whether this step has so far only declared, or made a save, which Adjust leaves."""
    changed = {ref[0] for ref, (old, new) in table.changes.items() if old.body != new.body}
    only_saved = SAVE.name in changed or not table.faces
    return only_saved and changed <= {TURN.name, FIGHT.name, SAVE.name}


async def resume_turn(table: Table) -> Posts:
    """Resolves the turn, if whoever it was waiting for has gone."""
    state = await fight_state.find(table)
    return await _resolve_if_ready(table, state.turn) if state and state.turn else []


async def spend_action(table: Table, character: Character) -> Posts:
    """Counts something with a card of its own, such as a save, as the character's action."""
    combatants.mark_acted(table, character)
    state = await fight_state.find_for_character(table, character)
    if state is None or character.key not in {each.key for each in state.undeclared}:
        return []
    return await declare(table, character, Deed(character.key, "other"))


async def require_awaited(table: Table, record: Record[Turn], key: str) -> None:
    if key not in record.value.awaited:
        raise Settled("That has been answered already.")
    if await fight_state.has_lapsed(table, record):
        raise Settled("That attack's fight or scene is over. Nothing has changed.")


async def stop_awaiting(table: Table, record: Record[Turn], key: str) -> Posts:
    held = tuple(other for other in record.value.held if other != key)
    return await _resolve_if_ready(table, await table.put(record, replace(record.value, held=held)))


@routes.DEFEND.handler
async def _accept_attack(table: Table, record: Record[Turn], key: str) -> Reply:
    await require_awaited(table, record, key)
    if target := await table.get(SHEET, key):
        table.log(say("{who} takes what comes.", who=target.name), target)
    return await stop_awaiting(table, record, key)


@routes.DECLINE.handler
async def _decline(table: Table, record: Record[Turn], key: str) -> Reply:
    """Takes back other players' attacks on that PC, so that their makers declare afresh."""
    await require_awaited(table, record, key)
    kept = []
    for deed in record.value.declared:
        by = await table.get(SHEET, deed.by)
        if not (deed.harms and key in deed.targets and by and by.owner):
            kept.append(deed)
        elif others := tuple(other for other in deed.targets if other != key):
            kept.append(replace(deed, targets=others))
    table.log(say("Declined."), await table.get(SHEET, key))
    return await stop_awaiting(
        table, await table.put(record, replace(record.value, declared=tuple(kept))), key
    )


async def _spend_modifiers(
    table: Table, deed: Deed, fighters: dict[str, Character]
) -> DeedModifiers:
    """Returns what bears on a deed as it is rolled. A blast meets each target's own `against`."""
    by = fighters.get(deed.by)
    if by and deed.sort == "retreat":
        bearings = {by.key: await modifiers.bearing_on(table, DIALS, by, "roll", deed.picks)}
    else:
        bearings = {
            key: await modifiers.bearing_on(table, DIALS, by, "attack", deed.picks, [fighters[key]])
            for key in deed.targets
            if by and deed.attack and key in fighters
        }
    return {key: await bearing.spend(table) for key, bearing in bearings.items()}


async def _make_fighter(table: Table, character: Character, out: set[str]) -> Fighter:
    defending = (await modifiers.bearing_on(table, DIALS, character, "defence")).modifiers
    npc = roster.is_npc(character)
    return Fighter(character.name, character.value, npc, character.key in out, defending)


async def roll_turn(
    table: Table, record: Record[Turn], state: FightState | None, *, adjustable: bool
) -> None:
    """Rolls what was declared, and stores the result. The turn's own card shows it."""
    table.follow(record)
    declared = record.value.declared
    participants = await _find_participants(table, declared, state)
    out, dice = await keys_of_out(table), Replay(record.value.faces, table)
    fighters = {key: await _make_fighter(table, c, out) for key, c in participants.items()}
    bearing = [await _spend_modifiers(table, deed, participants) for deed in declared]
    smoke, tracked = bool(state and state.fight.value.smoke), tracks_ammo(table)
    result = resolve(fighters, declared, dice, smoke=smoke, tracked=tracked, modifiers=bearing)
    if not await fight_state.find(table):
        for key in (key for key, character in participants.items() if character.owner):
            result.sheets[key] = fight.rejoin(result.sheets[key])
    after = [
        await table.put(character, result.sheets[key]) for key, character in participants.items()
    ]
    if state:
        await table.put(state.fight, replace(state.fight.value, smoke=result.smoke))
    morale_lines, offers = (
        await morale.check_in_fight(table, result.shaken, result.spent, dice) if state else ([], [])
    )
    blocks = [narration.make_block(entry, participants[entry.key]) for entry in result.entries]
    blocks += [Block(say("Morale"), tuple(morale_lines), suffered=True)] if morale_lines else []
    title = narration.make_headline(result.entries, participants)
    table.log(title, *after)
    table.summary += [labelled(block.name, *block.lines) for block in blocks]
    offers += _follow_up_offers(declared, result, participants, in_a_fight=state is not None)
    offers += [o for c in after for o in rolls_owed(participants[c.key], c.value)]
    report = Report(Notice(title), tuple(participants), tuple(offers))
    told = await table.add(REPORT, report, key=report_key(record), owner=record.owner)
    turn = replace(record.value, held=(), results=tuple(blocks), report=told.key)
    if adjustable and any(deed.attack for deed in declared):
        turn = replace(turn, rolled_at=(*turn.rolled_at, table.seq), faces=tuple(dice.faces))
    await table.put(record, turn)
    await reports.move_drop_prompts(table, record.ref, *after)


async def _find_participants(
    table: Table, declared: tuple[Deed, ...], state: FightState | None
) -> dict[str, Character]:
    """Returns the characters whom the deeds name and who are still present, by key."""
    keys = dict.fromkeys(key for deed in declared for key in (deed.by, *deed.targets))
    found = await roster.get_many(table, SHEET, keys)
    return {c.key: c for c in found if state is None or c.channel == state.fight.channel}


def _follow_up_offers(
    declared: tuple[Deed, ...],
    result: Resolution,
    participants: dict[str, Character],
    *,
    in_a_fight: bool,
) -> list[Offer]:
    offers = []
    acts = [entry for entry in result.entries if not entry.suffered]
    for deed, entry in zip((d for d in declared if d.by in participants), acts, strict=True):
        taken = [event.taken for event in entry.events if isinstance(event, Protected)]
        if (
            deed.sort == "hack"
            and taken
            and (deed.pressure or participants[deed.by].value.is_deprived)
        ):
            offers.append(Offer("complication", deed.by, module=deed.what, amount=taken[0]))
    harmed = () if in_a_fight else (entry.key for entry in result.entries if entry.suffered)
    foes = (key for key in harmed if not participants[key].owner and not result.sheets[key].down)
    return offers + [Offer("morale", key) for key in foes]


async def hand_over(table: Table, *, whole_round: bool = False) -> Posts:
    """Ends this side's turn. After the opponents', a new round starts and the board is reposted."""
    state = await fight_state.find(table)
    assert state
    was, declared = state.fight.value, state.turn.value.declared if state.turn else ()
    aiming = {deed.by for deed in declared if deed.sort == "aim"}
    for character in state.pcs if was.pcs_turn else state.foes:
        await table.put(character, fight.end_turn(character.value, aimed=character.key in aiming))
    pcs_turn = whole_round or not was.pcs_turn
    await table.put(
        state.fight,
        replace(was, pcs_turn=pcs_turn, turn="", last=was.turn or was.last, first=False, late=()),
    )
    for character in await fight_state.side_members(table, state.scene.value, pcs=pcs_turn):
        await table.put(character, fight.begin_turn(character.value))
    return [Show(await lifecycle.next_round(table, state.scene))] if pcs_turn else []
