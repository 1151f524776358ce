"""/log dice: the faces rolled, against a fair die."""

from bot.store import journal
from bot.table import Table
from bot.ui.card import Button, Card, Reply
from bot.ui.charts import Bar, bars_picture
from cogs.table import log, routes
from rules.errors import Refusal, within
from rules.fairness import ROLLS_PER_FACE, chance_if_fair
from rules.text import Notation, Text, plural, say, sentences

SIDES_LIMIT = 20


def _verdict(counts: list[int]) -> tuple[Text, Text]:
    enough = ROLLS_PER_FACE * len(counts)
    if sum(counts) < enough:
        said = say("It takes {n} rolls before a gap means anything.", n=enough)
        return say("Too few rolls to tell"), said
    chance = chance_if_fair(counts)
    if chance >= 0.05:
        said = say("A fair die is at least this uneven {chance:.0%} of the time.", chance=chance)
        return say("An ordinary gap"), said
    if chance >= 0.001:
        said = say(
            "A fair die does this about 1 time in {n:,.0f}, so it happens to some tables.",
            n=1 / chance,
        )
        return say("An unusual gap"), said
    if chance > 1e-6:
        said = say("A fair die does this about 1 time in {n:,.0f}.", n=1 / chance)
    else:
        said = say("A fair die does this less than 1 time in a million.")
    return say("Not an ordinary gap"), sentences(said, say("Tell whoever hosts the bot."))


async def _chart_card(table: Table, scope: log.Scope, sides: int | None) -> Reply:
    rolled = {
        n: faces
        for n, faces in (await journal.face_counts(table, scope.ref)).items()
        if 1 < n <= SIDES_LIMIT
    }
    commonest = sorted(rolled, key=lambda n: -rolled[n].total())
    if sides is None and commonest:
        sides = commonest[0]
    if sides is None:
        raise Refusal("There is no public roll of any die up to a d{n} to count.", n=SIDES_LIMIT)
    if within(say("A die's sides"), sides, 2, SIDES_LIMIT) not in rolled:
        raise Refusal("There is no public roll of a d{n} to count.", n=sides)
    counts = [rolled[sides][face] for face in range(1, sides + 1)]
    fair, (title, said) = sum(counts) / sides, _verdict(counts)
    room = 999 if sides <= 12 else 99
    bars = [
        Bar(str(face), n, str(n) if max(counts) <= room else "") for face, n in enumerate(counts, 1)
    ]
    caption = table.words(say("Face. The line is a fair die: {n:.1f} each", n=fair))
    picture = bars_picture(table.words(say("Times rolled, d{n}", n=sides)), caption, bars, fair)
    others = [
        Button(Notation(f"d{n}"), routes.LOG_DICE(*scope.address, n))
        for n in sorted(commonest[:6])
        if n != sides
    ]
    counted = plural(
        sum(counts),
        "{n} roll of a d{sides}, rerolls and undone rolls included.",
        "{n} rolls of a d{sides}, rerolls and undone rolls included.",
        sides=sides,
    )
    return Card(
        title,
        [said, counted],
        rows=[others],
        heading=scope.name,
        footer=say(
            "Hidden rolls are left out. It reads the latest {n:,} throws.", n=journal.FAIRNESS_STEPS
        ),
        picture=picture,
        private=True,
    )


async def show_chart(table: Table, sides: int | None, name: str | None) -> Reply:
    return await _chart_card(table, await log.scope_by_name(table, name), sides)


@routes.LOG_DICE.handler
async def switch_die(table: Table, kind: str, key: str, sides: int) -> Reply:
    return await _chart_card(table, await log.scope_from_link(table, kind, key), sides)
