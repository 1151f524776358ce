"""Rewrites the generated parts of docs/ from the bot itself: `python -m tests.docs.generate`."""

import asyncio
import textwrap
from itertools import groupby
from pathlib import Path

from bot.app import create_bot
from bot.config import Config
from cogs.table.privacy import SECTIONS
from rules.messages.language import ENGLISH
from rules.messages.values import write

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- The rest is written by `python -m tests.docs.generate`. -->\n"


def styled(text):
    """A message's English, with its bold and code, and nothing escaped."""
    pieces = []
    write(text, ENGLISH, pieces)
    return "".join(pieces)


def wrap(text):
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def commands(registry):
    for root, group in groupby(registry.commands, lambda command: command.name.split()[0]):
        yield f"## /{root}"
        for command in group:
            usage = [name if required else f"[{name}]" for name, required, _ in command.options]
            who = f" *For {styled(command.who)}.*" if command.who else ""
            who += " *Works in DMs.*" if command.anywhere else ""
            yield f"**`{' '.join([f'/{command.name}', *usage])}`**: {command.description}.{who}"
            if command.options:
                yield "\n".join(f"- `{name}`: {styled(what)}" for name, _, what in command.options)


def rules(guide):
    yield "## Rules and rulings"
    yield "`/rules` gives the same answers. A ruling is what the bot does where the book is silent."
    for topic in (t for t in guide.topics if not (t.catalogue or t.gm_only)):
        yield wrap(f"**{topic.name}.** {styled(topic.book)}")
        if topic.ruling:
            yield textwrap.indent(wrap(f"*Ruling:* {styled(topic.ruling)}"), "> ")


async def pages():
    """What each page with a generated part should hold."""
    bot = create_bot(Config(database="sqlite:///never-opened.db"))
    await bot.load_cogs()
    parts = {
        "commands": commands(bot.registry),
        "privacy": (f"## {title}\n\n{wrap(styled(text))}" for title, text in SECTIONS),
        **{title.lower(): rules(guide) for title, guide in bot.registry.guides.items()},
    }
    paths = {DOCS / f"{name}.md": "\n\n".join(blocks) for name, blocks in parts.items()}
    return {
        path: f"{path.read_text('utf-8').partition(MARK)[0]}{MARK}\n{text}\n"
        for path, text in paths.items()
    }


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, "utf-8")
