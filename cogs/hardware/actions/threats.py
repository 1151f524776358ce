"""A roll on the threat index, which only the Admin sees."""

from bot.scenes import lifecycle
from bot.table import Table
from bot.ui.card import Button, Card, Reply
from bot.ui.markup import plain
from cogs.hardware import routes
from rules.hardware import threats
from rules.hardware.threats import THREATS
from rules.text import exact


async def roll(table: Table, group: str | None) -> Reply:
    table.keep_secret()
    group, name = threats.roll_index(table, group.title() if group else None)
    table.log(f"The threat index: {group}, {name}")
    buttons = [Button(f"Spawn {n}", routes.SPAWN(name, n), "blue") for n in (1, 2, 3, 4, 6)]
    lines = [plain(line) for line in THREATS[name].entry]
    return Card(name, lines, rows=[buttons], heading=f"Threat index · {group}", private=True)


@routes.SPAWN.handler
async def _spawn(table: Table, name: str, copies: int) -> Reply:
    sheet, rules = exact("threat", name, THREATS).sheet, lifecycle.rules_for(table, "hardware")
    return await lifecycle.spawn_onto_board(table, rules, name, sheet, copies)
