"""Prints a formula in a standard spelling, which parses back the same, and explains it in words."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.formula.tree import (
    Call,
    Chain,
    Formula,
    Group,
    KeepDrop,
    Match,
    Node,
    Pool,
    Scoring,
    walk,
)
from rules.text import listing, minus

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
_EXPLOSIONS = {
    "!": "adds a die, which can explode too",
    "!o": "adds one die, which cannot explode",
    "!!": "is rolled again and added to the same die",
    "!p": "adds a die at −1, which can explode too",
}
_DICE: dict[int | str, str] = {"F": "each die is −1, 0 or +1", "66": "two d6, as tens and units"}


def format_formulas(formulas: Sequence[Formula]) -> str:
    return "; ".join(map(_format_formula, formulas))


def _format_formula(formula: Formula) -> str:
    text = format_node(formula.node)
    if formula.target:
        text = f"({text}){_format_relation(formula.target)}"
    return f"{formula.times}x {text}" if formula.times > 1 else text


def format_node(node: Node) -> str:
    match node:
        case Decimal():
            return f"{node.normalize():f}"
        case Pool():
            return _format_pool(node)
        case Group():
            return f"{{{', '.join(map(format_node, node.parts))}}}{_format_scoring(node.scoring)}"
        case Call("-", part):
            return f"−{_format_operand(part, bare_product=False)}"
        case Call(name, part):
            return f"{name}({format_node(part)})"
        case Chain():
            signs = ("", *(_SIGNS[sign] for sign in node.signs))
            parts = (_format_operand(part, bare_product=node.is_sum) for part in node.parts)
            return "".join(sign + part for sign, part in zip(signs, parts, strict=True))


def _format_operand(part: Node, *, bare_product: bool) -> str:
    """Formats an operand, in brackets if need be.

    A count is bracketed too, so that nobody takes what follows for more of its target.
    """
    loose = isinstance(part, Chain) and (part.is_sum or not bare_product)
    counts = isinstance(part, Pool | Group) and part.scoring.success
    return f"({format_node(part)})" if loose or counts else format_node(part)


def _format_relation(match: Match) -> str:
    return f"{match.relation}{minus(match.number)}"


def _format_match(match: Match) -> str:
    return (
        str(match.number)
        if match.relation == "=" and match.number >= 0
        else _format_relation(match)
    )


def _format_pool(pool: Pool) -> str:
    text = f"{pool.count}d{'(66)' if pool.sides == 66 else pool.sides}"
    text += "".join(f"{'ro' if pool.once else 'r'}{_format_match(match)}" for match in pool.rerolls)
    after = "".join(f"{n}{v}" for n, v in (("mi", pool.least), ("ma", pool.most)) if v is not None)
    after += _format_scoring(pool.scoring)
    # The highest face goes without saying, unless what follows could be taken for the face.
    if pool.explodes == (Match("=", pool.faces[-1]),) and not (
        after and (pool.explosion in ("!o", "!p") or after[0] not in "kdm")
    ):
        return text + pool.explosion + after
    return text + "".join(pool.explosion + _format_match(match) for match in pool.explodes) + after


def _format_scoring(scoring: Scoring) -> str:
    success = _format_relation(scoring.success) if scoring.success else ""
    failure = f"f{_format_match(scoring.failure)}" if scoring.failure else ""
    return "".join(map(_format_keep_drop, scoring.keep_drops)) + success + failure


def _format_keep_drop(keep_drop: KeepDrop) -> str:
    if isinstance(keep_drop.which, Match):
        return f"{'k' if keep_drop.keep else 'p'}{_format_relation(keep_drop.which)}"
    return f"{'k' if keep_drop.keep else 'd'}{'l' if keep_drop.lowest else 'h'}{keep_drop.which}"


def explain_formulas(formulas: Sequence[Formula]) -> tuple[str, ...]:
    """Returns a sentence for each part that another bot might read another way."""
    return tuple(dict.fromkeys(line for formula in formulas for line in _explain_formula(formula)))


def _explain_formula(formula: Formula) -> Iterator[str]:
    nodes = list(walk(formula.node))
    for node in nodes:
        if isinstance(node, Pool | Group) and (steps := list(_explain_dice(node))):
            yield f"{'; '.join(steps).capitalize()}."
    fractional = any(
        "/" in node.signs if isinstance(node, Chain) else isinstance(node, Decimal) and node % 1
        for node in nodes
    )
    if fractional and not any(isinstance(n, Call) and n.name not in ("-", "abs") for n in nodes):
        yield "Rounded down."
    if formula.target:
        yield f"The total needs to be {_describe_matches(formula.target)}."


def _describe_matches(*matches: Match) -> str:
    ends = {"=": "", "≥": " or more", "≤": " or less"}
    return listing((f"{minus(match.number)}{ends[match.relation]}" for match in matches), "or")


def _explain_dice(node: Pool | Group) -> Iterator[str]:
    steps = list(_explain_throwing(node)) if isinstance(node, Pool) else []
    yield from steps
    for keep_drop in node.scoring.keep_drops:
        verb = "keep" if keep_drop.keep else "drop"
        if isinstance(keep_drop.which, Match):
            yield f"{verb} each {_describe_matches(keep_drop.which)}"
        elif steps:  # On its own, the struck dice say it.
            yield f"then {verb} the {'lowest' if keep_drop.lowest else 'highest'} {keep_drop.which}"
    if node.scoring.success:
        yield f"each {_describe_matches(node.scoring.success)} is a success"
    if node.scoring.failure:
        yield f"each {_describe_matches(node.scoring.failure)} takes one away"


def _explain_throwing(pool: Pool) -> Iterator[str]:
    if pool.sides in _DICE:
        yield _DICE[pool.sides]
    if pool.rerolls:
        until = "once" if pool.once else "until none is left"
        yield f"reroll each {_describe_matches(*pool.rerolls)} {until}"
    if pool.explodes:
        yield f"each {_describe_matches(*pool.explodes)} {_EXPLOSIONS[pool.explosion]}"
    if pool.least is not None:
        yield f"a die counts as at least {pool.least}"
    if pool.most is not None:
        yield f"a die counts as at most {pool.most}"
