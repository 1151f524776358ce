"""What a game comes with for a first evening: ready-made characters, foes and encounters."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.names import own
from rules.text import Text, join, plural, say, sentences

EASY, HARD, DEADLY = say("Easy"), say("Hard"), say("Deadly")
# For a ready-made character whose own name is taken.
SPARE_NAMES = (
    *("Anouk Ferreira", "Tobiah Lund", "Sefa Marangi", "Corin Adeyemi"),
    *("Noor Halvorsen", "Emeka Strand", "Linnea Quispe", "Rafiq Dunmore"),
)


@dataclass(frozen=True)
class ReadyMade:
    name: str
    role: Text
    best_at: Text
    background: Text
    stats: str

    def __post_init__(self) -> None:
        own(self.text)  # It becomes their Background.

    @property
    def text(self) -> Text:
        best = say("{role}. Best at {skill}.", role=self.role, skill=self.best_at)
        return sentences(best, self.background)


@dataclass(frozen=True)
class Forecast:
    """How a simulated fight against four ready-made characters goes."""

    # The median.
    rounds: int
    # Of a hundred fights, those in which a PC goes down, and those in which all do.
    falls: int
    defeats: int

    @property
    def text(self) -> Text:
        length = plural(self.rounds, "About {n} round.", "About {n} rounds.")
        risk = say(
            "A PC falls in {falls:.0%} of fights, and all in {defeats:.0%}.",
            falls=self.falls / 100,
            defeats=self.defeats / 100,
        )
        return sentences(length, risk)


@dataclass(frozen=True)
class Foe:
    stats: str
    about: Text
    # How many of them the forecast is for.
    count: int
    forecast: Forecast

    @property
    def text(self) -> Text:
        return say("{n} against four PCs: {forecast}", n=self.count, forecast=self.forecast)


@dataclass(frozen=True)
class StockEncounter:
    difficulty: Text
    about: Text
    # How many of each template.
    foes: Mapping[str, int]
    forecast: Forecast

    @property
    def text(self) -> Text:
        return join(" · ", [self.difficulty, self.forecast])
