"""Aim, Take cover and Help: turns that give a circumstance, by each game's numbers."""

from functools import partial

from bot.render.notices import Notice
from bot.roster import Character
from bot.scenes import circumstances, combatants, gate, lifecycle, modifiers, short_ids
from bot.scenes.lineup import read_lineup
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Option, Reply
from bot.ui.markup import buttons_or_menu, private_card
from cogs.scenes import routes
from cogs.scenes.actions import targets
from cogs.scenes.actions.circumstances import end_on_characters
from cogs.scenes.cards import notice
from cogs.scenes.routes import Tactic
from rules.circumstances.notation import describe_details
from rules.circumstances.values import Circumstance
from rules.errors import Refusal, Settled
from rules.text import Text, full_stop, say


async def _find_cover(table: Table, character: Character) -> list[Circumstance]:
    own, scene = await modifiers.in_effect(table, character)
    return [each for each in circumstances.values((*own, *scene)) if each.is_cover and each.effects]


async def _find_allies(table: Table, character: Character) -> list[Character]:
    lineup = await read_lineup(table, rules_of(table, character))
    side = lineup.side(pcs=lineup.scene.with_the_pcs(character))
    return [each for each in side if lineup.is_standing(each) and each.key != character.key]


async def list_options(table: Table, character: Character) -> list[Option]:
    """Returns those that a character can do now, for the Act menu."""
    effects, who = rules_of(table, character).effects, short_ids.of_characters([character])

    def option(label: Text, tactic: Tactic, gives: Circumstance | None) -> Option:
        hint = describe_details(gives, effects.dials) if gives else say("Not an action")
        return Option(label, routes.TACTIC(who, tactic, ()), hint)

    options, cover = [], await _find_cover(table, character)
    if effects.aim:
        options.append(option(say("Aim"), "aim", effects.aiming()))
    if effects.cover and not cover:
        options.append(option(say("Take cover"), "cover", effects.in_cover()))
    elif any(table.gm or not each.by_gm for each in cover):
        options.append(option(say("Leave cover"), "leave", None))
    if effects.help and await _find_allies(table, character):
        options.append(option(say("Help an ally"), "help", effects.helped_by("")))
    return options


@routes.TACTIC.handler
async def _take_turn(table: Table, who: ShortIds, tactic: Tactic, whom: ShortIds) -> Reply:
    rules, (character, *_) = await targets.find_picked(table, who)
    await lifecycle.live_scene(table)
    await gate.require(table, "act", character)
    character = await combatants.save_in_scene(table, character)
    targets.require_present(table, [character])
    effects, holder = rules.effects, character
    if tactic == "leave":
        if not (cover := await _find_cover(table, character)):
            raise Settled("{who} is not in cover.", who=character.name)
        return await end_on_characters(table, [character], cover[0].id)
    if tactic == "help":
        allies = await _find_allies(table, character)
        picked = [c for c in allies if not whom or short_ids.of_characters([c]) == whom]
        if picked[1:]:
            link = partial(routes.TACTIC, who, tactic)
            options = [Option(c.name, link(short_ids.of_characters([c]))) for c in picked]
            question = say("Whom does {name} help?", name=character.name)
            return private_card(question, buttons_or_menu(question, options))
        if not picked:
            raise Refusal("They are no longer standing beside {who}.", who=character.name)
        holder, new = picked[0], effects.helped_by(character.name)
        title = say("Helps {who}", who=holder.name)
    elif tactic == "aim":
        title, new = say("Aims"), effects.aiming()
    else:
        title, new = say("Takes cover"), effects.in_cover()
    await circumstances.give(table, holder, new)
    combatants.mark_acted(table, character)
    lines = (full_stop(describe_details(new, effects.dials)),)
    said = Notice(title, lines, character.name, about=character.key)
    return await notice.post(table, said, character, holder)
