"""The start card, with a choice for each game. The greeting, /help and the demo show it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot import languages
from bot.access import ANYONE, gm
from bot.guides import Guide
from bot.parts import Part
from bot.play import PLAY
from bot.registry import Registry
from bot.routes import PlainRoute
from bot.table import Table
from bot.ui import dice_faces
from bot.ui.canvas import GOOD, GROUND, INK, WIDTH, Canvas
from bot.ui.card import Button, Card, Show
from bot.ui.markup import bold
from bot.ui.pictures import Face, Picture
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.text import Text, join, labelled, listing, say

# The pages of /help, which handles it. The argument after the page's name is its number.
HELP = PlainRoute[str | None, int]("help", ANYONE, prompt=True)
# Lists the actions that the member may undo, for the board. /undo handles it.
UNDO = PlainRoute[()]("undo.list", ANYONE)
LANGUAGE_SETTER = gm(say("Only a GM can change the language."))
# Sets the table's language, and shows the start card in it. /settings handles it.
SPEAK = PlainRoute[str]("start.language", LANGUAGE_SETTER)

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


def play_button(registry: Registry, guide: Guide) -> Button:
    """Returns **Play**, for a guide's game."""
    return Button(
        say("Play"), PLAY(guide.sheets if guide.sheets in registry.sheets else ""), "green"
    )


def language_button(code: str) -> Button:
    """Returns the button that picks a language, which says so in that language."""
    label = words(say("Play in English"), languages.load(code))
    return Button(label, SPEAK(code), "green")


def card(
    registry: Registry,
    link: Callable[[Guide], str] | None = None,
    *,
    guides: Sequence[Guide] = (),
    language: Language = ENGLISH,
) -> Card:
    """Returns the start card, for some of the games or else for all. Each leads to its /play.

    `link` makes other links for them.
    """
    buttons, dice, names = [], [], []
    for guide in guides or registry.guides.values():
        opening, sheets = registry.of(Opening).get(guide.title), registry.sheets.get(guide.sheets)
        names.append(name := sheets.title if sheets else guide.title)
        label = labelled(name, opening.label) if opening else name
        usual = PLAY(sheets.game) if sheets else HELP(guide.title, 0)
        buttons.append(Button(label, link(guide) if link else usual, "blue"))
        if opening:
            dice.append((name, words(opening.label, language), opening.face, guide.accent or GOOD))
    shown = tuple(dice[:_ACROSS])
    alt = say("A die for each game: {games}.", games=join(", ", (name for name, *_ in shown)))
    banner = Picture(_banner, (shown,), alt) if shown else None
    lines = [
        say("I roll the dice and keep the books for {games}.", games=listing(map(bold, names))),
        say("What shall we play?"),
    ]
    footer = say("/play is the one command to learn. It always shows what you can do next.")
    return Card(_NAME, lines, rows=[buttons], footer=footer, picture=banner, language=language)


def _banner(choices: tuple[tuple[str, str, Face, str], ...]) -> bytes:
    canvas, room = Canvas(272), WIDTH / len(choices) - 12
    for at, (title, label, face, accent) in enumerate(choices):
        x = WIDTH * (at + 0.5) / len(choices)
        dice_faces.draw_die(canvas, face, (x, 92), 1.1, (accent, INK, GROUND))
        canvas.text(x, 198, title, 34, bold=True, room=room)
        canvas.text(x, 238, label, 26, accent, room=room)
    return canvas.png()
