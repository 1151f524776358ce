"""Starting a scene from a chase that ended ENGAGED or CORNERED."""

from dataclasses import replace
from itertools import islice

from bot import roster
from bot.render.notices import announce
from bot.scenes import combatants, lifecycle
from bot.scenes.record import Scene
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.rundown import chase_store, routes
from cogs.rundown.records import SHEET, Character
from rules.errors import Refusal, Settled
from rules.rundown.chase import Chase
from rules.rundown.dice import pair_name
from rules.rundown.ladder import Side
from rules.rundown.participant import Participant
from rules.rundown.sheet import from_ratings
from rules.text import listing, numbered, say

_NAME_TRIES = 60
_EDIT_HINT = say("/character edit changes it, and adds attacks and Armor.")


@routes.START_SCENE.handler
async def start_scene(table: Table, record: Record[Chase]) -> Reply:
    chase, rules = record.value, lifecycle.rules_for(table, "bladerunner")
    if chase.continued or not (chase.ending and chase.face_to_face):
        raise Settled("That scene has been started. /scene show brings its board down.")
    if (running := await lifecycle.live_game(table)) and running is not rules:
        raise Refusal(
            "A {game} scene is running here. /scene end ends it.", game=running.sheets.title
        )
    if not running:
        await lifecycle.start(table, rules, chase.ending.text, sequel=say("After the chase"))
    # “Leon” comes before “Leon 2”, or he would be numbered too.
    by_name = sorted(chase.face_to_face, key=lambda who: table.words(who.name))
    pairs = [(who, await _find_or_make_character(table, who)) for who in by_name]
    await combatants.add(table, [character for _, character in pairs])
    names = listing(character.name for _, character in pairs)
    table.log(say("From the chase: {names}", names=names), *(character for _, character in pairs))
    await table.put(record, replace(chase, continued=True))
    scene = await _assign_sides(table, pairs)
    made = [
        say(
            "{who} has a new sheet, at {dice} for everything.",
            who=character.name,
            dice=pair_name(who.dice),
        )
        for who, character in pairs
        if who.user and character.action == table.action
    ]
    if not made:
        return Show(scene)
    return [await announce(table, say("Sheets for the scene"), [*made, _EDIT_HINT]), Show(scene)]


async def _find_or_make_character(table: Table, who: Participant) -> Character:
    """Returns a participant's character, or makes one from their template or two ratings."""
    if character := await table.get(SHEET, who.character):
        return character
    sheet, called = from_ratings(who.dice, replicant=who.replicant), table.words(who.name)
    if not who.user:
        rules = lifecycle.rules_for(table, "bladerunner")
        sheet = await chase_store.load_sheet(table, who) or sheet
        return (await lifecycle.spawn(table, rules, called, sheet))[0]
    for name in islice(numbered(called), _NAME_TRIES):
        namesake = await roster.by_name(table, SHEET, name)
        if namesake is None:
            return await table.add(SHEET, sheet, owner=who.user, channel=0, name=name)
        if namesake.owner == who.user:
            return namesake
    raise Refusal("Too many characters are called {name}. Rename one of them.", name=who.name)


async def _assign_sides(table: Table, pairs: list[tuple[Participant, Character]]) -> Record[Scene]:
    """Copies the chase's sides to the scene. With players on both, the prey are the opposition."""
    pursuing = any(who.user and who.side is Side.PURSUERS for who, _ in pairs)
    players = Side.PURSUERS if pursuing else Side.PREY
    crossed = [c.key for who, c in pairs if bool(c.owner) != (who.side is players)]
    scene = await lifecycle.current_scene(table)
    others = [key for key in scene.value.crossed if all(key != c.key for _, c in pairs)]
    return await table.put(scene, replace(scene.value, crossed=(*others, *crossed)))
