"""Reads a circumstance's effect as it is typed, and writes it so that it can be typed back."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from rules.circumstances.values import NAME_LIMIT, Circumstance, Dial, Effect, Lasts, Mark, Scope
from rules.errors import Refusal, Unknown
from rules.messages.language import ENGLISH
from rules.text import (
    Text,
    bounded,
    bracketed,
    clean_name,
    fold,
    join,
    listing,
    quote,
    say,
    sentences,
    signed,
    to_type,
    typed_language,
    unfilled,
)
from rules.vocabulary import Vocabulary, synonyms

EFFECT_LIMIT = 200
_MARKS: dict[Mark, Text] = {"out": say("out"), "fled": say("fled"), "exempt": say("exempt")}
_LASTS: dict[Lasts, Text] = {"scene": "", "roll": say("for one roll"), "lasting": say("lasting")}
# A name that says so makes `out` a flight.
_FLIGHT = re.compile(r"(has |have )?(fled|flees?|fleeing|escaped?s?|routed|r[au]n(ning|s)? away)")
_ON_ATTACKS, _AGAINST = unfilled("{effect} on attacks"), unfilled("{effect} against them")
_WORDS = (
    *(*_MARKS.values(), say("out of the fight"), _ON_ATTACKS(), _AGAINST(), say("TN")),
    *(synonyms("attacks"), synonyms("against"), synonyms("and"), synonyms("none")),
    *(synonyms("advantage"), synonyms("disadvantage"), synonyms("out")),
)
_SCOPED = re.compile(
    r"(?P<setting>.+?)(?:(?: (?:to|on|for))?(?: (?:their|all))?(?: (?P<attacks>attacks?))?"
    r"(?: (?P<against>against)(?: (?:them|me|him|her|it))?)?)(?: only)?"
)


@cache
def _vocabulary(*settings: Text) -> Vocabulary:
    return Vocabulary(*_WORDS, *settings)


def read_circumstance(name: str, effect: str, lasts: Lasts, dials: Sequence[Dial]) -> Circumstance:
    """Builds a circumstance from a typed name and effect, such as `hard, impaired against`."""
    name = clean_name(name, say("A circumstance's name"), NAME_LIMIT)
    words = _vocabulary(*(text for dial in dials for text in dial.settings.values()))
    effects, marks = dict[tuple[str, Scope], Effect](), list[Mark]()
    with words.reading(bounded(say("An effect"), effect, EFFECT_LIMIT)) as english:
        typed = fold(english).strip("*_`().\"' ")
        for part in filter(None, map(str.strip, re.split(r"[,;&]| and ", typed))):
            if named := [m for m in _MARKS if re.fullmatch(rf"{m}( of (the )?fight)?", part)]:
                marks += named
            elif part not in ("none", "label"):
                read = _read_effect(part, dials)
                if effects.setdefault((read.sort, read.scope), read) is not read:
                    raise Refusal("{typed} sets one thing twice. Keep one.", typed=quote(effect))
    if marks[1:] or (effects and "exempt" in marks):
        raise Refusal("The parts of {typed} do not go together. Keep one.", typed=quote(effect))
    if marks == ["out"] and _FLIGHT.fullmatch(fold(name)):
        marks = ["fled"]
    return Circumstance(name, tuple(effects.values()), marks[0] if marks else "", lasts)


def _squeeze(text: str) -> str:
    return re.sub(r"[ :=]", "", fold(text))


def _read_effect(typed: str, dials: Sequence[Dial]) -> Effect:
    found = _SCOPED.fullmatch(typed)
    assert found
    scope: Scope = "against" if found["against"] else "attacks" if found["attacks"] else ""
    for dial in dials:
        spellings = {str(text): n for n, text in dial.settings.items()} | dict(dial.spellings)
        for n in (
            n for said, n in spellings.items() if _squeeze(said) == _squeeze(found["setting"])
        ):
            if scope and not dial.attacks:
                raise Refusal(
                    "{effect} does nothing to an attack, so leave out {scope}.",
                    effect=quote(found["setting"]),
                    scope=quote(scope),
                )
            return Effect(dial.sort, n, scope)
    takes = listing([*(each for dial in dials for each in _range_of(dial)), _MARKS["out"]], "or")
    advice = say("Add `attacks` or `against` to narrow one, and put commas between several.")
    raise Unknown(
        sentences(
            say(
                "{typed} is no effect in this game, which takes {any}.",
                typed=quote(typed),
                any=takes,
            ),
            advice if dials else "",
        )
    )


def _range_of(dial: Dial) -> list[Text]:
    first, *rest = dial.settings.values()
    return [say("{low} to {high}", low=first, high=rest[-1])] if rest[1:] else [first, *rest]


def list_effects(dials: Sequence[Dial]) -> list[str]:
    """Returns each effect that can be typed."""
    plain = [(dial, text) for dial in dials for text in dial.settings.values()]
    scoped = (
        to_type(narrow(effect=text), f"{text} {word}")
        for word, narrow in (("attacks", _ON_ATTACKS), ("against", _AGAINST))
        for dial, text in plain
        if dial.attacks
    )
    every = (*(to_type(text) for _, text in plain), to_type(_MARKS["out"]), *scoped)
    return [each.lower() if typed_language() is ENGLISH else each for each in every]


def describe_setting(sort: str, n: int, dials: Sequence[Dial]) -> Text:
    named = (dial.settings.get(n) for dial in dials if dial.sort == sort)
    return next(named, None) or signed(n)


def _describe_effects(circumstance: Circumstance, dials: Sequence[Dial]) -> Iterator[Text]:
    for effect in circumstance.effects:
        setting = describe_setting(effect.sort, effect.n, dials)
        if effect.scope == "attacks":
            setting = _ON_ATTACKS(effect=setting)
        elif effect.scope == "against":
            setting = _AGAINST(effect=setting)
        yield setting


def describe_effect(circumstance: Circumstance, dials: Sequence[Dial]) -> Text:
    """Returns what it does. Its English is what `read_circumstance` takes."""
    return join(", ", [*_describe_effects(circumstance, dials), _MARKS.get(circumstance.mark)])


def describe_details(circumstance: Circumstance, dials: Sequence[Dial]) -> Text:
    """Returns what it does, and how long it lasts if that is not the scene."""
    settings = listing(describe_setting(e.sort, e.n, dials) for e in circumstance.effects)
    if circumstance.aimed:
        return say("{effect} on their next attack, ignoring cover", effect=settings)
    scopes = {effect.scope for effect in circumstance.effects}
    if circumstance.lasts == "roll" and scopes == {""} and not circumstance.out:
        return say("{effect} on their next roll", effect=settings)
    out = say("out of the fight") if circumstance.out else ""
    does = join(", ", [*_describe_effects(circumstance, dials), out])
    return join("; ", [does, _LASTS[circumstance.lasts]])


def describe(circumstance: Circumstance, dials: Sequence[Dial]) -> Text:
    """Returns its name with its details, as in “Darkness (−2)”."""
    details, title = describe_details(circumstance, dials), circumstance.title
    return bracketed(title, details) if details else join("", [title])
