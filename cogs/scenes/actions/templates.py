"""/npc: saving a GM's templates, and listing, deleting and spawning those and encounters."""

import re
from collections.abc import Mapping
from typing import Any

from bot import roster
from bot.render import portraits
from bot.render.remarks import with_remarks
from bot.scenes import lifecycle, short_ids
from bot.scenes.encounters import ENCOUNTER
from bot.scenes.rules import all_rules
from bot.scenes.templates import available, by_name, store
from bot.scenes.verbs import Suggest
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Field, Form, Option, Reply, reopen_on_refusal
from bot.ui.markup import bold, private_card
from bot.ui.paging import paged
from cogs.scenes import routes
from cogs.scenes.actions import encounters, targets
from cogs.scenes.actions.encounters import describe_encounter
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
    shorten,
    tidy,
    unfilled,
    unknown,
)


async def list_spawns(table: Table, rules: Rules) -> list[Option]:
    """Returns a menu option for each of a game's encounters, and then for each template."""
    options = [
        Option(
            r.name, routes.SPAWN(short_ids.of_name(r.name), 1), describe_encounter(table, r.value)
        )
        for r in await table.all(ENCOUNTER)
        if r.value.game == rules.key
    ]
    return options + [
        Option(rules.template_label(name, sheet), routes.SPAWN(short_ids.of_name(name), None))
        for name, sheet in (await available(table, rules)).items()
    ]


async def suggest_templates(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [name for r in await targets.rank_games(table) for name in await available(table, r)]


async def suggest_encounters(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [record.name for record in await table.all(ENCOUNTER)]


async def suggest_names(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    return [
        *await suggest_encounters(table, typed, options),
        *await suggest_templates(table, typed, options),
    ]


async def suggest_lists(
    whole: Suggest, table: Table, typed: str, options: Mapping[str, Any]
) -> list[str]:
    """Suggests those of `whole` that fit, and completes the last template of a list.

    What fits nothing, as a name with its count does not, is offered as it stands.
    """
    done, _, last = (part.strip() for part in tidy(typed).rpartition(","))
    found = [name for name in await whole(table, typed, options) if fold(typed) in fold(name)]
    found.sort(key=lambda name: fold(name) != fold(typed))
    names = await suggest_templates(table, typed, options) if done else ()
    found += [f"{done}, {name}" for name in names if fold(last) in fold(name)]
    return found or [tidy(typed)]


async def _find_templates(
    table: Table, name: str, game: str | None
) -> list[tuple[Rules, str, Any]]:
    """Returns each game's template of that name, the likeliest game first."""
    games = [lifecycle.rules_for(table, game)] if game else await targets.rank_games(table)
    every = [(r, *entry) for r in games for entry in (await available(table, r)).items()]
    if found := [each for each in every if fold(each[1]) == fold(name[:200])]:
        return found
    labels = {each: rules.template_label(each, sheet) for rules, each, sheet in every}
    labels |= {record.name: record.name for record in await table.all(ENCOUNTER)}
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
            saved = await _store_template(table, each, npc.name, Reading(npc.value))
            if template := await by_name(table, each.sheets, name):
                await portraits.store(table, template.key, await portraits.find(table, npc.key))
            return saved
    for each in [rules] if rules else await targets.rank_games(table):
        if old := await by_name(table, each.sheets, name):
            return _template_form(each, old.name, old.value)
    return _template_form(rules or await lifecycle.game_here(table), name, None)


@routes.SAVE_TEMPLATE.handler
async def _submit_form(table: Table, game: str, **typed: str) -> Reply:
    rules = lifecycle.rules_for(table, game)
    form = _template_form(rules, "", None)
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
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
    rows = []
    if await lifecycle.live_game(table) is rules:
        said, rows = sentences(said, say("How many join now?")), [panels.copies_buttons(name)]
    return with_remarks(private_card(said, rows, tone="good"), read.remarks)


def _template_line(rules: Rules, name: str, sheet: Any) -> Text:
    origin = say("built in") if rules.is_built_in(name, sheet) else ""
    return join(" · ", [bold(rules.template_label(name, sheet)), rules.sheets.title, origin])


@routes.TEMPLATES.handler
async def list_templates(table: Table, page: int) -> Reply:
    lines = [
        join(" · ", [bold(record.name), say("encounter"), describe_encounter(table, record.value)])
        for record in await table.all(ENCOUNTER)
    ]
    lines = [shorten(line, 400) for line in lines] + [
        _template_line(rules, name, sheet)
        for rules in all_rules(table)
        for name, sheet in (await available(table, rules)).items()
    ]
    empty = say("None yet. Make one with `/npc save`.")
    card = Card(say("NPC templates and encounters"), lines or [empty], private=True)
    return paged(card, page, routes.TEMPLATES)


async def _find_own_template(table: Table, name: str, game: str | None) -> Record[Any]:
    found = await _find_templates(table, name, game)
    own = [r for rules, *_ in found if (r := await by_name(table, rules.sheets, name))]
    if not own:
        raise Refusal("{name} comes with the bot, and stays.", name=quote(name))
    if own[1:]:
        raise Refusal(
            "Several games have a template called {name}. Give the game option.", name=quote(name)
        )
    return own[0]


async def delete_saved(table: Table, name: str, game: str | None) -> Reply:
    """Deletes an encounter or a template."""
    encounter = await roster.by_name(table, ENCOUNTER, name)
    record = encounter or await _find_own_template(table, name, game)
    await table.delete(record)
    table.log(
        say("Encounter deleted: {name}", name=record.name)
        if encounter
        else say("Template deleted: {name}", name=record.name)
    )
    said = say("{name} is deleted. /undo in this channel brings it back.", name=record.name)
    needing = [
        each.name
        for each in await table.all(ENCOUNTER)
        if record.kind.name.startswith(f"{each.value.game}.")
        if any(fold(group.name) == fold(name) for group in each.value.groups)
    ]
    warning = say("Until then, {names} cannot start.", names=shorten(listing(needing), 1000))
    return private_card(sentences(said, warning if needing else ""))


async def spawn_named(table: Table, name: str, copies: int) -> Reply:
    """Spawns an encounter, a template or a list of templates. An exact name wins over a list."""
    if saved := await roster.by_name(table, ENCOUNTER, name):
        encounter, table.discreet = saved.value, True  # Its name could give something away.
    else:
        try:
            template = (await _find_templates(table, name, None))[0]
        except Unknown:
            if not re.search(r"[,;&+0-9]| and ", name):
                raise
            encounter = await encounters.read_list(table, name)
        else:
            return await lifecycle.spawn_onto_board(table, *template, copies)
    if copies != 1:
        raise Refusal("That has its own counts, so leave out the count option.")
    return await encounters.start(table, encounter, with_players=saved is not None)


@routes.SPAWN.handler
async def _spawn_picked(table: Table, tag: str, copies: int | None) -> Reply:
    rules = await lifecycle.game_here(table)
    labels: dict[str, Text] = {record.name: record.name for record in await table.all(ENCOUNTER)}
    labels |= {n: rules.template_label(n, s) for n, s in (await available(table, rules)).items()}
    name = next((name for name in labels if short_ids.of_name(name) == tag), None)
    if name is None:
        raise Refusal("That has been deleted. Tap Add again.")
    if copies is None:
        question = say("How many of {template}?", template=labels[name])
        return private_card(question, [panels.copies_buttons(name)])
    return await spawn_named(table, name, copies)
