"""Posting reports of what happened, and extending them when one of their buttons is pressed."""

from collections.abc import Iterable
from dataclasses import replace

from bot import roster
from bot.render import reports
from bot.render.notices import Notice
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Show, Tone
from cogs.hardware.cards import narration
from cogs.hardware.records import ONE_FOR_ALL, REPORT, SHEET, Character, Offer, Report, rolls_owed
from rules.events import Outcome
from rules.hardware.sheet import Sheet
from rules.text import Text, say


def _is_veiled(table: Table, character: Character) -> bool:
    """Returns whether this step's readers must not learn the character's numbers."""
    return roster.is_npc(character) and table.visibility != "secret"


async def store_outcome(
    table: Table, character: Character, outcome: Outcome[Sheet]
) -> tuple[Text, ...]:
    """Stores a rule's outcome, and returns its lines as this step's audience may read them."""
    await table.put(character, outcome.sheet)
    return outcome.lines(veiled=_is_veiled(table, character))


async def move_drop_prompts(table: Table, card: Ref, *about: Character | None) -> None:
    """Makes this the card that asks overloaded characters what to drop, in place of older ones."""
    for character in filter(None, about):
        now = await table.get(SHEET, character.key)
        if now is None or not now.value.droppable:
            continue
        if not now.owner or (await table.row(card)).visibility == "public":
            await table.put(now, replace(now.value, asked_on=card))


async def ask_drops_in_public(table: Table, keys: Iterable[str]) -> list[Show]:
    """Posts a card for the PCs whom a hidden step has overloaded, since they cannot see its own."""
    asked = []
    for pc in await roster.get_many(table, SHEET, keys) if table.visibility != "public" else ():
        if pc.owner and pc.value.droppable and not pc.value.asked_on:
            report = Report(Notice(say("No slot is free"), heading=pc.name), (pc.key,))
            record = await table.save(replace(await table.add(REPORT, report), visibility="public"))
            await move_drop_prompts(table, record.ref, pc)
            asked.append(Show(record))
    return asked


async def post(
    table: Table, notice: Notice, *about: Character | None, offers: Iterable[Offer] = ()
) -> Show:
    posted = await reports.post(table, REPORT, notice, *about, offers=offers)
    await move_drop_prompts(table, posted.record.ref, *about)
    return posted


async def post_outcome(
    table: Table, character: Character, title: Text, outcome: Outcome[Sheet], tone: Tone = "plain"
) -> Show:
    """Stores a rule's outcome on one character, and posts its report."""
    lines = await store_outcome(table, character, outcome)
    offers = rolls_owed(character, outcome.sheet)
    notice = Notice(title, lines, character.name, tone, narration.dice_faces(outcome.events))
    return await post(table, notice, character, offers=offers)


async def extend(
    table: Table,
    record: Record[Report],
    lines: Iterable[Text],
    *about: Character | None,
    taken: Offer | None = None,
    offers: Iterable[Offer] = (),
    title: Text = "",
    tone: Tone | None = None,
) -> None:
    left = (*close_offers(record, taken), *offers)
    await reports.extend(table, record, lines, *about, offers=left, title=title, tone=tone)
    await move_drop_prompts(table, record.ref, *about)


def close_offers(record: Record[Report], taken: Offer | None) -> tuple[Offer, ...]:
    """Returns a report's offers, with those that `taken` settles marked as closed."""

    def closes(offer: Offer) -> bool:
        if taken is None or taken.sort != offer.sort:
            return False
        return offer.sort in ONE_FOR_ALL or offer.subject == taken.subject

    return tuple(replace(o, closed=o.closed or closes(o)) for o in record.value.offers)
