"""The Admin's tables: reactions, the Die of Fate, contractors and the threat index."""

from bot import roster
from bot.render.notices import announce
from bot.scenes import lifecycle
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Show
from cogs.hardware import routes
from cogs.hardware.records import SHEET
from rules.hardware import contractors, encounters, threats
from rules.hardware.threats import THREATS
from rules.text import Term, Text, clean_name, exact, free_name, join, say, unfilled


async def roll_reaction(table: Table, note: str | None) -> Reply:
    said = table.note(note)
    first, second = table.roll(6), table.roll(6)
    rolled = say("2d6 rolls {a} + {b} = {total}.", a=first, b=second, total=first + second)
    lines: list[Text] = [rolled, said] if said else [rolled]
    return await announce(
        table, encounters.name_reaction(first + second), lines, heading=say("Reaction")
    )


async def roll_fate(table: Table, note: str | None) -> Reply:
    said = table.note(note)
    face = table.roll(6)
    lucky = encounters.fate_favours(face)
    title = join(" · ", [say("In the PCs’ favour") if lucky else say("Against the PCs"), face])
    return await announce(
        table,
        title,
        filter(None, [said]),
        heading=say("Die of Fate"),
        tone="good" if lucky else "bad",
    )


async def hire_contractor(table: Table, role: str, name: str | None) -> Reply:
    role, name = role.title(), clean_name(name) if name else None
    sheet = contractors.hire(role, table)
    if not name:
        handle = table.words(Term(contractors.roll_handle(table)))
        name = free_name(handle, (c.name for c in await table.all(SHEET)))
    character = await roster.create(table, SHEET, name, sheet, npc=True)
    table.log(say("{who}: new contractor, {role}", who=character.name, role=Term(role)), character)
    return Show(character)


async def roll_threat(table: Table, group: str | None) -> Reply:
    """Rolls on the threat index, in secret, and offers to spawn the result."""
    table.keep_secret()
    group, name = threats.roll_index(table, group.title() if group else None)
    table.log(say("The threat index: {group}, {threat}", group=Term(group), threat=Term(name)))
    buttons = [
        Button(say("Spawn {n}", n=n), routes.SPAWN(name, n), "blue") for n in (1, 2, 3, 4, 6)
    ]
    heading = join(" · ", [say("Threat index"), Term(group)])
    return Card(Term(name), THREATS[name].entry, rows=[buttons], heading=heading, private=True)


@routes.SPAWN.handler
async def _spawn_threat(table: Table, name: str, copies: int) -> Reply:
    sheet = exact(unfilled("There is no threat called {name}."), name, THREATS).sheet
    rules = lifecycle.rules_for(table, "hardware")
    return await lifecycle.spawn_onto_board(table, rules, name, sheet, copies)
