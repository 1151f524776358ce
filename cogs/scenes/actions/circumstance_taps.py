"""The taps under Add, Harm and Act that give a circumstance, or end one."""

from collections.abc import Mapping, Sequence

from bot.roster import Character
from bot.scenes import lifecycle, short_ids
from bot.scenes.circumstances import on_character, on_scene, values
from bot.scenes.rules import rules_of_scene
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Posts, Reply, Row, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.scenes import ready_circumstances, routes
from cogs.scenes.actions import circumstances, targets
from cogs.scenes.actions.targets import Rules
from cogs.scenes.cards import circumstance_panels
from rules.circumstances.values import Circumstance, Lasts
from rules.errors import Refusal, Settled
from rules.mistakes import all_mistakes, possible_mistake
from rules.text import listing, say, sentences

_LASTS: dict[str, Lasts] = {"roll": "roll", "lasting": "lasting"}


async def _find_holders(table: Table, who: ShortIds) -> tuple[Rules, list[Character]]:
    """Returns the characters that a link names. With none, it is for the scene."""
    if who:
        return await targets.find_present(table, who)
    return rules_of_scene(table, (await lifecycle.live_scene(table)).value), []


async def _give(
    table: Table, rules: Rules, characters: list[Character], new: Circumstance
) -> Posts:
    if not characters:
        return await circumstances.put_on_scene(table, rules, new)
    # Plain cover is theirs to leave, as if they had taken it.
    plain = new == rules.effects.in_cover()
    return await circumstances.put_on_characters(table, characters, new, as_theirs=plain)


async def list_held(table: Table, characters: Sequence[Character]) -> list[Circumstance]:
    """Returns those characters' own or, with none, the scene's."""
    if not characters:
        return values(await on_scene(table))
    return [each for who in characters for each in values(await on_character(table, who))]


@routes.ASK_CIRCUMSTANCE.handler
async def _ask_which(table: Table, who: ShortIds) -> Reply:
    rules, characters = await _find_holders(table, who)
    offered = await ready_circumstances.offered_for(table, rules, characters)
    rows: list[Row] = [
        circumstance_panels.circumstance_menu(say("Pick one"), who, offered, rules.effects.dials),
        [circumstance_panels.end_button(who)] if await list_held(table, characters) else [],
    ]
    question = say("What has changed for {who}?", who=listing(c.name for c in characters))
    waits = "" if table.gm else say("All but a label or a hindrance waits for a GM.")
    return private_card(sentences(question, waits), rows)


@routes.CIRCUMSTANCE.handler
async def _give_picked(table: Table, who: ShortIds, tag: str, **typed: str) -> Reply:
    """Gives one that was offered or, with no tag, a new one from the form."""
    rules, characters = await _find_holders(table, who)
    dials = rules.effects.dials
    if tag:
        for each in await ready_circumstances.offered_for(table, rules, characters):
            if circumstance_panels.tag_of(each, dials) == tag:
                return await _give(table, rules, characters, each)
        raise Settled("That circumstance has been changed since. Nothing is done: pick again.")
    form = circumstance_panels.circumstance_form(who, dials)
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        return await _give(table, rules, characters, _read_form(rules, typed))


def _read_form(rules: Rules, typed: Mapping[str, str]) -> Circumstance:
    scope = typed.get("scope", "")
    narrowed = scope if scope in ("attacks", "against") else ""
    picked = [
        (dial, text)
        for dial in rules.effects.dials
        for n, text in dial.settings.items()
        if typed.get(dial.sort) == str(n)
    ]
    parts = [f"{text} {narrowed if dial.attacks else ''}" for dial, text in picked]
    effect = ",".join([*parts, scope if scope == "out" else ""])
    lasts = _LASTS.get(typed.get("lasts", ""), "scene")
    with all_mistakes():
        with possible_mistake():
            made = circumstances.read(rules, typed["name"], effect, lasts)
        if narrowed and not any(dial.attacks for dial, _ in picked):
            raise Refusal(
                "Pick what it does to those attacks, or let it bear on all of their rolls."
            )
    return made


@routes.END_CIRCUMSTANCE.handler
async def _end_picked(table: Table, who: ShortIds, tag: str) -> Reply:
    """Ends the one that was picked or, with no tag, asks which."""
    _, characters = await _find_holders(table, who)
    held = await list_held(table, characters)
    if held and not tag:
        return circumstance_panels.end_prompt(who, held)
    name = next((each.id for each in held if short_ids.of_name(each.id) == tag), None)
    if name is None:
        raise Settled("That circumstance has ended already.")
    if characters:
        return await circumstances.end_on_characters(table, characters, name)
    return await circumstances.end_on_scene(table, name)
