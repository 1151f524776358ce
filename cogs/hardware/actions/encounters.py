"""The Admin's rolls: reactions, fate, morale and contractors."""

from dataclasses import replace
from itertools import count

from bot import roster
from bot.notices import Notice, announce
from bot.store.records import Record, Visibility
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.hardware.actions import reports
from cogs.hardware.records import ADMIN, GROUP, SHEET, Character, Offer, Report
from rules.errors import Refusal
from rules.hardware import contractors, encounters, save
from rules.hardware.encounters import Group
from rules.hardware.sheet import Attribute
from rules.text import clean_name, clean_note, fold, listing, unknown


async def reaction(table: Table, visibility: Visibility, note: str | None) -> Reply:
    table.visibility, said = visibility, clean_note(note)
    first, second = table.roll(6), table.roll(6)
    lines = filter(None, (f"2d6 rolls {first} + {second} = {first + second}.", said))
    return await announce(table, encounters.reaction(first + second), lines, heading="Reaction")


async def fate(table: Table, visibility: Visibility, note: str | None) -> Reply:
    table.visibility, said = visibility, clean_note(note)
    face = table.roll(6)
    lucky = encounters.fate_favours(face)
    title = f"{'In the PCs’ favour' if lucky else 'Against the PCs'} · {face}"
    return await announce(
        table, title, filter(None, [said]), heading="Die of Fate", tone="good" if lucky else "bad"
    )


async def contractor(table: Table, role: str, name: str | None) -> Reply:
    table.require_gm("bring in a contractor", ADMIN)
    role, name = role.title(), clean_name(name) if name else None
    sheet = contractors.hire(role, table)
    if name is None:
        taken, handle = {fold(c.name) for c in await table.all(SHEET)}, contractors.handle(table)
        names = (f"{handle} {number}" if number > 1 else handle for number in count(1))
        name = next(each for each in names if fold(each) not in taken)
    table.visibility = "secret"
    character = await table.add(SHEET, sheet, owner=0, channel=0, name=name)
    table.log(f"{name}: new contractor, {role}", character)
    return Show(character)


def _morale_save(table: Table, ctr: int) -> tuple[bool, str]:
    rolled = save.roll(ctr, table)
    return rolled.passed, f"The morale save {rolled}: {rolled.verdict}."


def _require_npc(character: Character) -> None:
    if not roster.is_npc(character):
        raise Refusal(f"{character.name} is a PC. Only NPCs check morale.")


async def lone_foe(table: Table, record: Record[Report], offer: Offer, foe: Character) -> None:
    table.require_gm("check morale", ADMIN)
    holds, said = _morale_save(table, foe.value.scores[Attribute.CTR].current)
    await reports.extend(
        table, record, [f"{said} {'Stands firm' if holds else 'Flees'}."], foe, taken=offer
    )


async def morale(
    table: Table,
    name: str | None,
    size: int | None,
    casualties: int,
    ctr: int | None,
    leader: str | None,
    character: str | None,
) -> Reply:
    table.require_gm("check morale", ADMIN)
    if character and (name or size is not None or casualties or leader or ctr is not None):
        raise Refusal("A lone foe needs only the character option. For a group, use leader.")
    foe = await roster.find(table, SHEET, character or leader) if character or leader else None
    if foe:
        _require_npc(foe)
    if not name and size is None and not casualties:
        return await _at_once(table, foe, ctr)
    name = clean_name(name or "Enemies")
    groups = await table.all(GROUP)
    record = next((group for group in groups if fold(group.name) == fold(name)), None)
    if record and size == 0:
        await table.delete(record)
        return await announce(table, "No longer tracked", heading=record.name, tone="muted")
    if size is not None:
        group = Group(size)
    elif record:
        group = record.value
    else:
        raise unknown(
            "group", name, (g.name for g in groups), "Start one by giving its size and ctr."
        )
    known = record.value if record else group
    # A CTR that is given takes over from the old leader's.
    led_by = foe.key if foe else known.leader if ctr is None else ""
    group = replace(group, ctr=known.ctr if ctr is None else ctr, leader=led_by)
    if group.ctr is None and not group.leader:
        raise Refusal("Give the group's ctr, or name a leader whose CTR it uses.")
    record = record or await table.add(GROUP, group, owner=0, channel=0, name=name)
    return await _losses(table, record, group, casualties)


async def _at_once(table: Table, foe: Character | None, ctr: int | None) -> Reply:
    if foe is None and ctr is None:
        raise Refusal(
            "Give a group with its size and ctr, or a lone foe's character, or just a ctr."
        )
    score = foe.value.scores[Attribute.CTR].current if foe else Group(1, ctr).ctr or 0
    holds, said = _morale_save(table, score)
    heading = f"{foe.name} · Morale" if foe else "Morale"
    return await announce(table, "Stands firm" if holds else "Flees", [said], foe, heading=heading)


async def _losses(table: Table, record: Record[Group], group: Group, casualties: int) -> Show:
    group, reasons = encounters.lose(group, casualties)
    record = await table.put(record, group)
    down = f"{group.casualties} of {group.size} down"
    notice = Notice(down, ("No save is due.",), f"{record.name} · Morale")
    leader = await table.get(SHEET, group.leader)
    leader = None if leader and leader.value.dead else leader
    if reasons:
        if leader is None and group.ctr is None:
            raise Refusal(
                "That group's leader is gone. Give /hardware morale a ctr or a new leader."
            )
        ctr = leader.value.scores[Attribute.CTR].current if leader else group.ctr or 0
        holds, said = _morale_save(table, ctr)
        whose = f", on {leader.name}'s CTR" if leader else ""
        title = f"{'They stand firm' if holds else 'They flee'} · {down}"
        notice = replace(
            notice, title=title, lines=(f"A save for {listing(reasons)}{whose}.", said)
        )
    offers = (
        [Offer("casualty", "One more falls", record.key)] if group.casualties < group.size else []
    )
    return await reports.post(table, notice, offers=offers)


async def casualty(table: Table, record: Record[Report], offer: Offer) -> Reply:
    table.require_gm("count casualties", ADMIN)
    group = await table.get(GROUP, offer.subject)
    if group is None:
        raise Refusal("That group is no longer tracked.")
    await table.put(record, replace(record.value, offers=()))
    return await _losses(table, group, group.value, 1)
