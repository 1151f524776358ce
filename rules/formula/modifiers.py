"""What each spelling after the dice means.

Roll20 and Avrae write these against the dice, and only Dice Maiden after a space. Roll20's `>` and
`<` take in the number itself, and Avrae's do not.
"""

from dataclasses import replace
from typing import cast

from rules.errors import Refusal
from rules.expression import NUMBER_LIMIT
from rules.formula import limits
from rules.formula.printer import spelled
from rules.formula.tokens import Token, unreadable
from rules.formula.tree import (
    Call,
    Chain,
    Cut,
    Explosion,
    Group,
    Match,
    Node,
    Pool,
    Relation,
    Sieve,
    pools,
)
from rules.text import quote

TOTAL_ADVICE = "To test a total, put it in brackets: (2d6+1)>=7."

_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("=", "=="), "="),
    **dict.fromkeys((">", ">=", "=>", "≥"), "≥"),
    **dict.fromkeys(("<", "<=", "=<", "≤"), "≤"),
}
# How Dice Maiden reads a bare number after each of its names.
_MAIDEN: dict[str, Relation] = {
    **dict.fromkeys(("e", "ie", "rg", "irg", "t"), "≥"),
    **dict.fromkeys(("r", "ir", "tl", "f"), "≤"),
}
_SHARED_WITH_MAIDEN = ("e", "r", "f")
_AVRAES = ("rr", "e", "k", "p")
_REROLLS = ("r", "ro", "rr", "rg", "ir", "irg")
_EXPLOSIONS = ("!", "!o", "!!", "!p", "e", "ie")
_CUTS = ("k", "kh", "kl", "d", "dh", "dl", "p", "ph", "pl")
_COUNTS = ("", "t", "tl")


def _number(token: Token) -> int | None:
    typed = token["signed"] or token["bare"]
    return int(limits.number("A number", typed, -NUMBER_LIMIT, NUMBER_LIMIT)) if typed else None


def _is_maidens(token: Token) -> bool:
    name = token["name"]
    return name in _MAIDEN and (token.spaced or name not in _SHARED_WITH_MAIDEN)


def match(token: Token, default: int | None = None, *, strict: bool = False) -> Match:
    """The values that a token names. If `strict`, `>7` begins at 8."""
    name, typed, number = token["name"], token["relation"], _number(token)
    if number is None:
        if default is None:
            raise unreadable(token.text, "It needs a number straight after it.")
        return Match("=", default)
    if not typed:
        return Match(_MAIDEN[name] if _is_maidens(token) else "=", number)
    step = {">": 1, "<": -1}.get(typed, 0)
    if step and name == "ro":
        sign, end = f"ro{typed}=", "more" if step > 0 else "less"
        raise Refusal(
            f"{quote(token.text)} means {number} or {end} on Roll20, and {number + step} or {end} "
            f"in Avrae. Write {sign}{number} or {sign}{number + step}."
        )
    return Match(_RELATIONS[typed], number + (step if strict or name in _AVRAES else 0))


