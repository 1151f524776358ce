"""Writing a formula back: in one spelling, which reads back the same, and in plain words."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.formula.tree import Call, Chain, Cut, Formula, Group, Match, Node, Pool, Sieve, walk
from rules.text import listing, minus

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
_EXPLOSIONS = {
    "!": "adds a die, which can explode too",
    "!o": "adds one die, which cannot explode",
    "!!": "is rolled again and added to the same die",
    "!p": "adds a die at −1, which can explode too",
}
_DICE: dict[int | str, str] = {"F": "each die is −1, 0 or +1", "66": "two d6, as tens and units"}


def written(formulas: Sequence[Formula]) -> str:
    return "; ".join(map(_formula, formulas))


def _formula(formula: Formula) -> str:
    text = spelled(formula.node)
    if formula.target:
        text = f"({text}){_relation(formula.target)}"
    return f"{formula.times}x {text}" if formula.times > 1 else text


def spelled(node: Node) -> str:
    match node:
        case Decimal():
            return f"{node.normalize():f}"
        case Pool():
            return _pool(node)
        case Group():
            return f"{{{', '.join(map(spelled, node.parts))}}}{_sieve(node.sieve)}"
        case Call("-", part):
            return f"−{_within(part, bare_product=False)}"
        case Call(name, part):
            return f"{name}({spelled(part)})"
        case Chain():
            signs = ("", *(_SIGNS[sign] for sign in node.signs))
            parts = (_within(part, bare_product=node.is_sum) for part in node.parts)
            return "".join(sign + part for sign, part in zip(signs, parts, strict=True))


def _within(part: Node, *, bare_product: bool) -> str:
    """A count is bracketed too, so that nobody takes what follows for more of its target."""
    loose = isinstance(part, Chain) and (part.is_sum or not bare_product)
    counts = isinstance(part, Pool | Group) and part.sieve.success
    return f"({spelled(part)})" if loose or counts else spelled(part)


def _relation(match: Match) -> str:
    return f"{match.relation}{minus(match.number)}"


def _short(match: Match) -> str:
    return str(match.number) if match.relation == "=" and match.number >= 0 else _relation(match)


def _pool(pool: Pool) -> str:
    text = f"{pool.count}d{'(66)' if pool.sides == 66 else pool.sides}"
    text += "".join(f"{'ro' if pool.once else 'r'}{_short(match)}" for match in pool.rerolls)
    after = "".join(f"{n}{v}" for n, v in (("mi", pool.least), ("ma", pool.most)) if v is not None)
    after += _sieve(pool.sieve)
    # The highest face goes without saying, unless what follows could be taken for the face.
    if pool.explodes == (Match("=", pool.faces[-1]),) and not (
        after and (pool.explosion in ("!o", "!p") or after[0] not in "kdm")
    ):
        return text + pool.explosion + after
    return text + "".join(pool.explosion + _short(match) for match in pool.explodes) + after


def _sieve(sieve: Sieve) -> str:
    success = _relation(sieve.success) if sieve.success else ""
    failure = f"f{_short(sieve.failure)}" if sieve.failure else ""
    return "".join(map(_cut, sieve.cuts)) + success + failure


def _cut(cut: Cut) -> str:
    if isinstance(cut.which, Match):
        return f"{'k' if cut.keep else 'p'}{_relation(cut.which)}"
    return f"{'k' if cut.keep else 'd'}{'l' if cut.lowest else 'h'}{cut.which}"


def explained(formulas: Sequence[Formula]) -> tuple[str, ...]:
    """A sentence for each part that someone used to another bot might read another way."""
    return tuple(dict.fromkeys(line for formula in formulas for line in _sentences(formula)))


def _sentences(formula: Formula) -> Iterator[str]:
    nodes = list(walk(formula.node))
    for node in nodes:
        if isinstance(node, Pool | Group) and (steps := list(_steps(node))):
            yield f"{'; '.join(steps).capitalize()}."
    fractional = any(
        "/" in node.signs if isinstance(node, Chain) else isinstance(node, Decimal) and node % 1
        for node in nodes
    )
    if fractional and not any(isinstance(n, Call) and n.name not in ("-", "abs") for n in nodes):
        yield "Rounded down."
    if formula.target:
        yield f"The total needs to be {_values(formula.target)}."


def _values(*matches: Match) -> str:
    ends = {"=": "", "≥": " or more", "≤": " or less"}
    return listing((f"{minus(match.number)}{ends[match.relation]}" for match in matches), "or")


def _steps(node: Pool | Group) -> Iterator[str]:
    steps = list(_throwing(node)) if isinstance(node, Pool) else []
    yield from steps
    for cut in node.sieve.cuts:
        verb = "keep" if cut.keep else "drop"
        if isinstance(cut.which, Match):
            yield f"{verb} each {_values(cut.which)}"
        elif steps:  # On its own, the struck dice say it.
            yield f"then {verb} the {'lowest' if cut.lowest else 'highest'} {cut.which}"
    if node.sieve.success:
        yield f"each {_values(node.sieve.success)} is a success"
    if node.sieve.failure:
        yield f"each {_values(node.sieve.failure)} takes one away"


def _throwing(pool: Pool) -> Iterator[str]:
    if pool.sides in _DICE:
        yield _DICE[pool.sides]
    if pool.rerolls:
        until = "once" if pool.once else "until none is left"
        yield f"reroll each {_values(*pool.rerolls)} {until}"
    if pool.explodes:
        yield f"each {_values(*pool.explodes)} {_EXPLOSIONS[pool.explosion]}"
    if pool.least is not None:
        yield f"a die counts as at least {pool.least}"
    if pool.most is not None:
        yield f"a die counts as at most {pool.most}"
