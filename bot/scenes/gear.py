"""`Gear`, which a game supplies so that things can be added, dropped and handed over by tapping."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Posts
from rules.text import Text

S = TypeVar("S")


@dataclass(frozen=True)
class Gear(Generic[S]):
    """A game's gear. Each action logs itself, and returns any cards."""

    # Each thing by its mark, which changes as like things come and go, so a press acts once.
    listed: Callable[[S], Mapping[str, Text]]
    # Takes what was typed.
    add: Callable[[Table, Record[S], str], Awaitable[Posts]]
    # These take a mark, and `give` whoever gets the thing.
    drop: Callable[[Table, Record[S], str], Awaitable[Posts]]
    give: Callable[[Table, Record[S], str, Record[S]], Awaitable[Posts]]
    example: Text
    # What can be added with no typing: each as it is shown, and as it would be typed.
    usual: Sequence[tuple[Text, str]] = ()
    buttons: Callable[[Record[S]], Sequence[Button]] = lambda _character: ()
