"""The Admin's tables: reactions, the Die of Fate, contractors and the threat index."""

from bot import roster
from bot.render.notices import announce
from bot.scenes import lifecycle
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Show
from bot.ui.markup import plain
from cogs.hardware import routes
from cogs.hardware.records import SHEET
from rules.hardware import contractors, encounters, threats
from rules.hardware.threats import THREATS
from rules.text import clean_name, clean_note, exact, free_name


async def roll_reaction(table: Table, note: str | None) -> Reply:
    said = clean_note(note)
    first, second = table.roll(6), table.roll(6)
    lines = filter(None, (f"2d6 rolls {first} + {second} = {first + second}.", said))
    return await announce(
        table, encounters.name_reaction(first + second), lines, heading="Reaction"
    )


async def roll_fate(table: Table, note: str | None) -> Reply:
    said = clean_note(note)
    face = table.roll(6)
    lucky = encounters.fate_favours(face)
    title = f"{'In the PCs’ favour' if lucky else 'Against the PCs'} · {face}"
    return await announce(
        table, title, filter(None, [said]), heading="Die of Fate", tone="good" if lucky else "bad"
    )


async def hire_contractor(table: Table, role: str, name: str | None) -> Reply:
    role, name = role.title(), clean_name(name) if name else None
    sheet = contractors.hire(role, table)
    name = name or free_name(
        contractors.roll_handle(table), (c.name for c in await table.all(SHEET))
    )
    character = await roster.create(table, SHEET, name, sheet, npc=True)
    table.log(f"{name}: new contractor, {role}", character)
    return Show(character)


async def roll_threat(table: Table, group: str | None) -> Reply:
    """Rolls on the threat index, in secret, and offers to spawn the result."""
    table.keep_secret()
    group, name = threats.roll_index(table, group.title() if group else None)
    table.log(f"The threat index: {group}, {name}")
    buttons = [Button(f"Spawn {n}", routes.SPAWN(name, n), "blue") for n in (1, 2, 3, 4, 6)]
    lines = [plain(line) for line in THREATS[name].entry]
    return Card(name, lines, rows=[buttons], heading=f"Threat index · {group}", private=True)


@routes.SPAWN.handler
async def _spawn_threat(table: Table, name: str, copies: int) -> Reply:
    sheet, rules = exact("threat", name, THREATS).sheet, lifecycle.rules_for(table, "hardware")
    return await lifecycle.spawn_onto_board(table, rules, name, sheet, copies)
