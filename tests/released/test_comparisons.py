"""The contract's comparisons fail on a break, and accept growth."""

import pytest

from tests.released import interface


def command(**options):
    reach = dict.fromkeys(("default_member_permissions", "contexts", "integration_types", "nsfw"))
    return {"x": {"options": {key: {"type": 3, **o} for key, o in options.items()}, **reach}}


def one_of(*values):
    return {"choices": [{"value": value} for value in values]}


NEEDED = {"required": True}


@pytest.mark.parametrize(
    ("now", "said"),
    [
        (command(name={"description": "New"}, sort=one_of("a", "b", "c"), extra={}), ""),
        (command(title=NEEDED, sort=one_of("a", "b")), "lost its option name"),
        (command(name=NEEDED, sort=one_of("a")), "no longer takes b"),
        (command(name=NEEDED, sort=one_of("a", "b") | NEEDED), "now requires sort"),
        (command(name={"type": 4}, sort=one_of("a", "b")), "changed type"),
        (command(name={"max_length": 9}, sort=one_of("a", "b")), "tighter max_length"),
        ({}, "is gone"),
    ],
)
def test_commands(now, said):
    breaks = list(interface.command_breaks(command(name=NEEDED, sort=one_of("a", "b")), now))
    assert said in " ".join(breaks) and bool(said) == bool(breaks)
