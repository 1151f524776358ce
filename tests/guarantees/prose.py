"""Finds English in the source that no catalogue would reach. Run it with paths, to list theirs."""

import ast
import re
import sys

from rules.messages.values import Slot, parse
from tests.support.catalogue import ROOT, english_of, is_literal, sources

# These speak only to the host, whose terminal and log are in English, or read what was stored.
EXEMPT = (
    *("bot/host/", "bot/config.py", "bot/errors.py", "bot/gateway/failures.py"),
    *("bot/store/maintenance/", "bot/store/migrations/", "bot/store/postgres.py"),
    *(
        "bot/store/faults.py",
        "bot/store/reader.py",
        "bot/store/released_prose.py",
        "rules/messages/",
        "rules/errors.py",
    ),
)
# At the end of a line: its strings are read by the bot or its host, and shown to no player.
WAIVER = "# Not shown."
_FOR_PROGRAMMERS = re.compile(
    r"log\.\w+|re\.\w+|\w+Error|Unreachable|Cue|text|sa\.text"
    # The catalogue takes these from the commands themselves.
    r"|describe|Group|(\w+\.)?command"
)
_FILLED_LATER = ("N_", "unfilled")
_SQL = re.compile(r"\b(SELECT|CREATE|DELETE|UPDATE|INSERT|PRAGMA)\b")
_SENTENCE = re.compile(r"\b[A-Z][a-z']* [a-z]{2,}|[a-z]{2,} [a-z]{2,}[.?:]|^[ ,·(]+[a-z]{2,}")
_GLUED = re.compile(r"[A-Za-z]{2,} | [A-Za-z]{2,}")
# By the name of a call, its positional arguments that a person reads.
_SHOWN = {
    **dict.fromkeys(("Button", "Card", "Form", "menu", "bold", "private_card", "table.log"), (0,)),
    **dict.fromkeys(("Notice", "Who", "gm", "manager", "within", "table.require_gm"), (0,)),
    **{"Option": (0, 2), "Field": (1, 3), "Wait": (0, 1), "confirm_card": (0, 1)},
}
# By the name of a call, the argument that a stats reader takes.
_STATS = {"Foe": slice(0, 1), "ReadyMade": slice(4, 5), "Kit": slice(1, 2)}


def _is_words(node):
    """Whether an expression can be a literal with a word in it."""
    if isinstance(node, ast.IfExp):
        return _is_words(node.body) or _is_words(node.orelse)
    if isinstance(node, ast.BoolOp):
        return any(map(_is_words, node.values))
    return is_literal(node) and bool(re.search(r"[A-Za-z]{2,}", node.value))


def _call_faults(call):
    name, english = ast.unparse(call.func), english_of(call)
    given = {each.arg for each in call.keywords} | ({"n"} if name == "plural" else set())
    if not english:
        shown = [call.args[at] for at in _SHOWN.get(name, ()) if at < len(call.args)]
        yield from (f"{name} shows a plain string" for each in shown if _is_words(each))
    elif all(map(is_literal, english)):
        slots = {p.name for each in english for p in parse(each.value) if type(p) is Slot}
        counted = given & {"n"} if name == "plural" else set()
        if name not in _FILLED_LATER and slots | counted != given:
            yield f"its slots are {sorted(slots)}, and its arguments {sorted(map(str, given))}"
    elif given or name in ("say", *_FILLED_LATER) or isinstance(english[0], ast.JoinedStr):
        yield f"the English of {name} is not a literal"
    elif _is_words(english[0]):
        yield f"{name} is given a plain string"
    for each in call.keywords if english else ():
        if _is_words(each.value):
            yield f"the argument {each.arg} is a plain string"


def _faults(node):
    if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and is_literal(node.value)):
        return
    below = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        if _FOR_PROGRAMMERS.fullmatch(ast.unparse(node.func)):
            return
        yield from ((node, fault) for fault in _call_faults(node))
        below = [each for each in below if not (each in english_of(node) and is_literal(each))]
        stats = node.args[_STATS.get(ast.unparse(node.func), slice(0))]
        below = [each for each in below if each not in stats]
    elif isinstance(node, ast.JoinedStr):
        words = "".join(each.value if is_literal(each) else "0" for each in node.values)
        if _GLUED.search(words) and not _SQL.search(words) and "(?" not in words:
            yield node, "an f-string holds English"
        below = [each for each in below if not is_literal(each)]
    elif is_literal(node) and _SENTENCE.search(node.value) and not _SQL.search(node.value):
        typed = node.value.startswith("/")  # A command, as it is typed.
        yield from () if typed else [(node, "a plain string holds English")]
    for each in below:
        yield from _faults(each)


def faults(*within):
    for path, tree in sources().items():
        if path.startswith(within or "") and not path.startswith(EXEMPT):
            lines = (ROOT / path).read_text("utf-8").splitlines()
            for node, fault in _faults(tree):
                if not any(WAIVER in line for line in lines[node.lineno - 1 : node.end_lineno]):
                    yield f"{path}:{node.lineno}: {fault}: {ast.unparse(node):.70}"


if __name__ == "__main__":
    print(*faults(*sys.argv[1:]), sep="\n")
