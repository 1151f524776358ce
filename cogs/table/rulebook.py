"""/rules, built from the topics that the games register."""

from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.guides import Guide, Topic
from bot.scenes import lifecycle
from bot.scenes.rules import rules_of
from bot.table import Table
from bot.ui.card import Card, Option, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import as_message, menu, private_card
from cogs.table import routes
from cogs.table.search import Entry, not_found, search, suggest
from rules.text import Text, bracketed, clip, fold, quote, say, sentences, unfilled

# By the key of each one's entry.
Topics = dict[str, tuple[Guide, Topic]]


def _label(guide: Guide, topic: Topic) -> Text:
    return bracketed(topic.name, guide.title)


async def _guide_here(table: Table) -> Guide | None:
    """Returns the guide of the board's game, else of the member's own, else of the one played."""
    own: Any = None if await lifecycle.live_game(table) else await roster.active(table, None)
    played = rules_of(table, own) if own else await lifecycle.game_played(table)
    guides = table.registry.guides.values()
    return next((guide for guide in guides if played and guide.sheets == played.key), None)


async def visible_topics(table: Table) -> Topics:
    """Returns the member's topics: those of the game played here first, and rules before lists."""
    return _topics(table, await _guide_here(table))


def _topics(table: Table, own: Guide | None) -> Topics:
    guides = [g for g in table.registry.guides.values() if g is own or table.offers(g.title)]
    found = [(g, topic) for g in guides for topic in g.topics if table.gm or not topic.gm_only]
    found.sort(key=lambda pair: (pair[0] is not own, pair[1].catalogue))
    return {str(_label(guide, topic)): (guide, topic) for guide, topic in found}


def search_entries(known: Topics) -> list[Entry]:
    return [
        Entry(_label(guide, t), (t.name, *t.aliases), sentences(t.book, t.ruling), guide.title)
        for guide, t in known.values()
    ]


def topic_option(entry: Entry, known: Topics) -> Option:
    _, topic = known[entry.key]
    return Option(entry.label, routes.RULE(clip(entry.key, 80)), topic.book)


def topic_card(guide: Guide, topic: Topic) -> Card:
    name, book = as_message(topic.name), as_message(topic.book)
    ruling = [(say("The bot's ruling"), as_message(topic.ruling))] if topic.ruling else []
    return Card(name, [book], ruling, heading=guide.title, private=True)


async def suggest_topics(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    entries = search_entries(await visible_topics(table))
    if not typed.strip():
        return [table.words(entry.label) for entry in entries]
    return suggest(typed, table.language, entries, cutoff=0.4)


@routes.RULE.handler
async def show_rule(table: Table, typed: str) -> Reply:
    """Shows the best match in the game played here, or in one that is named, and lists the rest."""
    own = await _guide_here(table)
    known = _topics(table, own)
    entries = search_entries(known)
    found = search(typed, table.language, entries)
    if not found:
        names = [topic.name for _, topic in known.values()]
        advice = say("Try another word, or pick one from the list.")
        raise not_found(
            unfilled("There is no rule called {name}."), typed, table.language, names, advice
        )
    if own and not any(fold(title) in fold(typed) for title in table.registry.guides):
        found.sort(key=lambda entry: known[entry.key][0] is not own)
        if known[found[0].key][0] is not own:
            lack = say("{game} has no rule on {typed}.", game=own.title, typed=quote(typed))
            options = [topic_option(entry, known) for entry in found[:MAX_OPTIONS]]
            return private_card(lack, [menu(say("In the other games"), options)])
    guide, topic = known[found[0].key]
    related = dict.fromkeys((*found, *search(str(topic.name), table.language, entries)))
    others = [topic_option(entry, known) for entry in list(related)[1 : MAX_OPTIONS + 1]]
    shown = topic_card(guide, topic)
    shown.rows = [menu(say("See also"), others)]
    return shown
