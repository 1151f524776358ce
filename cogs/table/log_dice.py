"""/log dice: the faces rolled, against a fair die."""

from bot.store import journal
from bot.table import Table
from bot.ui.card import Button, Card, Reply
from bot.ui.charts import Bar, bars_picture
from cogs.table import log, routes
from rules.errors import Refusal, within
from rules.fairness import ROLLS_PER_FACE, chance_if_fair
from rules.text import count

SIDES_LIMIT = 20


def _verdict(counts: list[int]) -> tuple[str, str]:
    enough = ROLLS_PER_FACE * len(counts)
    if sum(counts) < enough:
        return "Too few rolls to tell", f"It takes {enough} rolls before a gap means anything."
    chance = chance_if_fair(counts)
    if chance >= 0.05:
        return "An ordinary gap", f"A fair die is at least this uneven {chance:.0%} of the time."
    odds = (
        f"about 1 time in {1 / chance:,.0f}" if chance > 1e-6 else "less than 1 time in a million"
    )
    if chance >= 0.001:
        return "An unusual gap", f"A fair die does this {odds}, so it happens to some tables."
    return "Not an ordinary gap", f"A fair die does this {odds}. Tell whoever hosts the bot."


async def _chart_card(table: Table, scope: log.Scope, sides: int | None) -> Reply:
    rolled = {
        n: faces
        for n, faces in (await journal.face_counts(table, scope.ref)).items()
        if 1 < n <= SIDES_LIMIT
    }
    commonest = sorted(rolled, key=lambda n: -rolled[n].total())
    if sides is None and commonest:
        sides = commonest[0]
    if sides is None or within("A die's sides", sides, 2, SIDES_LIMIT) not in rolled:
        die = f"a d{sides}" if sides else f"any die up to a d{SIDES_LIMIT}"
        raise Refusal(f"There is no public roll of {die} to count.")
    counts = [rolled[sides][face] for face in range(1, sides + 1)]
    fair, (title, said) = sum(counts) / sides, _verdict(counts)
    room = 999 if sides <= 12 else 99
    bars = [
        Bar(str(face), n, str(n) if max(counts) <= room else "") for face, n in enumerate(counts, 1)
    ]
    caption = f"Face. The line is a fair die: {fair:.1f} each"
    picture = bars_picture(f"Times rolled, d{sides}", caption, bars, fair)
    others = [
        Button(f"d{n}", routes.LOG_DICE(*scope.address, n))
        for n in sorted(commonest[:6])
        if n != sides
    ]
    return Card(
        title,
        [said, f"{count(sum(counts), 'roll')} of a d{sides}, rerolls and undone rolls included."],
        rows=[others],
        heading=scope.name,
        footer=f"Hidden rolls are left out. It reads the latest {journal.FAIRNESS_STEPS:,} throws.",
        picture=picture,
        private=True,
    )


async def show_chart(table: Table, sides: int | None, name: str | None) -> Reply:
    return await _chart_card(table, await log.scope_by_name(table, name), sides)


@routes.LOG_DICE.handler
async def switch_die(table: Table, kind: str, key: str, sides: int) -> Reply:
    return await _chart_card(table, await log.scope_from_link(table, kind, key), sides)
