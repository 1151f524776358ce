"""What is written about a character, in any game: a background, and private notes."""

from dataclasses import dataclass

from rules.mistakes import read_each
from rules.text import N_, Term, Text, bounded, clip, say, tidy, width

BACKGROUND, NOTES = N_("Background"), N_("Notes")
BACKGROUND_LIMIT, NOTES_LIMIT = 1000, 2500


@dataclass(frozen=True)
class Biography:
    """The background is as public as the sheet. Notes are for its owner and GMs."""

    background: str = ""
    notes: str = ""

    def __post_init__(self) -> None:
        parts = (
            (Term(BACKGROUND), self.background, BACKGROUND_LIMIT),
            (Term(NOTES), self.notes, NOTES_LIMIT),
        )
        read_each(lambda part: bounded(*part), parts)

    @property
    def parts(self) -> dict[str, str]:
        """Each part by its label."""
        return {BACKGROUND: self.background, NOTES: self.notes}


BLANK = Biography()


def tidy_lines(text: str) -> str:
    """Returns free text with each line tidy, and at most one empty line between two."""
    paragraphs = "\n".join(map(tidy, text.splitlines())).split("\n\n")
    return "\n\n".join(filter(None, (each.strip() for each in paragraphs)))


def fit_biography(background: str, notes: str, left_out: list[Text]) -> Biography:
    """Returns as much of another program's text as a sheet holds, and notes any that is cut."""
    background, notes = tidy_lines(background), tidy_lines(notes)
    if width(background) > BACKGROUND_LIMIT or width(notes) > NOTES_LIMIT:
        left_out.append(say("The end of their biography, which is longer than a sheet holds"))
    return Biography(clip(background, BACKGROUND_LIMIT), clip(notes, NOTES_LIMIT))
