"""A chase in /log recap: one line, which says how it ended or that it has not."""

from collections.abc import Iterator, Sequence

from bot.narration import Narrator, Passage, list_some
from bot.store.recap import Event
from bot.store.summaries import Fact
from bot.table import Table
from cogs.rundown.records import CHASE
from rules.rundown.chase import COLLATERAL_CAP, Chase, Ending
from rules.rundown.ladder import Side, Terrain
from rules.rundown.ladder_text import obstacle_text
from rules.rundown.participant import CHOSEN_EXITS, SIDE_NAMES, Participant
from rules.text import Text, join, plural, say, sentences, shorten

_TOPIC = "chase"
_HEADINGS = {
    Terrain.FOOT: say("A chase on foot"),
    Terrain.VEHICLE: say("A chase by road"),
    Terrain.SPINNER: say("A chase by spinner"),
}


def _side(chase: Chase, side: Side) -> list[Participant]:
    """Returns who is still running on a side or, if nobody is, who was."""
    return chase.present(side) or [p for p in chase.participants if p.side is side]


def _name(who: Participant) -> Text:
    unnamed = who.npc and not who.character and who.name == SIDE_NAMES[Side.PREY]
    return say("the prey") if unnamed else who.name


def _describe_outcome(chase: Chase) -> Text:
    pursuers, prey = _side(chase, Side.PURSUERS), _side(chase, Side.PREY)
    if chase.phase == "setup":
        return say("It has yet to begin.")
    if not (pursuers and prey and (chase.ending or chase.phase != "ended")):
        return say("It was called off.")
    n, who, whom = len(pursuers), *(list_some([*map(_name, side)]) for side in (pursuers, prey))
    return {
        None: plural(n, "{who} went after {whom}.", "{who} went after {whom}.", who=who, whom=whom),
        Ending.ENGAGED: plural(
            n, "{who} caught {whom}.", "{who} caught {whom}.", who=who, whom=whom
        ),
        Ending.CORNERED: plural(
            n, "{who} cornered {whom}.", "{who} cornered {whom}.", who=who, whom=whom
        ),
        Ending.LOST_BUT: plural(
            n,
            "{who} lost {whom}, but found a lead.",
            "{who} lost {whom}, but found a lead.",
            who=who,
            whom=whom,
        ),
        Ending.GONE: plural(n, "{who} lost {whom}.", "{who} lost {whom}.", who=who, whom=whom),
        Ending.GHOST: plural(
            n, "{who} never got near {whom}.", "{who} never got near {whom}.", who=who, whom=whom
        ),
    }[chase.ending]


def _describe(chase: Chase, *, cut_short: bool) -> Iterator[Text]:
    yield _describe_outcome(chase)
    if chase.phase in ("round", "between"):
        yield say("The chase is still running, in round {n}.", n=chase.round)
    if not chase.ending:
        return
    out = (p for p in chase.participants if p.gone and p.gone not in CHOSEN_EXITS)
    if names := [p.name for p in out if chase.present(p.side)]:
        yield plural(len(names), "{who} dropped out.", "{who} dropped out.", who=list_some(names))
    if cut_short:
        yield say("The chase was cut short in round {n}.", n=chase.round)
    if chase.collateral:
        _, cost = chase.collateral_band
        yield sentences(say("Collateral {n}/{cap}.", n=chase.collateral, cap=COLLATERAL_CAP), cost)


def _progress(chase: Chase) -> object:
    """Returns what must change for a chase to be narrated again. No roll changes it."""
    running = chase.phase != "setup" and [who.id for who in chase.present()]
    return chase.phase == "ended", chase.round, running


async def _notice_chase(table: Table) -> None:
    if not (change := table.changes.get((CHASE.name, str(table.actor.channel)))):
        return
    was, now = (row.read(CHASE) for row in change)
    if now is None or (was and _progress(was.value) == _progress(now.value)):
        return
    chase = now.value
    cut_short = bool(was and was.value.phase == "round" and was.value.log == chase.log)
    # Only a round that has been played has shown its rung to everyone.
    obstacle = chase.log[-1].obstacle if chase.log else ""
    place = shorten(obstacle_text(obstacle), 50) if obstacle else ""
    where = join(" · ", [_HEADINGS[chase.prey_terrain], place])
    told = sentences(*_describe(chase, cut_short=cut_short))
    table.narrate(Fact(_TOPIC, text=told, where=where, since=now.action))


def _tell(events: Sequence[Event], _after: int) -> Iterator[Passage]:
    for last in {(event.channel, event.fact.since): event for event in events}.values():
        yield Passage(last, last.fact.text, last.fact.where)


NARRATOR = Narrator(_TOPIC, _tell, _notice_chase)
