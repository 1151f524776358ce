"""Damage and Stress dealt by command, stabilizing, and rolling a Wound's location or scar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot import roster
from bot.consent import Blows, Consent
from bot.render.notices import Notice
from bot.scenes import gate
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Reply, Show
from bot.ui.markup import private_card
from cogs.hardware import fight_state, groups
from cogs.hardware.actions import morale, reports
from cogs.hardware.records import (
    SHEET,
    Character,
    HarmRequest,
    Offer,
    Report,
    rolls_owed,
)
from rules.errors import Settled
from rules.events import Outcome
from rules.hardware import harm, scars
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import Hacked
from rules.hardware.events.harm import Protected
from rules.hardware.harm import Harm, Harmed
from rules.hardware.sheet import Sheet
from rules.hardware.wording import with_brackets
from rules.text import Text, full_stop, join, labelled, listing, say, sentences, shorten


@dataclass(frozen=True)
class StoredHarm:
    """Harm that has been stored, with its public text and the text that only the Admin sees."""

    character: Character
    harmed: Harmed
    title: Text
    lines: tuple[Text, ...]
    admin_lines: tuple[Text, ...] = ()


async def store_harm(
    table: Table, character: Character, blow: Harm, harmed: Harmed, *, amount_known: bool = True
) -> StoredHarm:
    """Stores harm on a sheet, and describes it.

    An NPC's card shows the amount dealt or the amount taken: both would give away its Armor.
    """
    before, outcome = character.value, harmed.outcome
    await table.put(character, outcome.sheet)
    await fight_state.join_board(table, character)
    working = tuple(filter(None, [blow.working]))
    lines, admin_lines = (*working, *outcome.lines()), []
    title = [
        harm.cap_direct_harm(blow, before).text,
        harmed.verdict or harm.describe_loss(before, outcome.sheet),
    ]
    if roster.is_npc(character):
        admin_lines = [say("{who}: {harm}.", who=character.name, harm=blow), *lines]
        admin_lines += [say("A lone foe checks morale now.")] * (harmed.morale == "lone foe")
        taken = [] if amount_known else [each.taken for each in outcome.of(Protected)]
        title = [
            say("{harm} taken", harm=replace(blow, amount=taken[0])) if taken else blow.text,
            harmed.verdict,
        ]
        lines = (*(() if taken else working), *_without_protection(outcome).lines(veiled=True))
    if blow.hack:
        title.insert(0, Hacked(blow.hack, harm.hack_works(before, outcome.sheet)).title)
    return StoredHarm(character, harmed, join(" · ", title), lines, tuple(admin_lines))


def _without_protection(outcome: Outcome[Sheet]) -> Outcome[Sheet]:
    steps = (event for event in outcome.events if not isinstance(event, Protected))
    return replace(outcome, events=tuple(steps))


async def post_harm(
    table: Table, stored: Sequence[StoredHarm], offers: Sequence[Offer] = ()
) -> Show:
    """Posts one report for all the victims, with any morale saves and the rolls that are due."""
    first, who = stored[0], [each.character for each in stored]
    notice = Notice(first.title, first.lines, first.character.name, "bad")
    if stored[1:]:
        lines = tuple(labelled(t.character.name, full_stop(t.title), *t.lines) for t in stored)
        names = shorten(listing(c.name for c in who), 200)
        notice = Notice(say("Harm to {names}", names=names), lines, tone="bad")
    shaken, spent = (
        [t.character.key for t in stored if t.harmed.morale == why]
        for why in ("stress", "lone foe")
    )
    morale_lines, following = await morale.check_in_fight(table, shaken, spent)
    for each in stored:
        victim, after = each.character, each.harmed.outcome.sheet
        following += rolls_owed(victim, after)
        # Offered after any harm, since offering it only when it is due would give their ST away.
        if roster.is_npc(victim) and not (
            after.down or await fight_state.find_for_character(table, victim)
        ):
            following.append(Offer("morale", victim.key))
    notice = replace(notice, lines=(*notice.lines, *morale_lines))
    return await reports.post(table, notice, *who, offers=[*following, *offers])


def admin_cards(table: Table, stored: Sequence[StoredHarm]) -> list[Card]:
    """Returns a private card of NPCs' full numbers, if the Admin is the one asking."""
    lines = [sentences(*each.admin_lines) for each in stored if each.admin_lines]
    return [private_card(lines)] if lines and table.gm else []


async def _harm_the_living(
    table: Table, blows: Blows[Sheet, Harm], *, amount_known: bool
) -> list[StoredHarm]:
    living = await gate.keep_able(table, "undergo", [character for character, _ in blows])
    stored = []
    for character, blow in (each for each in blows if each[0] in living):
        harmed = harm.apply_harm(character.value, blow, table, npc=roster.is_npc(character))
        stored.append(await store_harm(table, character, blow, harmed, amount_known=amount_known))
    return stored


async def apply_harm(table: Table, blows: Blows[Sheet, Harm]) -> list[Show]:
    return [await post_harm(table, await _harm_the_living(table, blows, amount_known=True))]


HARMS = Consent("hardware.harm", SHEET, HarmRequest, together=apply_harm)


async def deal_harm(table: Table, who: Sequence[Character], blow: Harm, amount: str) -> Reply:
    """Rolls the amount once, and deals it to each character. Of several, the dead are skipped."""
    who = await gate.keep_able(table, "undergo", who)
    points, working = harm.roll_amount(amount, table)
    blow = replace(blow, amount=points, working=full_stop(working) if working else "")
    blows = [(character, blow) for character in who]
    if table.gm and any(map(roster.is_npc, who)):
        table.discreet = True
        stored = await _harm_the_living(table, blows, amount_known=not all(map(roster.is_npc, who)))
        return [*admin_cards(table, stored), await post_harm(table, stored)]
    return await HARMS.inflict_all(table, blows, with_brackets(blow.text, [working]))


async def harm_by_name(
    table: Table,
    sort: Literal["damage", "Stress"],
    amount: str,
    name: str | None,
    cover: int = 0,
    direct: Attribute | None = None,
) -> Reply:
    who = await groups.find_several(table, name, "any", here=True)
    return await deal_harm(table, who, Harm(0, sort, cover, direct), amount)


async def stabilize(
    table: Table, name: str | None, remedy: Literal["medkit", "drugs"] | None
) -> Reply:
    character = await roster.find(table, SHEET, name, "any")
    await gate.vet_helper(table, SHEET)
    return await reports.post_outcome(
        table, character, say("Stabilized"), harm.stabilize(character.value, remedy), "good"
    )


def _roll_injury(table: Table, character: Character, *, scar: bool) -> Outcome[Sheet]:
    if not any((offer.sort == "scar") == scar for offer in rolls_owed(character)):
        raise Settled("That has been rolled already, or is no longer due.")
    return (scars.roll if scar else scars.roll_location)(character.value, table)


async def roll_injury_from_report(
    table: Table, record: Record[Report], offer: Offer, who: Character
) -> None:
    lines = await reports.store_outcome(
        table, who, _roll_injury(table, who, scar=offer.sort == "scar")
    )
    await reports.extend(table, record, [labelled(who.name, *lines)], who, taken=offer)


async def roll_injury_from_sheet(table: Table, character: Character, *, scar: bool) -> Reply:
    table.hide_with(character)
    title = say("A scar") if scar else say("Where it hit")
    return await reports.post_outcome(
        table, character, title, _roll_injury(table, character, scar=scar)
    )
