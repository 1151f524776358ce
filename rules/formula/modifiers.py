"""Applies the modifiers after dice: rerolls, explosions, bounds, keeps, counts and advantage.

Roll20 and Avrae write these against the dice, and only Dice Maiden after a space. Roll20's `>` and
`<` include the number itself, and Avrae's do not.
"""

import re
from dataclasses import replace
from typing import cast

from rules.errors import Refusal, within
from rules.expression import NUMBER_LIMIT
from rules.formula import limits
from rules.formula.printer import format_node
from rules.formula.tokens import Token, unreadable
from rules.formula.tree import (
    Call,
    Chain,
    Explosion,
    Group,
    KeepDrop,
    Match,
    Node,
    Pool,
    Relation,
    Scoring,
    find_pools,
)
from rules.text import quote, say, sentences

TOTAL_ADVICE = say("To test a total, put it in brackets: (2d6+1)>=7.")

_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("=", "=="), "="),
    **dict.fromkeys(("!=", "<>", "≠"), "≠"),
    **dict.fromkeys((">", ">=", "=>", "≥"), "≥"),
    **dict.fromkeys(("<", "<=", "=<", "≤"), "≤"),
}
# How Dice Maiden reads a bare number after each of its names.
_MAIDEN_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("e", "ie", "rg", "irg", "t"), "≥"),
    **dict.fromkeys(("r", "ir", "tl", "f"), "≤"),
}
_SHARED_WITH_MAIDEN = ("e", "r", "f")
_AVRAE_NAMES = ("rr", "e", "k", "p")
_REROLLS = ("r", "ro", "rr", "rg", "ir", "irg")
_EXPLOSIONS = ("!", "!o", "!!", "!p", "e", "ie")
_KEEP_DROPS = ("k", "kh", "kl", "d", "dh", "dl", "p", "ph", "pl")
_COUNTS = ("", "t", "tl")


def _parse_number(token: Token) -> int | None:
    typed = token["signed"] or token["bare"]
    if not typed:
        return None
    return int(limits.parse_number(say("A number"), typed, -NUMBER_LIMIT, NUMBER_LIMIT))


def _is_dice_maiden(token: Token) -> bool:
    name = token["name"]
    return name in _MAIDEN_RELATIONS and (token.spaced or name not in _SHARED_WITH_MAIDEN)


def parse_match(token: Token, default: int | None = None, *, strict: bool = False) -> Match:
    """Returns the values that a token matches. If `strict`, `>7` begins at 8."""
    name, typed, number = token["name"], token["relation"], _parse_number(token)
    if number is None:
        if default is None:
            raise unreadable(token.text, say("It needs a number straight after it."))
        return Match("=", default)
    if not typed:
        return Match(_MAIDEN_RELATIONS[name] if _is_dice_maiden(token) else "=", number)
    step = {">": 1, "<": -1}.get(typed, 0)
    if step and name == "ro":
        raise _ambiguous_reroll(token, number, number + step)
    return Match(_RELATIONS[typed], number + (step if strict or name in _AVRAE_NAMES else 0))


def _ambiguous_reroll(token: Token, roll20: int, avrae: int) -> Refusal:
    typed, sign = quote(token.text), f"ro{token['relation']}="
    means = (
        say(
            "{typed} means {a} or more on Roll20, and {b} or more in Avrae.",
            typed=typed,
            a=roll20,
            b=avrae,
        )
        if avrae > roll20
        else say(
            "{typed} means {a} or less on Roll20, and {b} or less in Avrae.",
            typed=typed,
            a=roll20,
            b=avrae,
        )
    )
    advice = say("Write {one} or {other}.", one=f"{sign}{roll20}", other=f"{sign}{avrae}")
    return Refusal(sentences(means, advice))


def require_clear_end(pool: Pool, token: Token, after: str) -> None:
    """Refuses a modifier with no number, if the text `after` it could be that number or not."""
    if token["name"] not in (*_REROLLS, "e", "ie", "k") or _parse_number(token) is not None:
        return
    if found := re.match(r" [<>=!≥≤≠]*[<>=≥≤≠] ?-?[0-9]+", after):
        joined = token.text + found[0].replace(" ", "")
    elif pool.sides == "F" and (found := re.match(r"-1\b", after)):
        joined = f"{token.text}=-1"
    else:
        return
    raise Refusal(
        "{typed} could be one step or two. Write {joined}, or give {name} a number of its own.",
        typed=quote(token.text + found[0]),
        joined=joined,
        name=token.text,
    )


