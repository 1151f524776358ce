"""`Verbs`: a game's handlers for the shared /damage, /heal, /status, /call and /opposed.

Options arrive as typed, or as None. A game refuses those it cannot use, with `refuse_unused`.
Characters arrive already found, in any number: they make one card and one action.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from rules.errors import Refusal
from rules.text import Term, Text, to_type, unaccented

S = TypeVar("S")
V = TypeVar("V")

Verb = Callable[[Table, Sequence[Record[S]], V], Awaitable[Reply]]
Suggest = Callable[[Table, str, Mapping[str, Any]], Awaitable[Iterable[Text]]]


@dataclass(frozen=True)
class Damage:
    """The options of /damage. Exactly one of `amount` and `dice` is given."""

    amount: int | None = None
    dice: str | None = None
    type: str | None = None
    location: str | None = None
    attribute: str | None = None


@dataclass(frozen=True)
class Healing:
    """The options of /heal."""

    amount: int
    pool: str | None = None
    treatment: bool = False


@dataclass(frozen=True)
class Condition:
    """The options of /status add and remove. A game asks on buttons for any that it lacks."""

    status: str
    level: int | None = None
    attribute: str | None = None
    type: str | None = None
    location: str | None = None
    duration: str | None = None


@dataclass(frozen=True)
class Call:
    """The options of /call. With no characters, anyone may answer."""

    test: str
    successes: int | None = None
    note: str | None = None


@dataclass(frozen=True)
class Opposed:
    """The options of /opposed. The game finds the two sides, since either can be bare numbers."""

    test: str
    opponent: str | None = None
    against: str | None = None
    character: str | None = None
    rerolls: int = 0
    intent: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Verbs(Generic[S]):
    """A game's handlers for the shared commands. One that is None is refused for that game."""

    damage: Verb[S, Damage] | None = None
    heal: Verb[S, Healing] | None = None
    add_status: Verb[S, Condition] | None = None
    # The asker controls these characters.
    remove_status: Verb[S, Condition] | None = None
    list_statuses: Callable[[Table, Record[S]], Awaitable[Reply]] | None = None
    call: Verb[S, Call] | None = None
    opposed: Callable[[Table, Opposed], Awaitable[Reply]] | None = None
    # Refuses a `test` that is not written in this game's terms.
    parse: Callable[[str], object] | None = None
    # Its words for the options `type`, `attribute`, `pool`, `status` and `intent`, the usual first.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # What a menu calls each of its words. Under `attribute`, what Harm's form calls that option.
    labels: Mapping[str, Text] = field(default_factory=dict, kw_only=True)
    # What the board's Call offers. The English of each is a `test`.
    tests: Sequence[Text] = field(default=(), kw_only=True)
    # Its autocomplete for the options `test` and `location`.
    suggest: Mapping[str, Suggest] = field(default_factory=dict)

    def label(self, word: str) -> Text:
        """Returns what a menu calls one of its words: by default, the word with capitals."""
        return self.labels.get(word) or word.title()

    def reads(self, test: str) -> bool:
        """Whether a `test` could be this game's."""
        try:
            return bool(self.parse and self.parse(test))
        except Refusal:
            return False


def suggest_from(names: Collection[str]) -> Suggest:
    """Returns an autocomplete over a game's terms."""

    async def suggest(_table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
        printed = (to_type(Term(name)) for name in names)
        return [name for name in printed if unaccented(typed) in unaccented(name)]

    return suggest


def refuse_unused(game: Text, **options: object) -> None:
    """Refuses the first of these options that was given, since the game has no use for it."""
    if given := [name for name, value in options.items() if value]:
        raise Refusal(
            "{game} has no use for {option} here. Leave that option out.",
            game=game,
            option=given[0],
        )
