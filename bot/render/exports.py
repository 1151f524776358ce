"""The cards that deliver an export's files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import IO

from bot.reading.files import file_name
from bot.ui.card import Card, File
from bot.ui.markup import private_card
from rules.text import Text, say, sentences


def file_cards(parts: Sequence[IO[bytes]], name: str, whole: Text) -> list[Card]:
    """Returns a private card for each file. `whole` describes an export that fits in one."""
    made = []
    for number, part in enumerate(parts, 1):
        said, stem = whole, name
        if len(parts) > 1:
            said = say(
                "Part {n} of {parts}. Import them all, in any order.", n=number, parts=len(parts)
            )
            stem = f"{name}-{number}-of-{len(parts)}"  # A file's name is ASCII in every language.
        card = private_card(sentences(said, say("It holds hidden rolls and NPC sheets too.")))
        part.seek(0)
        suffix = "json" if part.read(1) == b"{" else "json.gz"
        made.append(replace(card, file=File(file_name(stem, suffix), part)))
    return made