def modify(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    if name in _REROLLS:
        return _reroll(pool, token)
    if name in _EXPLOSIONS:
        return _explode(pool, token)
    if name in ("mi", "ma"):
        return _bound(pool, token)
    sieve = sift(pool.sieve, token, None if pool.explodes or not pool.count else pool.count)
    if sieve.success and name in _COUNTS and pool.explosion != "!!" and pool.count:
        lowest = pool.faces[0] - 1
        if not lowest <= sieve.success.number <= pool.faces[-1]:
            die = spelled(Pool(1, pool.sides))[1:]
            raise Refusal(
                f"{quote(token.text)} counts dice one by one, and no {die} shows "
                f"{sieve.success.number}. {TOTAL_ADVICE}"
            )
    failure = _plainly(pool, sieve.failure) if sieve.failure else None
    return replace(pool, sieve=replace(sieve, failure=failure))


def _clash(token: Token) -> Refusal:
    return Refusal(f"{quote(token.text)} does not go with what comes before it. Keep one of them.")


def _plainly(pool: Pool, found: Match) -> Match:
    """6 or more on a d6 is a 6."""
    ends = (Match("≥", pool.faces[-1]), Match("≤", pool.faces[0]))
    return Match("=", found.number) if found in ends else found


def _reroll(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    once = name in ("ro", "rg") or (name == "r" and token.spaced)
    if pool.rerolls and once != pool.once:
        raise _clash(token)
    found = match(token, None if name.endswith("g") else pool.faces[0])
    return replace(pool, rerolls=(*pool.rerolls, _plainly(pool, found)), once=once)


def _explode(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    once = name == "e" and (token.spaced or _number(token) is None)
    explosion = cast(Explosion, name if name[0] == "!" else "!o" if once else "!")
    if pool.explodes and explosion != pool.explosion:
        raise _clash(token)
    found = _plainly(pool, match(token, pool.faces[-1]))
    return replace(pool, explodes=(*pool.explodes, found), explosion=explosion)


def _bound(pool: Pool, token: Token) -> Pool:
    least = token["name"] == "mi"
    if token["relation"] or (pool.least if least else pool.most) is not None:
        raise _clash(token)
    number = match(token).number
    pool = replace(pool, least=number) if least else replace(pool, most=number)
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise _clash(token)
    return pool


def sift(sieve: Sieve, token: Token, size: int | None) -> Sieve:
    """A sieve with one more cut or count. `size` is how many values it gets, if that is known."""
    name = token["name"]
    if name in _CUTS:
        if any(cut.keep for cut in sieve.cuts):
            raise _clash(token)
        return replace(sieve, cuts=(*sieve.cuts, _cut(token, size)))
    if name in _COUNTS and not sieve.success:
        return replace(sieve, success=match(token))
    if name == "f" and not sieve.success:
        raise Refusal(f"{quote(token.text)} takes from a count of successes, as in 8d10>=7f1.")
    if name == "f" and not sieve.failure:
        return replace(sieve, failure=match(token))
    raise _clash(token)


def _cut(token: Token, size: int | None) -> Cut:
    name, number = token["name"], _number(token)
    keep = name[0] == "k"
    if name == "p" and number is None:
        raise unreadable(token.text, "For a private roll, use the visibility option.")
    if name == "p" or (name == "k" and token["relation"]):
        return Cut(keep, match(token))
    if token["relation"] or (name == "d" and number is None):
        raise unreadable(token.text, "Say how many dice, as in 4d6kh3 or 4d6dl1.")
    number = 1 if number is None else number
    if size is not None and number > size - (not keep):
        what, most = ("kept", size) if keep else ("dropped", size - 1)
        raise Refusal(f"The dice {what} must be from 0 to {most:,}, not {number}.")
    return Cut(keep, number, name in ("kl", "d", "dl", "pl"))


def with_advantage(node: Node, word: str) -> Node:
    """It goes to the first lone d20 or, with no d20, to the only die."""
    rolled = pools(node)
    fitting = [pool for pool in rolled if pool.sides == 20] or (rolled if not rolled[1:] else [])
    lone = next((pool for pool in fitting if pool.count == 1 and not pool.sieve.cuts), None)
    if lone is None:
        raise Refusal(
            f"“{word}” needs a single d20, or a roll of one die. For other dice, say which to "
            "keep: 3d6kh2, or {2d6, 2d6}kh1."
        )
    sieve = replace(lone.sieve, cuts=(Cut(True, 1, word.startswith("dis")),))
    return _replace_pool(node, lone, replace(lone, count=2, sieve=sieve))


def _replace_pool(node: Node, old: Pool, new: Pool) -> Node:
    if isinstance(node, Chain | Group):
        return replace(node, parts=tuple(_replace_pool(part, old, new) for part in node.parts))
    if isinstance(node, Call):
        return replace(node, part=_replace_pool(node.part, old, new))
    return new if node is old else node
