"""Rolling what a side has declared, and handing the turn to the other."""

from dataclasses import replace

from bot import roster
from bot.render.notices import Notice
from bot.scenes import lifecycle
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts, Show
from cogs.hardware import battles
from cogs.hardware.actions import nerve, reports
from cogs.hardware.battles import Battle
from cogs.hardware.cards import narration
from cogs.hardware.records import (
    AMMO,
    REPORT,
    SHEET,
    Block,
    Character,
    Offer,
    Report,
    Turn,
    report_key,
    rolls_owed,
)
from rules.hardware import events, fight
from rules.hardware import turn as rules
from rules.hardware.deeds import Deed
from rules.hardware.turn import Fighter, Resolution


async def roll(table: Table, record: Record[Turn], battle: Battle | None) -> None:
    """The turn's own card shows the result, so nothing is posted."""
    table.follow(record)
    declared = record.value.declared
    cast = await _cast(table, declared, battle)
    fighters = {k: Fighter(c.name, c.value, roster.is_npc(c)) for k, c in cast.items()}
    smoke, tracked = bool(battle and battle.fight.value.smoke), table.house(AMMO) == "tracked"
    result = rules.resolve(fighters, declared, table, smoke=smoke, tracked=tracked)
    after = [await table.put(character, result.sheets[key]) for key, character in cast.items()]
    if battle:
        await table.put(battle.fight, replace(battle.fight.value, smoke=result.smoke))
    morale, offers = await nerve.reckon(table, result.shaken, result.spent) if battle else ([], [])
    blocks = [narration.block(entry, cast[entry.key]) for entry in result.entries]
    blocks += [Block("Morale", tuple(morale), suffered=True)] if morale else []
    title = narration.headline(result.entries, cast)
    table.log(title, *after)
    table.summary += [f"{block.name}: {' '.join(block.lines)}" for block in blocks]
    offers += _offers(declared, result, cast, in_a_fight=battle is not None)
    offers += [o for c in after for o in rolls_owed(cast[c.key], c.value)]
    report = Report(Notice(title), tuple(cast), tuple(offers))
    told = await table.add(REPORT, report, key=report_key(record), owner=record.owner)
    await table.put(record, replace(record.value, held=(), results=tuple(blocks), report=told.key))
    await reports.ask_on(table, record.ref, *after)


async def _cast(
    table: Table, declared: tuple[Deed, ...], battle: Battle | None
) -> dict[str, Character]:
    """Everyone whom the deeds name and who is still here."""
    keys = dict.fromkeys(key for deed in declared for key in (deed.by, *deed.targets))
    found = await roster.get_many(table, SHEET, keys)
    return {c.key: c for c in found if battle is None or c.channel == battle.fight.channel}


def _offers(
    declared: tuple[Deed, ...], result: Resolution, cast: dict[str, Character], *, in_a_fight: bool
) -> list[Offer]:
    offers = []
    acts = [entry for entry in result.entries if not entry.suffered]
    for deed, entry in zip((d for d in declared if d.by in cast), acts, strict=True):
        taken = [event.taken for event in entry.events if isinstance(event, events.Protected)]
        if deed.sort == "hack" and taken and (deed.pressure or cast[deed.by].value.is_deprived):
            offers.append(Offer("complication", deed.by, module=deed.what, amount=taken[0]))
    harmed = () if in_a_fight else (entry.key for entry in result.entries if entry.suffered)
    foes = (key for key in harmed if not cast[key].owner and not result.sheets[key].down)
    return offers + [Offer("morale", key) for key in foes]


async def hand_over(table: Table, *, whole_round: bool = False) -> Posts:
    """End this side's turn. After the opponents', a new round brings the board down."""
    battle = await battles.battle(table)
    assert battle
    was, declared = battle.fight.value, battle.turn.value.declared if battle.turn else ()
    aiming = {deed.by for deed in declared if deed.sort == "aim"}
    for character in battle.pcs if was.pcs_turn else battle.foes:
        await table.put(character, fight.end_turn(character.value, aimed=character.key in aiming))
    pcs_turn = whole_round or not was.pcs_turn
    await table.put(
        battle.fight,
        replace(was, pcs_turn=pcs_turn, turn="", last=was.turn or was.last, first=False, late=()),
    )
    for character in await battles.members(table, battle.scene.value, pcs=pcs_turn):
        await table.put(character, fight.begin_turn(character.value))
    return [Show(await lifecycle.next_round(table, battle.scene))] if pcs_turn else []
