"""What the platform adds to a game's card: its accent and portrait, as /settings allows."""

from typing import Any

from bot.render import portraits
from bot.settings import HouseRule
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card

PICTURES = HouseRule(
    "pictures",
    {
        "on": "Cards have pictures, portraits and dice faces",
        "dice-only": "Cards have dice faces, and no pictures or portraits",
        "off": "Cards are text alone",
    },
)


def accent_of(table: Table, game: str) -> str:
    """The colour of a game, named as its cog or its sheets are. It is empty for any other name."""
    for guide in table.registry.guides.values():
        if game in (guide.sheets, guide.title.lower()):
            return guide.accent
    return ""


async def apply_theme(table: Table, card: Card, record: Record[Any] | None = None) -> Card:
    """Finish a card. A record's takes the accent of its kind's game, and a sheet its portrait."""
    if record:
        game, _, sort = record.kind.name.partition(".")
        card.accent = card.accent or accent_of(table, game)
        card.about = record.key if sort == "sheet" else card.about
    if (shown := table.house(PICTURES)) != "on":
        card.picture, card.thumbnail, card.faces = None, None, shown != "off"
    elif card.about and not card.thumbnail:
        card.thumbnail = await portraits.picture_of(table, card.about)
    return card
