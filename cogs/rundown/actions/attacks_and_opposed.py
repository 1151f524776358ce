"""/attack and /opposed. Each is a `Contest`: one card and one action, however many taps."""

from dataclasses import replace

from bot import roster
from bot.scenes import gate, modifiers
from bot.scenes.attacks import Strike, Switch
from bot.scenes.verbs import Opposed, refuse_unused
from bot.store.records import Record
from bot.table import Table
from bot.turns import places, waits
from bot.ui.card import Posts, Reply, Show
from bot.ui.custom_ids import detached
from cogs.rundown import roll_places, rolling, routes
from cogs.rundown.cards import prompts
from cogs.rundown.cards.attack_or_opposed import OPPOSITION, describe_verdict
from cogs.rundown.records import CONTEST, SHEET, Character, Contest, Landed, Opponent
from rules.dice import Replay
from rules.errors import Refusal, Settled
from rules.names import shown
from rules.rundown import damage
from rules.rundown.attack import Attack
from rules.rundown.dice import parse_pair
from rules.rundown.effects import DIALS
from rules.rundown.events import CriticalInjury
from rules.rundown.notation import Test
from rules.rundown.sheet import Reserve, Sheet
from rules.text import clean_name, join, listing, say, sentences, successes

SWITCHES = {Switch(say("Advantage")): 1, Switch(say("Disadvantage")): -1}


async def start_attack(table: Table, strike: Strike[Sheet, Attack]) -> Posts:
    refuse_unused("Blade Runner", location=strike.location)
    if abs(strike.modifier) > 1:
        raise Refusal("In Blade Runner the modifier is 1 for advantage, or −1 for disadvantage.")
    attacker, weapon = strike.attacker, strike.weapon
    edge = strike.modifier + sum(SWITCHES[each] for each in strike.switches)
    rolled = await rolling.roll_test(table, attacker, Test(weapon.skill, edge=edge), strike.bearing)
    defence = Test(weapon.versus) if weapon.versus else None
    targets = []
    for each in strike.targets:
        broken = each.value.broken
        test = None if broken else defence
        targets.append(Opponent.of(each, scene=each.channel, test=test, broken=broken))
    contest = Contest(active=rolled, places=tuple(targets), attack=weapon)
    names = listing(target.name for target in strike.targets)
    said = say(
        "{who} attacks {names} with {weapon}",
        who=attacker.name,
        names=names,
        weapon=shown(weapon.name),
    )
    table.log(said, attacker, *strike.targets)
    return await _post_contest(table, contest)


async def start_opposed_roll(table: Table, asked: Opposed) -> Reply:
    refuse_unused("Blade Runner", rerolls=asked.rerolls, intent=asked.intent)
    test = rolling.parse_test(asked.test)
    against = (
        rolling.parse_test(asked.against, test.usual_opposition.skill)
        if asked.against
        else test.usual_opposition
    )
    if test.needed or against.needed:
        raise Refusal("In an opposed roll the most successes win, so leave out the [N].")
    character = await roster.find_or_active(table, SHEET, asked.character)
    await gate.require(table, "act", character)
    opponent = await _find_opponent(table, asked.opponent, against)
    if character and character.key == opponent.character:
        raise Refusal("{who} cannot be on both sides. Name another opponent.", who=character.name)
    rolled = replace(await rolling.roll_test(table, character, test), note=table.note(asked.note))
    other = await table.get(SHEET, opponent.character)
    other_side = opponent.name or say("anyone")
    said = say(
        "{who}: {skill}, opposed by {other}", who=rolled.who, skill=test.skill, other=other_side
    )
    table.log(said, character, other)
    await rolling.mark_acted(table, character)
    return await _post_contest(table, Contest(active=rolled, places=(opponent,)))


async def _find_opponent(table: Table, name: str | None, test: Test) -> Opponent:
    """Returns the opponent named. Given dice, it needs no sheet, and the name is only a label."""
    if name is None:
        return Opponent(name=OPPOSITION if test.dice else "", test=test)
    try:
        rival = await roster.find(table, SHEET, name, "known")
    except Refusal:
        if test.dice is None:
            raise
        return Opponent(name=clean_name(name), test=test)
    scene = places.scene_of(table, rival)
    return Opponent.of(rival, test=test, scene=scene, broken=rival.value.broken)


async def _post_contest(table: Table, contest: Contest) -> Posts:
    rolled = contest.active.roll
    table.summary += filter(
        None, (join(" → ", [rolled, successes(rolled.successes)]), contest.active.note)
    )
    record = await table.add(CONTEST, contest)
    await advance_contest(table, record, contest)
    return [Show(record)]


@routes.PUSH_CONTEST.handler
async def push_active_roll(table: Table, record: Record[Contest], risked: str) -> None:
    active = await rolling.push(table, record.value.active, risked)
    await advance_contest(table, record, replace(record.value, active=active))


@routes.KEEP_CONTEST.handler
async def keep_active_roll(table: Table, record: Record[Contest]) -> None:
    if record.value.kept:
        raise Settled("That roll is final already.")
    table.log(say("Kept."))
    await advance_contest(table, record, replace(record.value, kept=True))


