"""Rewrites the generated parts of docs/ from the bot itself: `python -m tests.docs.generate`."""

import asyncio
import re
import textwrap
from collections import Counter
from itertools import groupby
from pathlib import Path

from bot.app import create_bot
from bot.config import Config
from cogs.table.privacy import SECTIONS
from rules.messages.language import ENGLISH
from rules.messages.values import write

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- The rest is written by `python -m tests.docs.generate`. -->\n"
# An option that so many commands describe alike is stated once.
REPEATED = 3
# More choices than this stay in a sentence, which can wrap.
FEW_CHOICES = 6
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# By who may use a command, how a description begins if it says so already.
SAYS_WHO = {"a GM": "GM:", "the Admin": "Admin:", "a member with Manage Server": "Manage Server:"}


def styled(text):
    """A message's English, with its bold and code, and nothing escaped."""
    pieces = []
    write(text, ENGLISH, pieces)
    return "".join(pieces)


def wrap(text):
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def shared_options(every):
    """Labels each much-repeated (name, description). A name's further meanings are numbered."""
    uses = Counter((name, styled(what)) for each in every for name, _, what in each.options)
    labels, meanings = {}, Counter()
    for (name, what), count in uses.most_common():
        if count >= REPEATED and len(what.split()) > 2:
            meanings[name] += 1
            number = str(meanings[name]).translate(SUPERSCRIPTS) if meanings[name] > 1 else ""
            labels[name, what] = name + number
    return labels


def option(name, what, required=True):
    """An option and its description, with any few choices written as `name:this|that`."""
    if listed := re.fullmatch(r"(.+)\. One of (.+) or (.+)", what):
        choices = [*listed[2].split(", "), listed[3]]
        if len(choices) <= FEW_CHOICES:
            name, what = f"{name}:{'|'.join(choices)}", listed[1]
    return f"`{name}`: {what}" if required else f"`[{name}]`: {what}"


def entry(command, shared, usual_who):
    """A command, a line for each option of its own, and one for those that it shares."""
    own, labels = [], []
    for name, required, what in command.options:
        if label := shared.get((name, styled(what))):
            labels.append(f"`{label}`" if required else f"`[{label}]`")
        else:
            own.append(option(name, styled(what), required))
    head = f"**`/{command.name}`**: {command.description}."
    who = styled(command.who)
    if who != usual_who and not str(command.description).startswith(SAYS_WHO.get(who, ())):
        head += f" *For {who or 'anyone'}.*"
    return "\\\n".join(filter(None, [head, *own, ", ".join(labels)]))


def commands(registry):
    every = registry.commands
    groups = {root: list(group) for root, group in groupby(every, lambda c: c.name.split()[0])}
    shared = shared_options(every)
    [(usual_who, _)] = Counter(styled(each.who) for each in every).most_common(1)
    in_dms = []
    for root, group in groups.items():
        names = [each.name for each in group if each.anywhere]
        if len(names) > len(group) / 2:
            others = " or ".join(
                f"`{each.name.split()[-1]}`" for each in group if not each.anywhere
            )
            in_dms.append(f"`/{root}` (not {others})" if others else f"`/{root}`")
        else:
            in_dms += [f"`/{name}`" for name in names]
    yield f"Unless it says otherwise, a command is for {usual_who}."
    yield wrap(f"These also work in DMs: {', '.join(in_dms)}.")
    yield "## Shared options"
    yield "A command that takes any of these names them on its last line."
    by_label = sorted((label, what) for (_, what), label in shared.items())
    yield "\n".join(f"- {option(label, what)}" for label, what in by_label)
    for root, group in groups.items():
        yield f"## /{root}"
        yield from (entry(command, shared, usual_who) for command in group)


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
