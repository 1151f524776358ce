"""A ladder in full, and the form that edits it."""

from bot.ui.card import Card, Field, Form
from bot.ui.markup import bold, plain
from cogs.rundown import routes
from cogs.rundown.records import ChaseRecord
from rules.rundown.ladder import Ladder
from rules.rundown.rung_marks import EXAMPLE


def rungs_field(ladder: Ladder | None) -> Field:
    hint = f"Such as: {EXAMPLE}. A toll can name its skill"
    return Field(
        "rungs", "Six rungs, one a line", str(ladder or ""), hint, long=True, required=True
    )


def ladder_form(record: ChaseRecord) -> Form:
    return Form(
        "This chase's ladder", routes.EDIT_LADDER(record), (rungs_field(record.value.ladder),)
    )


def draw_ladder(title: str, shown: Ladder) -> Card:
    lines = [
        " · ".join([f"{number}. {plain(rung.quoted_obstacle)}", *map(bold, rung.marks)])
        for number, rung in enumerate(shown.rungs, 1)
    ]
    return Card(plain(title), lines, private=True)
