"""/help and /rules, which draw on what the games registered and on the command tree."""

from collections.abc import Mapping
from typing import Any

from bot.registry import CommandInfo, Guide, Topic
from bot.table import Table
from bot.ui.card import Button, Card, Reply, Row, press
from bot.ui.markup import plain
from bot.ui.paging import paged
from cogs.table.privacy import SECTIONS
from rules.errors import Refusal
from rules.text import candidates, fold, listing, quote, unknown

_EVERY_TABLE = (
    "`/undo` takes back a slip, `/log show` has the history, and `/rules` answers questions. "
    "A GM has Manage Server, or the role in `/settings`."
)


def _buttons(table: Table, showing: str) -> list[Row]:
    pages = [*table.registry.guides, "Commands", "Privacy"]
    return [[Button(page, press("help", None, page)) for page in pages if page != showing]]


def _step(command: str, does: str) -> str:
    return f"`{command}`\n{does[0].upper()}{does[1:]}."


def _overview(table: Table) -> Card:
    fields = [
        (f"{guide.title}: {guide.pitch}", _step(*guide.first_steps[0]))
        for guide in table.registry.guides.values()
    ]
    fields.append(("At any table", _EVERY_TABLE))
    return Card("Tablerunner", fields=fields, rows=_buttons(table, ""), private=True)


def _game(table: Table, guide: Guide) -> Card:
    lines = [_step(command, does) for command, does in guide.first_steps]
    return Card(guide.title, lines, rows=_buttons(table, guide.title), private=True)


def _command(command: CommandInfo) -> Card:
    options = [
        f"`{name}`{'' if needed else ' (optional)'}: {plain(what)}"
        for name, needed, what in command.options
    ]
    return Card(f"/{command.name}", [f"{plain(command.description)}.", *options], private=True)


def _commands(table: Table, prefix: str, page: int) -> Card:
    listed = [c for c in table.registry.commands if not prefix or c.name.startswith(f"{prefix} ")]
    lines = [f"`/{command.name}` {plain(command.description)}" for command in listed]
    card = Card(
        f"/{prefix}" if prefix else "Commands",
        lines,
        rows=_buttons(table, "Commands"),
        private=True,
    )
    return paged(card, page, lambda to: press("help", None, prefix or "Commands", to))


def _help_topics(table: Table) -> list[str]:
    names = [command.name for command in table.registry.commands]
    groups = (name.rpartition(" ")[0] for name in names)
    return [
        *table.registry.guides,
        "Commands",
        "Privacy",
        *(f"/{n}" for n in dict.fromkeys((*groups, *names)) if n),
    ]


async def help_topics(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return _help_topics(table)


async def show_help(table: Table, topic: str | None = None, page: str = "0") -> Reply:
    if not topic:
        return _overview(table)
    wanted, topics = fold(topic[:100]), {fold(name): name for name in _help_topics(table)}
    name = topics.get(wanted) or topics.get(f"/{wanted}")
    if name is None:
        raise unknown("help topic", topic, topics.values(), "Try /help alone, or /rules.")
    if name in table.registry.guides:
        return _game(table, table.registry.guides[name])
    if name == "Privacy":
        return Card("Privacy", fields=SECTIONS, rows=_buttons(table, name), private=True)
    command = next((c for c in table.registry.commands if f"/{c.name}" == name), None)
    return (
        _command(command)
        if command
        else _commands(table, "" if name == "Commands" else name[1:], int(page))
    )


def _topics(table: Table) -> dict[str, tuple[Guide, Topic]]:
    guides = table.registry.guides.values()
    return {
        f"{topic.name} ({guide.title})": (guide, topic)
        for guide in guides
        for topic in guide.topics
    }


async def rule_topics(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return list(_topics(table))


async def show_rule(table: Table, typed: str) -> Reply:
    topics, wanted = _topics(table), fold(typed[:100])
    found = [
        label for label, (_, topic) in topics.items() if wanted in (fold(label), fold(topic.name))
    ]
    found = found or candidates(typed, {label: label for label in topics})
    found = found or [label for label, (_, topic) in topics.items() if wanted in fold(topic.name)]
    found = found or [
        label for label, (_, topic) in topics.items() if wanted in fold(topic.book + topic.ruling)
    ]
    if not found or not wanted:
        raise unknown(
            "rule", typed, (topic.name for _, topic in topics.values()), "Pick one from the list."
        )
    if len(found) > 1:
        raise Refusal(
            f"{quote(typed)} could be {listing(found[:8], 'or')}. Pick one from the list."
        )
    guide, topic = topics[found[0]]
    ruling = [("The bot's ruling", plain(topic.ruling))] if topic.ruling else []
    return Card(topic.name, [plain(topic.book)], ruling, heading=guide.title, private=True)
