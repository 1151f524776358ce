"""Folds what `bot.scenes.story` stores into one line of the recap for each fight or scene."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.narration import Narrator, Passage, counted, list_some
from bot.scenes import story
from bot.store.recap import Event
from rules.text import Text, plural, say, sentences

# After so long without an attack, even the same foes are met in another fight.
_LULL = 7 * 24 * 60 * 60
# Names, by whose they are.
Cast = dict[object, Text]


def _cast(names: Iterable[Text]) -> Cast:
    return {getattr(name, "whose", name): name for name in names}


@dataclass
class _Episode:
    """A scene, or one fight of a scene that has had several."""

    last: Event
    # The event that gave the scene its title.
    start: Event | None = None
    pcs: Cast = field(default_factory=dict)
    foes: Cast = field(default_factory=dict)
    quarrel: Cast = field(default_factory=dict)
    # By whose they are, the name and the fate of those who went down.
    fates: dict[object, tuple[Text, str]] = field(default_factory=dict)

    def is_over_by(self, event: Event) -> bool:
        """Whether so much time has passed that an event is no part of this fight."""
        fact, gap = event.fact, event.at - self.last.at
        if self.last is self.start:
            return False
        if _cast((*fact.who, *fact.whom)).keys() & self.foes.keys():
            return gap > _LULL
        # In slow play, a blow can land days after the attack.
        return gap > story.SITTING * (1 if fact.sort == "fight" else 6)

    def add(self, event: Event) -> None:
        fact, who = event.fact, _cast(event.fact.who)
        if fact.sort == "fight":
            self.pcs |= who
            self.foes |= _cast(fact.whom)
        elif fact.sort == "quarrel":
            self.quarrel |= who
        elif fact.sort == "back":
            self.fates = {key: fate for key, fate in self.fates.items() if key not in who}
        else:
            self.fates |= {key: (name, fact.sort) for key, name in who.items()}
        self.last = event


def _find_episodes(events: Iterable[Event]) -> list[_Episode]:
    found, latest = list[_Episode](), dict[tuple[int, int, bool], _Episode]()
    for event in events:
        scene = (event.channel, event.fact.since, event.hidden)
        episode = latest.get(scene)
        if event.fact.sort in ("start", "sequel"):
            found.append(episode := _Episode(event, event))
        elif event.fact.sort == "back" and episode is None:
            continue
        else:
            if episode is None or (episode.is_over_by(event) and event.fact.sort != "back"):
                found.append(episode := _Episode(event, episode.start if episode else None))
            episode.add(event)
        latest[scene] = episode
    return found


def _list_cast(cast: Cast, copied: Mapping[tuple[object, Text], Text]) -> Text:
    """Lists characters, with copies counted. A copy who has been given a name goes by that."""
    alike = defaultdict[object, list[tuple[object, Text]]](list)
    for each in cast.items():
        alike[copied.get(each, each)].append(each)
    return list_some(
        [
            counted(copied[first], len(rest) + 1) if rest else first[1]
            for first, *rest in alike.values()
        ]
    )


def _describe(episode: _Episode, copied: Mapping[tuple[object, Text], Text]) -> Iterator[Text]:
    if episode.foes:
        who, whom = _list_cast(episode.pcs, copied), _list_cast(episode.foes, copied)
        yield plural(
            len(episode.pcs), "{who} fought {whom}.", "{who} fought {whom}.", who=who, whom=whom
        )
    if episode.quarrel:
        yield say("{who} came to blows.", who=_list_cast(episode.quarrel, copied))
    pcs_first = sorted(episode.fates.items(), key=lambda each: each[0] not in episode.pcs)
    for fate in ("fell", "out", "fled", "died"):
        if cast := {key: name for key, (name, how) in pcs_first if how == fate}:
            n, who = len(cast), _list_cast(cast, copied)
            yield {
                "fell": plural(n, "{who} fell.", "{who} fell.", who=who),
                "out": plural(n, "{who} left the fight.", "{who} left the fight.", who=who),
                "fled": plural(n, "{who} fled.", "{who} fled.", who=who),
                "died": plural(n, "{who} died.", "{who} died.", who=who),
            }[fate]


def _tell(events: Sequence[Event], _after: int) -> Iterator[Passage]:
    """Tells each fight whole, even if it began before the reader's last recap."""
    spawned = (event.fact for event in events if event.fact.sort == "copies")
    copied = {each: fact.text for fact in spawned for each in _cast(fact.who).items()}
    for episode in _find_episodes(event for event in events if event.fact.sort != "copies"):
        told, start = sentences(*_describe(episode, copied)), episode.start
        if told:
            untitled = say("A fight") if episode.foes or episode.quarrel else ""
            yield Passage(episode.last, told, start.fact.where if start else untitled)
        elif start and start.fact.sort == "start":
            yield Passage(start, "", say("Scene: {title}", title=start.fact.where))


NARRATOR = Narrator(story.TOPIC, _tell, story.notice_falls)
