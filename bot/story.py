"""The lines of the log that tell the story, for /log recap."""

from bot.store.recap import STORY
from bot.table import Table


def mark(table: Table) -> None:
    """The next line that this step logs belongs in a recap."""
    table.touch((STORY, str(len(table.summary))))
