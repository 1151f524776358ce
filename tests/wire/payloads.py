"""The least of Discord's payloads that discord.py will accept."""

APPLICATION = 900
STAMP = "2026-01-01T00:00:00+00:00"
VIEW_CHANNEL, ATTACH_FILES, CONNECT = 1 << 10, 1 << 15, 1 << 20
# Those, with Send Messages and Embed Links.
MAY_POST = VIEW_CHANNEL | ATTACH_FILES | CONNECT | 1 << 11 | 1 << 14
OBFUSCATED = 1 << 17
MANAGE_SERVER = 1 << 5
# The first member of every server is its GM.
GM = 1
OWNERS = "authorizing_integration_owners"


def user(id):
    return {"id": str(id), "username": f"member{id}", "discriminator": "0", "avatar": None}


def application():
    texts = dict.fromkeys(("name", "description", "verify_key"), "Tablerunner")
    flags = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
    # A new application's link adds the commands, and no bot.
    link = {"scopes": ["applications.commands"], "permissions": "0"}
    contexts = {context: {"oauth2_install_params": link} for context in "01"}
    install = {"install_params": link, "integration_types_config": contexts}
    return {"id": str(APPLICATION), "owner": user(GM), **texts, **flags, **install}


def guild_id(number):
    """Consecutive servers fall on consecutive shards."""
    return (1000 + number) << 22


def channel(guild):
    place = {"guild_id": str(guild), "position": 0, "permission_overwrites": []}
    return {"id": str(guild + 1), "type": 0, "name": "table", **place}


def further_channel(guild, id, voice):
    return channel(guild) | {"id": str(id), "type": 2 * voice, "bitrate": 8000, "user_limit": 0}


def obfuscated(channel):
    """A channel that the bot cannot view, as the gateway gives it."""
    nobody = {"id": channel["guild_id"], "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
    return channel | {
        "name": "___hidden___",
        "flags": OBFUSCATED,
        "permission_overwrites": [nobody],
    }


def everyone(guild):
    return {"id": str(guild), "name": "@everyone", "permissions": str(MAY_POST), "position": 0}


def guild(id):
    return {"id": str(id), "name": "Server", "channels": [channel(id)], "unavailable": False}


def message(id, channel, body):
    blank = {"content": "", "embeds": [], "components": [], "flags": 0}
    return {
        **{key: body.get(key) or empty for key, empty in blank.items()},
        **{key: [] for key in ("attachments", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        "id": str(id),
        "channel_id": str(channel),
        "author": user(APPLICATION),
        "timestamp": STAMP,
        "edited_timestamp": None,
        "type": 0,
    }


def interaction(id, guild, member, kind, data):
    permissions = str(MANAGE_SERVER if member == GM else 0)
    return {
        "id": str(id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"secret-interaction-{id}",
        "version": 1,
        "guild_id": str(guild),
        "channel_id": str(guild + 1),
        "channel": channel(guild),
        "member": {
            "user": user(member),
            "roles": [],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": permissions,
        },
        "app_permissions": str(ATTACH_FILES),
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def metadata(interaction):
    """What a message says of the interaction that posted it."""
    kept = {key: interaction[key] for key in ("id", "type", OWNERS)}
    return kept | {"user": interaction["member"]["user"]}


def command(name, options, focused=None):
    """An option given as a dict is an attachment, with its `url` and `size`."""
    kinds = {str: 3, int: 4, bool: 5, dict: 11}
    nested = [
        {"name": key, "type": kinds[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    files = {}
    for id, option in enumerate((each for each in nested if each["type"] == 11), 1):
        files[id] = option["value"] | {"id": str(id), "filename": "upload", "proxy_url": ""}
        option["value"] = str(id)
    root, *path = name.split()
    for depth, part in enumerate(reversed(path)):
        nested = [{"name": part, "type": 2 if depth else 1, "options": nested}]
    resolved = {"resolved": {"attachments": files}} if files else {}
    return {"id": "1", "name": root, "type": 1, "options": nested, **resolved}


def text_of(message):
    embed = message["embeds"][0] if message["embeds"] else {}
    parts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    parts += [text for field in embed.get("fields", []) for text in (field["name"], field["value"])]
    return "\n".join(filter(None, parts))


def buttons_of(message):
    parts = (part for row in message["components"] for part in row["components"])
    return {p["label"]: p["custom_id"] for p in parts if p["type"] == 2 and not p.get("disabled")}


def is_board(message):
    rows = message.get("components") or ()
    return any(part.get("label") == "End scene" for row in rows for part in row["components"])


def first_button(message):
    """A press of it, as the fake takes one."""
    return [message["id"], next(iter(buttons_of(message).values()))]
