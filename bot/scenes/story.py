"""What scenes store for /log recap: where they are set, who fought, and who went down."""

from collections.abc import Sequence
from typing import Any

from bot import roster
from bot.roster import Character
from bot.scenes.record import Scene, scene_here
from bot.scenes.rules import SceneRules, rules_of
from bot.store import recent
from bot.store.summaries import Fact
from bot.table import Table
from bot.ui.custom_ids import checksum
from rules.text import Text

TOPIC = "scene"
# Fighters are narrated afresh so often, in seconds, as many a scene is never ended.
SITTING = 12 * 60 * 60
# The kind of touch that says a fighter has been narrated, so that most attacks store nothing.
NARRATED = "narrated"


def _names(characters: Sequence[Character]) -> tuple[Text, ...]:
    return tuple(character.name for character in characters)


def narrate_start(table: Table, scene: Scene, sequel: Text = "") -> None:
    """Narrates a scene's title. A `sequel` stands in for it, and is told only if there is more."""
    if place := sequel or scene.title:
        table.narrate(
            Fact(TOPIC, "sequel" if sequel else "start", where=place, since=scene.last_ended)
        )


def narrate_copies(table: Table, name: Text, copies: Sequence[Character]) -> None:
    """Notes that NPCs are copies of one, so that the recap can count them."""
    table.narrate(Fact(TOPIC, "copies", name, _names(copies)))


async def narrate_fight(table: Table, one: Character, others: Sequence[Character]) -> None:
    """Narrates that a character fights others, if any of that is news. The step must name them."""
    scene = await scene_here(table)
    side = scene.with_the_pcs(one)
    if foes := [each for each in others if scene.with_the_pcs(each) != side]:
        await narrate_sides(table, *(([one], foes) if side else (foes, [one])))
    if friends := [each for each in others if scene.with_the_pcs(each) == side]:
        quarrel = [one, *friends]
        if await _is_news(table, scene, [f"q{each.key}" for each in quarrel]):
            table.narrate(Fact(TOPIC, "quarrel", who=_names(quarrel), since=scene.last_ended))


async def narrate_sides(table: Table, pcs: Sequence[Character], foes: Sequence[Character]) -> None:
    """Narrates that the players' side fights the other, if any of that is news."""
    scene = await scene_here(table)
    if await _is_news(table, scene, [f"p{c.key}" for c in pcs] + [f"f{c.key}" for c in foes]):
        table.narrate(
            Fact(TOPIC, "fight", who=_names(pcs), whom=_names(foes), since=scene.last_ended)
        )


async def _is_news(table: Table, scene: Scene, fighters: Sequence[str]) -> bool:
    """Returns whether any of the fighters has yet to be narrated, and notes them if so.

    Each is a character's key, after a letter for whom they fight.
    """
    if table.visibility != "public":
        return True
    sitting = checksum(repr((table.actor.channel, scene.live, table.actor.at // SITTING)))
    marks = {f"{each}.{sitting}" for each in fighters}
    new = marks - await recent.touched_since(table, NARRATED, marks, scene.last_ended)
    for mark in new:
        table.touch((NARRATED, mark))
    return bool(new)


def narrate_fate(table: Table, scene: Scene, fate: str, characters: Sequence[Character]) -> None:
    """Narrates how characters went out of the fight, or that they are `back`."""
    table.narrate(Fact(TOPIC, fate, who=_names(characters), since=scene.last_ended))


def _fate(rules: SceneRules[Any], character: Character) -> str:
    return rules.fate(character.value) if rules.down(character.value) else ""


async def notice_falls(table: Table) -> None:
    """Narrates whoever this step has put out of the fight, by whatever means."""
    for before, after in table.changes.values():
        if not (before.name and after.name):
            continue
        kind = next((each for each in table.registry.sheet_kinds if each.name == after.kind), None)
        if kind and (was := before.read(kind)) and (now := after.read(kind)):
            rules = rules_of(table, now)
            if (old := _fate(rules, was)) != (new := _fate(rules, now)):
                await _narrate_fate(table, now, old, new)


async def _narrate_fate(table: Table, character: Character, old: str, new: str) -> None:
    here, scene = character.channel == table.actor.channel, await scene_here(table)
    # A public step can reach an NPC whom the table has not met, as a passing day does.
    if roster.is_npc(character) and not here:
        return
    # Getting up does not unsay a fall, nor leaving a flight, but a GM can overrule one or a death.
    stays = here and scene.last_ended != table.seq
    if not old or new == "died" or (stays and (new or old != "fell")):
        narrate_fate(table, scene, new or "back", [character])
