"""/npc: saving a GM's templates, and listing, deleting and spawning those and encounters."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from bot import biographies, roster
from bot.render import portraits
from bot.render.remarks import with_remarks
from bot.scenes import lifecycle, short_ids
from bot.scenes.encounters import ENCOUNTER
from bot.scenes.rules import all_rules
from bot.scenes.templates import available, by_name, store
from bot.scenes.verbs import Suggest
from bot.sheets import SheetReading
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Form, Option, Reply, reopen_on_refusal
from bot.ui.markup import bold, private_card
from bot.ui.paging import paged
from cogs.scenes import routes
from cogs.scenes.actions import encounters, targets
from cogs.scenes.actions.targets import Rules
from cogs.scenes.cards import panels
from rules.biography import BLANK, Biography
from rules.errors import Refusal, Unknown
from rules.mistakes import all_mistakes, possible_mistake
from rules.text import (
    Term,
    Text,
    clean_name,
    fold,
    in_english,
    join,
    listing,
    quote,
    say,
    sentences,
    shorten,
    tidy,
    unaccented,
    unfilled,
    unknown,
)
from rules.vocabulary import AND


async def list_spawns(table: Table, rules: Rules) -> list[Option]:
    """Returns a menu option for each of a game's encounters, and then for each template."""
    options = [
        Option(each.label, routes.SPAWN(short_ids.of_name(each.name), 1), each.hint)
        for each in await encounters.offered(table, [rules])
    ]
    return options + [
        Option(
            rules.template_label(name, sheet),
            routes.SPAWN(short_ids.of_name(name), None),
            rules.template_hints.get(name, "") if rules.is_built_in(name, sheet) else "",
        )
        for name, sheet in (await available(table, rules)).items()
    ]


async def _offered_games(table: Table) -> list[Rules]:
    return [rules for rules in await targets.rank_games(table) if table.offers(rules.key)]


