"""/help, built from the games' guides and the command tree."""

from collections.abc import Mapping
from typing import Any

from bot import start
from bot.guides import CommandInfo, Guide
from bot.table import Table
from bot.ui.card import Button, Card, Option, Reply, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, plain
from bot.ui.paging import paged
from cogs.table import routes, rulebook
from cogs.table.privacy import SECTIONS
from cogs.table.search import Entry, search
from rules.text import nearest, unknown

_EVERY_TABLE = (
    "`/undo` takes back a slip, `/log show` has the history, and `/rules` answers questions. "
    "After a break, `/log recap` tells the story so far, and `/waiting` what is yours to do. "
    "A GM has Manage Server, or the role in `/settings`."
)
_AWAY = (
    "Rolls, odds, rules, sheets and macros work here, and are yours alone. Scenes, chases and "
    "anything between players need a server that has the bot."
)
_REFERENCE = ("Commands", "Privacy")
# Other words by which players look for each page.
_ALIASES = {
    "Overview": ("start", "getting started", "quick start", "tutorial", "play", "games"),
    "Commands": ("all", "list"),
    "Privacy": ("gdpr", "policy"),
    "/campaign": ("tables", "several gms", "category", "forum", "play by post"),
    "/character": ("sheet", "pc"),
    "/character create": ("new character", "make character", "stats"),
    "/character set": ("hp", "hit points", "level up"),
    "/log": ("history",),
    "/pace": ("reminder", "deadline", "timer", "slow", "afk"),
    "/roll": ("dice", "hidden", "secret", "whisper", "private", "blind"),
    "/scene": ("initiative", "combat", "board", "turn"),
    "/settings": ("gm", "dm", "admin", "permissions", "house rules", "config", "setup"),
    "/undo": ("mistake", "oops", "revert", "cancel", "redo"),
    "/waiting": ("pings", "mute", "notifications", "my move", "todo"),
}


def _page_buttons(table: Table, showing: str) -> list[Row]:
    pages = [*table.registry.guides, *_REFERENCE]
    return [[Button(page, routes.HELP(page, 0)) for page in pages if page != showing]]


def _format_step(command: str, does: str) -> str:
    return f"`{command}`\n{does[0].upper()}{does[1:]}."


def _overview_card(table: Table) -> Card:
    card, away = start.card(table.registry), table.actor.outside_server
    guides = table.registry.guides.values()
    card.fields = [
        *((f"{g.title}: {g.pitch}", f"`{g.first_steps[0][0]}`") for g in guides),
        ("Away from a server", _AWAY) if away else ("At any table", _EVERY_TABLE),
    ]
    card.rows = [*card.rows, [Button(page, routes.HELP(page, 0)) for page in _REFERENCE]]
    card.private = True
    return card


def _game_card(table: Table, guide: Guide) -> Card:
    lines = [_format_step(command, does) for command, does in guide.first_steps]
    make = Button("Make a character", start.NEW_CHARACTER(guide.sheets), "green")
    rows = [
        [make] if guide.sheets in table.registry.sheets else [],
        *_page_buttons(table, guide.title),
    ]
    return Card(guide.title, lines, rows=rows, private=True, accent=guide.accent)


def _command_card(command: CommandInfo) -> Card:
    options = [
        f"`{name}`{'' if needed else ' (optional)'}: {plain(what)}"
        for name, needed, what in command.options
    ]
    lines = [f"{plain(command.description)}.", *options]
    who = f"For {command.who}. " if command.who else ""
    footer = f"{who}{'It works in DMs too.' if command.anywhere else 'It needs a server.'}"
    return Card(f"/{command.name}", lines, footer=footer, private=True)


def _command_list_card(table: Table, prefix: str, page: int) -> Card:
    listed = [c for c in table.registry.commands if not prefix or c.name.startswith(f"{prefix} ")]
    listed = [
        command for command in listed if command.anywhere or not table.actor.outside_server
    ] or listed
    lines = [f"`/{command.name}` {plain(command.description)}" for command in listed]
    card = Card(
        f"/{prefix}" if prefix else "Commands",
        lines,
        rows=_page_buttons(table, "Commands"),
        private=True,
    )
    return paged(card, page, lambda to: routes.HELP(prefix or "Commands", to))


def _search_entries(table: Table) -> list[Entry]:
    registry = table.registry
    titles = {game: (game, sheets.title) for game, sheets in registry.sheets.items()}
    games = [
        Entry(title, (title, *titles.get(guide.sheets, ())), guide.pitch)
        for title, guide in registry.guides.items()
    ]
    groups = dict.fromkeys(command.name.rpartition(" ")[0] for command in registry.commands)
    pages = {
        "Overview": _EVERY_TABLE,
        "Commands": "",
        "Privacy": " ".join(text for _, text in SECTIONS),
        **{f"/{group}": "" for group in groups if group},
        **{f"/{command.name}": _searchable_text(command) for command in registry.commands},
    }
    return games + [Entry(k, (k, *_ALIASES.get(k, ())), text) for k, text in pages.items()]


def _searchable_text(command: CommandInfo) -> str:
    options = (f"{name} {what}" for name, _, what in command.options)
    return " ".join((command.description, *options))


async def suggest_topics(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    entries = _search_entries(table)
    labels = [entry.label for entry in entries]
    if not typed.strip(" /"):
        return labels
    rules = rulebook.search_entries(await rulebook.visible_topics(table))
    return search(typed, entries, rules) or nearest(typed, labels)


def _page_card(table: Table, label: str, page: int) -> Card:
    if label == "Overview":
        return _overview_card(table)
    if label in table.registry.guides:
        return _game_card(table, table.registry.guides[label])
    if label == "Privacy":
        return Card("Privacy", fields=SECTIONS, rows=_page_buttons(table, label), private=True)
    if command := next((c for c in table.registry.commands if f"/{c.name}" == label), None):
        return _command_card(command)
    return _command_list_card(table, "" if label == "Commands" else label[1:], page)


@routes.HELP.handler
async def show_help(table: Table, topic: str | None = None, page: int = 0) -> Reply:
    """Shows the best match among the games, commands and rules, with a menu of the others."""
    if not topic:
        return _overview_card(table)
    entries, rules = _search_entries(table), await rulebook.visible_topics(table)
    best, *others = search(topic, entries, rulebook.search_entries(rules)) or [""]
    if not best:
        names = (*(entry.label for entry in entries), *(rule.name for _, rule in rules.values()))
        raise unknown("help topic", topic, names, "Try another word, or /help alone.")
    card = rulebook.topic_card(*rules[best]) if best in rules else _page_card(table, best, page)
    # A page that has its own buttons needs no menu.
    if not card.rows:
        options = [
            rulebook.topic_option(k, rules[k][1]) if k in rules else Option(k, routes.HELP(k, 0))
            for k in others[:MAX_OPTIONS]
        ]
        card.rows = [menu("See also", options)]
    return card
