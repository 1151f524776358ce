"""The catalogue: every sentence and term that the source gives a person to read."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

from discord import app_commands

ROOT = Path(__file__).parents[2]
# By the name of a call, where its English is among its arguments.
KEYWORDS = {
    **dict.fromkeys(("say", "unfilled", "N_", "Refusal", "Settled", "Unknown"), slice(0, 1)),
    "plural": slice(1, 3),
}


@cache
def sources():
    """Each module of the product, parsed, by its path."""
    paths = (path for top in ("bot", "cogs", "rules") for path in (ROOT / top).rglob("*.py"))
    return {p.relative_to(ROOT).as_posix(): ast.parse(p.read_text("utf-8")) for p in sorted(paths)}


def english_of(node):
    """The arguments of a call that are English for the catalogue, literal or not."""
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return node.args[KEYWORDS[name]] if name in KEYWORDS else []


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


@cache
def from_source():
    """Each sentence, with the modules that have it."""
    found = defaultdict(set)
    for path, tree in sources().items():
        for literal in (each for node in ast.walk(tree) for each in english_of(node)):
            if is_literal(literal):
                found[literal.value].add(path)
    return dict(found)


def from_commands(tree):
    """The descriptions of commands and options, which discord.py holds as strings."""
    for command in tree.walk_commands():
        yield command.description
        if isinstance(command, app_commands.Command):
            yield from (option.description for option in command.parameters)
