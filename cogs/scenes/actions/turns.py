"""The Act and Pass buttons, and finding whose turn a member is taking."""

from dataclasses import replace
from functools import partial

from bot import roster
from bot.render import sheet_extras
from bot.roster import Character
from bot.scenes import buttons, combatants, gate, lifecycle, prompts, short_ids
from bot.scenes.lineup import Lineup, read_lineup
from bot.scenes.record import Scene, scene_here
from bot.scenes.short_ids import ShortIds
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Option, Reply
from bot.ui.markup import buttons_or_menu, menu, private_card
from cogs.scenes import routes
from cogs.scenes.actions import modifier, tactics, targets
from cogs.scenes.cards import panels
from rules.errors import Refusal, Settled
from rules.text import listing, plural, say


async def find_playable(table: Table, lineup: Lineup) -> list[Character]:
    """Returns the characters that the member can take a turn for, the likeliest first."""
    mine = [character for character in lineup.standing if table.controls(character)]
    active = await roster.active(table, lineup.rules.sheets.kind)
    if not mine:
        if not active and any(map(table.controls, lineup.present)):
            raise Refusal("Everyone whom you play here is down.")
        newcomer = await roster.find(table, lineup.rules.sheets.kind, None)
        await gate.require(table, "act", newcomer)
        return [newcomer]
    return sorted(
        mine,
        key=lambda c: (
            c.owner not in (0, table.actor.user),
            c.key in lineup.acted,
            not active or c.key != active.key,
        ),
    )


@buttons.ACT.handler
async def _act_button(table: Table) -> Reply:
    characters = await find_playable(table, await read_lineup(table))
    if len(characters) == 1:
        return await _show_actions(table, short_ids.of_characters(characters))
    options = [Option(c.name, routes.ACT_FOR(short_ids.of_characters([c]))) for c in characters]
    question = say("Who acts?")
    return private_card(question, buttons_or_menu(question, options))


@routes.ACT_FOR.handler
async def _show_actions(table: Table, who: ShortIds) -> Reply:
    """Asks what a character does. Once a modifier is picked, only rolls are offered."""
    rules, (character, *_) = await targets.find_picked(table, who)
    await gate.require(table, "act", character)
    own = await rules.acts(table, character) if rules.acts else ()
    live = await lifecycle.live_game(table)
    turns = await tactics.list_options(table, character) if live else ()
    options = [*turns, *await sheet_extras.options(table, character), *own]
    options = [o for o in options if not table.picks or modifier.starts_a_roll(table, o.value)]
    if not options:
        raise Refusal("{name} has nothing to roll just now.", name=character.name)
    scene, dials = await scene_here(table), rules.effects.dials
    detached = [
        replace(option, value=custom_ids.detached(prompts.stamped(option.value, scene, "round")))
        for option in options
    ]
    lines = [
        say("What does {name} do?", name=character.name),
        await modifier.describe_bearing(table, dials, character, "roll"),
    ]
    modify = [Button(say("Modifier"), routes.MODIFY_ACT(who, modifier.OPEN))] if dials else []
    if live and not table.picks and character.channel == table.actor.channel:
        modify.append(Button(say("Circumstance, or surrender…"), routes.ASK_CIRCUMSTANCE(who)))
    return private_card(filter(None, lines), [menu(say("Pick an action"), detached[:100]), modify])


@routes.MODIFY_ACT.handler
async def _modify_action(table: Table, who: ShortIds, change: str) -> Reply:
    rules, characters = await targets.find_picked(table, who)
    panel = await modifier.build_panel(table, rules.effects.dials, characters)
    if change == modifier.OPEN:
        return panel.card(table.picks, partial(routes.MODIFY_ACT, who))
    await panel.apply(table, change)
    return await _show_actions(table, who)


@buttons.PASS.handler
async def _pass_button(table: Table, _record: Record[Scene]) -> Reply:
    lineup = await read_lineup(table)
    waiting = [
        character
        for character in await find_playable(table, lineup)
        if character.key not in lineup.acted
    ]
    if not waiting:
        raise Settled("There is nobody of yours left to act in this round.")
    if len(waiting) == 1 and waiting[0].owner in (0, table.actor.user):
        return await _pass_turns(table, short_ids.of_characters(waiting))
    npcs = [character for character in waiting if not character.owner][: panels.PICK_LIMIT]
    rest = (
        [Button(say("The NPCs yet to act"), routes.PASS_FOR(short_ids.of_characters(npcs)))]
        if npcs[1:]
        else []
    )
    return private_card(
        say("Who passes?"),
        [panels.character_menu(say("Pick one or several"), waiting, routes.PASS_FOR), rest],
    )


@routes.PASS_FOR.handler
async def _pass_turns(table: Table, who: ShortIds) -> Reply:
    rules, characters = await targets.find_picked(table, who)
    scene = await lifecycle.live_scene(table)
    await gate.require(table, "act", *characters)
    characters = [await combatants.save_in_scene(table, character) for character in characters]
    for character in characters:
        combatants.mark_acted(table, character)
    names = listing(character.name for character in characters)
    table.log(plural(len(characters), "{who} passes", "{who} pass", who=names), *characters)
    return await rules.passed(table, scene, characters) if rules.passed else None
