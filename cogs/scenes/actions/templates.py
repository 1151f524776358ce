"""/npc: a GM's templates, and spawning copies of one into the scene."""

from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.scenes import lifecycle, short_ids
from bot.scenes.rules import all_rules
from bot.scenes.templates import by_name, kind_of, store
from bot.table import Table
from bot.ui.card import Card, Field, Form, Reply, reopen_on_refusal
from bot.ui.markup import bold, private_card
from bot.ui.paging import paged
from cogs.scenes import routes
from cogs.scenes.actions import targets
from cogs.scenes.actions.targets import Rules
from cogs.scenes.cards import panels
from rules.errors import Refusal, Unknown
from rules.text import clean_name, fold, listing, quote, unknown


async def available_templates(table: Table, rules: Rules) -> dict[str, Any]:
    """Returns a game's templates by name. A saved one hides a built-in one of the same name."""
    own = {record.name: record.value for record in await table.all(kind_of(table, rules.sheets))}
    taken = set(map(fold, own))
    return own | {name: s for name, s in rules.templates.items() if fold(name) not in taken}


async def suggest_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [
        name
        for rules in await targets.rank_games(table)
        for name in await available_templates(table, rules)
    ]


async def _find_templates(
    table: Table, name: str, game: str | None
) -> list[tuple[Rules, str, Any]]:
    """Returns each game's template of that name, the likeliest game first."""
    games = [lifecycle.rules_for(table, game)] if game else await targets.rank_games(table)
    every = [(r, *entry) for r in games for entry in (await available_templates(table, r)).items()]
    if found := [each for each in every if fold(each[1]) == fold(name[:200])]:
        return found
    raise unknown("template", name, (each[1] for each in every), "Make one with /npc save.")


def _template_form(rules: Rules, name: str, sheet: Any) -> Form:
    fields = (Field("name", "Name", name, required=True), *rules.sheets.form(sheet))
    return Form(f"{rules.sheets.title} template", routes.SAVE_TEMPLATE(rules.key), fields[:5])


async def _detect_game(table: Table, stats: str, name: str) -> Rules:
    """Returns the game played here if the stats fit it, or else the one game that they fit."""
    here, fitting = await lifecycle.game_here(table), []
    unknown_to: list[str] = []
    for rules in all_rules(table):
        try:
            rules.sheets.read(stats, name, npc=True)
        except Refusal as refusal:
            unknown_to += [rules.key] if isinstance(refusal, Unknown) else []
            continue
        fitting.append(rules)
    if len(fitting) > 1 and all(rules.key != here.key for rules in fitting):
        titles = listing((rules.sheets.title for rules in fitting), "or")
        raise Refusal(f"Those stats could be for {titles}. Give the game option.")
    if fitting:
        return fitting[0] if len(fitting) == 1 else here
    # They fit none, so the refusal should be that of the game whose words they use.
    return max(
        all_rules(table),
        key=lambda r: (r.sheets.words.count(stats), r.key not in unknown_to, r.key == here.key),
    )


async def save_template(table: Table, name: str, game: str | None, stats: str | None) -> Reply:
    """Saves a template from the stats or the NPC of that name, or else opens a form."""
    name, rules = clean_name(name), lifecycle.rules_for(table, game) if game else None
    if stats is not None:
        rules = rules or await _detect_game(table, stats, name)
        return await _store_template(table, rules, name, rules.sheets.read(stats, name, npc=True))
    for each in [rules] if rules else await targets.rank_games(table):
        npc = await roster.by_name(table, each.sheets.kind, name)
        if npc and roster.is_npc(npc):
            return await _store_template(table, each, npc.name, npc.value)
    for each in [rules] if rules else await targets.rank_games(table):
        if old := await by_name(table, each.sheets, name):
            return _template_form(each, old.name, old.value)
    return _template_form(rules or await lifecycle.game_here(table), name, None)


@routes.SAVE_TEMPLATE.handler
async def _submit_form(table: Table, game: str, **typed: str) -> Reply:
    rules = lifecycle.rules_for(table, game)
    with reopen_on_refusal(_template_form(rules, "", None), typed):
        name = clean_name(typed["name"])
        stats = "\n".join(text for key, text in typed.items() if key != "name")
        old = await by_name(table, rules.sheets, name)
        if old:
            return await _store_template(
                table, rules, name, rules.sheets.read_form(old.value, [stats], name)
            )
        sheet = rules.sheets.read(stats, name, npc=True)
        return await _store_template(table, rules, name, sheet)


async def _store_template(table: Table, rules: Rules, name: str, sheet: Any) -> Reply:
    old = await store(table, rules.sheets, name, sheet)
    done = f"The {rules.sheets.title} template {name} is {'replaced' if old else 'saved'}."
    return private_card(
        f"{done} {'/undo brings back the old one' if old else '/npc spawn uses it'}.", tone="good"
    )


@routes.TEMPLATES.handler
async def list_templates(table: Table, page: int) -> Reply:
    lines = [
        f"{bold(name)} · {rules.sheets.title}{' · built in' * (sheet is rules.templates.get(name))}"
        for rules in all_rules(table)
        for name, sheet in (await available_templates(table, rules)).items()
    ]
    card = Card("NPC templates", lines or ["None yet. Make one with `/npc save`."], private=True)
    return paged(card, page, routes.TEMPLATES)


async def delete_template(table: Table, name: str, game: str | None) -> Reply:
    found = await _find_templates(table, name, game)
    own = [r for rules, *_ in found if (r := await by_name(table, rules.sheets, name))]
    if not own:
        raise Refusal(f"{quote(name)} comes with the bot, and stays.")
    if own[1:]:
        raise Refusal(f"Several games have a template called {quote(name)}. Give the game option.")
    await table.delete(own[0])
    table.log(f"Template deleted: {own[0].name}")
    return private_card(f"{own[0].name} is deleted. /undo in this channel brings it back.")


async def spawn_copies(table: Table, name: str, copies: int) -> Reply:
    return await lifecycle.spawn_onto_board(
        table, *(await _find_templates(table, name, None))[0], copies
    )


@routes.SPAWN.handler
async def _spawn_picked(table: Table, tag: str, copies: int | None) -> Reply:
    offered = await available_templates(table, await lifecycle.game_here(table))
    name = next((name for name in offered if short_ids.of_name(name) == tag), None)
    if name is None:
        raise Refusal("That template has been deleted. Tap Add again.")
    return panels.copies_prompt(name) if copies is None else await spawn_copies(table, name, copies)
