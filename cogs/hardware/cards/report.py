"""A report's card: what happened, the buttons that follow from it, and who must drop an item."""

from dataclasses import replace

from bot import roster
from bot.render import reports
from bot.scenes.buttons import modifier_button
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.views import View, Wait
from cogs.hardware import routes
from cogs.hardware.cards import narration
from cogs.hardware.cards.save import adjust_button
from cogs.hardware.cards.sheet import drop_menu
from cogs.hardware.records import (
    GAME,
    GROUP,
    REPORT,
    SHEET,
    Character,
    Offer,
    Report,
    rolls_owed,
    turn_of,
)
from rules.text import labelled, say

_LABELS = {
    "morale": say("Check morale"),
    "casualty": say("One more falls"),
    "complication": say("Complication save"),
    "location": say("Roll location"),
    "scar": say("Roll for a scar"),
    "rally": say("They fight on"),
}


def _must_drop(record: Record[Report], character: Character) -> bool:
    asked_on = character.value.asked_on
    # A sheet that names no card is asked about on a report only until something else changes it.
    here = asked_on == (turn_of(record) or record.ref) if asked_on else character.rev <= record.rev
    return here and bool(character.value.droppable)


async def _is_open(table: Table, offer: Offer) -> bool:
    """Returns whether an offer can still be taken."""
    if offer.closed or not offer.subject:
        return not offer.closed
    if offer.sort == "casualty":
        group = await table.get(GROUP, offer.subject)
        return group is not None and group.value.fights_on
    character = await table.get(SHEET, offer.subject)
    if character is None or offer.consequence:
        return character is not None
    if offer.sort in ("location", "scar"):
        return offer in rolls_owed(character)
    return not character.value.dead


async def _buttons(table: Table, record: Record[Report]) -> dict[Offer, Button]:
    offers = record.value.offers
    buttons: dict[Offer, Button] = {}
    offered = set()
    for at, offer in enumerate(offers):
        if not await _is_open(table, offer):
            continue
        character = await table.get(SHEET, offer.subject)
        shared = any(o.sort == offer.sort and o.subject != offer.subject for o in offers)
        name = character.name if character and shared and offer.sort != "rally" else ""
        if offer.attribute:
            label = narration.label_save(offer.attribute, name)
        else:
            label = labelled(offer.consequence or _LABELS[offer.sort], name)
        choice = (offer.sort, offer.attribute, offer.consequence, offer.subject if name else "")
        if choice not in offered:
            offered.add(choice)
            buttons[offer] = Button(label, routes.OFFER(record, at), "blue")
    return buttons


async def waits(table: Table, record: Record[Report]) -> list[Wait]:
    found, buttons = [], await _buttons(table, record)
    for character in await roster.get_many(table, SHEET, record.value.characters):
        if _must_drop(record, character):
            found.append(Wait(character.name, say("what to drop"), character.owner))
        if any(offer.consequence and offer.subject == character.key for offer in buttons):
            found.append(Wait(character.name, say("a hack's consequence")))
    return found


async def _own_waits(table: Table, record: Record[Report]) -> list[Wait]:
    return [] if turn_of(record) else await waits(table, record)


async def draw(table: Table, record: Record[Report]) -> Card:
    def owed(character: Character, rows: int) -> reports.Owed | None:
        if not _must_drop(record, character):
            return None
        who = character.name
        # A public menu would list what an NPC carries.
        if rows < 3 or not table.sees(character):
            line = say("Waiting for **{who}** to drop something, on the sheet.", who=who)
            return reports.Owed(line, user=character.owner)
        menu = drop_menu(
            character, lambda mark: routes.DROP_FROM_REPORT(record, character.key, mark)
        )
        line = say("Waiting for **{who}** to drop something.", who=who)
        return reports.Owed(line, [menu], character.owner)

    buttons = await _buttons(table, record)
    row = list(buttons.values())[:24]
    row += [modifier_button(record, GAME)] * any(offer.sort == "save" for offer in buttons)
    row += [adjust_button(record)] * any(offer.made for offer in record.value.offers)
    card = await reports.draw(table, record.value, SHEET, owed, [row])
    if any(offer.consequence for offer in buttons):
        card = replace(
            card, lines=[*card.lines, say("Waiting for the Admin to pick the consequence.")]
        )
    return card


VIEW = View(REPORT, draw, within=turn_of, waits=_own_waits)
