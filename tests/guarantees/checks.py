"""Finding each permission check in the source, and seeing which of them a refusal came through."""

import ast
import logging
import traceback
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]

# A `require_*` function is about permission if it reads one of these, or calls one that is.
_RIGHTS = {"gm", "manager", "controls", "sees", "viewer", "user"}
# These read who is asking only to count what they own.
_LIMITS = {"require_share", "require_within_limits", "_require_shares"}
# These refuse someone else's character, unless they are given a wider reach.
_FINDERS = {"roster.find", "roster.find_to_edit"}


@dataclass(frozen=True, order=True)
class Check:
    file: Path
    line: int
    last_line: int
    source: str

    def __str__(self):
        return f"{self.file.relative_to(ROOT)}:{self.line} {self.source}"


def _called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _guards(nodes):
    functions = [n for n in nodes if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    reads = [
        (function.name, {getattr(n, "attr", "") or _called(n) for n in ast.walk(function)})
        for function in functions
        if function.name.lstrip("_").startswith("require_")
    ]
    guards = set()
    while more := {name for name, read in reads if read & (_RIGHTS | guards)} - guards:
        guards |= more
    return guards - _LIMITS


def _finds_own(call):
    if ast.unparse(call.func) not in _FINDERS:
        return False
    name, *reach = map(ast.unparse, (*call.args[2:], *(k.value for k in call.keywords)))
    # An autocomplete's refusal is an empty list, which leaves no trace.
    return name != "None" and "options" not in name and reach in ([], ["'own'"])


def permission_checks():
    files = [path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py")]
    nodes = [(file, n) for file in files for n in ast.walk(ast.parse(file.read_text("utf-8")))]
    guards = _guards(node for _, node in nodes)
    return {
        Check(file, node.lineno, node.end_lineno, ast.unparse(node))
        for file, node in nodes
        if isinstance(node, ast.Call) and (_called(node) in guards or _finds_own(node))
    }


class Refusals:
    """Keeps the places that each refusal was raised through, from the dispatcher's log."""

    def __init__(self):
        self.places = set()

    def _note(self, record):
        error = record.exc_info[1] if record.exc_info else None
        while error:
            frames = traceback.walk_tb(error.__traceback__)
            self.places |= {(Path(frame.f_code.co_filename), line) for frame, line in frames}
            error = error.__cause__
        return record.levelno > logging.INFO  # Spares pytest the formatting of each trace.

    def saw(self, check):
        lines = range(check.line, check.last_line + 1)
        return any((check.file, line) in self.places for line in lines)

    @contextmanager
    def listening(self):
        log = logging.getLogger("bot.gateway.dispatch")
        level = log.level
        log.setLevel(logging.DEBUG)
        log.addFilter(self._note)
        try:
            yield
        finally:
            log.setLevel(level)
            log.removeFilter(self._note)
