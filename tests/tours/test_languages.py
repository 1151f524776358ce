"""Every tour is played in every language, with the taps that it made in English."""

import re
from dataclasses import replace

import pytest

from bot import languages
from bot.scenes.rules import registered_rules
from tests.support.table import Card
from tests.support.touring import take_tour
from tests.tours import TOURS


class Tape:
    """Notes what a tour reads on English cards, and gives it the same on translated ones."""

    def __init__(self, monkeypatch):
        self.noted, self.at = [], None
        for name in ("text", "title", "buttons", "options"):
            monkeypatch.setattr(Card, name, property(self._taped(getattr(Card, name).fget)))
        for name, found in (("button", self._buttons), ("option", self._options)):
            monkeypatch.setattr(Card, name, self._by_place(getattr(Card, name), found))
        monkeypatch.setattr(Card, "__repr__", lambda card: repr(card.stored.embeds))

    def note(self, read):
        if self.at is None:
            self.noted.append(read())
            return self.noted[-1]
        self.at += 1
        return self.noted[self.at - 1]

    def _taped(self, read):
        return lambda card: self.note(lambda: read(card))

    def _by_place(self, find, every):
        def taped(card, *label):
            offered = [None, *every(card)]
            return offered[self.note(lambda: offered.index(find(card, *label)))]

        return taped

    @staticmethod
    def _buttons(card):
        return [each["custom_id"] for each in card.components]

    @staticmethod
    def _options(card):
        return [(c["custom_id"], o["value"]) for c in card.components for o in c.get("options", ())]


def labels_of(answer):
    """The texts of a card, or of a form, which are cut if they run long."""
    if isinstance(answer, Card):
        parts = [part for c in answer.components for part in (c, *c.get("options", ()))]
        for embed in answer.stored.embeds:
            texts = (embed.get("description", ""), *(f["value"] for f in embed.get("fields", ())))
            parts += [{"label": text} for text in texts]
    else:
        parts = [answer.modal, *answer.modal["components"]]
    # An option's description is often the opening of a longer text.
    keys = ("title", "label", "placeholder", *["description"] * (not isinstance(answer, Card)))
    return [part.get(key, "") for part in parts for key in keys]


@pytest.mark.long
@pytest.mark.parametrize("name", TOURS)
async def test_a_tour_plays_the_same_in_every_language(table, name, monkeypatch):
    tape, cut_short = Tape(monkeypatch), set()
    foes = {foe for rules in registered_rules(table.env.bot.registry) for foe in rules.templates}
    copies = re.compile(rf"\b(?:{'|'.join(sorted(foes, key=len, reverse=True))})\b")

    async def take(step):
        """A copy of a stock foe is named in the table's language, and so is typed in it."""
        state = (
            await fresh.state() if any(copies.search(str(v)) for v in step.typed.values()) else {}
        )
        names = " ".join(row["name"] or "" for row in state.values())

        def renamed(foe):
            theirs = language.sentence(foe[0])
            return theirs if theirs in names else foe[0]

        typed = {k: copies.sub(renamed, v) if type(v) is str else v for k, v in step.typed.items()}
        answer = await replace(step, typed=typed).take()
        labels = labels_of(answer)
        pairs = zip(labels, tape.note(lambda: labels), strict=False)
        cut_short.update(ours for ours, en in pairs if ours.endswith("…") and "…" not in en)
        return answer

    for language in map(languages.load, languages.CODES):
        fresh = await table.elsewhere()
        await fresh.gm.run("settings", language=language.code)
        await take_tour(TOURS[name], fresh, take)
        tape.at = 0
    assert not cut_short, "\n".join(sorted(cut_short))


@pytest.mark.long
@pytest.mark.parametrize("code", languages.CODES[1:])
async def test_no_topic_of_the_help_or_the_rules_is_cut_short(table, code):
    registry = table.env.bot.registry
    await table.gm.run("settings", language=code)
    guides = registry.guides.values()
    asked = [("rules", f"{topic.name} {guide.title}") for guide in guides for topic in guide.topics]
    asked += [("help", topic) for topic in ("privacy", *registry.guides)]
    for command, topic in asked:
        table.env.backend.advance_clock(1)  # Or the limit on one member's pace would be reached.
        card = await table.gm.run(command, topic=topic)
        assert not card.refusal and not card.markdown.endswith("…"), topic
        assert not any(f["value"].endswith("…") for f in card.stored.embeds[0].get("fields", ()))
