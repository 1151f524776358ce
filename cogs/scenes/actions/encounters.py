"""Encounters: reading a list such as `Guard x6, Boss`, saving one, and starting one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product, starmap
from typing import Any

from bot import biographies, roster
from bot.reading import markdown
from bot.roster import NAMES_LIMIT, Character
from bot.scenes import circumstances, combatants, lifecycle, templates
from bot.scenes.encounters import ENCOUNTER, Encounter, Group
from bot.scenes.lineup import read_lineup
from bot.scenes.record import SCENE_LIMIT, is_copy
from bot.scenes.rules import all_rules
from bot.table import Table
from bot.ui.card import Field, Form, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.scenes import ready_circumstances, routes
from cogs.scenes.actions import targets
from cogs.scenes.actions.targets import Rules
from rules import counts
from rules.circumstances.notation import describe
from rules.circumstances.values import Circumstance
from rules.errors import Refusal, Unknown
from rules.text import (
    Term,
    Text,
    as_typed,
    bounded,
    bracketed,
    clean_name,
    fold,
    in_english,
    join,
    listing,
    quote,
    say,
    sentences,
    shorten,
    unfilled,
    unknown,
)
from rules.vocabulary import AND


async def _find_npc(table: Table, rules: Rules, name: str) -> Character | None:
    """Returns the NPC of that name who is on the roster, and is no copy."""
    npc = await roster.by_name(table, rules.sheets.kind, name)
    return npc if npc and roster.is_npc(npc) and not await is_copy(table, npc) else None


async def _read_as(table: Table, rules: Rules, text: str) -> Encounter:
    """Reads a list as one game's templates or else its NPCs, or else circumstances on offer."""
    npcs = [c for c in await table.all(rules.sheets.kind) if roster.is_npc(c)]
    known = {
        fold(c.name): Group(c.name, in_person=True) for c in npcs if not await is_copy(table, c)
    }
    labels: dict[str, Text] = {each.name: each.name for each in known.values()}
    for name, sheet in (await templates.available(table, rules)).items():
        if fold(name) not in known or not rules.is_built_in(name, sheet):
            known[fold(name)], labels[name] = Group(name), rules.template_label(name, sheet)

    def find_group(name: str) -> Group | None:
        named = (known.get(fold(in_english(each, labels))) for each in counts.singulars(name))
        return next(filter(None, named), None)

    parts, groups = [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()], []
    ready = {each.id: each for each in await ready_circumstances.offered_for(table, rules, ())}
    titles = {key: each.name for key, each in ready.items()}
    ids = {part: fold(in_english(part, titles)) for part in parts}
    around = {ready[ids[p]] for p in parts if ids[p] in ready and not find_group(p)}
    parts = [part for part in parts if ready.get(ids[part]) not in around]
    longest = 1 + max((name.count(",") for name in known), default=0)
    while parts:
        # A name can hold commas, so the longest run of parts that is one wins.
        for length in range(longest, 0, -1):
            name, count = counts.take_count(", ".join(parts[:length]), find_group, eager=True)
            if group := find_group(name):
                break
        else:
            if last := _split_at_and(parts[0]):
                parts[:1] = last
                continue
            missing = unfilled("There is no template called {name}.")
            raise unknown(
                missing, name, labels, say("Make one with /npc save."), labels.__getitem__
            )
        if group.in_person and count > 1:
            raise Refusal("There is only one {name}. /npc save makes a template.", name=group.name)
        groups.append(replace(group, count=count))
        parts = parts[length:]
    return Encounter(rules.key, tuple(groups), _to_keep([c for c in ready.values() if c in around]))


@AND.reader
def _split_at_and(text: str) -> list[str]:
    found = re.fullmatch(r"(?:(.+) )?(?:and|&|\+) (.+)", text)
    return [as_typed(part) for part in found.groups() if part] if found else []


async def read_list(table: Table, text: str) -> Encounter:
    """Reads templates with their counts, as those of the likeliest game that has them all."""
    text, refusals = bounded(say("A list of NPCs"), text, NAMES_LIMIT), []
    # What looks like Markdown can be part of a name.
    spellings = dict.fromkeys((text, markdown.strip_line(text)))
    for spelling, rules in product(spellings, await targets.rank_games(table)):
        try:
            return await _read_as(table, rules, spelling)
        except Unknown as refusal:
            refusals.append(refusal)
    raise max(refusals, key=lambda refusal: refusal.near)


