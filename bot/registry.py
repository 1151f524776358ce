"""What a cog tells the platform about itself."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from bot.store.records import Kind, Record, Ref
from bot.ui.card import Card, Field, Reply
from rules.dice import Dice
from rules.events import Outcome

if TYPE_CHECKING:
    from bot.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class View(Generic[T]):
    """How a kind of record is drawn."""

    kind: Kind[T]
    draw: Callable[["Table", Record[T]], Awaitable[Card]]
    # A live card's message is remembered, and redrawn whenever its record changes.
    live: bool = True
    # Other records whose cards show something of this one.
    feeds: Callable[[Record[T]], Iterable[Ref]] = lambda _record: ()
    # Whether the table needs this card now, so that it is posted if it has no message.
    keep: Callable[[Record[T]], bool] = lambda _record: False


@dataclass(frozen=True)
class Route:
    """What a press does. Its name is on posted cards, so it never changes.

    The handler gets the table, the record if there is a kind, the id's arguments, a menu's
    choice, and a form's fields by keyword.
    """

    name: str
    kind: Kind[Any] | None
    handler: Callable[..., Awaitable[Reply]]
    # A press on an outdated card does nothing but bring the card up to date.
    fresh: bool = False
    # On a private message, the answer replaces the question.
    prompt: bool = False


@dataclass(frozen=True)
class SheetType(Generic[T]):
    """A game's character sheet, which gives it all of /character."""

    game: str
    title: str
    kind: Kind[T]
    example: str
    create: Callable[[str], T]
    # Changes the values that a line of stats names.
    change: Callable[[T, str], T]
    # Sets every value that the form shows; one that is left out returns to its default.
    rewrite: Callable[[T, str], T]
    form: Callable[[T | None], tuple[Field, ...]]
    # Refuses what only a GM may put on a sheet, given the sheet before and after.
    vet: Callable[[T | None, T, bool], None] = lambda _old, _new, _gm: None
    # Refuses a sheet that a player's character cannot have.
    vet_pc: Callable[[T], None] = lambda _sheet: None
    # Makes a sheet with dice, in place of the form.
    roll: Callable[[Dice], Outcome[T]] | None = None
    gm_title: str = "a GM"


@dataclass(frozen=True, eq=False)
class HouseRule:
    """A ruling that a server can change: its values and their meanings, the default first."""

    name: str
    values: Mapping[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True)
class Topic:
    """An entry in /rules: what the book says, and what the bot rules where it is silent."""

    name: str
    book: str
    ruling: str = ""


@dataclass(frozen=True)
class Cue:
    """A command that sets the demo's table."""

    who: Literal["gm", "first", "second"]
    command: str
    options: Mapping[str, Any]
    # Most run in another channel, so that the table opens on what to try.
    on_table: bool = False


@dataclass(frozen=True)
class Guide:
    """How a game introduces itself in /help, /rules and the demo."""

    title: str
    pitch: str
    # Pairs of a command, as typed, and what it does.
    first_steps: Sequence[tuple[str, str]]
    topics: Sequence[Topic]
    demo: Sequence[Cue]
    demo_tip: str
    # Games are listed from the lowest rank up.
    rank: int = 100


@dataclass(frozen=True)
class CommandInfo:
    """A slash command as /help and the docs describe it."""

    name: str
    description: str
    # Each option's name, whether it is required, and what it is.
    options: Sequence[tuple[str, bool, str]]


@dataclass
class Registry:
    commands: list[CommandInfo] = field(default_factory=list)
    kinds: dict[str, Kind[Any]] = field(default_factory=dict)
    views: dict[str, View[Any]] = field(default_factory=dict)
    routes: dict[str, Route] = field(default_factory=dict)
    sheets: dict[str, SheetType[Any]] = field(default_factory=dict)
    house_rules: dict[str, HouseRule] = field(default_factory=dict)
    guides: dict[str, Guide] = field(default_factory=dict)

    def add(
        self, *parts: Kind[Any] | View[Any] | Route | SheetType[Any] | HouseRule | Guide
    ) -> None:
        for part in parts:
            match part:
                case Kind():
                    self.kinds[part.name] = part
                case View():
                    self.views[part.kind.name] = part
                    self.add(part.kind)
                case Route():
                    self.routes[part.name] = part
                case SheetType():
                    self.sheets[part.game] = part
                case HouseRule():
                    self.house_rules[part.name] = part
                case Guide():
                    ranked = sorted((*self.guides.values(), part), key=lambda guide: guide.rank)
                    self.guides = {guide.title: guide for guide in ranked}

    def gm_title(self, kind: Kind[Any]) -> str:
        """What the game that a kind belongs to calls its GM."""
        sheets = self.sheets.get(kind.name.partition(".")[0])
        return sheets.gm_title if sheets else "a GM"
