"""The cards that deliver an export's files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import IO

from bot.reading.files import file_name
from bot.ui.card import Card, File
from bot.ui.markup import private_card


def file_cards(parts: Sequence[IO[bytes]], name: str, whole: str) -> list[Card]:
    """Returns a private card for each file. `whole` describes an export that fits in one."""
    made = []
    for number, part in enumerate(parts, 1):
        which = f" {number} of {len(parts)}" if len(parts) > 1 else ""
        said = f"Part{which}. Import them all, in any order." if which else whole
        card = private_card(f"{said} It holds hidden rolls and NPC sheets too.")
        part.seek(0)
        suffix = "json" if part.read(1) == b"{" else "json.gz"
        made.append(replace(card, file=File(file_name(name + which, suffix), part)))
    return made