def _to_keep(found: Sequence[Circumstance]) -> tuple[Circumstance, ...]:
    """Returns those that belong to the place, and not to how one fight there has gone."""
    return tuple(each for each in found if each.lasts != "roll" and not each.out)


async def _template_of(table: Table, rules: Rules, copy: Character) -> str:
    """Returns the name of a copy's template. It makes one if there is none, as after a chase."""
    if saved := await templates.origin_of(table, rules.sheets, copy):
        return saved.name
    name = in_english(re.sub(r" [0-9]+$", "", copy.name), {n: Term(n) for n in rules.templates})
    if fold(name) not in map(fold, await templates.available(table, rules)):
        await templates.store(
            table, rules.sheets, name, copy.value, await biographies.find(table, copy.key)
        )
    return name


async def _read_scene(table: Table) -> Encounter:
    lineup, alike = await read_lineup(table), Counter[Group]()
    for npc in lineup.group(combatants.ALL_NPCS):
        copy = await is_copy(table, npc)
        name = await _template_of(table, lineup.rules, npc) if copy else npc.name
        theirs = _to_keep(lineup.circumstances.get(npc.key, ()))
        alike[Group(str(name), 1, theirs, lineup.scene.with_the_pcs(npc), not copy)] += 1
    if not alike:
        raise Refusal("There is no NPC in this scene. Spawn some, or list them in npcs.")
    groups = tuple(replace(group, count=count) for group, count in alike.items())
    around = circumstances.values(await circumstances.on_scene(table))
    return Encounter(lineup.rules.key, groups, _to_keep(around))


def describe_encounter(table: Table, encounter: Encounter) -> Text:
    """Returns who is in it, each with their own circumstances, and then the scene's."""
    games = {rules.key: rules for rules in all_rules(table)}
    dials = games[encounter.game].effects.dials if encounter.game in games else ()
    npcs = []
    for group in encounter.groups:
        stock = encounter.game in games and group.name in games[encounter.game].templates
        who = counts.with_count(Term(group.name) if stock else group.name, group.count)
        theirs = listing(each.title for each in group.circumstances)
        npcs.append(bracketed(who, theirs) if theirs else who)
    return join(" · ", [join(", ", npcs), *(describe(c, dials) for c in encounter.circumstances)])


@dataclass(frozen=True)
class Offered:
    """An encounter that a GM has saved, or that comes with a game, as a menu shows it."""

    name: str
    encounter: Encounter
    hint: Text
    saved: bool

    @property
    def label(self) -> Text:
        return self.name if self.saved else Term(self.name)


async def offered(table: Table, games: Sequence[Rules]) -> list[Offered]:
    """Returns those games' saved encounters, and then any stock ones whose names are free."""
    saved, keys = await table.all(ENCOUNTER), {rules.key for rules in games}
    found = [
        Offered(each.name, each.value, describe_encounter(table, each.value), saved=True)
        for each in saved
        if each.value.game in keys
    ]
    taken = {fold(each.name) for each in saved} | await templates.taken_names(table)
    return found + [
        Offered(
            name, Encounter(rules.key, tuple(starmap(Group, stock.foes.items()))), stock.text, False
        )
        for rules in games
        for name, stock in rules.encounters.items()
        if fold(name) not in taken
    ]


async def find(table: Table, name: str) -> Offered | None:
    """Returns the encounter of that name, of whichever game."""
    every = await offered(table, all_rules(table))
    wanted = fold(in_english(name[:200], {each.name: each.label for each in every}))
    return next((each for each in every if fold(each.name) == wanted), None)


async def save_encounter(table: Table, name: str, npcs: str | None) -> Reply:
    name = clean_name(name)
    table.keep_secret()
    encounter = await (read_list(table, npcs) if npcs else _read_scene(table))
    if fold(name) in await templates.taken_names(table):
        raise Refusal("{name} is a template's name. Choose another.", name=quote(name))
    if old := await roster.by_name(table, ENCOUNTER, name):
        await table.save(replace(old, value=encounter))
        done = say("The encounter {name} is replaced. /undo brings back the old one.", name=name)
    else:
        await table.add(ENCOUNTER, encounter, owner=0, channel=0, name=name)
        done = say("The encounter {name} is saved. Add and /npc spawn start it.", name=name)
    table.summary.insert(0, say("Encounter saved: {name}", name=name))
    return private_card([done, shorten(describe_encounter(table, encounter), 3000)], tone="good")


