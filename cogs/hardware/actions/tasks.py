"""/hardware task: whether time, tools and training make a task sure, a save or impossible."""

from bot import roster
from bot.render.notices import Notice
from bot.scenes import gate
from bot.table import Table
from bot.ui.card import Button, Reply, Tone
from bot.ui.markup import private_card
from cogs.hardware import routes
from cogs.hardware.actions import reports
from cogs.hardware.records import SHEET, Offer
from rules.hardware import save
from rules.hardware.attributes import Attribute
from rules.text import Text, join, listing, say

# Each need in a sentence, and on its switch when it is on and when it is off.
_NEEDS = (
    (say("time"), say("Time: yes"), say("Time: no")),
    (say("tools"), say("Tools: yes"), say("Tools: no")),
    (say("training"), say("Training: yes"), say("Training: no")),
)
# The title and tone of each verdict that needs no save.
_VERDICTS: dict[str, tuple[Text, Tone]] = {
    "automatic": (say("Success, with no save"), "good"),
    "impossible": (say("Usually impossible"), "bad"),
}


async def start_task(
    table: Table, met: tuple[bool | None, ...], attribute: Attribute | None, name: str | None
) -> Reply:
    character = await roster.find_or_active(table, SHEET, name, "visible")
    await gate.require(table, "act", character)
    key = character.key if character else ""
    flags = "".join("1" if each else "0" for each in met)
    if all(each is None for each in met):
        return await ask_task(table, key, attribute, flags)
    return await decide_task(table, key, attribute, flags)


@routes.TASK.handler
async def ask_task(_table: Table, key: str, attribute: Attribute | None, flags: str) -> Reply:
    """Shows the three switches. Their state is kept in their links."""
    switches = []
    for at, (_, yes, no) in enumerate(_NEEDS):
        on = flags[at] == "1"
        flipped = routes.TASK(key, attribute, f"{flags[:at]}{int(not on)}{flags[at + 1 :]}")
        switches.append(Button(yes if on else no, flipped, "green" if on else "grey"))
    decide = Button(say("Decide"), routes.DECIDE(key, attribute, flags), "blue")
    return private_card(
        say("Is there time to spare? Are the usual tools at hand? Are they trained?"),
        [switches, [decide]],
    )


@routes.DECIDE.handler
async def decide_task(table: Table, key: str, attribute: Attribute | None, flags: str) -> Reply:
    character, met = await table.get(SHEET, key), [flag == "1" for flag in flags]
    has = [need for (need, *_), on in zip(_NEEDS, met, strict=True) if on]
    lines = (
        say("With {needs}: {n} of 3.", needs=listing(has), n=len(has))
        if has
        else say("With none of the three."),
    )
    heading = join(" · ", [character.name if character else None, say("Time, tools and training")])
    verdict = save.judge_task(*met)
    title, tone = _VERDICTS.get(verdict, (say("It takes a save"), "waiting"))
    attributes = () if verdict in _VERDICTS else [attribute] if attribute else Attribute
    offers = [Offer("save", key, each) for each in attributes]
    return await reports.post(table, Notice(title, lines, heading, tone), character, offers=offers)
