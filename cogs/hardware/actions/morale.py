"""Morale saves: those that the Admin asks for, and those that a fight rolls by itself."""

from collections.abc import Collection
from dataclasses import replace

from bot import roster
from bot.render.notices import Notice, announce
from bot.scenes import gate
from bot.scenes.circumstances import keys_of_out
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.hardware import fight_state
from cogs.hardware.actions import reports
from cogs.hardware.records import GROUP, SHEET, Character, Offer, Report
from rules.dice import Dice
from rules.errors import Refusal, Settled
from rules.hardware import harm, morale, save, statuses
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import MoraleChecked
from rules.hardware.morale import Group
from rules.text import (
    Term,
    Text,
    clean_name,
    join,
    labelled,
    listing,
    plural,
    say,
    sentences,
    unfilled,
    unknown,
)


def _roll_save(table: Table, ctr: int) -> tuple[bool, Text]:
    rolled = save.roll(ctr, table)
    return rolled.passed, MoraleChecked(rolled).text


async def _is_out(table: Table, foe: Character) -> bool:
    return foe.value.down or foe.key in await keys_of_out(table)


async def _morale_score(table: Table, foe: Character) -> int:
    if not roster.is_npc(foe):
        raise Refusal("{who} is a PC. Only NPCs check morale.", who=foe.name)
    await gate.require(table, "roll", foe)
    if await _is_out(table, foe):
        raise Refusal("{who} is out of the fight already.", who=foe.name)
    return foe.value.scores[Attribute.CTR].current


async def _mark_fled(table: Table, foe: Character | None, holds: bool) -> None:
    """Marks a foe on this channel's board as fled, if they failed. It lasts for the scene."""
    if foe and not holds and foe.channel == table.actor.channel:
        await table.put(foe, harm.put_out(foe.value, "fled").sheet)


async def check_lone_foe(
    table: Table, record: Record[Report], offer: Offer, foe: Character
) -> None:
    holds, said = _roll_save(table, await _morale_score(table, foe))
    line = sentences(said, say("Stands firm.") if holds else say("Flees."))
    line = labelled(foe.name, line) if record.value.characters[1:] else line
    await _mark_fled(table, foe, holds)
    await reports.extend(table, record, [line], foe, taken=offer)


async def check_morale(
    table: Table,
    name: str | None,
    size: int | None,
    casualties: int,
    ctr: int | None,
    leader: str | None,
    character: str | None,
) -> Reply:
    table.discreet = ctr is not None
    if character and (name or size is not None or casualties or leader or ctr is not None):
        raise Refusal("A lone foe needs only the character option. For a group, use leader.")
    foe = (
        await roster.find(table, SHEET, character or leader, "any") if character or leader else None
    )
    score = await _morale_score(table, foe) if foe else ctr
    if not name and size is None and not casualties:
        return await _check_at_once(table, foe, score)
    name = clean_name(name or table.words(say("Enemies")))
    record = await roster.by_name(table, GROUP, name)
    if record and size == 0:
        await table.delete(record)
        return await announce(table, say("No longer tracked"), heading=record.name, tone="muted")
    if size is not None:
        group = Group(size)
    elif record:
        group = record.value
    else:
        names = (group.name for group in await table.all(GROUP))
        raise unknown(
            unfilled("There is no group called {name}."),
            name,
            names,
            say("Start one by giving its size and ctr."),
        )
    known = record.value if record else group
    # A typed CTR replaces the group's leader.
    led_by = foe.key if foe else known.leader if ctr is None else ""
    group = replace(group, ctr=known.ctr if ctr is None else ctr, leader=led_by)
    if group.ctr is None and not group.leader:
        raise Refusal("Give the group's ctr, or name a leader whose CTR it uses.")
    record = record or await table.add(GROUP, group, owner=0, channel=0, name=name)
    return await _record_losses(table, record, group, casualties)


