"""Build, as data: the pages of menus by which a game's character is made without typing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.messages.compose import Described
from rules.names import shown
from rules.text import Text

S = TypeVar("S")


@dataclass(frozen=True)
class Choice(Generic[S]):
    """One option. It is shown as taken if applying it would change nothing."""

    label: Text
    apply: Callable[[S], S] | None = None
    hint: Text = ""
    # Takes it back, if it is picked a second time.
    revert: Callable[[S], S] | None = None
    # In place of `apply`: the answers to a further question, such as a skill's score.
    then: Sequence["Choice[S]"] = ()


@dataclass(frozen=True)
class Question(Generic[S]):
    """One menu. Links name its choices by index, so they never depend on the sheet."""

    label: Text
    choices: Sequence[Choice[S]]
    several: bool = False
    # Buttons in place of a menu, for five choices at most.
    buttons: bool = False


@dataclass(frozen=True)
class Page(Generic[S]):
    """Up to four questions. A page that has only one has no Next, so answering must close it."""

    title: Text
    advice: Text
    questions: Sequence[Question[S]]
    # Whether it still has anything to ask about that sheet.
    applies: Callable[[S], bool] = lambda _sheet: True


@dataclass(frozen=True)
class Entries(Generic[S]):
    """Makes choices that each apply an entry of stats, with a game's `change`."""

    change: Callable[[S, str], S]

    def __call__(self, label: Text, entry: str, hint: Text = "", revert: str = "") -> Choice[S]:
        def applying(stats: str) -> Callable[[S], S]:
            return lambda sheet: self.change(sheet, stats)

        return Choice(label, applying(entry), hint, applying(revert) if revert else None)

    def listed(self, label: str, names: Iterable[str]) -> list[Choice[S]]:
        """Returns a choice that puts each name in one of the sheet's lists, such as Gear."""
        return [
            self(shown(name), f"{label}: {name}", revert=f"{label}: {name} (none)")  # Not shown.
            for name in names
        ]

    def weapons(self, attacks: Mapping[str, Described]) -> list[Choice[S]]:
        """Returns a choice that gives each attack, by its name."""
        return [
            self(shown(name), str(attack.text), attack.text, f"Attack {name} ()")  # Not shown.
            for name, attack in attacks.items()
        ]
