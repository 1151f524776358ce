"""The fake's REST API, which holds the bot to the deadline, one acknowledgement, and the limits."""

import asyncio
import json
import re
import time
from collections import Counter, OrderedDict, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.support.limits import check_request
from tests.wire import payloads

TOKEN = "secret-bot-token"
DEADLINE = 3
EPHEMERAL = 64
LIMITS = web.RequestKey("limits", dict)


class Rejected(Exception):
    def __init__(self, status, code, message="Rejected", **more):
        self.status, self.body = status, {"code": code, "message": message, **more}


@dataclass
class Exchange:
    """One interaction, and all that the bot did about it."""

    id: int
    channel: int
    pressed: int | None
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    kind: int | None = None
    deferred_privately: bool = False
    thinking: bool = False
    original: int | None = None
    shown: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)


def reply(data, status=200, **headers):
    # discord.py reads JSON only under exactly this content type.
    return web.Response(
        body=json.dumps(data),
        status=status,
        headers={"Content-Type": "application/json", **headers},
    )


class Rest:
    def __init__(self, shards, strict, remembered):
        self.shards, self.strict, self.remembered = shards, strict, remembered
        self.exchanges, self.messages, self.nonces = OrderedDict(), OrderedDict(), OrderedDict()
        self.commands, self.syncs, self.emoji = [], 0, []
        self.faults, self.violations = [], []
        self.application, self.application_edits = payloads.application(), 0
        # Whom each new message notified. An edit notifies nobody.
        self.notified = []
        # The size of each file of an export.
        self.exported = []
        self._last_id, self.deadline = 0, DEADLINE
        # By channel, the permissions that the bot lacks there, and when it has lately edited.
        self.barred, self.edited = {}, defaultdict(list)
        # How many edits a channel takes in so many seconds, once its messages are an hour old.
        self.edit_cap = None
        # How many edits any channel takes in so many seconds, and by channel, when its window ends
        # and how many are left in it.
        self.edit_limit, self.windows = None, {}
        # How many seconds old a new id is.
        self.age = 0
        self.counts, self.last_request, self.board_edited = Counter(), 0, 0
        # By message, the presses that were deferred. If no more comes, its edit answers them.
        self.deferred_on = defaultdict(list)

    def new_id(self):
        self._last_id = max(
            self._last_id + 1, (int((time.time() - self.age) * 1000) - 1420070400000) << 22
        )
        return self._last_id

    def remember(self, where, id, value):
        where[id] = value
        where.move_to_end(id)
        if len(where) > self.remembered:
            where.popitem(last=False)

    async def serve(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        body = None
        self.counts["requests"] += 1
        self.last_request = time.perf_counter()
        if request.content_type == "multipart/form-data":
            body = await self.read_upload(request)
        elif request.can_read_body:
            body = json.loads(await request.read())
        fault = next(
            (f for f in self.faults if f["times"] and re.search(f["on"], f"{method} {path}")), {}
        )
        if fault:
            fault["times"] -= 1
        if "delay" in fault:
            await asyncio.sleep(fault["delay"])
        if "status" in fault:
            error = {
                "code": fault.get("code", 0),
                "message": fault.get("message", "Injected"),
                "retry_after": 0.2,
                "global": False,
            }
            return reply(error, fault["status"], Via="1.1 fake")
        try:
            answer = (
                None if fault.get("reset") == "before" else self.handle(request, method, path, body)
            )
        except Rejected as rejection:
            self.counts["refused"] += 1
            limits = request.get(LIMITS, {})
            return reply(rejection.body, rejection.status, Via="1.1 fake", **limits)
        if "reset" in fault:
            request.transport.abort()
        return (
            web.Response(status=204) if answer is None else reply(answer, **request.get(LIMITS, {}))
        )

    async def read_upload(self, request):
        parts = {}
        async for part in await request.multipart():
            parts[part.name] = await part.read()
            if ".json" in (part.filename or ""):
                self.exported.append(len(parts[part.name]))
        return json.loads(parts["payload_json"])

    def handle(self, request, method, path, body):
        if self.strict:
            try:
                check_request(path, body)
            except AssertionError as error:
                self.violations.append(f"{path}: {error}")
                raise Rejected(400, 50035) from None
        match method, path.split("/")[1:]:
            case "POST", ["interactions", id, _, "callback"]:
                return self.acknowledge(
                    self.exchanges[int(id)], body["type"], body.get("data") or {}
                )
            case _, ["webhooks", _, token, *rest]:
                return self.follow_up(
                    self.exchanges[int(token.rpartition("-")[2])], method, rest, body
                )
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Rejected(401, 0)
        match method, path.split("/")[1:]:
            case "POST", ["channels", channel, "messages"]:
                self.require_access(int(channel), body)
                return self.post_once(int(channel), body)
            case "PATCH", ["channels", channel, "messages", id]:
                self.require_access(int(channel), body)
                self.count_against_limit(request, int(channel))
                self.count_against_cap(int(channel))
                message = self.edit(int(id), body)
                for exchange in self.deferred_on.pop(int(id), ()):
                    asyncio.get_running_loop().call_later(1, self.show_if_none, exchange, message)
                return message
            case "GET", ["channels", _]:  # The gateway has told of every channel that there is.
                raise Rejected(404, 10003)
            case "DELETE", ["channels", _, "messages", id]:
                if not self.messages.pop(int(id), None):
                    raise Rejected(404, 10008)
                return None
            case "PATCH", ["applications", "@me"]:
                self.application |= body
                self.application_edits += 1
                return self.application
            case "GET", ["users", "@me"]:
                return payloads.user(payloads.APPLICATION)
            case "GET", ["oauth2", "applications", "@me"]:
                return self.application
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {
                    "url": f"ws://{request.host}/gateway",
                    "shards": self.shards,
                    "session_start_limit": limit,
                }
            case _, ["applications", application, "commands"]:
                if method == "PUT":
                    self.syncs += 1
                    self.commands = [c | {"id": "1", "application_id": application} for c in body]
                return self.commands
            case "GET", ["applications", _, "emojis"]:
                return {"items": self.emoji}
            case "POST", ["applications", _, "emojis"]:
                self.emoji.append({"id": str(self.new_id()), "name": body["name"]})
                return self.emoji[-1]
        self.violations.append(f"no such route: {method} {path}")
        raise Rejected(404, 0)

    def require_access(self, channel, body):
        """A voice channel's chat also takes Connect, and a file Attach Files."""
        lacks = self.barred.get(channel, 0)
        if lacks & (payloads.VIEW_CHANNEL | payloads.CONNECT):
            raise Rejected(403, 50001)
        if lacks & payloads.ATTACH_FILES and body.get("attachments"):
            raise Rejected(403, 50013)

    def count_against_limit(self, request, channel):
        if self.edit_limit:
            (most, seconds), now = self.edit_limit, time.time()
            ends, left = self.windows.get(channel, (0, 0))
            ends, left = (ends, left) if now < ends else (now + seconds, most)
            self.windows[channel] = ends, max(0, left - 1)
            told = {"Limit": most, "Remaining": max(0, left - 1), "Bucket": "edits"}
            told |= {"Reset": ends, "Reset-After": ends - now}
            request[LIMITS] = {f"X-RateLimit-{name}": str(value) for name, value in told.items()}
            if not left:
                raise Rejected(429, 0, retry_after=ends - now)

    def count_against_cap(self, channel):
        if self.edit_cap:
            (most, seconds), now = self.edit_cap, time.monotonic()
            lately = self.edited[channel] = [
                at for at in self.edited[channel] if at > now - seconds
            ]
            if len(lately) >= most:
                raise Rejected(429, 30046, retry_after=min(lately, default=now) + seconds - now)
            lately.append(now)

    def attach(self, message, body):
        """Only what a request lists stays. An embed's file has an address, and no entry."""
        had, files = message.get("files", {}), {}
        for each in body.get("attachments") or ():
            if isinstance(each["id"], str) and each["id"] not in had:
                raise Rejected(400, 50035, "Invalid Form Body: attachments: not found")
            id = each["id"] if each["id"] in had else str(self.new_id())
            files[id] = had.get(id, each)
        addresses = {
            f"attachment://{each['filename']}": f"https://cdn.invalid/attachments/1/{id}/{each['filename']}?ex=1"
            for id, each in files.items()
        }
        for embed in body.get("embeds") or ():
            for image in filter(None, map(embed.get, ("image", "thumbnail"))):
                image["url"] = addresses.get(image["url"], image["url"])
        message["files"] = files

    def post(self, channel, body):
        message = payloads.message(self.new_id(), channel, body)
        self.attach(message, body)
        self.notified += map(int, (body.get("allowed_mentions") or {}).get("users", ()))
        self.remember(self.messages, int(message["id"]), message)
        return message

    def post_once(self, channel, body):
        """With a nonce that it knows, the earlier message is returned."""
        self.counts["posts"] += 1
        if not body.get("enforce_nonce"):
            return self.post(channel, body)
        message = self.nonces.get(body["nonce"]) or self.post(channel, body)
        self.remember(self.nonces, body["nonce"], message)
        return message

    def edit(self, id, body):
        if id not in self.messages:
            raise Rejected(404, 10008)
        if "attachments" in body:
            self.attach(self.messages[id], body)
        if payloads.is_board(body):
            self.counts["board edits"] += 1
            self.board_edited = time.perf_counter()
        self.messages[id].update(
            {k: body[k] for k in ("content", "embeds", "components") if k in body}
        )
        self.messages.move_to_end(id)
        return self.messages[id]

    def show(self, exchange, message):
        if message["embeds"]:
            exchange.shown.append(int(message["id"]))
            exchange.answered.set()
        return message

    def show_if_none(self, exchange, message):
        if not exchange.shown:
            self.show(exchange, message)

    def acknowledge(self, exchange, kind, data):
        if exchange.acknowledged is not None:
            raise Rejected(400, 40060)
        took = time.perf_counter() - exchange.sent
        if took > self.deadline:
            raise Rejected(404, 10062)
        message = None
        if kind in (4, 5):
            message = self.show(exchange, self.post(exchange.channel, data))
            exchange.thinking = kind == 5
            exchange.deferred_privately = kind == 5 and bool(data.get("flags", 0) & EPHEMERAL)
        elif kind == 7:
            message = self.show(exchange, self.edit(exchange.pressed, data))
        elif kind == 6:
            self.deferred_on[exchange.pressed].append(exchange)
        else:
            exchange.answered.set()
        exchange.acknowledged, exchange.kind = took, kind
        exchange.original = int(message["id"]) if message else exchange.pressed
        receipt = {
            "id": str(exchange.id),
            "type": 2,
            "response_message_id": message and message["id"],
        }
        return {
            "interaction": receipt,
            "resource": {"type": kind, **({"message": message} if message else {})},
        }

    def follow_up(self, exchange, method, rest, body):
        if exchange.acknowledged is None:
            raise Rejected(404, 10015)
        if method == "GET":
            return self.edit(exchange.original, {})
        if method == "DELETE":
            del self.messages[exchange.original]
            return None
        if rest and rest[-1] != "@original":
            return self.edit(int(rest[-1]), body)
        # As on Discord, the first follow-up fills in "thinking…" and takes on its visibility.
        fills, exchange.thinking = rest or exchange.thinking, False
        return self.show(
            exchange,
            self.edit(exchange.original, body) if fills else self.post(exchange.channel, body),
        )
