"""Morale in a fight, which its deaths feed by themselves."""

from collections.abc import Collection
from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.hardware import battles
from cogs.hardware.actions import reports
from cogs.hardware.records import SHEET, Offer, Report
from rules.errors import Settled
from rules.hardware import fight, harm, statuses
from rules.text import listing


async def reckon(
    table: Table, shaken: Collection[str] = (), spent: Collection[str] = ()
) -> tuple[list[str], list[Offer]]:
    """Roll the saves that are due. Returns their lines, and the Admin's way to overrule a rout."""
    battle = await battles.battle(table)
    if battle is None:
        return [], []
    foes = {foe.key: foe for foe in battle.foes if roster.is_npc(foe)}
    sheets = {key: foe.value for key, foe in foes.items()}
    morale, nerves = fight.reckon(battle.fight.value.morale, sheets, table, shaken, spent)
    await table.put(battle.fight, replace(battle.fight.value, morale=morale))
    lines, offers = [], []
    for nerve in nerves:
        names, one = listing(foes[key].name for key in nerve.keys), not nerve.keys[1:]
        verbs = ("stands firm", "stand firm") if nerve.check.save.passed else ("flees", "flee")
        lines.append(f"{nerve.check.text} {names} {verbs[0] if one else verbs[1]}.")
        for key in () if nerve.check.save.passed else nerve.keys:
            await table.put(foes[key], harm.put_out(sheets[key], "fled").sheet)
            offers.append(Offer("rally", key))
    return lines, offers


async def rally(table: Table, record: Record[Report], offer: Offer) -> None:
    """Those who fled are back in the fight."""
    keys = (each.subject for each in record.value.offers if each.sort == "rally")
    fled = [
        foe for foe in await roster.get_many(table, SHEET, keys) if foe.value.stance.out == "fled"
    ]
    if not (fled and await battles.battle(table)):
        raise Settled("They are gone, or are back in the fight already.")
    for foe in fled:
        await table.put(foe, statuses.switch(foe.value, "fled", on=False).sheet)
    said = f"Back in the fight: {listing(foe.name for foe in fled)}."
    await reports.extend(table, record, [said], *fled, taken=offer)
