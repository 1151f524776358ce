"""A ladder in full, and the form that edits it."""

from bot.ui.card import Card, Field, Form
from bot.ui.markup import bold
from cogs.rundown import routes
from cogs.rundown.records import ChaseRecord
from rules.messages.values import Markdown
from rules.rundown.ladder import Ladder
from rules.rundown.ladder_text import ladder_text, quoted_obstacle
from rules.rundown.rung_marks import EXAMPLE
from rules.text import Text, join, say


def rungs_field(ladder: Ladder | None) -> Field:
    hint = say("Such as: {example}. A toll can name its skill", example=EXAMPLE)
    rungs = ladder_text(ladder) if ladder else ""
    return Field("rungs", say("Six rungs, one a line"), rungs, hint, long=True, required=True)


def ladder_form(record: ChaseRecord) -> Form:
    return Form(
        say("This chase's ladder"), routes.EDIT_LADDER(record), (rungs_field(record.value.ladder),)
    )


def draw_ladder(title: Text, shown: Ladder) -> Card:
    rungs = (join(" · ", [quoted_obstacle(rung), *map(bold, rung.marks)]) for rung in shown.rungs)
    lines = [join("", [Markdown(f"{n}. "), rung]) for n, rung in enumerate(rungs, 1)]
    return Card(title, lines, private=True)
