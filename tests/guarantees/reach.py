"""What the tours leave out, and so hold to no guarantee."""

from bot.routes import Route
from tests.support.touring import text_options


def _everything(bot):
    yield from (f"the route {name}" for name in bot.registry.of(Route))
    for command, options in text_options(bot).items():
        yield from (command, *(f"{command} with its option {option}" for option in options))


def unreached(bot, steps):
    """Each route, command and option that takes text, unless one of the steps is let use it."""
    missing = set(_everything(bot))
    for step in (step for step in steps if not step.refused):
        missing.discard(step.name if step.command else f"the route {step.route}")
        missing.difference_update(f"{step.name} with its option {key}" for key in step.typed)
    return sorted(missing)
