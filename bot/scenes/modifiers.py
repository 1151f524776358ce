"""Answers what bears on a roll. Every roll asks here, as do its chances and /odds."""

from collections.abc import Sequence

from bot.roster import Character
from bot.scenes import circumstances, combatants
from bot.scenes.circumstances import Bearing, Records, values
from bot.table import Table
from rules.circumstances.modifiers import (
    NO_PICKS,
    Occasion,
    Picks,
    Target,
    list_modifiers,
    spends,
    spent_by_attack_at,
)
from rules.circumstances.values import Dial

_NOTHING = Bearing()


async def in_effect(
    table: Table, character: Character | None, *, in_scene: bool = True
) -> tuple[Records, Records]:
    """Returns someone's own circumstances, and those of the scene that they would roll in.

    That is this channel's, unless they are in another that is running.
    """
    own = await circumstances.on_character(table, character) if character else ()
    if not in_scene:
        return own, ()
    away = character.channel if character and not await combatants.is_free(table, character) else 0
    scene = await circumstances.on_scene(table, away)
    return circumstances.without_clashes(own, scene) if own and scene else (own, scene)


async def bearing_on(
    table: Table,
    dials: Sequence[Dial],
    character: Character | None,
    occasion: Occasion = "roll",
    picks: Picks = NO_PICKS,
    targets: Sequence[Character] = (),
    *,
    coverable: bool = True,
    in_scene: bool = True,
) -> Bearing:
    """Returns what bears on a character's roll, or on that of someone with no sheet.

    `targets` and `coverable` are for an attack. Without `in_scene`, as in a chase, only their own
    circumstances count.
    """
    own, scene = await in_effect(table, character, in_scene=in_scene)
    if not (own or scene or targets):
        return Bearing(list_modifiers((), dials, occasion, picks)) if picks else _NOTHING
    spent = [each for each in own if spends(each.value.circumstance, dials, occasion)]
    aimed_at = []
    for target in targets:
        theirs, around = await in_effect(table, target)
        aimed_at.append(Target(target.name, values(theirs), values(around)))
        spent += [each for each in theirs if spent_by_attack_at(each.value.circumstance)]
    spent = [each for each in spent if each.value.circumstance.id not in picks.waived]
    if table.visibility == "private" and not table.gm:
        # Or a player could use up a hindrance on a roll that nobody else knows of.
        spent = [each for each in spent if not each.value.circumstance.is_harmless]
    found = list_modifiers(
        values((*scene, *own)), dials, occasion, picks, aimed_at, coverable=coverable
    )
    return Bearing(found, spent)
