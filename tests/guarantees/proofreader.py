"""Reading all that a tour shows in the pseudo-language, for words that missed the catalogue."""

import re

from discord import app_commands

from bot import languages
from bot.scenes.rules import SceneRules
from tests.support import catalogue
from tests.support.table import Card

_WORD = re.compile(r"(?<![\w'’])[A-Za-z]{2,}(?![\w…])")
_SHOWN = ("content", "title", "description", "name", "text", "label", "placeholder")
_NOTATION = r"https://\S+|<t:\d+:\w>|`[^`]*`|\b\d*d[\d%F(]\S*"
# These answers list options and their values, which are in English everywhere.
_ABOUT_COMMANDS = ("help", "settings", "set.")
# The options that are written in a game's own terms.
_IN_TERMS = ("stats", "test", "against", "roll", "file")


def _texts(value, field=""):
    """What a person reads in a payload. A text box's value is shown, and an option's is not."""
    if isinstance(value, dict):
        for key, each in value.items():
            shown = key == "value" and "label" not in value
            yield from _texts(each, "text" if shown else key) if key != "emoji" else ()
    elif isinstance(value, list):
        yield from (text for each in value for text in _texts(each, field))
    elif isinstance(value, str) and field in _SHOWN:
        yield value


class Proofreader:
    """A word must be marked, or a user's, or notation. `game` is the package of the tour's game."""

    def __init__(self, table, game):
        self.table, self.faults, self._read = table, {}, set()
        registry, tree = table.env.bot.registry, table.env.bot.tree
        titles = ["Tablerunner", *registry.guides, *(s.title for s in registry.sheets.values())]
        titles += (each.name for s in registry.sheets.values() for each in s.ready_made)
        titles += map(languages.name_of, languages.CODES)
        # The names of `crowd`'s things and of a thread are given outside the hook.
        self._users = {"No", "aside", *_WORD.findall(" ".join(titles))}
        self._terms = {
            english
            for english, paths in catalogue.from_source().items()
            if any(f"/{game}/" in path for path in paths)
        }
        names = sorted((c.qualified_name for c in tree.walk_commands()), key=len, reverse=True)
        # A spawned copy is a character, whose name is stored and typed like any other.
        self._templates = [t for r in registry.of(SceneRules).values() for t in r.templates]
        copies = (rf"{re.escape(t)} \d+" for t in self._templates)
        self._notation = re.compile("|".join([_NOTATION, rf"/(?:{'|'.join(names)})\b", *copies]))
        self._echoed = set()
        leaves = (c for c in tree.walk_commands() if isinstance(c, app_commands.Command))
        options = [option for command in leaves for option in command.parameters]
        values = [str(choice.value) for option in options for choice in option.choices]
        rules = [each for r in registry.house_rules.values() for each in (r.name, *r.values)]
        spelled = " ".join([*names, *(o.display_name for o in options), *values, *rules])
        self._spelled = set(_WORD.findall(spelled))

    async def __call__(self, step):
        for user in self.table.env.backend.users.values():
            self._users.update(_WORD.findall(user.name))
        for option, value in step.typed.items():
            words = set(_WORD.findall(self._as_typed(value)))
            self._echoed |= {value} if option == "stats" else set()
            # A game's own term is the bot's to translate, even where a user has typed it too.
            self._users |= words - self._terms if step.form or option in _IN_TERMS else words
        if step.name == "sc.start":  # A stock encounter's lone copy has no number.
            self._users.update(_WORD.findall(" ".join(self._templates)))
        answer = await step.take()
        shown = [] if isinstance(answer, Card) else [answer.modal]
        for box in self.table.env.backend.messages.values():
            shown += ([{"content": m.content}, m.embeds, m.components] for m in box.values())
        about_commands = step.name.lstrip("/").startswith(_ABOUT_COMMANDS)
        for text in set(_texts(shown)) - self._read:
            self._read.add(text)
            rest = re.sub(r"\\(.)", r"\1", text)
            for typed in sorted(self._echoed, key=len, reverse=True):
                rest = rest.replace(typed, " ")
            words = set(_WORD.findall(self._notation.sub(" ", rest)))
            for word in words - self._users - (self._spelled if about_commands else set()):
                self.faults.setdefault(word, f"{word!r} after {step.name}: {text:.300}")
        return answer

    @staticmethod
    def _as_typed(value):
        if isinstance(value, tuple):  # A file.
            return f"{value[0]} {value[1].decode(errors='replace')}".replace("\\n", " ")
        return str(getattr(value, "name", value))
