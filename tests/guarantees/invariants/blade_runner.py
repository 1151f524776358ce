"""Outside a chase: damage to the Broken injures them, and a push on offer is among the waits."""

import re

from bot.render.cards import render_card
from bot.turns import waits
from cogs.rundown.records import CALL, CONTEST, SHEET
from tests.guarantees.invariants import as_gm
from tests.support.table import Card


async def check(played):
    if not played.rewinds:
        _check_injuries(played)
    for kind in (CALL, CONTEST):
        for key in played.are(kind):
            if played.before.get((kind.name, key)) != (row := played.after[kind.name, key]):
                await _check_push(played, row, (kind.name, key))


def _check_injuries(played):
    broken = {key for key, sheet in played.were(SHEET).items() if 0 in sheet.current.values()}
    were, told = played.were(CONTEST), []
    for key, contest in played.are(CONTEST).items():
        fresh = [p for p in contest.places if key not in were or p not in were[key].places]
        told += [" ".join(map(str, p.lines)) for p in fresh if p.character in broken]
    if played.step.name == "/damage" and isinstance(played.answer, Card):
        names = tuple(f"{played.before[SHEET.name, key]['name']}: " for key in broken)
        told += [line for line in played.answer.text.splitlines() if line.startswith(names)]
    for line in told:
        assert "Critical injury" in line or not re.search(r"Takes \d+ damage", line), line


async def _check_push(played, row, ref):
    async with as_gm(played.table, row) as table:
        record, owed = await waits.of(table, ref)
        card = await render_card(table, record, opened=True)
    offered = any(
        str(button.label).startswith("Push")
        for row in card.rows
        for button in row
        if isinstance(row, list)
    )
    assert not offered or any("push" in str(wait.what) for wait in owed), (played.step, owed)
