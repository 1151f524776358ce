"""The catalogue: every sentence and term that the source gives a person to read."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from discord import app_commands

from bot.gateway.sync import CHOICE
from rules.messages.language import CONTEXT
from rules.vocabulary import TYPED

ROOT = Path(__file__).parents[2]
# By the name of a call, where its English is among its arguments.
KEYWORDS = {
    **dict.fromkeys(
        ("say", "unfilled", "N_", "Refusal", "Settled", "Unknown", "synonyms"), slice(0, 1)
    ),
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
def calls():
    """Each call that gives the catalogue a sentence, with its module, in the source's order."""
    found = [
        (path, node)
        for path, tree in sources().items()
        for node in ast.walk(tree)
        if (english := english_of(node)) and all(map(is_literal, english))
    ]
    return sorted(found, key=lambda each: (each[0], each[1].lineno, each[1].col_offset))


@cache
def from_source():
    """Each sentence, with the modules that have it."""
    found = defaultdict(set)
    for path, call in calls():
        for literal in english_of(call):
            found[literal.value].add(path)
    return dict(found)


def from_commands(tree):
    """The descriptions of commands and options, which discord.py holds as strings."""
    for command in tree.walk_commands():
        yield command.description
        if isinstance(command, app_commands.Command):
            yield from (option.description for option in command.parameters)


def template(tree):
    """All that there is to translate, as a gettext catalogue."""
    catalog = Catalog()
    for path, call in calls():
        one, *many = (literal.value for literal in english_of(call))
        context, _, one = one.rpartition(CONTEXT)
        typed = call.func.id == "synonyms"
        catalog.add(
            (one, *many) if many else one,
            locations=[(path, None)],
            auto_comments=["Each word that a player might type for it, with | between."] * typed,
            context=TYPED if typed else context or None,
        )
    for command in tree.walk_commands():
        where = f"/{command.qualified_name}"
        catalog.add(command.description, auto_comments=[f"Describes {where}."])
        for option in getattr(command, "parameters", ()):
            catalog.add(option.description, auto_comments=[f"Describes {option.display_name}."])
            for word in (each.name for each in option.choices if each.name == each.value):
                catalog.add(word, context=CHOICE, auto_comments=[f"For {option.display_name}."])
    return catalog
