"""An answer that begins at /waiting ends with the list again, however many taps it takes."""

from bot.views import View
from tests.guarantees.invariants import as_gm
from tests.support.table import Card

LIST = "Waiting on you"


def is_list(card):
    return bool(card.stored.embeds) and card.title == LIST


def answers(played):
    """The private messages that a step posted or pressed, and that are still there."""
    posted = played.table.env.backend.messages
    cards = filter(None, (played.answer, *played.answer.also, played.step.card))
    return [card for card in cards if card.id in posted[card.channel_id] and card.private]


async def _still_asks(played, card):
    """Whether the card has buttons of a record that waits for the member, or for a GM."""
    views = played.table.env.bot.registry.of(View)
    links = " ".join(control.get("custom_id", "") for control in card.components)
    for (kind, key), row in played.after.items():
        if key in links and kind in views and views[kind].waits:
            async with as_gm(played.table, row) as there:
                owed = await views[kind].waits(there, await there.get(views[kind].kind, key))
            if any(wait.user in (0, played.step.member.id) for wait in owed):
                return True
    return False


async def check(played):
    lists, led_to = played.kept.setdefault(__name__, (set(), set()))
    step = played.step
    if not isinstance(played.answer, Card) or played.refused:
        return
    picked = step.card and step.card.id in lists and step.values
    cards = answers(played)
    if picked or (step.card and step.card.id in led_to):
        led_to.update(card.id for card in cards if not is_list(card))
        if played.before != played.after and not any(map(is_list, cards)):
            assert any([await _still_asks(played, card) for card in cards]), (step, cards)
    lists.update(card.id for card in cards if is_list(card))
