"""/settings: the GM role and the house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.settings import HouseRule, Settings
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.markup import as_markdown, buttons_or_menu
from cogs.table import routes
from rules.errors import Refusal
from rules.messages.values import Markdown
from rules.text import Text, bracketed, fold, join, listing, quote, say, term, unfilled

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


def _settings_card(table: Table) -> Card:
    role, rules = table.settings.gm_role, table.registry.house_rules.values()
    lines = [_describe_gms(table)]
    for rule in rules:
        value = table.house(rule)
        chosen = _with_game(rule, say("**{rule}**: `{value}`", rule=rule.name, value=value))
        lines.append(join("\n", [chosen, as_markdown(rule.values[value])]))
    rows: list[Row] = []
    if table.actor.manager and not (table.campaign or table.actor.outside_server):
        rows.append(Menu(say("Choose the GM role"), routes.GM_ROLE.stem, roles=True))
        rows.append([Button(say("No GM role"), routes.GM_ROLE(0))] if role else [])
    if table.gm:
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


async def show_or_set(table: Table, role: int | None, rule: str | None, value: str | None) -> Reply:
    if value and not rule:
        raise Refusal("Name the house rule that the value is for.")
    if role is not None:
        await routes.GM_ROLE.use(table, role)
    if rule:
        await routes.HOUSE_RULE.use(
            table, f"{rule.partition('=')[0]}={value or rule.partition('=')[2]}"
        )
    return _settings_card(table)


async def suggest_rules(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return list(table.registry.house_rules)


async def suggest_values(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    rules = table.registry.house_rules
    return list(term(_NO_SUCH_HOUSE_RULE, options.get("rule") or "", rules).values)
