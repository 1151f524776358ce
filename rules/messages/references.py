"""Strings that know whose they are, so that a member can be forgotten without a search."""

from typing import Self

# As `whose`: the bot's own name for someone, which is a term of the catalogue.
NOBODY = "0"


class Attributed(str):
    """A string that keeps `whose` it is in a message, and in a `Text` or `Reference` field.

    `whose` is a character's key or a member's id, or several with spaces between. It plays no part
    in comparisons, and any new string that is made from this one is without it.
    """

    __slots__ = ("whose",)
    whose: str

    def __new__(cls, text: str, whose: str | int = "") -> Self:
        made = super().__new__(cls, text)
        made.whose = str(whose)
        return made


class Name(Attributed):
    """A reference to a character or a member, with their name as it then was."""

    __slots__ = ()


class Typed(Attributed):
    """What a user typed. With no `whose`, it is nobody's to take away, and is only kept as text."""

    __slots__ = ()
