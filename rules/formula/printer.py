"""Prints a formula in a standard spelling, which parses back the same."""

from collections.abc import Sequence
from decimal import Decimal

from rules.expression import format_sides
from rules.formula.tree import Call, Chain, Formula, Group, KeepDrop, Match, Node, Pool, Scoring
from rules.text import minus

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}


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
    text = f"{pool.count}d{format_sides(pool.sides) if isinstance(pool.sides, int) else pool.sides}"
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
