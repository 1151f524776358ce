"""Act and Pass, and whose turn a member means."""

from dataclasses import replace

from bot import roster
from bot.render import sheet_extras
from bot.scenes import buttons, combatants, lifecycle, short_ids
from bot.scenes.record import Scene
from bot.scenes.short_ids import Character, ShortIds
from bot.store.records import Record
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Option, Reply
from bot.ui.markup import buttons_or_menu, menu, private_card
from cogs.scenes import lineup, routes
from cogs.scenes.cards import panels
from cogs.scenes.lineup import Lineup
from rules.errors import Refusal, Settled
from rules.text import listing


async def able(table: Table, line: Lineup) -> list[Character]:
    """Whom a member can take a turn for, the likeliest first: a GM's NPCs, or a player's own."""
    mine = [character for character in line.standing if table.controls(character)]
    if not any(table.controls(character) for character in line.present):
        return [await roster.find(table, line.rules.sheets.kind, None)]
    if not mine:
        raise Refusal("Everyone whom you play here is down.")
    active = await roster.active(table, line.rules.sheets.kind)
    return sorted(
        mine,
        key=lambda c: (
            c.owner not in (0, table.actor.user),
            c.key in line.acted,
            not active or c.key != active.key,
        ),
    )


@buttons.ACT.handler
async def _act(table: Table) -> Reply:
    characters = await able(table, await lineup.read(table))
    if len(characters) == 1:
        return await _acts(table, short_ids.of_characters(characters))
    options = [Option(c.name, routes.ACT_FOR(short_ids.of_characters([c]))) for c in characters]
    return private_card("Who acts?", buttons_or_menu("Who acts?", options))


@routes.ACT_FOR.handler
async def _acts(table: Table, who: ShortIds) -> Reply:
    rules, (character, *_) = await lineup.picked(table, who)
    own = await rules.acts(table, character) if rules.acts else ()
    options = [*await sheet_extras.options(table, character), *own]
    if not options:
        raise Refusal(f"{character.name} has nothing to roll just now.")
    away = [replace(option, value=custom_ids.detached(option.value)) for option in options]
    return private_card(f"What does {character.name} do?", [menu("Pick an action", away[:100])])


@buttons.PASS.handler
async def _pass(table: Table, _record: Record[Scene]) -> Reply:
    line = await lineup.read(table)
    waiting = [
        character for character in await able(table, line) if character.key not in line.acted
    ]
    if not waiting:
        raise Settled("There is nobody of yours left to act in this round.")
    if len(waiting) == 1 and waiting[0].owner in (0, table.actor.user):
        return await _passes(table, short_ids.of_characters(waiting))
    npcs = [character for character in waiting if not character.owner][: panels.AT_ONCE]
    rest = (
        [Button("The NPCs yet to act", routes.PASS_FOR(short_ids.of_characters(npcs)))]
        if npcs[1:]
        else []
    )
    return private_card(
        "Who passes?", [panels.people("Pick one or several", waiting, routes.PASS_FOR), rest]
    )


@routes.PASS_FOR.handler
async def _passes(table: Table, who: ShortIds) -> Reply:
    rules, characters = await lineup.picked(table, who)
    scene = await lifecycle.current_scene(table)
    characters = [await combatants.save_in_scene(table, character) for character in characters]
    for character in characters:
        combatants.mark_acted(table, character)
    verb = "pass" if characters[1:] else "passes"
    table.log(f"{listing(character.name for character in characters)} {verb}", *characters)
    return await rules.passed(table, scene, characters) if rules.passed else None
