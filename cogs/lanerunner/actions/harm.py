"""/damage and /heal, for one character or several."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.consent import Blows, Consent
from bot.render import reports
from bot.render.notices import announce
from bot.scenes import gate
from bot.scenes.combatants import save_in_scene
from bot.scenes.verbs import Damage, Healing
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner import routes
from cogs.lanerunner.actions import impairments
from cogs.lanerunner.cards.harm_report import CharacterResult, build_notice
from cogs.lanerunner.records import REPORT, SHEET, Character, HitRequest
from rules import expression
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner import events, harm, status_changes
from rules.lanerunner.attack import validate_damage
from rules.lanerunner.harm import Hit
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import Attribute, DamageType, Derived
from rules.mistakes import all_mistakes, possible_mistake
from rules.text import Notation, Text, say


async def apply_outcome(
    table: Table, character: Character, outcome: Outcome[Sheet]
) -> tuple[Text, ...]:
    """Stores a rule's outcome, and returns its lines as the whole table may read them."""
    await save_in_scene(table, character, outcome.sheet)
    return outcome.lines(veiled=roster.is_npc(character))


async def save_hit(
    table: Table, character: Character, hit: Hit, outcome: Outcome[Sheet]
) -> CharacterResult:
    """Stores a hit's outcome, and returns its description."""
    veiled = roster.is_npc(character)
    title = harm.summarize_hit(character.value, outcome.sheet, hit, veiled=veiled)
    lines = await apply_outcome(table, character, outcome)
    # Unless a pool was crossed, or armour shows its working, the title is enough.
    eventful = any((outcome.of(events.Crossed), not veiled and outcome.of(events.ArmourMet)))
    return CharacterResult(character.name, title, lines if eventful else ())


def _describe_hit(hit: Hit, dice: Text) -> Text:
    return say("{hit}, from {dice}", hit=hit, dice=dice) if dice else hit.text


async def _apply_hits(
    table: Table, hits: Blows[Sheet, Hit], dice: Text = "", *, proposed: bool = False
) -> Show:
    """Applies and reports hits. Shows an NPC's damage or harm, as both would reveal its armour."""
    key, parts = table.new_key(), []
    for character, hit in hits:
        choose = await impairments.automatic_chooser(table, character)
        outcome = harm.apply_damage(character.value, hit, key, choose)
        if proposed and roster.is_npc(character):
            lines = await apply_outcome(table, character, events.without_amounts(outcome))
            parts.append(CharacterResult(character.name, say("Is hit"), lines))
        else:
            parts.append(await save_hit(table, character, hit, outcome))
    characters, hit = [character for character, _ in hits], hits[0][1]
    table.discreet = not proposed and any(map(roster.is_npc, characters))
    what = hit.heading if table.discreet else _describe_hit(hit, dice)
    return await reports.post(table, REPORT, build_notice(parts, what, "bad"), *characters, key=key)


async def _apply_accepted_hits(table: Table, hits: Blows[Sheet, Hit]) -> list[Show]:
    return [await _apply_hits(table, hits, proposed=True)]


HITS = Consent("lanerunner.hit", SHEET, HitRequest, together=_apply_accepted_hits)


def find_hit_location(table: Table, character: Character, location: str | None) -> str:
    return harm.find_location(character.value, location, veiled=not table.sees(character))


async def deal_damage(table: Table, characters: Sequence[Character], given: Damage) -> Reply:
    damage_type = DamageType(given.type or DamageType.PHYSICAL)
    attribute = Attribute(given.attribute) if given.attribute else None
    with all_mistakes():
        with possible_mistake():
            hit = Hit(1 if given.amount is None else given.amount, damage_type, attribute=attribute)
        with possible_mistake():
            terms = expression.parse(validate_damage(given.dice)) if given.dice else ()
        places = [find_hit_location(table, character, given.location) for character in characters]
    for character in characters if attribute else ():
        routes.require_chooser(table, character)
    dice: Text = ""
    if given.dice:
        secret = table.gm and any(map(roster.is_npc, characters))
        rolled = expression.roll(terms, table.unlogged if secret else table)
        amount, dice = sum(each.total for each in rolled), Notation(expression.written(terms))
        if amount < 1:
            return await announce(table, say("No damage, from {dice}", dice=dice), (), *characters)
        hit = replace(hit, amount=amount)
    hits = [(c, replace(hit, location=at)) for c, at in zip(characters, places, strict=True)]
    own = [(character, hit) for character, hit in hits if table.controls(character)]
    shows = [await _apply_hits(table, own, dice)] if own else []
    return shows + await HITS.ask(table, hits, _describe_hit(hit, dice))


async def heal(table: Table, characters: Sequence[Character], given: Healing) -> Reply:
    """Heals each character who can be healed, and refuses only if none can."""
    if given.treatment:
        await gate.vet_helper(table, SHEET)
    pool, parts, refusals = Derived((given.pool or "vitality").title()), [], []
    for character in characters:
        try:
            parts.append(await _heal_one(table, character, pool, given))
        except Refusal as refusal:
            refusals.append(refusal)
            parts.append(CharacterResult(character.name, say("No change")))
    if len(refusals) == len(characters):
        raise refusals[0]
    what = say("Treatment") if given.treatment else say("Healing")
    result = build_notice(parts, what, "good", named=False)
    return await reports.post(table, REPORT, result, *characters)


async def _heal_one(
    table: Table, character: Character, pool: Derived, given: Healing
) -> CharacterResult:
    unseen = not table.sees(character)
    outcome = harm.heal(
        character.value, pool, given.amount, treatment=given.treatment, veiled=unseen
    )
    (healed,) = outcome.of(events.Healed)
    if given.amount and not healed.gained and not unseen:
        raise Refusal("{name}'s {pool} is full already.", name=character.name, pool=pool)
    if given.treatment:  # Brings them into the scene, whose end allows another Treatment.
        await save_in_scene(table, character)
    await table.put(character, outcome.sheet)
    # What an NPC gains would tell how far it was from its maximum.
    veiled = roster.is_npc(character)
    if veiled and given.treatment:
        title = say("Treated for up to {n} {pool}", n=given.amount, pool=pool)
    elif veiled:
        title = say("Heals up to {n} {pool}", n=given.amount, pool=pool)
    elif given.treatment:
        title = say("Treated for {n} {pool}", n=healed.gained, pool=pool)
    else:
        title = say("Heals {n} {pool}", n=healed.gained, pool=pool)
    return CharacterResult(character.name, title, outcome.lines(veiled=veiled))


@routes.SPEND_TOKEN.handler
async def spend_token(table: Table, character: Character) -> Reply:
    await gate.require(table, "act", character)
    outcome = status_changes.restore_willpower(character.value)
    await table.put(character, outcome.sheet)
    lines = outcome.lines(veiled=roster.is_npc(character))
    title = say("Spends an Inspiration token on Willpower")
    return await announce(table, title, lines, character, heading=character.name, tone="good")
