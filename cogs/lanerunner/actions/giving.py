"""Giving a character a status, and rolling any test that it brings."""

from dataclasses import replace

from bot.store.records import Record, Ref
from bot.table import Table
from cogs.lanerunner.actions import check_lifecycle, sheets
from cogs.lanerunner.cards.harm_report import Told
from cogs.lanerunner.records import Character, Roll, Stake
from rules.lanerunner import status_changes
from rules.lanerunner.notation import Test
from rules.lanerunner.status import Name, Status


async def give(
    table: Table, character: Character, status: Status, home: Ref | None = None
) -> tuple[Told | None, Record[Roll] | None]:
    """What changed at once, and the test. With a `home`, the test is shown on that card."""
    if status.name is Name.STUNNED:
        stake = Stake("stun", character.key, character.name, status, since=table.seq)
        table.log(f"{character.name}: {stake}", character)
        return None, await _resist(table, character, status_changes.stun_test(status), stake, home)
    panic = status_changes.panic_check(character.value, status)
    outcome = status_changes.gain(character.value, status)
    lines = await sheets.apply(table, character, outcome)
    if status.name is Name.IMPAIRED:
        told = Told(character.name, (outcome.sheet.status(status.identity) or status).label, lines)
    else:
        told = Told(character.name, lines[0].rstrip("."), lines[1:])
    if panic is None:
        return told, None
    stake = Stake("panic", character.key, character.name, status, since=table.seq)
    return told, await _resist(table, character, panic, stake, home)


async def _resist(
    table: Table, character: Character, test: Test, stake: Stake, home: Ref | None
) -> Record[Roll]:
    roll = check_lifecycle.blank(table, character, test)
    roll = replace(roll, stake=stake, home=home, unattended=roll.npc and home is not None)
    record = await check_lifecycle.begin(table, roll)
    return await check_lifecycle.play_out(table, record, 1) if roll.unattended else record
