"""/settings: the GM role and the house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.table import SETTINGS, SETTINGS_KEY, Settings, Table
from bot.ui.card import Button, Card, Menu, Option, Reply, Row, press
from bot.ui.markup import choices
from rules.errors import Refusal
from rules.text import fold, listing, quote, term


def _card(table: Table) -> Card:
    role, rules = table.settings.gm_role, table.registry.house_rules.values()
    lines = [f"**GMs**: members with Manage Server{f', or <@&{role}>' if role else ''}"]
    for rule in rules:
        value = table.house(rule)
        lines.append(f"**{rule.name}**: `{value}`\n{rule.values[value]}")
    rows: list[Row] = []
    if table.actor.manager:
        rows.append(Menu("Choose the GM role", press("settings.role"), roles=True))
        rows.append([Button("No GM role", press("settings.role", None, 0))] if role else [])
    if table.gm:
        options = [
            Option(f"{rule.name}: {value}", f"{rule.name}={value}", meaning)
            for rule in rules
            for value, meaning in rule.values.items()
            if value != table.house(rule)
        ]
        rows += choices("Change a house rule", press("settings.rule"), options)
    return Card("Settings", lines, rows=rows, private=True)


async def _store(table: Table, settings: Settings, what: str) -> None:
    if settings == table.settings:
        return
    if record := await table.get(SETTINGS, SETTINGS_KEY):
        await table.put(record, settings)
    else:
        await table.add(SETTINGS, settings, key=SETTINGS_KEY, owner=0, channel=0)
    table.settings = settings
    table.log(f"Settings: {what}")


async def set_role(table: Table, role: str) -> Reply:
    table.require_manager("change the GM role")
    what = "the GM role changed" if int(role) else "no GM role"
    await _store(table, replace(table.settings, gm_role=int(role)), what)
    return _card(table)


async def set_rule(table: Table, choice: str) -> Reply:
    table.require_gm("change a house rule")
    name, _, typed = choice.partition("=")
    rules = table.registry.house_rules
    rule = term("house rule", name, rules, f"They are {listing(rules)}.")
    value = "-".join(fold(typed[:100]).split())
    if value not in rule.values:
        given = f", not {quote(typed)}" if typed else ""
        raise Refusal(f"{rule.name} can be {listing(rule.values, 'or')}{given}.")
    chosen = table.settings.house_rules | {rule.name: value}
    await _store(table, replace(table.settings, house_rules=chosen), f"{rule.name} is {value}")
    return _card(table)


async def settings(table: Table, role: int | None, rule: str | None, value: str | None) -> Reply:
    if value and not rule:
        raise Refusal("Name the house rule that the value is for.")
    if role is not None:
        await set_role(table, str(role))
    if rule:
        await set_rule(table, f"{rule.partition('=')[0]}={value or rule.partition('=')[2]}")
    return _card(table)


async def rule_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return list(table.registry.house_rules)


async def rule_values(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    rules = table.registry.house_rules
    return list(term("house rule", options.get("rule") or "", rules).values)
