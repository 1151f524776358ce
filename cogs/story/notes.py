"""/note: a line for the log and the next recap."""

from typing import Any

from bot import roster
from bot.render.notices import NOTICE, Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from bot.ui.markup import private_card
from rules.errors import Refusal
from rules.text import labelled, say


async def add_note(table: Table, text: str, hidden: bool, name: str | None) -> Reply:
    if not (said := table.note(text)):
        raise Refusal("A note needs some words.")
    about: Record[Any] | None = await roster.find(table, None, name, "known") if name else None
    heading = say("Note on {name}", name=about.name) if about else say("Note")
    if hidden:
        # A GM's is for GMs, and a player's for them and their GMs.
        table.roll_as("secret" if table.gm else "gm")
    table.mark_for_recap()
    table.log(labelled(heading, said), about)
    if hidden:
        return private_card(
            say("Noted, for GMs alone: {note}", note=said)
            if table.gm
            else say("Noted, for you and GMs alone: {note}", note=said)
        )
    return Show(await table.add(NOTICE, Notice(heading, (said,))))