@routes.SAVE_ENCOUNTER.handler
async def _save_by_form(table: Table, **typed: str) -> Reply:
    field = Field("name", say("Name"), hint=say("Only GMs see it"), required=True)
    form = Form(say("Save as an encounter"), routes.SAVE_ENCOUNTER(), (field,))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        return await save_encounter(table, typed["name"], None)


async def _find_cast(
    table: Table, rules: Rules, encounter: Encounter
) -> tuple[dict[str, Character], dict[str, tuple[str, Any]]]:
    """Returns the NPCs who come in person, and the others' templates, by the names of groups."""
    known = {fold(n): (n, sheet) for n, sheet in (await templates.available(table, rules)).items()}
    npcs, copied, missing = {}, {}, []
    for group in encounter.groups:
        if group.in_person and (npc := await _find_npc(table, rules, group.name)):
            npcs[group.name] = npc
        elif template := known.get(fold(group.name)):
            copied[group.name] = template
        else:
            missing.append(quote(group.name))
    if missing:
        gone = say("That encounter needs {names}, which is no longer here.", names=listing(missing))
        raise Refusal(
            sentences(gone, say("Save it again with /npc save, or change the encounter."))
        )
    return npcs, copied


async def _bring_cast(table: Table, rules: Rules, encounter: Encounter) -> list[list[Character]]:
    """Puts an encounter's NPCs on the board. Returns those of each group."""
    npcs, copied = await _find_cast(table, rules, encounter)
    await lifecycle.ensure_board(table, rules, encounter.groups[0].name)
    await combatants.require_room(table, rules.sheets.kind, encounter.size)
    await combatants.add(table, list(npcs.values()))
    # Each template is spawned at once, so that its copies are numbered together.
    totals = Counter[str]()
    for group in encounter.groups:
        totals[group.name] += 0 if group.in_person and group.name in npcs else group.count
    spawned: dict[str, Iterator[Character]] = {
        name: iter(await lifecycle.spawn(table, rules, *template, totals[name]))
        for name, template in copied.items()
    }
    return [
        [npcs[group.name]]
        if group.in_person and group.name in npcs
        else list(islice(spawned[group.name], group.count))
        for group in encounter.groups
    ]


async def start(table: Table, encounter: Encounter, *, with_players: bool = False) -> Show:
    """Puts an encounter into the scene. `with_players` seats the PCs too, if none is there."""
    rules = lifecycle.rules_for(table, encounter.game)
    cast = list(zip(encounter.groups, await _bring_cast(table, rules, encounter), strict=True))
    joined = [npc for _, npcs in cast for npc in npcs]
    for group, npc in ((group, npc) for group, npcs in cast for npc in npcs):
        for each in group.circumstances:
            await circumstances.give(table, npc, each)
    for each in encounter.circumstances:
        await circumstances.give(table, None, replace(each, by_gm=True))
        await ready_circumstances.remember(table, rules, each)
    scene = await lifecycle.current_scene(table)
    allies = (npc.key for group, npcs in cast for npc in npcs if group.ally)
    crossed = tuple(sorted({*scene.value.crossed, *allies}))
    scene = await table.put(scene, replace(scene.value, crossed=crossed))
    if with_players and not any(
        c.owner for c in await combatants.present(table, rules.sheets.kind)
    ):
        joined = [*await seat_players(table, rules), *joined]
    table.log(combatants.describe_joining(joined), *joined)
    return Show(scene)


async def seat_players(table: Table, rules: Rules) -> list[Character]:
    """Brings in the PCs who are played here and are standing, if all fit. Returns who joined."""
    present = await combatants.present(table, rules.sheets.kind)
    players = await combatants.find_played_here(table, rules.sheets.kind)
    absent = [c for c in players if c not in present and not rules.down(c.value)]
    return await combatants.add(table, absent if len(present) + len(absent) <= SCENE_LIMIT else ())
