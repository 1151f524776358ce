"""The words of a release's logs. From release 3 on the journal holds messages, not prose."""

import json

from sqlalchemy import select

from bot.store import summaries
from bot.store.schema import journal

FILE = "logs.json"


def logged(summary):
    """Returns how a stored summary reads in English now."""
    return "\n".join(map(str, summaries.unpack(summary)))


async def log_of(store, guild):
    """Returns how each step of a server's log reads in English now."""
    steps = await store.fetch(select(journal).where(journal.c.guild == guild))
    return {step["seq"]: logged(step["summary"]) for step in steps}


def keep(folder, logs):
    """Saves the logs of a release's servers."""
    (folder / FILE).write_text(json.dumps(logs, indent=0, ensure_ascii=False) + "\n", "utf-8")


def as_released(folder, guild, stored):
    """Returns how each step read in that release, given the summaries that it stored."""
    if not (folder / FILE).exists():
        return stored
    log = json.loads((folder / FILE).read_text("utf-8"))[str(guild)]
    return {seq: log[str(seq)] for seq in stored}
