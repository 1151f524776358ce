"""Matches typed text against known names."""

import difflib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from rules.errors import Refusal, Unknown
from rules.messages.compose import listing, say, sentences
from rules.messages.language import ENGLISH
from rules.messages.storage import Text
from rules.messages.values import Term
from rules.text.anglicised import as_typed
from rules.text.letters import fold, unaccented
from rules.text.spelling import in_english, spelling, spellings, to_type, typed_language
from rules.text.wording import Unfilled, quote

T = TypeVar("T")
# The whole refusal, as `unfilled("There is no ladder called {name}.")`, or only its noun.
Missing: TypeAlias = Unfilled | Text


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Returns up to three names that the typist may have meant."""
    by_fold = {fold(name): name for name in names}
    wanted = fold(typed[:100])
    close = difflib.get_close_matches(wanted, by_fold, cutoff=cutoff)
    begun = [key for key in by_fold if wanted and key.startswith(wanted)]
    return [by_fold[key] for key in dict.fromkeys(begun + close)][:3]


def unknown(
    missing: Missing,
    typed: str,
    names: Iterable[str],
    advice: Text = "",
    shown: Callable[[str], Text] = str,
    listed: Text = "",
) -> Unknown:
    """Returns a refusal that suggests the near matches, or else gives the advice.

    Where the names are a game's own, and not users', `shown` is `Term`.
    """
    printed = {to_type(shown(name), name): name for name in names}
    near = [printed[each] for each in nearest(as_typed(typed), printed)]
    near = near or nearest(typed, printed.values())
    hint = say("Did you mean {names}?", names=listing(map(shown, near), "or")) if near else advice
    if callable(missing):
        said = missing(name=quote(typed))
    else:
        said = say("There is no {what} called {name}.", what=missing, name=quote(typed))
    refusal = Unknown(sentences(said, hint, listed))
    refusal.near = bool(near)
    return refusal


def exact(
    missing: Missing,
    typed: str,
    things: Mapping[str, T],
    advice: Text = "",
    shown: Callable[[str], Text] = str,
) -> T:
    """Returns the thing of that name, which needs no accents. Users' names are never guessed at."""
    wanted = fold(in_english(as_typed(typed[:200]), {name: shown(name) for name in things}))
    for name, thing in things.items():
        if fold(name) == wanted:
            return thing
    if len(plain := [name for name in things if unaccented(name) == wanted]) == 1:
        return things[plain[0]]
    raise unknown(missing, typed, things, advice, shown)


def _split_words(name: str) -> list[str]:
    return fold(name).replace("-", " ").replace("_", " ").replace(".", " ").split()


def candidates(typed: str, terms: Mapping[str, T], shown: Callable[[str], Text] = Term) -> list[T]:
    """Returns the terms that the text spells out or, failing that, abbreviates word by word.

    A term in full is English first, as a `Vocabulary` leaves it. An abbreviation is English last.
    """
    english = _split_words(typed[:100]), [(name, _split_words(name)) for name in terms]
    theirs: tuple[Sequence[str], list[tuple[str, Sequence[str]]]] = ((), [])
    if (language := typed_language()) is not ENGLISH:
        spelled: list[tuple[str, Sequence[str]]] = [
            (name, way) for name in terms for way in spellings(shown(name), language)
        ]
        theirs = spelling(as_typed(typed[:100])), spelled
    tries = ((_spells, english), (_spells, theirs), (_abbreviates, theirs), (_abbreviates, english))
    for fits, (words, names) in tries:
        if found := [terms[name] for name, full in names if fits(words, full)]:
            return list(dict.fromkeys(found))
    return []


def _spells(words: Sequence[str], full: Sequence[str]) -> bool:
    return "".join(full) == "".join(words)


def _abbreviates(words: Sequence[str], full: Sequence[str]) -> bool:
    return 0 < len(words) <= len(full) and all(map(str.startswith, full, words))


def term(
    missing: Missing, typed: str, terms: Mapping[str, T], advice: Text = "", listed: Text = ""
) -> T:
    """Returns the one term that the text names or abbreviates, or refuses.

    `listed` is added to the refusal of an unknown term, even after a near match.
    """
    found = candidates(typed, terms)
    if not found:
        raise unknown(missing, typed, terms, advice, Term, listed)
    if len(found) > 1:
        names = [next(name for name in terms if terms[name] == thing) for thing in found]
        raise Refusal(
            "{typed} could be {names}. Type a little more.",
            typed=quote(typed),
            names=listing(map(Term, names), "or"),
        )
    return found[0]
