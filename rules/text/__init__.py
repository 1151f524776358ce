"""Reading text as people type it, and making the messages that they read."""

# All that this imports is for export.
# ruff: noqa: F401
# mypy: implicit-reexport

from rules.messages.compose import Argument, join, listing, plural, say, sentences, shorten
from rules.messages.length import clip, width
from rules.messages.references import Name, Typed
from rules.messages.storage import Reference, Text
from rules.messages.values import N_, Message, Notation, Term
from rules.text.anglicised import as_typed
from rules.text.letters import fold, straighten, tidy, unaccented
from rules.text.matching import candidates, exact, nearest, term, unknown
from rules.text.spelling import english_dice, in_english, to_type, typed_language
from rules.text.typed import (
    NAME_LIMIT,
    NOTE_LIMIT,
    bounded,
    clean_name,
    clean_note,
    free_name,
    numbered,
    whole_number,
)
from rules.text.wording import (
    Unfilled,
    bracketed,
    full_stop,
    labelled,
    minus,
    percent,
    quote,
    signed,
    successes,
    unfilled,
)
