"""The privacy page, which /help shows and docs/privacy.md is made from."""

from bot.retention import GRACE_DAYS

SECTIONS = (
    (
        "What is kept",
        "For each server: its characters, rolls, chases, ladders and settings, and a log of "
        "actions. An action has the member's id and display name, the channel and message ids, "
        "the time, and what was typed into the bot. A refused form or a part of an import is "
        "kept for about a day. The bot cannot read chat, and sends no direct messages.",
    ),
    (
        "Who sees it",
        "Servers share nothing. Players do not see NPC sheets, unrevealed rungs or others' hidden "
        "rolls. A member with Manage Server can export everything, hidden rolls included. Whoever "
        "hosts the bot can read its database. Nothing is sent anywhere but to Discord.",
    ),
    (
        "Deleting it",
        "`/data forget-me` erases your characters on a server, and every logged action by or "
        "about you; some others' actions on the same things can then no longer be undone. "
        "`/data delete` erases the whole server's data. Neither can be undone. A "
        f"server's data is also erased {GRACE_DAYS} days after the bot is removed and play stops, "
        "and never because of an outage.",
    ),
    (
        "What deleting does not reach",
        "Cards already posted in Discord, files that were exported, your name where someone else "
        "typed it, and the host's backups. The host's logs name commands and servers, not members.",
    ),
)
