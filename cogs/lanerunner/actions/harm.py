"""/damage and /heal, and the choice of an Impairment."""

from dataclasses import replace

from bot import roster
from bot.consent import Consent
from bot.notices import Notice, announce
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner.actions import cast
from cogs.lanerunner.records import IMPAIRED_ATTRIBUTE, REPORT, SHEET, Character, HitRequest, Report
from rules.errors import Refusal
from rules.lanerunner import conditions, harm
from rules.lanerunner.harm import Chooser, Hit
from rules.lanerunner.terms import FORMULAS, Attribute, DamageType, Derived


def chooser(table: Table) -> Chooser | None:
    if table.house(IMPAIRED_ATTRIBUTE) != "random":
        return None
    return lambda pool: FORMULAS[pool][table.roll(len(FORMULAS[pool])) - 1]


def _require_chooser(table: Table, character: Character) -> None:
    if table.house(IMPAIRED_ATTRIBUTE) == "player":
        table.require_control(character)
    else:
        table.require_gm("pick the Attribute that is Impaired")


async def report(table: Table, key: str, told: Report, *about: Character) -> Show:
    """Post a chain of harm. `key` is the source that its crossings were given."""
    Notice(told.title, told.lines, told.heading).log(table, *about)
    return Show(await table.add(REPORT, told, key=key))


async def _land(table: Table, character: Character, hit: Hit) -> list[Show]:
    key = table.new_key()
    outcome = harm.damage(character.value, hit, key, chooser(table))
    lines = await cast.apply(table, character, outcome)
    title = harm.upshot(character.value, outcome.sheet, hit, veiled=roster.is_npc(character))
    # The title says where the pool ends up, so a chain of that one step would only repeat it.
    lines = () if lines == (f"{title}.",) else lines
    told = Report(title, f"{character.name} · {hit}", lines, (character.key,))
    return [await report(table, key, told, character)]


HITS = Consent("lanerunner.hit", SHEET, HitRequest, _land)


async def damage(
    table: Table,
    amount: int,
    name: str | None,
    sort: DamageType,
    location: str | None,
    attribute: Attribute | None,
) -> Reply:
    character = await roster.find(table, SHEET, name, "any")
    where = harm.find_location(character.value, location, veiled=not table.sees(character))
    hit = Hit(amount, sort, where, attribute)
    if attribute:
        _require_chooser(table, character)
    return await HITS.inflict(table, character, hit, str(hit))


async def choose(
    table: Table, record: Record[Report], key: str, waiting: str, how: str, attribute: str
) -> None:
    """`waiting` is how many crossings the card showed, so that a double press settles one."""
    character = await table.get(SHEET, key)
    if character is None:
        return
    _require_chooser(table, character)
    sheet = character.value
    if sum(crossing.source == record.key for crossing in sheet.crossings) != int(waiting):
        return
    outcome = harm.choose_impairment(sheet, record.key, Attribute(attribute), every=how == "all")
    table.follow(record)
    await table.put(character, outcome.sheet)
    lines = outcome.lines(veiled=roster.is_npc(character))
    if not record.value.heading:
        lines = (f"{character.name}: {' '.join(lines)}",)
    table.log(" ".join(lines), character)
    await table.put(record, replace(record.value, lines=record.value.lines + lines))


async def gather(table: Table, characters: list[Character]) -> Reply:
    """Bring waiting Impairments onto a new card, in case their own is lost or far up."""
    owing = [c for c in characters if c.value.crossings and table.controls(c)]
    if not owing:
        raise Refusal("No character of yours has an Impairment waiting.")
    key = table.new_key()
    for character in owing:
        crossings = tuple(replace(c, source=key) for c in character.value.crossings)
        await table.put(character, replace(character.value, crossings=crossings))
    told = Report("Impairments to choose", characters=tuple(c.key for c in owing))
    return await report(table, key, told, *owing)


async def gather_from_sheet(table: Table, character: Character) -> Reply:
    return await gather(table, [character])


async def heal(
    table: Table, amount: int, name: str | None, pool: Derived, treatment: bool
) -> Reply:
    character = await roster.find(table, SHEET, name, "any")
    outcome = harm.heal(character.value, pool, amount, treatment=treatment)
    await table.put(character, outcome.sheet)
    if treatment:  # It is the end of their scene that gives it back.
        await cast.enter(table, character)
    title = f"{'Treated for' if treatment else 'Heals'} {amount} {pool}"
    lines = outcome.lines(veiled=roster.is_npc(character))
    return await announce(table, title, lines, character, heading=character.name, tone="good")


async def spend_token(table: Table, character: Character) -> Reply:
    table.require_control(character)
    outcome = conditions.restore_willpower(character.value)
    await table.put(character, outcome.sheet)
    lines = outcome.lines(veiled=roster.is_npc(character))
    title = "Spends an Inspiration token on Willpower"
    return await announce(table, title, lines, character, heading=character.name, tone="good")