async def advance_contest(table: Table, record: Record[Contest], contest: Contest) -> None:
    """Stores the contest. If the active roll is final, first resolves opponents who need no tap."""
    if contest.kept or not await rolling.can_push(table, contest.active):
        final = replace(record, value=replace(contest, kept=True))
        contest = (await roll_places.refresh_contest(table, final)).value
        for at, opponent in enumerate(contest.places):
            if opponent.pending and not contest.active.roll.successes:
                contest = _finish_opponent(table, contest, at, opponent)
            elif opponent.pending and await _answers_automatically(table, opponent):
                contest = await _resolve_opponent(table, contest, at)
    await table.put(record, contest)


async def _answers_automatically(table: Table, opponent: Opponent) -> bool:
    """Returns whether an opponent is resolved without a tap.

    That holds for bare dice, someone who is ready, an NPC in this scene, and the member's own
    character. For a GM it also holds for any NPC, and for anyone if the roll is hidden.
    """
    character, gm = await table.get(SHEET, opponent.character), waits.may_consent_for_players(table)
    if character is None or opponent.state == "ready":
        return bool(opponent.name)
    if roster.is_npc(character):
        return gm or character.channel == table.actor.channel
    return character.owner == table.actor.user or (gm and table.visibility != "public")


async def _resolve_opponent(table: Table, contest: Contest, at: int) -> Contest:
    """Rolls an opponent's test, if they have one, and applies any attack to them."""
    opponent = contest.places[at]
    character = await table.get(SHEET, opponent.character)
    if opponent.test and opponent.roll is None:
        bearing = await modifiers.bearing_on(table, DIALS, character, "defence", opponent.picks)
        rolled = await rolling.roll_test(table, character, opponent.test, bearing)
        opponent = replace(opponent, roll=rolled.roll)
    if character and contest.attack:
        earlier = opponent.landed or Landed(0, 0)
        crits = Replay(earlier.crits, table)
        armor = Replay(earlier.armor, rolling.armor_dice(table, character))
        margin, sheet = contest.margin(opponent), character.value
        outcome = damage.apply_attack(sheet, contest.attack, margin, crits, armor)
        await table.put(character, outcome.sheet)
        before, after = (each.pool(Reserve.HEALTH).current for each in (sheet, outcome.sheet))
        injury = next(iter(outcome.of(CriticalInjury)), None)
        landed = Landed(before, after, tuple(armor.faces), tuple(crits.faces), injury)
        lines = outcome.lines(veiled=roster.is_npc(character))
        opponent = replace(opponent, lines=lines, landed=landed)
    return _finish_opponent(table, contest, at, opponent, character)


def _finish_opponent(
    table: Table, contest: Contest, at: int, opponent: Opponent, character: Character | None = None
) -> Contest:
    """Marks an opponent as answered, and logs the result."""
    opponent = replace(opponent, state="answered")
    who, result = opponent.name or say("Unopposed"), describe_verdict(contest, opponent)
    if opponent.roll:
        said = say("{who} rolls {roll} → {result}.", who=who, roll=opponent.roll, result=result)
    else:
        said = say("{who} → {result}.", who=who, result=result)
    table.log(sentences(said, *opponent.lines), character)
    return contest.with_place(at, opponent)


@routes.DEFEND.handler
async def defend(table: Table, record: Record[Contest], at: int | None) -> Reply:
    contest = record.value
    waiting = {n: place for n, place in contest.awaited.items() if place.name}
    chosen = places.choose(
        table, waiting, at, say("There is nothing left for you to answer: see the card.")
    )
    if places.is_for_others(table, chosen):
        return prompts.ask_for_whom(chosen, lambda n: detached(routes.DEFEND(record, n)))
    for n, place in chosen.items():
        contest = contest.with_place(n, replace(place, picks=table.take_picks()))
        contest = await (_resolve_opponent if contest.kept else _mark_ready)(table, contest, n)
    await table.put(record, contest)
    return None


async def _mark_ready(table: Table, contest: Contest, at: int) -> Contest:
    opponent = replace(contest.places[at], state="ready")
    character = await table.get(SHEET, opponent.character)
    table.log(say("{who} is ready.", who=opponent.name), character)
    return contest.with_place(at, opponent)


@routes.OPPOSE.handler
async def oppose(table: Table, record: Record[Contest], dice: str) -> Reply:
    """Takes the open side of an opposed roll."""
    contest, place = record.value, record.value.places[0]
    if not (contest.kept and place.test and place.pending and not place.name):
        raise Settled("Nobody is needed to oppose that now.")
    character = await roster.active(table, SHEET)
    if character and character.key != contest.character and not dice:
        await gate.require(table, "act", character)
        opponent = Opponent.of(character, test=place.test)
    elif not table.gm and (character or record.owner == table.actor.user) and not dice:
        raise Refusal("That is your own roll. Someone else has to oppose it.")
    elif not dice:
        return prompts.ask_ratings(lambda pair: detached(routes.OPPOSE(record, pair)))
    else:
        test = replace(place.test, dice=parse_pair(dice))
        opponent = Opponent.of_member(table, test=test)
    contest = contest.with_place(0, replace(opponent, picks=table.take_picks()))
    await table.put(record, await _resolve_opponent(table, contest, 0))
    return None
