"""What follows a fight: telling how it left everyone, taking the loot, and recovering."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot import roster
from bot.play import back_button
from bot.render.notices import Notice
from bot.roster import Character
from bot.scenes import buttons, circumstances, combatants, gate, lifecycle, short_ids
from bot.scenes.combatants import ALL_PCS
from bot.scenes.lineup import Lineup
from bot.scenes.record import scene_in
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import ShortIds
from bot.scenes.verbs import Healing
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Option, Reply, Row, Show
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import buttons_or_menu, menu, private_card
from bot.ui.paging import page_buttons
from cogs.scenes import routes
from cogs.scenes.actions import targets, verbs
from cogs.scenes.actions.targets import Rules
from cogs.scenes.cards.aftermath import Aftermath, Pile, describe_pile, kind_of
from rules.errors import Refusal, Settled
from rules.events import Outcome
from rules.text import Text, bracketed, join, labelled, listing, say

# As many as a link has room for.
TAKEN_AT_ONCE = 6
_MENDED_AT_ONCE = 10


def describe_fates(lineup: Lineup) -> Iterator[Text]:
    """Yields a line for those who fell, those who died, those who are out, and those who fled."""
    for fate, label in (
        ("fell", say("Fell")),
        ("died", say("Died")),
        ("out", say("Out of the fight")),
        ("fled", say("Fled")),
    ):
        names = [
            _with_cause(lineup, c) if fate == "out" else c.name
            for c in lineup.present
            if lineup.fate(c) == fate
        ]
        if names:
            yield labelled(label, listing(names))


def _with_cause(lineup: Lineup, character: Character) -> Text:
    cause = next(each.name for each in lineup.circumstances[character.key] if each.out)
    return bracketed(character.name, cause)


def gather_loot(lineup: Lineup, characters: Iterable[Character]) -> tuple[Pile[Any], ...]:
    """Returns what those of them carried who are NPCs, and are down or out without having fled."""
    loot, piles = lineup.rules.loot, list[Pile[Any]]()
    for npc in filter(roster.is_npc, characters):
        if not loot or lineup.fate(npc) in ("", "fled"):
            continue
        for thing in loot.carried(npc.value):
            at = next((at for at, pile in enumerate(piles) if pile.thing == thing), len(piles))
            holders = piles[at].holders if piles[at:] else ()
            piles[at : at + 1] = [Pile(thing, (*holders, npc.key))]
    return tuple(piles)


async def _describe_lasting(table: Table, character: Character) -> Text:
    rules = rules_of(table, character)
    pools = (await rules.standing(table, character)).pools if rules.standing else {}
    hurt = (join(" ", [name, pool]) for name, pool in pools.items() if pool != pool.refilled())
    held = circumstances.values(await circumstances.on_character(table, character))
    hindrances = (each.name for each in held if each.effects and each.is_harmless)
    # An injury and the circumstance that it carries have one name.
    harms = {str(each): each for each in (*hurt, *rules.lasting(character.value), *hindrances)}
    return join(", ", harms.values())


async def _list_recoveries(table: Table, patient: Character) -> Sequence[Option]:
    offer = rules_of(table, patient).recoveries
    return await offer(table, patient) if offer else ()


async def post(
    table: Table,
    rules: Rules,
    notice: Notice,
    loot: tuple[Pile[Any], ...],
    about: Sequence[Character],
    pcs: Sequence[Character] = (),
) -> Show:
    """Logs and posts the card. `pcs` are those whose harm it tells of, as they are now."""
    notice.log(table, *about)
    harms = [(pc, await _describe_lasting(table, pc)) for pc in pcs]
    lasting = tuple(labelled(pc.name, harm) for pc, harm in harms if harm)
    patients = tuple([pc.key for pc in pcs if await _list_recoveries(table, pc)])
    told = Aftermath(notice, lasting, patients, loot)
    return Show(await table.add(kind_of(table, rules), told, owner=0))


def _rules_of(table: Table, record: Record[Aftermath[Any]]) -> Rules:
    return lifecycle.rules_for(table, record.kind.name.partition(".")[0])


async def _options_for(table: Table, patients: Iterable[Character]) -> list[Option]:
    own_first = sorted(patients, key=lambda patient: patient.owner != table.actor.user)
    return list({o.value: o for c in own_first for o in await _list_recoveries(table, c)}.values())


async def list_recoveries_here(table: Table, rules: Rules) -> list[Option]:
    """Returns what the member can do for the PCs who are played here, and for their own."""
    own = await roster.active(table, rules.sheets.kind)
    pcs = (own, *await combatants.find_played_here(table, rules.sheets.kind))
    return await _options_for(table, (each for each in pcs if each and each.owner))


def _ask_recovery(offered: Sequence[Option], back: Sequence[Button] = ()) -> Card:
    if not offered:
        raise Settled("There is nothing left for you to do for anyone there.")
    options = [replace(each, value=custom_ids.detached(each.value)) for each in offered]
    question = say("Who recovers, and how?")
    return private_card(question, [menu(question, options[: 4 * MAX_OPTIONS]), back])


@routes.RECOVER.handler
async def _offer_recoveries(table: Table, record: Record[Aftermath[Any]]) -> Reply:
    patients = filter(None, [await roster.by_key(table, key) for key in record.value.patients])
    return _ask_recovery(await _options_for(table, patients))


@routes.RECOVER_HERE.handler
async def _offer_recoveries_here(table: Table, game: str) -> Reply:
    offered = await list_recoveries_here(table, lifecycle.rules_for(table, game))
    return _ask_recovery(offered, [back_button(game)])


@buttons.MEND.handler
async def _mend(
    table: Table, who: ShortIds, pool: str, lacking: int, treatment: bool, amount: int | None
) -> Reply:
    rules, patients = await targets.find_picked(table, who)
    if amount is not None:
        return await verbs.apply_healing(table, rules, patients, Healing(amount, pool, treatment))
    link = partial(buttons.MEND, who, pool, lacking, treatment)
    amounts = [
        Button(str(n), link(n), "green") for n in range(1, min(lacking, _MENDED_AT_ONCE) + 1)
    ]
    name, label = patients[0].name, rules.verbs.label(pool)
    return private_card(say("How much {pool} does {who} regain?", pool=label, who=name), [amounts])


@routes.LOOT.handler
async def _loot_button(table: Table, record: Record[Aftermath[Any]]) -> Reply:
    return await _show_loot(table, record, 0)


@routes.LOOT_PAGE.handler
async def _show_loot(table: Table, record: Record[Aftermath[Any]], page: int) -> Reply:
    rules = _rules_of(table, record)
    left = [
        Option(describe_pile(rules, pile), routes.TAKE(record, (), (at,)))
        for at, pile in enumerate(record.value.loot)
        if pile.holders
    ]
    if not left:
        raise Settled("All of that loot has been taken.")
    pages = [left[at : at + MAX_OPTIONS] for at in range(0, len(left), MAX_OPTIONS)]
    page = min(page, len(pages) - 1)
    back = routes.LOOT_PAGE(record, page - 1) if page else None
    on = routes.LOOT_PAGE(record, page + 1) if pages[page + 1 :] else None
    question = say("What is given?") if table.gm else say("What do you take?")
    rows: list[Row] = [
        menu(say("Pick one or several"), pages[page], TAKEN_AT_ONCE),
        page_buttons(back, on, (say("Previous"), say("Next"))),
    ]
    return private_card(question, rows)


async def _find_takers(table: Table, rules: Rules, whom: ShortIds) -> list[Character]:
    """Returns who takes loot: the member's own character or, for a GM to pick from, the PCs."""
    if whom:
        return await short_ids.resolve(table, whom)
    if not table.gm:
        return [await roster.find(table, rules.sheets.kind, None)]
    here = combatants.in_group(await combatants.present(table, rules.sheets.kind), ALL_PCS)
    if not (pcs := here or await combatants.find_players(table, rules.sheets.kind)):
        raise Refusal("There is no PC here to give it to.")
    return pcs