def modify_pool(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    if name in _REROLLS:
        return _add_reroll(pool, token)
    if name in _EXPLOSIONS:
        return _add_explosion(pool, token)
    if name in ("mi", "ma"):
        return _add_bound(pool, token)
    scoring = modify_scoring(
        pool.scoring, token, None if pool.explodes or not pool.count else pool.count
    )
    if scoring.success and name in _COUNTS and pool.explosion != "!!" and pool.count:
        lowest = pool.faces[0] - 1
        if not lowest <= scoring.success.number <= pool.faces[-1]:
            impossible = say(
                "{typed} counts dice one by one, and no {die} shows {n}.",
                typed=quote(token.text),
                die=format_node(Pool(1, pool.sides))[1:],
                n=scoring.success.number,
            )
            raise Refusal(sentences(impossible, TOTAL_ADVICE))
    failure = _simplify_match(pool, scoring.failure) if scoring.failure else None
    return replace(pool, scoring=replace(scoring, failure=failure))


def _conflict(token: Token) -> Refusal:
    return Refusal(
        "{typed} does not go with what comes before it. Keep one of them.", typed=quote(token.text)
    )


def _simplify_match(pool: Pool, found: Match) -> Match:
    """Turns a range of one face into that face: 6 or more on a d6 is a 6."""
    ends = (Match("≥", pool.faces[-1]), Match("≤", pool.faces[0]))
    return Match("=", found.number) if found in ends else found


def _add_reroll(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    once = name in ("ro", "rg") or (name == "r" and token.spaced)
    if pool.rerolls and once != pool.once:
        raise _conflict(token)
    found = parse_match(token, None if name.endswith("g") else pool.faces[0])
    return replace(pool, rerolls=(*pool.rerolls, _simplify_match(pool, found)), once=once)


def _add_explosion(pool: Pool, token: Token) -> Pool:
    name = token["name"]
    once = name == "e" and (token.spaced or _parse_number(token) is None)
    explosion = cast(Explosion, name if name[0] == "!" else "!o" if once else "!")
    if pool.explodes and explosion != pool.explosion:
        raise _conflict(token)
    found = _simplify_match(pool, parse_match(token, pool.faces[-1]))
    return replace(pool, explodes=(*pool.explodes, found), explosion=explosion)


def _add_bound(pool: Pool, token: Token) -> Pool:
    least = token["name"] == "mi"
    if token["relation"] or (pool.least if least else pool.most) is not None:
        raise _conflict(token)
    number = parse_match(token).number
    pool = replace(pool, least=number) if least else replace(pool, most=number)
    if pool.least is not None and pool.most is not None and pool.least > pool.most:
        raise _conflict(token)
    return pool


def modify_scoring(scoring: Scoring, token: Token, size: int | None) -> Scoring:
    """Adds a keep, a drop or a count. `size` is how many values are scored, if that is known."""
    name = token["name"]
    if name in _KEEP_DROPS:
        if any(keep_drop.keep for keep_drop in scoring.keep_drops):
            raise _conflict(token)
        return replace(scoring, keep_drops=(*scoring.keep_drops, _parse_keep_drop(token, size)))
    if name in _COUNTS and not scoring.success:
        return replace(scoring, success=parse_match(token))
    if name == "f" and not scoring.success:
        raise Refusal(
            "{typed} takes from a count of successes, as in 8d10>=7f1.", typed=quote(token.text)
        )
    if name == "f" and not scoring.failure:
        return replace(scoring, failure=parse_match(token))
    raise _conflict(token)


def _parse_keep_drop(token: Token, size: int | None) -> KeepDrop:
    name, number = token["name"], _parse_number(token)
    keep = name[0] == "k"
    if name == "p" and number is None:
        raise unreadable(token.text, say("For a private roll, use the visibility option."))
    if name == "p" or (name == "k" and token["relation"]):
        return KeepDrop(keep, parse_match(token))
    if token["relation"] or (name == "d" and number is None):
        raise unreadable(token.text, say("Say how many dice, as in 4d6kh3 or 4d6dl1."))
    number = 1 if number is None else number
    if size is not None:
        within(
            say("The dice kept") if keep else say("The dice dropped"), number, 0, size - (not keep)
        )
    return KeepDrop(keep, number, name in ("kl", "d", "dl", "pl"))


def with_advantage(node: Node, word: str) -> Node:
    """Gives advantage or disadvantage to the first lone d20 or, with no d20, to the only die."""
    rolled = find_pools(node)
    fitting = [pool for pool in rolled if pool.sides == 20] or (rolled if not rolled[1:] else [])
    lone = next((pool for pool in fitting if pool.count == 1 and not pool.scoring.keep_drops), None)
    if lone is None:
        raise Refusal(
            "“{word}” needs a single d20, or a roll of one die. For other dice, say which to "
            "keep: 3d6kh2, or {2d6, 2d6}kh1.",
            word=word,
        )
    scoring = replace(lone.scoring, keep_drops=(KeepDrop(True, 1, word.startswith("dis")),))
    return _replace_pool(node, lone, replace(lone, count=2, scoring=scoring))


def _replace_pool(node: Node, old: Pool, new: Pool) -> Node:
    if isinstance(node, Chain | Group):
        return replace(node, parts=tuple(_replace_pool(part, old, new) for part in node.parts))
    if isinstance(node, Call):
        return replace(node, part=_replace_pool(node.part, old, new))
    return new if node is old else node