async def suggest_templates(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[Text]:
    every = await _templates_of(table, await _offered_games(table))
    return [rules.template_label(name, sheet) for rules, name, sheet in _saved_first(every)]


async def _templates_of(table: Table, games: Iterable[Rules]) -> list[tuple[Rules, str, Any]]:
    """Returns each template of those games, as its game, name and sheet."""
    return [(r, *entry) for r in games for entry in (await available(table, r)).items()]


def _saved_first(found: Iterable[tuple[Rules, str, Any]]) -> list[tuple[Rules, str, Any]]:
    return sorted(found, key=lambda each: each[0].is_built_in(*each[1:]))


async def suggest_encounters(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    return [record.name for record in await table.all(ENCOUNTER)]


async def suggest_names(table: Table, typed: str, options: Mapping[str, Any]) -> list[Text]:
    stock = [Term(name) for rules in await _offered_games(table) for name in rules.encounters]
    return [
        *await suggest_encounters(table, typed, options),
        *await suggest_templates(table, typed, options),
        *stock,
    ]


async def suggest_lists(
    whole: Suggest, table: Table, typed: str, options: Mapping[str, Any]
) -> list[str]:
    """Suggests those of `whole` that fit, and completes the last template of a list.

    What fits nothing, as a name with its count does not, is offered as it stands.
    """
    done, _, last = (part.strip() for part in tidy(typed).rpartition(","))
    offered = map(table.words, await whole(table, typed, options))
    found = [name for name in offered if unaccented(typed) in unaccented(name)]
    found.sort(key=lambda name: fold(name) != fold(typed))
    names = map(table.words, await suggest_templates(table, typed, options)) if done else ()
    found += [f"{done}, {name}" for name in names if unaccented(last) in unaccented(name)]
    return found or [tidy(typed)]


async def _find_templates(
    table: Table, name: str, game: str | None
) -> list[tuple[Rules, str, Any]]:
    """Returns each game's template of that name, the likeliest game first.

    Outside its own game's scene, a built-in one gives way to another game's that a GM has saved.
    """
    games = [lifecycle.rules_for(table, game)] if game else await targets.rank_games(table)
    every = await _templates_of(table, games)
    labels = {each: rules.template_label(each, sheet) for rules, each, sheet in every}
    wanted = fold(in_english(name[:200], labels))
    if found := [each for each in every if fold(each[1]) == wanted]:
        live = await lifecycle.live_game(table)
        return found if found[0][0] is live else _saved_first(found)
    labels |= {each.name: each.label for each in await encounters.offered(table, games)}
    raise unknown(
        unfilled("There is no template called {name}."),
        name,
        labels,
        say("Make one with /npc save."),
        labels.__getitem__,
    )


def _template_form(rules: Rules, name: str, sheet: Any = None, written: Biography = BLANK) -> Form:
    title = say("title\x04{game} template", game=rules.sheets.title)
    return Form(
        title, routes.SAVE_TEMPLATE(rules.key), rules.sheets.whole_form(sheet, written, name)
    )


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
            read = SheetReading(npc.value, (), asdict(await biographies.find(table, npc.key)))
            saved = await _store_template(table, each, npc.name, read)
            if template := await by_name(table, each.sheets, name):
                await portraits.store(table, template.key, await portraits.find(table, npc.key))
            return saved
    for each in [rules] if rules else await targets.rank_games(table):
        if old := await by_name(table, each.sheets, name):
            return _template_form(each, old.name, old.value, await biographies.find(table, old.key))
    return _template_form(rules or await lifecycle.game_here(table), name)


@routes.SAVE_TEMPLATE.handler
async def _submit_form(table: Table, game: str, **typed: str) -> Reply:
    rules = lifecycle.rules_for(table, game)
    form, name, old = _template_form(rules, ""), "", None
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        with all_mistakes():
            with possible_mistake():
                old = await by_name(table, rules.sheets, name := clean_name(typed["name"]))
            if old:
                had = await biographies.find(table, old.key)
                read = rules.sheets.read_form(old.value, typed, name, had)
            else:
                read = rules.sheets.read(typed, name, npc=True)
        return await _store_template(table, rules, name, read)


async def _store_template(table: Table, rules: Rules, name: str, read: SheetReading[Any]) -> Reply:
    game, old = rules.sheets.title, await by_name(table, rules.sheets, name)
    written = read.biography(await biographies.find(table, old.key) if old else BLANK)
    if await store(table, rules.sheets, name, read.value, written):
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
        shorten(join(" · ", [bold(each.label), say("encounter"), each.hint]), 400)
        for each in await encounters.offered(table, all_rules(table))
        if each.saved or table.offers(each.encounter.game)
    ]
    every = await _templates_of(table, all_rules(table))
    lines += [
        _template_line(rules, name, sheet)
        for rules, name, sheet in _saved_first(every)
        if table.offers(rules.key) or not rules.is_built_in(name, sheet)
    ]
    empty = say("None yet. Make one with `/npc save`.")
    card = Card(say("NPC templates and encounters"), lines or [empty], private=True)
    return paged(card, page, routes.TEMPLATES)


async def _find_own_template(table: Table, name: str, game: str | None) -> Record[Any]:
    found = [] if await encounters.find(table, name) else await _find_templates(table, name, game)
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
    if named := await encounters.find(table, name):
        encounter, table.discreet = named.encounter, True  # Its name could give something away.
    else:
        try:
            template = (await _find_templates(table, name, None))[0]
        except Unknown:
            if not re.search(r"[,;&+0-9]| and ", AND.english(name)):
                raise
            encounter = await encounters.read_list(table, name)
        else:
            return await lifecycle.spawn_onto_board(table, *template, copies)
    if copies != 1:
        raise Refusal("That has its own counts, so leave out the count option.")
    return await encounters.start(table, encounter, with_players=named is not None)


@routes.SPAWN.handler
async def _spawn_picked(table: Table, tag: str, copies: int | None) -> Reply:
    rules = await lifecycle.game_here(table)
    labels = {each.name: each.label for each in await encounters.offered(table, [rules])}
    labels |= {n: rules.template_label(n, s) for n, s in (await available(table, rules)).items()}
    name = next((name for name in labels if short_ids.of_name(name) == tag), None)
    if name is None:
        raise Refusal("That has been deleted. Tap Add again.")
    if copies is None:
        question = say("How many of {template}?", template=labels[name])
        return private_card(question, [panels.copies_buttons(name)])
    return await spawn_named(table, name, copies)
