"""/help, built from the games' guides and the command tree."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot import start
from bot.guides import CommandInfo, Guide
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import as_markdown, code, menu
from bot.ui.paging import paged
from cogs.table import routes, rulebook
from cogs.table.privacy import SECTIONS
from cogs.table.search import Entry, not_found, search, suggest
from rules.messages.values import Markdown
from rules.text import N_, Term, Text, full_stop, join, labelled, say, sentences, unfilled
from rules.vocabulary import synonyms

_EVERY_TABLE = say(
    "`/play` always shows what you can do next. "
    "`/undo` takes back a slip, `/log show` has the history, and `/rules` answers questions. "
    "After a break, `/log recap` tells the story so far, and `/waiting` what is yours to do. "
    "A GM has Manage Server, or the role in `/settings`."
)
_AWAY = say(
    "Rolls, odds, rules, sheets and macros work here, and are yours alone. Scenes, chases and "
    "anything between players need a server that has the bot."
)
# A link names a page in English: one of these, a game's title, or a command.
_OVERVIEW, _COMMANDS, _PRIVACY = N_("Overview"), N_("Commands"), N_("Privacy")
_REFERENCE = (_COMMANDS, _PRIVACY)
# Other words by which players look for each page.
_ALIASES = {
    _OVERVIEW: synonyms("start|getting started|quick start|tutorial|games"),
    _COMMANDS: synonyms("all|list"),
    _PRIVACY: synonyms("gdpr|policy"),
    "/campaign": synonyms("campaign|tables|several gms|category|forum|play by post"),
    "/character": synonyms("character|sheet|pc|background|notes"),
    "/character create": synonyms("new character|make character|stats"),
    "/character set": synonyms("hp|hit points|level up"),
    "/log": synonyms("log|history"),
    "/npc encounter": synonyms("prepare|prep|ambush|group of enemies"),
    "/npc export": synonyms("pack|another server"),
    "/pace": synonyms("reminder|deadline|timer|slow|afk"),
    "/play": synonyms("begin|ready-made|pregen|build|downtime|what next"),
    "/roll": synonyms("dice|hidden|secret|whisper|private|blind"),
    "/scene": synonyms("scene|initiative|combat|board|turn"),
    "/settings": synonyms("settings|gm|dm|admin|permissions|house rules|config|setup|language"),
    "/status circumstance": synonyms("condition|custom status|effect|weather|light"),
    "/undo": synonyms("undo|mistake|oops|revert|cancel|redo"),
    "/waiting": synonyms("pings|mute|notifications|my move|todo"),
    "/chase": synonyms("chase"),
    "/shop": synonyms("shop"),
    "/status": synonyms("status"),
}


def _label(page: str) -> Text:
    return Term(page) if page in (_OVERVIEW, *_REFERENCE) else page


def offered_guides(table: Table) -> list[Guide]:
    return [guide for guide in table.registry.guides.values() if table.offers(guide.title)]


def _offered_commands(table: Table) -> list[CommandInfo]:
    return [command for command in table.registry.commands if table.offers(command.cog)]


def _page_button(page: str) -> Button:
    return Button(_label(page), routes.HELP(page, 0))


def _page_buttons(table: Table, showing: str) -> list[Row]:
    pages = [*(guide.title for guide in offered_guides(table)), *_REFERENCE]
    return [[_page_button(page) for page in pages if page != showing]]


def _format_step(command: str, does: Text) -> Text:
    """Returns a first step. A plain `str` is a phrase, which is set as a sentence."""
    if isinstance(does, str):
        does = full_stop(Markdown(does[:1].upper() + does[1:]))
    return join("\n", [code(command), does])


def _guide_menu(guides: Sequence[Guide]) -> Menu:
    options = [Option(guide.title, routes.HELP(guide.title, 0), guide.pitch) for guide in guides]
    return menu(say("A game's first commands"), options)


def _overview_card(table: Table) -> Card:
    guides, away = offered_guides(table), table.actor.outside_server
    card = start.card(table.registry, guides=guides, language=table.language)
    card.fields = [
        *((labelled(g.title, as_markdown(g.pitch)), code(g.first_steps[0][0])) for g in guides),
        (say("Away from a server"), _AWAY) if away else (say("At any table"), _EVERY_TABLE),
    ]
    card.rows = [*card.rows, _guide_menu(guides), list(map(_page_button, _REFERENCE))]
    card.private = True
    return card


def _game_card(table: Table, guide: Guide) -> Card:
    lines = [_format_step(command, does) for command, does in guide.first_steps]
    rows = [[start.play_button(table.registry, guide)], *_page_buttons(table, guide.title)]
    return Card(guide.title, lines, rows=rows, private=True, accent=guide.accent)


def _command_card(command: CommandInfo) -> Card:
    options = [
        say("`{name}`: {what}", name=name, what=what)
        if needed
        else say("`{name}` (optional): {what}", name=name, what=what)
        for name, needed, what in command.options
    ]
    lines = [full_stop(command.description), *options]
    footer = sentences(
        say("For {who}.", who=command.who) if command.who else "",
        say("It works in DMs too.") if command.anywhere else say("It needs a server."),
    )
    return Card(f"/{command.name}", lines, footer=footer, private=True)


def _command_list_card(table: Table, prefix: str, page: int) -> Card:
    listed = [c for c in _offered_commands(table) if not prefix or c.name.startswith(f"{prefix} ")]
    listed = [
        command for command in listed if command.anywhere or not table.actor.outside_server
    ] or listed
    lines = [join(" ", [code(f"/{command.name}"), command.description]) for command in listed]
    title = f"/{prefix}" if prefix else _label(_COMMANDS)
    card = Card(title, lines, rows=_page_buttons(table, _COMMANDS), private=True)
    return paged(card, page, lambda to: routes.HELP(prefix or _COMMANDS, to))


def _search_entries(table: Table) -> list[Entry]:
    registry, commands = table.registry, _offered_commands(table)
    titles = {game: (game, sheets.title) for game, sheets in registry.sheets.items()}
    games = [
        Entry(guide.title, (guide.title, *titles.get(guide.sheets, ())), guide.pitch)
        for guide in offered_guides(table)
    ]
    groups = dict.fromkeys(command.name.rpartition(" ")[0] for command in commands)
    pages: dict[str, Text] = {
        _OVERVIEW: _EVERY_TABLE,
        _COMMANDS: "",
        _PRIVACY: sentences(*(text for _, text in SECTIONS)),
        **{f"/{group}": "" for group in groups if group},
        **{f"/{command.name}": _searchable_text(command) for command in commands},
    }
    return games + [
        Entry(_label(page), (_label(page), _ALIASES.get(page, "")), text)
        for page, text in pages.items()
    ]


def _searchable_text(command: CommandInfo) -> Text:
    options = (part for name, _, what in command.options for part in (name, what))
    return join(" ", [command.description, *options])


async def suggest_topics(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    entries = _search_entries(table)
    if not typed.strip(" /"):
        return [table.words(entry.label) for entry in entries]
    rules = rulebook.search_entries(await rulebook.visible_topics(table))
    return suggest(typed, table.language, entries, rules)


def _page_card(table: Table, key: str, page: int) -> Card:
    if key == _OVERVIEW:
        return _overview_card(table)
    if key in table.registry.guides:
        return _game_card(table, table.registry.guides[key])
    if key == _PRIVACY:
        return Card(_label(key), fields=SECTIONS, rows=_page_buttons(table, key), private=True)
    if command := next((c for c in table.registry.commands if f"/{c.name}" == key), None):
        return _command_card(command)
    return _command_list_card(table, "" if key == _COMMANDS else key[1:], page)


@routes.HELP.handler
async def show_help(table: Table, topic: str | None = None, page: int = 0) -> Reply:
    """Shows the best match among the games, commands and rules, with a menu of the others."""
    if not topic:
        return _overview_card(table)
    entries, rules = _search_entries(table), await rulebook.visible_topics(table)
    found = search(topic, table.language, entries, rulebook.search_entries(rules))
    if not found:
        names = [*(entry.label for entry in entries), *(rule.name for _, rule in rules.values())]
        advice = say("Try another word, or /help alone.")
        raise not_found(
            unfilled("There is no help topic called {name}."), topic, table.language, names, advice
        )
    best = found[0].key
    card = rulebook.topic_card(*rules[best]) if best in rules else _page_card(table, best, page)
    # A page that has its own buttons needs no menu.
    if not card.rows:
        options = [
            rulebook.topic_option(entry, rules)
            if entry.key in rules
            else Option(entry.label, routes.HELP(entry.key, 0))
            for entry in found[1 : MAX_OPTIONS + 1]
        ]
        card.rows = [menu(say("See also"), options)]
    return card
