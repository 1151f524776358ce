"""A save in words, on a card of its own or on that of the call or the report that it answers."""

from dataclasses import replace
from typing import Any

from bot.render.notices import Notice
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.pictures import Face
from bot.views import View
from cogs.hardware import routes
from cogs.hardware.records import SAVE, RolledSave
from rules.hardware import save
from rules.hardware.attributes import score_text
from rules.hardware.events.harm import Snapped
from rules.hardware.save import Save
from rules.text import Argument, Text, full_stop, join, labelled, listing, percent, say


def _faces(rolled: Save) -> tuple[Face, ...]:
    """Returns a save's dice for its card. A natural 1 always passes, and a 20 always fails."""
    faces = [Face(save.SIDES, number, "dropped") for number in rolled.faces]
    if faces:
        score = {1: 2, save.SIDES: -1}.get(rolled.kept, int(rolled.passed))
        faces[rolled.faces.index(rolled.kept)] = Face.scoring(save.SIDES, rolled.kept, score)
    return tuple(faces)


def _tell_dice(rolled: Save) -> list[Text]:
    """Returns a line on a save's dice, if they were two or a natural 1 or 20."""
    if rolled.faces[1:]:
        faces = listing(rolled.faces)
        return [say("The d20 rolls {faces}, and keeps {face}.", faces=faces, face=rolled.kept_text)]
    if rolled.faces and rolled.kept in (1, save.SIDES):
        return [say("The d20 rolls {face}.", face=rolled.kept_text)]
    return []


def make_notice(made: RolledSave) -> Notice:
    """An NPC's omits the score and the chance even when hidden, since it may be revealed."""
    rolled = made.save
    result: Argument = rolled.kept if rolled.faces else say("no roll")
    lines = [*_tell_dice(rolled), *filter(None, [rolled.working])]
    if not made.veiled:
        score = score_text(made.attribute, rolled.score)
        result = say("{face} against {score}", face=result, score=score)
        chance = percent(save.chance(rolled.score, rolled.difficulty))
        lines.append(say("The chance was {chance}.", chance=chance))
    lines += [Snapped().text] if made.snaps and not rolled.passed else []
    heading = join(" · ", [made.who, save.format_name(made.attribute, rolled.difficulty)])
    title = join(" · ", [rolled.verdict, result])
    tone: Tone = "good" if rolled.passed else "bad"
    told = (*lines, *filter(None, [made.note]))
    return Notice(title, told, heading, tone, _faces(rolled), made.character)


def answer_line(made: RolledSave) -> Text:
    """Returns a save as one line of a call's card."""
    rolls = _tell_dice(made.save) if made.save.difficulty else ()
    return labelled(made.who, full_stop(make_notice(made).title), *rolls, made.save.working)


def adjust_button(record: Record[Any]) -> Button:
    return Button(say("Adjust"), routes.ASK_ADJUST(record))


async def _draw(_table: Table, record: Record[RolledSave]) -> Card:
    rows = [[adjust_button(record)]] if record.value.save.faces else []
    return replace(make_notice(record.value).card(), rows=rows)


VIEW = View(SAVE, _draw)
