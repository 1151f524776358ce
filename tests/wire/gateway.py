"""The fake's gateway: identify, heartbeat, dispatch and resume, for any number of shards."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Session:
    def __init__(self, socket, shards):
        self.socket, self.shards = socket, shards
        self.sequence = 0
        self.sent = deque(maxlen=500)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):  # A resume will replay it.
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, guilds):
        self.guilds = guilds
        self.sessions = {}
        self.identified = self.resumed = 0
        self.blocked = False

    def session_for(self, guild):
        shards = next(iter(self.sessions.values())).shards
        return self.sessions[(guild >> 22) % shards]

    async def serve(self, request):
        if self.blocked:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if message["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif message["op"] == IDENTIFY:
                await self.identify(socket, request.host, *message["d"].get("shard", (0, 1)))
            elif message["op"] == RESUME:
                await self.resume(socket, message["d"])
        return socket

    async def identify(self, socket, host, shard, shards):
        session = self.sessions[shard] = Session(socket, shards)
        guilds = [guild for guild in self.guilds if (guild >> 22) % shards == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "shard": [shard, shards],
            "resume_gateway_url": f"ws://{host}/gateway",
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self.identified += 1

    async def resume(self, socket, data):
        session = self.sessions[int(data["session_id"])]
        session.socket = socket
        for sequence, frame in list(session.sent):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumed += 1
