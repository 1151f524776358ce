"""/settings: the GM role and the house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.settings import HouseRule, Settings
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Option, Reply, Row
from bot.ui.markup import bold, buttons_or_menu
from cogs.table import routes
from rules.errors import Refusal
from rules.text import fold, listing, quote, term


def _game_suffix(rule: HouseRule) -> str:
    return f" ({rule.game})" if rule.game else ""


def _describe_gms(table: Table) -> str:
    if table.actor.outside_server:
        return "These are your own, for play away from a server."
    if table.campaign:
        return f"These are for {bold(table.campaign.title)}. `/campaign show` lists its GMs."
    role = table.settings.gm_role
    return f"**GMs**: members with Manage Server{f', or <@&{role}>' if role else ''}"


def _settings_card(table: Table) -> Card:
    role, rules = table.settings.gm_role, table.registry.house_rules.values()
    lines = [_describe_gms(table)]
    for rule in rules:
        value = table.house(rule)
        lines.append(f"**{rule.name}**: `{value}`{_game_suffix(rule)}\n{rule.values[value]}")
    rows: list[Row] = []
    if table.actor.manager and not (table.campaign or table.actor.outside_server):
        rows.append(Menu("Choose the GM role", routes.GM_ROLE.stem, roles=True))
        rows.append([Button("No GM role", routes.GM_ROLE(0))] if role else [])
    if table.gm:
        options = [
            Option(
                f"{rule.name}: {value}{_game_suffix(rule)}",
                routes.HOUSE_RULE(f"{rule.name}={value}"),
                meaning,
            )
            for rule in rules
            for value, meaning in rule.values.items()
            if value != table.house(rule)
        ]
        rows += buttons_or_menu("Change a house rule", options)
    return Card("Settings", lines, rows=rows, private=True)


async def _save_settings(table: Table, settings: Settings, what: str) -> None:
    if settings != table.settings:
        await table.change_settings(settings)
        table.log(f"Settings: {what}")


@routes.GM_ROLE.handler
async def set_role(table: Table, role: int) -> Reply:
    if table.actor.outside_server:
        raise Refusal("A GM role needs a server.")
    if table.campaign:
        raise Refusal(
            "The GM role is the server's, so set it in a channel that is in no campaign. "
            "This campaign's GMs are set with /campaign gm."
        )
    what = "the GM role changed" if role else "no GM role"
    await _save_settings(table, replace(table.settings, gm_role=role), what)
    return _settings_card(table)


@routes.HOUSE_RULE.handler
async def set_rule(table: Table, choice: str) -> Reply:
    name, _, typed = choice.partition("=")
    rules = table.registry.house_rules
    rule = term("house rule", name, rules, f"They are {listing(rules)}.")
    value = "-".join(fold(typed[:100]).split())
    if value not in rule.values:
        given = f", not {quote(typed)}" if typed else ""
        raise Refusal(f"{rule.name} can be {listing(rule.values, 'or')}{given}.")
    chosen = table.settings.house_rules | {rule.name: value}
    await _save_settings(
        table, replace(table.settings, house_rules=chosen), f"{rule.name} is {value}"
    )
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
    return list(term("house rule", options.get("rule") or "", rules).values)
