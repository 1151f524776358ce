"""/npc: a GM's templates, and spawning copies of one into the scene."""

from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.render.remarks import with_remarks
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
from rules.remarks import Reading
from rules.text import (
    Text,
    clean_name,
    fold,
    join,
    listing,
    quote,
    say,
    sentences,
    unfilled,
    unknown,
)


async def available_templates(table: Table, rules: Rules) -> dict[str, Any]:
    """Returns a game's templates by name. A saved one hides a built-in one of the same name."""
    own = {record.name: record.value for record in await table.all(kind_of(table, rules.sheets))}
    taken = set(map(fold, own))
    return own | {name: s for name, s in rules.templates.items() if fold(name) not in taken}


async def template_labels(table: Table) -> dict[str, Text]:
    """Returns what each template of the game played here is shown as, by name."""
    rules = await lifecycle.game_here(table)
    offered = await available_templates(table, rules)
    return {name: rules.template_label(name, sheet) for name, sheet in offered.items()}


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
    labels = {each: rules.template_label(each, sheet) for rules, each, sheet in every}
    raise unknown(
        unfilled("There is no template called {name}."),
        name,
        labels,
        say("Make one with /npc save."),
        labels.__getitem__,
    )


def _template_form(rules: Rules, name: str, sheet: Any) -> Form:
    fields = (Field("name", say("Name"), name, required=True), *rules.sheets.form(sheet))
    title = say("{game} template", game=rules.sheets.title)
    return Form(title, routes.SAVE_TEMPLATE(rules.key), fields[:5])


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
        raise Refusal("Those stats could be for {games}. Give the game option.", games=titles)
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
            return await _store_template(table, each, npc.name, Reading(npc.value))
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


async def _store_template(table: Table, rules: Rules, name: str, read: Reading[Any]) -> Reply:
    game = rules.sheets.title
    if await store(table, rules.sheets, name, read.value):
        done = say(
            "The {game} template {name} is replaced. /undo brings back the old one.",
            game=game,
            name=name,
        )
    else:
        done = say("The {game} template {name} is saved. /npc spawn uses it.", game=game, name=name)
    healed = say("A template is at full health, with no statuses.")
    said = sentences(done, healed if rules.restored(read.value) != read.value else "")
    return with_remarks(private_card(said, tone="good"), read.remarks)


def _template_line(rules: Rules, name: str, sheet: Any) -> Text:
    origin = say("built in") if rules.is_built_in(name, sheet) else ""
    return join(" · ", [bold(rules.template_label(name, sheet)), rules.sheets.title, origin])


@routes.TEMPLATES.handler
async def list_templates(table: Table, page: int) -> Reply:
    lines = [
        _template_line(rules, name, sheet)
        for rules in all_rules(table)
        for name, sheet in (await available_templates(table, rules)).items()
    ]
    empty = say("None yet. Make one with `/npc save`.")
    card = Card(say("NPC templates"), lines or [empty], private=True)
    return paged(card, page, routes.TEMPLATES)


async def delete_template(table: Table, name: str, game: str | None) -> Reply:
    found = await _find_templates(table, name, game)
    own = [r for rules, *_ in found if (r := await by_name(table, rules.sheets, name))]
    if not own:
        raise Refusal("{name} comes with the bot, and stays.", name=quote(name))
    if own[1:]:
        raise Refusal(
            "Several games have a template called {name}. Give the game option.", name=quote(name)
        )
    await table.delete(own[0])
    table.log(say("Template deleted: {name}", name=own[0].name))
    return private_card(
        say("{name} is deleted. /undo in this channel brings it back.", name=own[0].name)
    )


async def spawn_copies(table: Table, name: str, copies: int) -> Reply:
    return await lifecycle.spawn_onto_board(
        table, *(await _find_templates(table, name, None))[0], copies
    )


@routes.SPAWN.handler
async def _spawn_picked(table: Table, tag: str, copies: int | None) -> Reply:
    offered = await template_labels(table)
    name = next((name for name in offered if short_ids.of_name(name) == tag), None)
    if name is None:
        raise Refusal("That template has been deleted. Tap Add again.")
    if copies is None:
        return panels.copies_prompt(tag, offered[name])
    return await spawn_copies(table, name, copies)
