"""The start card, with a choice for each game. The greeting, /help and the demo show it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.access import ANYONE
from bot.guides import Guide
from bot.parts import Part
from bot.registry import Registry
from bot.routes import PlainRoute
from bot.table import Table
from bot.ui import dice_faces
from bot.ui.canvas import GOOD, GROUND, INK, WIDTH, Canvas, can_letter
from bot.ui.card import Button, Card, Show
from bot.ui.markup import bold
from bot.ui.pictures import Face, Picture
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.text import Text, join, listing, say

# The pages of /help, which handles it. The argument after the page's name is its number.
HELP = PlainRoute[str | None, int]("help", ANYONE, prompt=True)
# Asks for a new character of a game. /character handles it.
NEW_CHARACTER = PlainRoute[str]("ch.new", ANYONE)
# Lists the actions that the member may undo, for the board. /undo handles it.
UNDO = PlainRoute[()]("undo.list", ANYONE)

_NAME = "Tablerunner"
_ACROSS = 4


@dataclass(frozen=True)
class Opening(Part):
    """A game's choice on the start card: its label, its die, and how the demo sets it up."""

    guide: Guide
    label: Text
    face: Face
    # Sets the demo's channel for play, with the characters that the guide's cues have made.
    stage: Callable[[Table], Awaitable[Sequence[Card | Show]]]

    @property
    def key(self) -> str:
        """Its guide's title."""
        return self.guide.title


def card(
    registry: Registry,
    link: Callable[[str], str] = lambda title: HELP(title, 0),
    *,
    language: Language = ENGLISH,
) -> Card:
    """Returns the start card. `link` makes a button's link from a game's title.

    `language` is that of the banner, whose labels are painted.
    """
    buttons, dice = [], []
    for title, guide in registry.guides.items():
        opening = registry.of(Opening).get(title)
        label, face = (opening.label, opening.face) if opening else (title, None)
        buttons.append(Button(label, link(title), "blue"))
        dice += [(words(label, language), title, face, guide.accent or GOOD)] if face else []
    shown = tuple(die for die in dice if can_letter(die[0] + die[1]))[:_ACROSS]
    choices = (say("{choice} in {game}", choice=label, game=title) for label, title, *_ in shown)
    alt = say("A die for each choice: {choices}.", choices=join(", ", choices))
    banner = Picture(_banner, (shown,), alt) if shown else None
    games = listing(map(bold, registry.guides))
    lines = [
        say("I roll the dice and keep the books for {games}.", games=games),
        say("What shall we play?"),
    ]
    return Card(_NAME, lines, rows=[buttons], picture=banner)


def _banner(choices: tuple[tuple[str, str, Face, str], ...]) -> bytes:
    canvas = Canvas(272)
    for at, (label, title, face, accent) in enumerate(choices):
        x = WIDTH * (at + 0.5) / len(choices)
        dice_faces.draw_die(canvas, face, (x, 92), 1.1, (accent, INK, GROUND))
        canvas.text(x, 198, label, 34, bold=True)
        canvas.text(x, 238, title, 26, accent)
    return canvas.png()
