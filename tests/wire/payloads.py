"""The least of Discord's payloads that discord.py will accept."""

APPLICATION = 900
STAMP = "2026-01-01T00:00:00+00:00"
MANAGE_SERVER = 1 << 5
# The first member of every server is its GM.
GM = 1


def user(id):
    return {"id": str(id), "username": f"member{id}", "discriminator": "0", "avatar": None}


def application():
    texts = dict.fromkeys(("name", "description", "verify_key"), "Tablerunner")
    flags = {"bot_public": True, "bot_require_code_grant": False, "icon": None}
    return {"id": str(APPLICATION), "owner": user(GM), **texts, **flags}


def guild_id(number):
    """Consecutive servers fall on consecutive shards."""
    return (1000 + number) << 22


def channel(guild):
    place = {"guild_id": str(guild), "position": 0, "permission_overwrites": []}
    return {"id": str(guild + 1), "type": 0, "name": "table", **place}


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
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def command(name, options, focused=None):
    kinds = {str: 3, int: 4, bool: 5}
    nested = [
        {"name": key, "type": kinds[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    root, *path = name.split()
    for depth, part in enumerate(reversed(path)):
        nested = [{"name": part, "type": 2 if depth else 1, "options": nested}]
    return {"id": "1", "name": root, "type": 1, "options": nested}


def text_of(message):
    embed = message["embeds"][0] if message["embeds"] else {}
    parts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    parts += [text for field in embed.get("fields", []) for text in (field["name"], field["value"])]
    return "\n".join(filter(None, parts))


def buttons_of(message):
    parts = (part for row in message["components"] for part in row["components"])
    return {p["label"]: p["custom_id"] for p in parts if p["type"] == 2 and not p.get("disabled")}