@routes.TAKE.handler
async def _take_loot(
    table: Table, record: Record[Aftermath[Any]], whom: ShortIds, picked: tuple[int, ...]
) -> Reply:
    rules, piles = _rules_of(table, record), list(record.value.loot)
    taker, *others = await _find_takers(table, rules, whom)
    if others:
        options = [
            Option(c.name, routes.TAKE(record, short_ids.of_characters([c]), picked))
            for c in (taker, *others)
        ]
        question = say("Who gets it?")
        return private_card(question, buttons_or_menu(question, options[: 4 * MAX_OPTIONS]))
    await gate.require(table, "undergo" if table.gm else "act", taker)
    taken, effects = list[Text](), list[Text]()
    for at in picked:
        piles[at], thing, lines = await _take_from_pile(table, rules, piles[at], taker)
        taken.append(thing)
        effects += lines
    table.mark_for_recap()
    table.log(say("{who} takes {thing}", who=taker.name, thing=listing(taken)), taker)
    table.summary += effects
    await table.put(record, replace(record.value, loot=tuple(piles)))
    return None


async def _take_from_pile(
    table: Table, rules: Rules, pile: Pile[Any], taker: Character
) -> tuple[Pile[Any], Text, Sequence[Text]]:
    """Moves one of a pile's things, or all of a pooled one, to a sheet.

    Returns what is left, what was taken, and what that did to the sheet.
    """
    loot, kind = rules.loot, rules.sheets.kind
    assert loot
    if not pile.holders:
        thing, who = loot.shown(pile.thing), listing(dict.fromkeys(pile.takers))
        raise Settled("{thing} has been taken already, by {who}.", thing=thing, who=who)
    n = len(pile.holders) if loot.pooled(pile.thing) else 1
    for holder in await roster.get_many(table, kind, pile.holders[:n]):
        # An NPC who outlasts the scene keeps their things until those are taken.
        holder = await roster.require(table, kind, holder.key)
        scene = await scene_in(table, holder.channel) if holder.channel else None
        in_a_scene = scene and scene.value.live and not rules.down(holder.value)
        if in_a_scene or holder.owner or pile.thing not in loot.carried(holder.value):
            raise Settled("{thing} is no longer there to take.", thing=loot.shown(pile.thing))
        await table.put(holder, loot.remove(holder.value, pile.thing))
    outcome = Outcome((await roster.require(table, kind, taker.key)).value)
    for _ in range(n):
        outcome = loot.take(outcome.sheet, pile.thing)
    await table.put(taker, outcome.sheet)
    taken = describe_pile(rules, replace(pile, holders=pile.holders[:n]))
    return Pile(pile.thing, pile.holders[n:], (*pile.takers, taker.name)), taken, outcome.lines()
