"""/log recap: the story since last time, without the dice."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from bot.narration import Narrator, Passage
from bot.scenes.rules import all_rules
from bot.store import drafts, recap, recent
from bot.store.recap import Event
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import bold, bullet, channel_tag, timestamp
from cogs.story import counters
from rules.errors import within
from rules.text import Text, join, labelled, plural, say, shorten

DAYS_LIMIT = 365
_DAY, _SHOWN = 24 * 60 * 60, 12
# In characters: about 200 words in all, of which the story is sure of half; and one line of it.
_ROOM, _LONGEST = 1400, 400
# What a line's ragged end, or a date, takes of that on a phone.
_MARGIN = 10


def _marked(text: Text, hidden: bool) -> Text:
    return say("{text} (hidden)", text=text) if hidden else text


def _find_passages(table: Table, events: Sequence[Event], after: int) -> list[Passage]:
    """Folds events into lines, and returns those with news in them, oldest first."""
    by_topic = defaultdict[str, list[Event]](list)
    for event in events:
        by_topic[event.fact.topic].append(event)
    told = [Passage(event, event.fact.text) for event in by_topic[""] if event.fact.text]
    for topic, narrator in table.registry.of(Narrator).items():
        told += narrator.tell(by_topic[topic], after)
    return sorted((each for each in told if each.last.seq > after), key=lambda each: each.last.seq)


def _draw_passage(table: Table, passage: Passage) -> Text:
    campaign, channel = table.campaign, passage.last.channel
    several = campaign and not campaign.places == (channel,) == (table.actor.channel,)
    heading: Text = bold(shorten(passage.heading, 100)) if passage.heading else ""
    if heading and several:
        heading = join(" ", [heading, channel_tag(channel)])
    told = labelled(heading, shorten(passage.text, _LONGEST))
    return bullet(_marked(told, passage.last.hidden))


def _draw_story(table: Table, passages: Sequence[Passage], room: int) -> tuple[list[Text], int]:
    """Returns the latest passages that fit, under their days, and how many are left out."""
    kept = list[tuple[int, Text]]()
    for passage in reversed(passages):
        line = _draw_passage(table, passage)
        room -= len(table.words(line)) + _MARGIN
        if room < 0 and kept:
            break
        kept.insert(0, (passage.last.at, line))
    lines = list[Text]()
    for _, day in groupby(kept, lambda each: each[0] // _DAY):
        times, told = zip(*day, strict=True)
        lines += [bold(timestamp(times[0], "D")), *told]
    return lines, len(passages) - len(kept)


async def _lasting_harm(table: Table, after: int) -> list[Text]:
    told = []
    for rules in all_rules(table):
        kind = rules.sheets.kind
        harmed = {c.key: c for c in await table.all(kind) if c.owner and rules.lasting(c.value)}
        for key in sorted(await recent.touched_since(table, kind.name, harmed, after)):
            harm = join(", ", rules.lasting(harmed[key].value))
            told.append(labelled(harmed[key].name, harm))
    return told


async def _changed_counters(table: Table, after: int) -> list[Text]:
    moved = (each for each in await counters.visible_counters(table) if each[0].rev > after)
    return [_marked(counters.label(*each), each[0].hidden) for each in moved]


def _field_text(lines: list[Text]) -> Text:
    more = say("And {n} more.", n=len(lines) - _SHOWN) if lines[_SHOWN:] else ""
    return join("\n", [*(shorten(line, 75) for line in lines[:_SHOWN]), more])


async def show_recap(table: Table, days: int | None) -> Reply:
    """Shows the recap. Each member has their own bookmark, so reading it moves nobody else's."""
    store, actor = table.store, table.actor
    bookmark = f"recap.{table.scope or actor.channel}"
    if days is None:
        after = int(await drafts.read(store, actor, bookmark) or 0)
        # An import or a deletion can leave the journal shorter than it was.
        after = after if after < table.seq else 0
        period = say("Since your last recap") if after else say("The story so far")
    else:
        start = actor.at - within(say("Days"), days, 1, DAYS_LIMIT) * _DAY
        after = await recap.step_before(table, start)
        period = plural(days, "The last {n} day", "The last {n} days")
    events, whole = await recap.events(table, table.viewer, after)
    fields = [
        (say("Lasting harm, as it stands"), _field_text(await _lasting_harm(table, after))),
        (say("Clocks and counters"), _field_text(await _changed_counters(table, after))),
    ]
    await drafts.save(store, actor, bookmark, str(table.seq - 1), lasting=True)
    nothing = say("Nothing new. The days option looks further back.")
    quiet = [] if any(text for _, text in fields) else [nothing]
    room = max(_ROOM // 2, _ROOM - sum(len(table.words(text)) for _, text in fields))
    lines, left_out = _draw_story(table, _find_passages(table, events, after), room)
    older = say("Older events are left out. /log show has all.")
    return Card(
        period,
        lines or quiet,
        fields,
        heading=join(" · ", [say("Recap"), table.campaign.title if table.campaign else ""]),
        footer=older if left_out or not whole else "",
        private=True,
    )
