"""A game's own subcommands in a group that a shared cog owns, such as /scene rest."""

from dataclasses import dataclass
from typing import Any

from discord import app_commands

from bot.parts import Part
from bot.registry import Registry


@dataclass(frozen=True)
class Subcommand(Part):
    """A command, written as a plain function, that joins the group of that name."""

    group: str
    command: app_commands.Command[Any, ..., Any]

    @property
    def key(self) -> str:
        """Its full name."""
        return f"{self.group} {self.command.name}"


def add_subcommands(registry: Registry, *groups: app_commands.Group) -> None:
    """Adds to each group the subcommands that games have registered for it."""
    for part in registry.of(Subcommand).values():
        for group in (group for group in groups if group.name == part.group):
            group.add_command(part.command)
