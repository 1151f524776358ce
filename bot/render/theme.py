"""Gives a card its table's language, its game's colour and, as /settings allows, its portrait."""

from typing import Any

from bot.render import portraits
from bot.settings import HouseRule
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card
from rules.text import say

PICTURES = HouseRule(
    "pictures",
    {
        "on": say("Cards have pictures, portraits and dice faces"),
        "dice-only": say("Cards have dice faces, and no pictures or portraits"),
        "off": say("Cards are text alone"),
    },
)


def accent_of(table: Table, game: str) -> str:
    """Returns the colour of a game, by its cog's or its sheets' name, or nothing."""
    for guide in table.registry.guides.values():
        if game in (guide.sheets, guide.title.lower()):
            return guide.accent
    return ""


async def apply_theme(table: Table, card: Card, record: Record[Any] | None = None) -> Card:
    """Adds the language, the game's colour and the portrait. Pictures may be turned off."""
    card.language = card.language or table.language
    if record:
        game, _, sort = record.kind.name.partition(".")
        card.accent = card.accent or accent_of(table, game)
        card.about = record.key if sort == "sheet" else card.about
    if (shown := table.house(PICTURES)) != "on":
        card.picture, card.thumbnail, card.faces = None, None, shown != "off"
    elif card.about and not card.thumbnail:
        card.thumbnail = await portraits.picture_of(table, card.about)
    return card
