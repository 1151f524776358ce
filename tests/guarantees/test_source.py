"""What the project's own cogs must and must not be written with."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = [*ROOT.glob("cogs/**/*.py"), *ROOT.glob("docs/example/**/*.py")]


def nodes(*sorts):
    for path in GAMES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, sorts):
                yield path.relative_to(ROOT), node


def taken_from_the_platform():
    """Each function and class of `bot` that a cog imports, or reaches through a module."""
    modules = {}
    for path, node in nodes(ast.ImportFrom):
        for alias in node.names if (node.module or "").split(".")[0] == "bot" else ():
            home = import_module(node.module)
            thing = getattr(home, alias.name, None) or import_module(f"{node.module}.{alias.name}")
            modules[path, alias.asname or alias.name] = thing
            yield thing
    for path, node in nodes(ast.Attribute):
        module = modules.get((path, getattr(node.value, "id", None)))
        if inspect.ismodule(module):
            yield getattr(module, node.attr, None)


def test_whatever_a_cog_imports_from_the_platform_has_a_docstring():
    bare = {
        f"{thing.__module__}.{thing.__name__}"
        for thing in taken_from_the_platform()
        if (inspect.isfunction(thing) or inspect.isclass(thing))
        and thing.__module__.startswith("bot.")
        and "<locals>" not in thing.__qualname__
        # A dataclass with none is given its signature.
        and (not thing.__doc__ or thing.__doc__.startswith(f"{thing.__name__}("))
    }
    assert not bare


def test_no_cog_sets_a_steps_visibility_by_hand():
    assigned = [
        f"{path}:{node.lineno}"
        for path, node in nodes(ast.Attribute)
        if node.attr == "visibility" and isinstance(node.ctx, ast.Store)
    ]
    assert not assigned
