"""What members and hosts use: slash commands, routes, and the command line."""

import io
import re
from contextlib import redirect_stdout, suppress

from bot.host import cli
from bot.routes import Route
from tests.released.schemas import narrowed

SUBCOMMAND, GROUP = 1, 2
_REACH = ("default_member_permissions", "contexts", "integration_types", "nsfw")


def commands(bot):
    """Each command's definition as Discord gets it, with the reach that its root gives it."""
    found = {}

    def walk(name, definition, reach):
        options = definition.get("options", [])
        nested = [option for option in options if option["type"] in (SUBCOMMAND, GROUP)]
        for option in nested:
            walk(f"{name} {option['name']}", option, reach)
        if not nested:
            by_name = {option["name"]: option for option in options}
            found[name] = {"description": definition["description"], "options": by_name, **reach}

    for root in (command.to_dict(bot.tree) for command in bot.tree.get_commands()):
        walk(root["name"], root, {key: root.get(key) for key in _REACH})
    return dict(sorted(found.items()))


def _option_breaks(place, old, new):
    if old["type"] != new["type"]:
        yield f"{place} has changed type"
    if old.get("autocomplete") and not new.get("autocomplete"):
        yield f"{place} no longer autocompletes"
    if allowed := [choice["value"] for choice in new.get("choices", ())]:
        was = [choice["value"] for choice in old.get("choices", ())] or ["other values"]
        yield from (f"{place} no longer takes {value}" for value in was if value not in allowed)
    yield from narrowed(place, old, new, ("min_value", "min_length"), ("max_value", "max_length"))


def command_breaks(old, new):
    for name, was in old.items():
        if (now := new.get(name)) is None:
            yield f"/{name} is gone"
            continue
        for key in _REACH:
            # A command may come to work in more places, and never in fewer.
            wider = isinstance(was[key], list) and set(was[key]) <= set(now[key] or ())
            if was[key] != now[key] and not wider:
                yield f"/{name} has changed its {key}"
        for key, option in was["options"].items():
            if key in now["options"]:
                yield from _option_breaks(f"/{name} {key}", option, now["options"][key])
            else:
                yield f"/{name} has lost its option {key}"
        for key, option in now["options"].items():
            if option.get("required") and not was["options"].get(key, {}).get("required"):
                yield f"/{name} now requires {key}"


def route_kinds(registry):
    """For each route, the name of the kind of record that it is on, if it is on just one."""
    kinds = {name: getattr(route, "kind", None) for name, route in registry.of(Route).items()}
    return {name: kind and kind.name for name, kind in kinds.items()}


def command_line(*words):
    """The parts of each usage line, such as `[--port VALUE]`, by subcommand."""
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        cli.main([*words, "--help"])
    usage = " ".join(printed.getvalue().partition("\n\n")[0].split()[2 + len(words) :])
    parts = re.findall(r"\[.*?\]|\S+", re.sub(r"\b[A-Z_]{2,}\b", "VALUE", usage))
    found = {" ".join(("tablerunner", *words)): [p for p in parts if p[0] not in "{."]}
    for listed in (part for part in parts if part.startswith("{")):
        for subcommand in listed.strip("{}").split(","):
            found |= command_line(*words, subcommand)
    return found


def command_line_breaks(old, new):
    for name, was in old.items():
        now = new.get(name, [])
        yield from (f"{name} has lost {p}" for p in was if p not in now and f"[{p}]" not in now)
        yield from (f"{name} now requires {p}" for p in now if p[0] != "[" and p not in was)
