"""/rules, built from the topics that the games register."""

from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.guides import Guide, Topic
from bot.table import Table
from bot.ui.card import Card, Option, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, plain
from cogs.table import routes
from cogs.table.search import Entry, search
from rules.text import clip, nearest, unknown

Topics = dict[str, tuple[Guide, Topic]]


async def visible_topics(table: Table) -> Topics:
    """Returns the member's topics by label: their own game's first, and rules before lists."""
    playing: Any = await roster.active(table, None)
    kinds = {game: sheets.kind for game, sheets in table.registry.sheets.items()}
    guides = table.registry.guides.values()
    theirs = [g.title for g in guides if playing and kinds.get(g.sheets) is playing.kind]
    found = [(g, topic) for g in guides for topic in g.topics if table.gm or not topic.gm_only]
    found.sort(key=lambda pair: (pair[0].title not in theirs, pair[1].catalogue))
    return {f"{topic.name} ({guide.title})": (guide, topic) for guide, topic in found}


def search_entries(known: Topics) -> list[Entry]:
    return [
        Entry(label, (topic.name, *topic.aliases), f"{topic.book} {topic.ruling}", guide.title)
        for label, (guide, topic) in known.items()
    ]


def topic_option(label: str, topic: Topic) -> Option:
    return Option(label, routes.RULE(clip(label, 80)), topic.book)


def topic_card(guide: Guide, topic: Topic) -> Card:
    ruling = [("The bot's ruling", plain(topic.ruling))] if topic.ruling else []
    return Card(plain(topic.name), [plain(topic.book)], ruling, heading=guide.title, private=True)


async def suggest_topics(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    known = await visible_topics(table)
    if not typed.strip():
        return list(known)
    return search(typed, search_entries(known)) or nearest(typed, known, cutoff=0.4)


@routes.RULE.handler
async def show_rule(table: Table, typed: str) -> Reply:
    """Shows the best match, with a menu of the others."""
    known = await visible_topics(table)
    found = search(typed, search_entries(known))
    if not found:
        names = (topic.name for _, topic in known.values())
        raise unknown("rule", typed, names, "Try another word, or pick one from the list.")
    guide, topic = known[found[0]]
    related = dict.fromkeys((*found, *search(topic.name, search_entries(known))))
    others = [topic_option(label, known[label][1]) for label in list(related)[1 : MAX_OPTIONS + 1]]
    shown = topic_card(guide, topic)
    shown.rows = [menu("See also", others)]
    return shown
