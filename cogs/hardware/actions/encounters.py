"""The Admin's rolls: reactions, fate and contractors."""

from bot import roster
from bot.render.notices import announce
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.hardware.records import SHEET
from rules.hardware import contractors, encounters
from rules.text import clean_name, clean_note, free_name


async def reaction(table: Table, note: str | None) -> Reply:
    said = clean_note(note)
    first, second = table.roll(6), table.roll(6)
    lines = filter(None, (f"2d6 rolls {first} + {second} = {first + second}.", said))
    return await announce(table, encounters.reaction(first + second), lines, heading="Reaction")


async def fate(table: Table, note: str | None) -> Reply:
    said = clean_note(note)
    face = table.roll(6)
    lucky = encounters.fate_favours(face)
    title = f"{'In the PCs’ favour' if lucky else 'Against the PCs'} · {face}"
    return await announce(
        table, title, filter(None, [said]), heading="Die of Fate", tone="good" if lucky else "bad"
    )


async def contractor(table: Table, role: str, name: str | None) -> Reply:
    role, name = role.title(), clean_name(name) if name else None
    sheet = contractors.hire(role, table)
    name = name or free_name(contractors.handle(table), (c.name for c in await table.all(SHEET)))
    character = await roster.create(table, SHEET, name, sheet, npc=True)
    table.log(f"{name}: new contractor, {role}", character)
    return Show(character)
