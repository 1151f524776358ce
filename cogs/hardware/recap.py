"""Gear and Creds in /log recap: a line each for what a PC bought, got, gave and was paid."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from bot import roster
from bot.narration import Narrator, Passage, counted, list_some
from bot.store.recap import Event
from bot.store.summaries import Fact
from bot.table import Table
from cogs.hardware.records import Character
from rules.hardware.wording import format_creds
from rules.names import shown
from rules.text import Text, listing, plural

_TOPIC, _NAMED = "gear", 4


def narrate_gear(
    table: Table,
    character: Character,
    name: str,
    how: Literal["bought", "got", "gave"] = "got",
    count: int = 1,
    price: int = 0,
) -> None:
    """Narrates a thing that a PC came by or parted with. An NPC's gear is secret."""
    if not roster.is_npc(character):
        table.narrate(Fact(_TOPIC, how, shown(name), (character.name,), count=count, price=price))


def narrate_creds(table: Table, character: Character, amount: int) -> None:
    """Narrates Creds that a PC was paid or, if negative, paid to another character."""
    if not roster.is_npc(character):
        how = "paid" if amount > 0 else "paid out"
        table.narrate(Fact(_TOPIC, how, who=(character.name,), price=abs(amount)))


def _list_things(facts: Sequence[Fact]) -> Text:
    """Lists the dearest or else the latest things, and counts the rest."""
    counts = Counter[Text]()
    for fact in sorted(facts, key=lambda fact: fact.price)[::-1]:
        counts[fact.text] += fact.count
    things = list(counts.items())
    named = things[:_NAMED] if things[_NAMED + 1 :] else things
    told = [counted(name, n) for name, n in named]
    if more := sum(n for _, n in things[len(named) :]):
        told.append(plural(more, "{n} more thing", "{n} more things"))
    return listing(told)


def _describe(how: str, names: Sequence[Text], things: Text, price: int) -> Text:
    n, who, creds = len(names), list_some(names), format_creds(price)
    if how == "bought":
        return plural(
            n,
            "{who} bought {things} for {creds}.",
            "{who} each bought {things} for {creds}.",
            who=who,
            things=things,
            creds=creds,
        )
    if how == "paid":
        return plural(
            n, "{who} was paid {creds}.", "{who} were each paid {creds}.", who=who, creds=creds
        )
    if how == "paid out":
        return plural(
            n, "{who} paid out {creds}.", "{who} each paid out {creds}.", who=who, creds=creds
        )
    if how == "gave":
        return plural(
            n, "{who} gave away {things}.", "{who} each gave away {things}.", who=who, things=things
        )
    return plural(n, "{who} got {things}.", "{who} each got {things}.", who=who, things=things)


def _tell(events: Sequence[Event], after: int) -> Iterator[Passage]:
    """Folds each PC's events, and then the PCs who have the same to tell, as after a payday."""
    by_pc = defaultdict[object, list[Event]](list)
    for event in (each for each in events if each.seq > after):
        for name in event.fact.who:
            by_pc[getattr(name, "whose", name), event.fact.sort, event.hidden].append(event)
    alike = defaultdict[tuple[str, Text, int, bool], list[Event]](list)
    for theirs in by_pc.values():
        last, facts = theirs[-1], [event.fact for event in theirs]
        price = sum(fact.price for fact in facts)
        things = _list_things([fact for fact in facts if fact.text])
        alike[last.fact.sort, things, price, last.hidden].append(last)
    for (how, things, price, _), lasts in alike.items():
        told = _describe(how, [last.fact.who[0] for last in lasts], things, price)
        yield Passage(max(lasts, key=lambda last: last.seq), told)


NARRATOR = Narrator(_TOPIC, _tell)