async def _check_at_once(table: Table, foe: Character | None, ctr: int | None) -> Reply:
    if ctr is None:
        raise Refusal(
            "Give a group with its size and ctr, or a lone foe's character, or just a ctr."
        )
    holds, said = _roll_save(table, Group(1, ctr).ctr or 0)
    await _mark_fled(table, foe, holds)
    heading = join(" · ", [foe.name if foe else None, say("Morale")])
    return await announce(
        table, say("Stands firm") if holds else say("Flees"), [said], foe, heading=heading
    )


async def _record_losses(
    table: Table, record: Record[Group], group: Group, casualties: int
) -> Show:
    group, reasons = morale.add_casualties(group, casualties)
    title: Text = say("{n} of {size} down", n=group.casualties, size=group.size)
    lines: tuple[Text, ...] = (
        say("They have fled, so no save is due.") if group.fled else say("No save is due."),
    )
    if reasons:
        leader = await table.get(SHEET, group.leader)
        if not (leader and roster.is_npc(leader)) or await _is_out(table, leader):
            leader = None
        if leader is None and group.ctr is None:
            raise Refusal(
                "That group's leader is gone. Give /hardware morale a ctr or a new leader."
            )
        score = await _morale_score(table, leader) if leader else group.ctr or 0
        holds, said = _roll_save(table, score)
        group = replace(group, fled=not holds)
        title = join(" · ", [say("They stand firm") if holds else say("They flee"), title])
        why = listing(map(Term, reasons))
        due = (
            say("A save for {reasons}, on their leader's CTR.", reasons=why)
            if leader
            else say("A save for {reasons}.", reasons=why)
        )
        lines = (due, said)
    record = await table.put(record, group)
    offers = [Offer("casualty", record.key)] if group.fights_on else []
    heading = join(" · ", [record.name, say("Morale")])
    return await reports.post(table, Notice(title, lines, heading), offers=offers)


async def add_casualty(table: Table, record: Record[Report], offer: Offer) -> Reply:
    group = await table.get(GROUP, offer.subject)
    if group is None or not group.value.fights_on:
        raise Settled("That group has fled, has fallen or is no longer tracked.")
    await table.put(record, replace(record.value, offers=reports.close_offers(record, offer)))
    return await _record_losses(table, group, group.value, 1)


async def check_in_fight(
    table: Table,
    shaken: Collection[str],
    spent: Collection[str],
    dice: Dice | None = None,
) -> tuple[list[Text], list[Offer]]:
    """Rolls the fight's due saves. Returns their lines, and the Admin's offers to overrule them."""
    state = await fight_state.find(table)
    if state is None:
        return [], []
    foes = {foe.key: foe for foe in state.foes if roster.is_npc(foe)}
    # One who has surrendered is a loss like any other.
    sheets = {
        key: harm.put_out(foe.value, "subdued").sheet if key in state.out else foe.value
        for key, foe in foes.items()
    }
    after, saves = morale.check_morale(
        state.fight.value.morale, sheets, dice or table, shaken, spent
    )
    await table.put(state.fight, replace(state.fight.value, morale=after))
    lines, offers = [], []
    for rolled in saves:
        names, n = listing(foes[key].name for key in rolled.keys), len(rolled.keys)
        result = (
            plural(n, "{who} stands firm.", "{who} stand firm.", who=names)
            if rolled.check.save.passed
            else plural(n, "{who} flees.", "{who} flee.", who=names)
        )
        lines.append(sentences(rolled.check, result))
        for key in () if rolled.check.save.passed else rolled.keys:
            await table.put(foes[key], harm.put_out(sheets[key], "fled").sheet)
            offers.append(Offer("rally", key))
    return lines, offers


async def rally(table: Table, record: Record[Report], offer: Offer) -> None:
    """Puts the foes who fled back in the fight."""
    keys = (each.subject for each in record.value.offers if each.sort == "rally")
    fled = [
        foe for foe in await roster.get_many(table, SHEET, keys) if foe.value.stance.out == "fled"
    ]
    if not (fled and await fight_state.find(table)):
        raise Settled("They are gone, or are back in the fight already.")
    for foe in fled:
        await table.put(foe, statuses.set_status(foe.value, "fled", on=False).sheet)
    said = say("Back in the fight: {names}.", names=listing(foe.name for foe in fled))
    await reports.extend(table, record, [said], *fled, taken=offer)
