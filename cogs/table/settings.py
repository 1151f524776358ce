"""/settings: the GM role, the language, the games and the house rules."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import languages, start
from bot.settings import HouseRule, Settings
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.markup import as_markdown, buttons_or_menu, menu
from cogs.table import routes
from cogs.table.help_pages import offered_guides
from rules.errors import Refusal
from rules.messages.values import Markdown
from rules.mistakes import read_each
from rules.text import Text, bracketed, fold, join, listing, quote, say, term, tidy, unfilled
from rules.vocabulary import AND

_NO_SUCH_HOUSE_RULE = unfilled("There is no house rule called {name}.")


def _with_game(rule: HouseRule, text: Text) -> Text:
    return bracketed(text, rule.game) if rule.game else text


def _describe_gms(table: Table) -> Text:
    if table.actor.outside_server:
        return say("These are your own, for play away from a server.")
    if table.campaign:
        title = table.campaign.title
        return say("These are for **{campaign}**. `/campaign show` lists its GMs.", campaign=title)
    if role := table.settings.gm_role:
        return say("**GMs**: members with Manage Server, or {role}", role=Markdown(f"<@&{role}>"))
    return say("**GMs**: members with Manage Server")


def _offered_rules(table: Table) -> list[HouseRule]:
    return [rule for rule in table.registry.house_rules.values() if table.offers(rule.game)]


def _games_menu(table: Table) -> Menu:
    every = table.registry.sheets.values()
    options = [Option(sheets.title, routes.GAMES((sheets.game,))) for sheets in every]
    return menu(say("Pick the games to offer here"), options if options[1:] else (), len(options))


def _language_menu(table: Table) -> Menu:
    others = (code for code in languages.CODES if code != table.language.code)
    options = [Option(languages.name_of(code), routes.LANGUAGE(code)) for code in others]
    return menu(say("Change the language"), options)


def _settings_card(table: Table) -> Card:
    role, rules = table.settings.gm_role, _offered_rules(table)
    played = listing(sheets.title for sheets in table.games)
    lines = [
        _describe_gms(table),
        say("**Language**: {language}", language=table.language.name),
        say("**Games**: {games}", games=played),
    ]
    for rule in rules:
        value = table.house(rule)
        chosen = _with_game(rule, say("**{rule}**: `{value}`", rule=rule.name, value=value))
        lines.append(join("\n", [chosen, as_markdown(rule.values[value])]))
    rows: list[Row] = []
    if table.actor.manager and not (table.campaign or table.actor.outside_server):
        rows.append(Menu(say("Choose the GM role"), routes.GM_ROLE.stem, roles=True))
        rows.append([Button(say("No GM role"), routes.GM_ROLE(0))] if role else [])
    if table.gm:
        rows += (_language_menu(table), _games_menu(table))
        options = [
            Option(
                _with_game(rule, f"{rule.name}: {value}"),
                routes.HOUSE_RULE(f"{rule.name}={value}"),
                meaning,
            )
            for rule in rules
            for value, meaning in rule.values.items()
            if value != table.house(rule)
        ]
        rows += buttons_or_menu(say("Change a house rule"), options)
    return Card(say("Settings"), lines, rows=rows, private=True)


async def _save_settings(table: Table, settings: Settings, said: Text) -> None:
    if settings != table.settings:
        await table.change_settings(settings)
        table.log(said)


@routes.GM_ROLE.handler
async def set_role(table: Table, role: int) -> Reply:
    if table.actor.outside_server:
        raise Refusal("A GM role needs a server.")
    if table.campaign:
        raise Refusal(
            "The GM role is the server's, so set it in a channel that is in no campaign. "
            "This campaign's GMs are set with /campaign gm."
        )
    said = say("Settings: the GM role changed") if role else say("Settings: no GM role")
    await _save_settings(table, replace(table.settings, gm_role=role), said)
    return _settings_card(table)


@routes.HOUSE_RULE.handler
async def set_rule(table: Table, choice: str) -> Reply:
    name, _, typed = choice.partition("=")
    rules = table.registry.house_rules
    rule = term(_NO_SUCH_HOUSE_RULE, name, rules, say("They are {rules}.", rules=listing(rules)))
    value = "-".join(fold(typed[:100]).split())
    if value not in rule.values:
        values = listing(rule.values, "or")
        if not typed:
            raise Refusal("{rule} can be {values}.", rule=rule.name, values=values)
        raise Refusal(
            "{rule} can be {values}, not {typed}.",
            rule=rule.name,
            values=values,
            typed=quote(typed),
        )
    chosen = table.settings.house_rules | {rule.name: value}
    said = say("Settings: {rule} is {value}", rule=rule.name, value=value)
    await _save_settings(table, replace(table.settings, house_rules=chosen), said)
    return _settings_card(table)


@routes.LANGUAGE.handler
async def set_language(table: Table, code: str) -> Reply:
    if code not in languages.CODES:
        raise Refusal("The languages are {languages}.", languages=listing(languages.CODES))
    said = say("Settings: the language is {language}", language=languages.name_of(code))
    await _save_settings(table, replace(table.settings, language=code), said)
    return _settings_card(table)


@routes.SPEAK.handler
async def _accept_language(table: Table, code: str) -> Reply:
    await set_language(table, code)
    card = start.card(table.registry, guides=offered_guides(table), language=table.language)
    return replace(card, in_place=True)


@routes.GAMES.handler
async def set_games(table: Table, names: tuple[str, ...]) -> Reply:
    """Has menus, help and autocomplete offer only those games. The others still work."""
    named = [name for name in names if fold(name) != "all"]
    chosen = {sheets.game for sheets in read_each(table.registry.game, named)}
    every = len(named) < len(names) or len(chosen) == len(table.registry.sheets)
    settings = replace(table.settings, games=() if every else tuple(sorted(chosen)))
    games = listing(table.registry.sheets[game].title for game in settings.games)
    said = say("Settings: every game") if every else say("Settings: only {games}", games=games)
    await _save_settings(table, settings, said)
    return _settings_card(table)


def _split_games(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(tidy, re.split(r"[,;&+/]| and ", AND.english(typed[:200])))))


async def show_or_set(
    table: Table,
    role: int | None,
    rule: str | None,
    value: str | None,
    games: str | None,
    language: str | None,
) -> Reply:
    if value and not rule:
        raise Refusal("Name the house rule that the value is for.")
    if role is not None:
        await routes.GM_ROLE.use(table, role)
    if language:
        await routes.LANGUAGE.use(table, language)
    if games is not None:
        if not (names := _split_games(games)):
            raise Refusal("Name the games, with commas between them, or write all.")
        await routes.GAMES.use(table, names)
    if rule:
        await routes.HOUSE_RULE.use(
            table, f"{rule.partition('=')[0]}={value or rule.partition('=')[2]}"
        )
    return _settings_card(table)


async def suggest_rules(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [rule.name for rule in _offered_rules(table)]


async def suggest_games(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    """Completes the last of a list of games."""
    done, _, last = (part.strip() for part in tidy(typed).rpartition(","))
    left = (game for game in table.registry.sheets if game not in fold(done))
    found = [each for each in (*left, *["all"] * (not done)) if fold(last) in each]
    return [f"{done}, {each}" if done else each for each in found]


async def suggest_values(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    rules = table.registry.house_rules
    return list(term(_NO_SUCH_HOUSE_RULE, options.get("rule") or "", rules).values)
