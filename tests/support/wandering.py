"""Random play, drawn from the commands that the tours type and from whatever is on screen."""

import ast
import inspect
from contextlib import suppress
from dataclasses import replace
from functools import cache

from tests.support.table import Card, prefilled
from tests.support.touring import Step, take_tour
from tests.tours import TOURS

HIDDEN = ("gm", "private", "blind")


@cache
def _calls(module):
    """Each `run` in a module of tours, read and not played: the command, and its options' code."""
    return [
        (call.args[0].value, {each.arg: ast.unparse(each.value) for each in call.keywords})
        for call in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "run"
        if isinstance(call.args[0], ast.Constant)
    ]


class _EnoughError(Exception):
    pass


class Wanderer:
    """Follows a tour part of the way, and then strays. `hook` takes each step, as in a tour."""

    # How often a question is answered at once. The rest are left open, and answered later.
    promptness = 0.85

    def __init__(self, table, rng, hook):
        self.left_open = []
        self.table, self.rng, self.hook = table, rng, hook
        self.members = (table.gm, table.ann, table.ben, table.cam)
        self.commands = {c.qualified_name: c for c in table.env.bot.tree.walk_commands()}
        self.everywhere = [*dict.fromkeys(map(inspect.getmodule, TOURS.values()))]
        # What the tours keep in variables. Files are those that the bot has handed out here.
        self.known = {"t": table, "annex": table.guild.create_text_channel("annex")}

    async def set_out(self, tour, steps):
        self.home, left = inspect.getmodule(tour), iter(range(steps))

        async def hook(step):
            if next(left, None) is None:
                raise _EnoughError
            return await self.hook(step)

        with suppress(_EnoughError):
            await take_tour(tour, self.table, hook)
        self.table.dice.random = self.rng

    async def stray(self):
        """One command or press, and usually the answers to the questions that it brings."""
        cards = [card for card in self.table.messages() if _controls(card) and not card.private]
        if self.left_open and self.rng.random() < 0.12:
            return await self.answer_late(*self.rng.choice(self.left_open))
        if cards and self.rng.random() < 0.55:
            card = self.rng.choice(cards[-3:] if self.rng.random() < 0.8 else cards)
            step = self._press(self._anyone(), card)
        else:
            step = await self._command(self._anyone())
        return await self._play(step)

    async def answer_late(self, member, card):
        """Answers a question that was left open."""
        self.left_open.remove((member, card))
        if _stands(card) and _controls(card):
            await self._play(self._press(member, card))

    async def _play(self, step):
        while step:
            step = await self._follow(step, await self.hook(step))

    def _anyone(self):
        return self.rng.choices(self.members, (6, 3, 2, 1))[0]

    def _press(self, member, card):
        control = self.rng.choice(_controls(card))
        options = [option["value"] for option in control.get("options", [])]
        most = min(len(options), control.get("max_values", 1), 3)
        values = self.rng.sample(options, self.rng.randint(1, most)) if options else ()
        return Step(member, custom_id=control["custom_id"], values=tuple(values), card=card)

    async def _command(self, member):
        module = self.home if self.rng.random() < 0.45 else self.rng.choice(self.everywhere)
        name, written = self.rng.choice(_calls(module) or _calls(self.home) or [("undo", {})])
        options = {option.display_name: option for option in self.commands[name].parameters}
        typed = {}
        for key in filter(options.__contains__, written):
            with suppress(NameError):
                typed[key] = eval(written[key], vars(module), self.known)
        if any(option.required and key not in typed for key, option in options.items()):
            return await self._command(member)
        # Another tour's names mean nothing here, so the bot is asked for some that do.
        for key in typed:
            if options[key].autocomplete and (module is not self.home or self.rng.random() < 0.3):
                offered = await member.actor.autocomplete(self.table.channel, name, key, "")
                typed[key] = self.rng.choice(offered)["value"] if offered else typed[key]
        if "visibility" in options and self.rng.random() < 0.25:
            typed["visibility"] = self.rng.choice(HIDDEN)
            typed |= {"note": "Hush"} if "note" in options else {}
        return Step(member, command=name, typed=typed)

    async def _follow(self, step, answer):
        if not isinstance(answer, Card):
            blank = {each["component"]["custom_id"]: "" for each in answer.modal["components"]}
            form = {"custom_id": answer.modal["custom_id"], "typed": blank | prefilled(answer)}
            return replace(step, command="", values=(), form=True, **form)
        if not _stands(answer):
            return None
        if step.command.endswith("export") and answer.message.attachments:
            self.known["file"] = await answer.file()
        asks = answer.private and answer.stored.visible_to(step.member.id) and _controls(answer)
        if asks and self.rng.random() < self.promptness:
            return self._press(step.member, answer)
        self.left_open += [(step.member, answer)] if asks else []
        return None


def _stands(card):
    return card.id in card.env.backend.messages[card.channel_id]


def _controls(card):
    """Buttons that are not links, and menus of the bot's own options."""
    live = (c for c in card.components if "custom_id" in c and not c.get("disabled"))
    return [control for control in live if control["type"] <= 3]
