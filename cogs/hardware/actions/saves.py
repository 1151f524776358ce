"""/save, and Time, tools and training."""

from bot import roster
from bot.notices import Notice, announce
from bot.store.records import Record, Visibility
from bot.table import Table
from bot.ui.card import Button, Reply, press
from bot.ui.markup import aside
from cogs.hardware.actions import reports
from cogs.hardware.records import ADMIN, SHEET, Character, Offer, Report, require_alive
from rules.errors import Refusal, within
from rules.hardware import save as saves
from rules.hardware.save import Difficulty
from rules.hardware.sheet import SCORE_LIMIT, Attribute
from rules.text import clean_note, listing, percent

NEEDS = ("Time", "Tools", "Training")


def roll(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    character: Character | None,
    score: int | None = None,
) -> Notice:
    """An NPC's card leaves out the score and the chance, even if hidden: it may be revealed."""
    require_alive(character)
    if score is None and character is None:
        raise Refusal("With no sheet, give a score. Or roll one up with /character create.")
    veiled = score is None and roster.is_npc(character)
    if score is None:
        assert character
        score = character.value.scores[attribute].current
    rolled = saves.roll(within("A score", score, 0, SCORE_LIMIT), table, difficulty)
    lines = [f"The d20 {rolled}."] if difficulty or rolled.kept in (1, saves.SIDES) else []
    against = "" if veiled else f" against {attribute.name} {score}"
    lines += [] if veiled else [f"The chance was {percent(saves.chance(score, difficulty))}."]
    what = f"{difficulty or ''} {attribute.name} save".strip()
    heading = f"{character.name if character else table.actor.name} · {what[0].upper()}{what[1:]}"
    title = f"{rolled.verdict} · {rolled.kept}{against}"
    return Notice(title, tuple(lines), heading, "good" if rolled.passed else "bad")


async def save(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    score: int | None,
    name: str | None,
    visibility: Visibility,
    other: str | None,
    note: str | None,
) -> Reply:
    table.visibility, notes = visibility, tuple(filter(None, [clean_note(note)]))
    if other:
        if score is not None:
            raise Refusal("Two characters are compared by their sheets, so leave out the score.")
        pair = [await roster.find(table, SHEET, each, "visible") for each in (name, other)]
        return await _most_at_risk(table, attribute, difficulty, pair, notes)
    character = None
    if name or score is None:
        character = await (roster.find(table, SHEET, name) if name else roster.active(table, SHEET))
    told = roll(table, attribute, difficulty, character, score)
    return await announce(
        table, told.title, told.lines + notes, character, heading=told.heading, tone=told.tone
    )


async def from_sheet(table: Table, character: Character, choice: str) -> Reply:
    table.require_control(character)
    attribute, _, hardness = choice.partition("-")
    difficulty: Difficulty | None = "easy" if hardness == "easy" else "hard" if hardness else None
    told = roll(table, Attribute(attribute), difficulty, character)
    return await announce(
        table, told.title, told.lines, character, heading=told.heading, tone=told.tone
    )


async def _most_at_risk(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    pair: list[Character],
    notes: tuple[str, ...],
) -> Reply:
    require_alive(*pair)
    if pair[0].key == pair[1].key:
        raise Refusal("Name two different characters.")
    lower, higher = sorted(pair, key=lambda character: character.value.scores[attribute].current)
    scores = [character.value.scores[attribute].current for character in (lower, higher)]
    title = (
        "Both are equally at risk" if scores[0] == scores[1] else f"{lower.name} is most at risk"
    )
    shown = "" if any(map(roster.is_npc, pair)) else f" ({scores[0]} against {scores[1]})"
    lines = (f"Only one saves, usually the one with less {attribute.name}{shown}.", *notes)
    offers = [
        Offer("save", f"{c.name} saves", c.key, attribute, difficulty) for c in (lower, higher)
    ]
    return await reports.post(table, Notice(title, lines, tone="waiting"), *pair, offers=offers)


async def take_save(table: Table, record: Record[Report], offer: Offer) -> None:
    assert offer.attribute
    if not offer.subject:
        character = await roster.find(table, SHEET, None)
    elif found := await table.get(SHEET, offer.subject):
        character = found
    else:
        raise Refusal("That character has been deleted.")
    table.require_control(character)
    for key in {each.subject for each in record.value.offers} - {offer.subject}:
        other, score = await table.get(SHEET, key), character.value.scores[offer.attribute].current
        if other and other.value.scores[offer.attribute].current < score:
            table.require_gm("have the one less at risk save", ADMIN)
    table.follow(record)
    told = roll(table, offer.attribute, offer.difficulty, character)
    lines = (f"{told.heading}.", *told.lines)
    await reports.extend(
        table, record, lines, character, taken=offer, title=told.title, tone=told.tone
    )


async def task(
    table: Table, met: tuple[bool | None, ...], attribute: Attribute | None, name: str | None
) -> Reply:
    character = await (
        roster.find(table, SHEET, name, "visible") if name else roster.active(table, SHEET)
    )
    key = character.key if character else ""
    flags = "".join("1" if each else "0" for each in met)
    if all(each is None for each in met):
        return await ask_task(table, key, attribute or "", flags)
    return await decide_task(table, key, attribute or "", flags)


async def ask_task(_table: Table, key: str, attribute: str, flags: str) -> Reply:
    """Three switches, whose state rides in their ids."""
    switches = []
    for at, need in enumerate(NEEDS):
        on = flags[at] == "1"
        flipped = press(
            "hw.task", None, key, attribute, f"{flags[:at]}{int(not on)}{flags[at + 1 :]}"
        )
        switches.append(
            Button(f"{need}: {'yes' if on else 'no'}", flipped, "green" if on else "grey")
        )
    decide = Button("Decide", press("hw.decide", None, key, attribute, flags), "blue")
    return aside(
        "Is there time to spare? Are the usual tools at hand? Are they trained?",
        [switches, [decide]],
    )


async def decide_task(table: Table, key: str, attribute: str, flags: str) -> Reply:
    character, met = await table.get(SHEET, key), [flag == "1" for flag in flags]
    has = [need.lower() for need, on in zip(NEEDS, met, strict=True) if on]
    lines = (f"With {listing(has)}: {len(has)} of 3." if has else "With none of the three.",)
    heading = f"{f'{character.name} · ' if character else ''}Time, tools and training"
    verdict = saves.task(*met)
    if verdict == "automatic":
        return await reports.post(
            table, Notice("Success, with no save", lines, heading, "good"), character
        )
    if verdict == "impossible":
        return await reports.post(
            table, Notice("Usually impossible", lines, heading, "bad"), character
        )
    attributes = [Attribute(attribute)] if attribute else list(Attribute)
    offers = [Offer("save", f"Save {each.name}", key, each) for each in attributes]
    return await reports.post(
        table, Notice("It takes a save", lines, heading, "waiting"), character, offers=offers
    )
