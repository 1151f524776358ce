"""A small Discord on 127.0.0.1, as a process of its own. Tests call its methods over HTTP."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from importlib import import_module

from aiohttp import web

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.rest import EPHEMERAL, Exchange, Rest

LIFETIME = 3600


class Fake:
    def __init__(self, servers=1, shards=1, strict=True, remembered=5000):
        self.rest = Rest(shards, strict, remembered)
        self.gateway = Gateway([payloads.guild_id(number) for number in range(servers)])
        self.channels = {}

    async def interact(
        self,
        command=None,
        options=None,
        *,
        press=None,
        focused=None,
        server=0,
        channel=None,
        member=payloads.GM,
        own_install=False,
        may_post=False,
        again=None,
        patience=20,
    ):
        """Send a command, or `press` a message's button, and wait for something to be shown."""
        guild, rest = payloads.guild_id(server), self.rest
        id = again or rest.new_id()
        if press:
            data = {"custom_id": press[1], "component_type": 2}
            event = payloads.interaction(id, guild, member, 3, data) | {
                "message": rest.messages[int(press[0])]
            }
        else:
            data = payloads.command(command, options or {}, focused)
            event = payloads.interaction(id, guild, member, 4 if focused else 2, data)
        if channel:
            event |= {"channel_id": str(channel), "channel": self.channels[channel]}
        if may_post or channel:
            event["app_permissions"] = str(payloads.MAY_POST & ~rest.barred.get(channel, 0))
        # A press is made under the install that posted its message.
        origin = press and rest.messages[int(press[0])].get("interaction_metadata")
        owners = {"1": str(member)} if own_install else {"0": str(guild)}
        event[payloads.OWNERS] = origin[payloads.OWNERS] if origin else owners
        exchange = rest.exchanges.get(id) or Exchange(
            id, channel or guild + 1, press and int(press[0])
        )
        rest.remember(rest.exchanges, id, exchange)
        await self.gateway.session_for(guild).dispatch("INTERACTION_CREATE", event)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await exchange.answered.wait()
        message = rest.messages.get(exchange.shown[0]) if exchange.shown else None
        if message and own_install:
            message.setdefault("interaction_metadata", payloads.metadata(event))
        return {
            "id": id,
            "kind": exchange.kind,
            "acknowledged": exchange.acknowledged,
            "took": time.perf_counter() - exchange.sent,
            "deferred_privately": exchange.deferred_privately,
            "message": message,
            "private": bool(message and message["flags"] & EPHEMERAL),
        }

    async def shown(self, id):
        """The messages that an interaction has shown, as they stand now."""
        return [self.rest.messages[each] for each in dict.fromkeys(self.rest.exchanges[id].shown)]

    async def at_once(self, interactions):
        return await asyncio.gather(*(self.interact(**each) for each in interactions))

    async def fault(self, on, times=1, **how):
        """Give requests that match a pattern a `status` and `code`, a `reset` or a `delay`."""
        self.rest.faults.append({"on": on, "times": times, **how})

    async def add_channel(self, lacking=0, voice=False):
        """Another channel on the first server, in which the bot lacks those permissions."""
        guild, id = payloads.guild_id(0), self.rest.new_id()
        self.channels[id] = told = payloads.further_channel(guild, id, voice)
        self.rest.barred[id], session = lacking, self.gateway.session_for(guild)
        role = {"guild_id": str(guild), "role": payloads.everyone(guild)}
        await session.dispatch("GUILD_ROLE_CREATE", role)
        hidden = lacking & payloads.VIEW_CHANNEL
        await session.dispatch("CHANNEL_CREATE", payloads.obfuscated(told) if hidden else told)
        return id

    async def cap_edits(self, most, seconds):
        """From now on, treat every message as over an hour old."""
        self.rest.edit_cap = most, seconds

    async def limit_edits(self, most=5, seconds=5):
        """From now on, limit each channel's edits, and say so in the headers."""
        self.rest.edit_limit = most, seconds

    async def backdate(self, seconds):
        """From now on, give out ids that are that old. They never go back past the last."""
        self.rest.age = seconds

    async def counts(self):
        return self.rest.counts

    async def waive_deadline(self):
        """For a burst, which a slow machine cannot answer in time. The benchmark times those."""
        self.rest.deadline = LIFETIME

    async def acknowledged(self):
        return sum(each.acknowledged is not None for each in self.rest.exchanges.values())

    async def delete(self, message):
        del self.rest.messages[int(message)]

    async def set_application(self, **settings):
        self.rest.application |= settings

    async def commands(self):
        return self.rest.commands

    async def block_gateway(self):
        self.gateway.blocked = True

    async def drop_gateway(self):
        for session in self.gateway.sessions.values():
            await session.socket.close(code=4000)

    async def state(self, messages=False):
        return {
            "identified": self.gateway.identified,
            "resumed": self.gateway.resumed,
            "syncs": self.rest.syncs,
            "emoji": [each["name"] for each in self.rest.emoji],
            "application": self.rest.application,
            "application_edits": self.rest.application_edits,
            "notified": self.rest.notified,
            "exported": self.rest.exported,
            "violations": self.rest.violations,
            "faults_left": sum(fault["times"] for fault in self.rest.faults),
            "messages": sorted(self.rest.messages.values(), key=lambda m: m["id"])
            if messages
            else [],
        }

    async def run(self, module, function, **arguments):
        """Run a load from inside this process, where driving it costs no extra requests."""
        return await getattr(import_module(module), function)(self, **arguments)


async def main(settings):
    fake = Fake(**settings)

    async def control(request):
        return web.json_response(
            await getattr(fake, request.match_info["method"])(**await request.json())
        )

    app = web.Application(client_max_size=2**25)
    app.router.add_get("/gateway", fake.gateway.serve)
    app.router.add_post("/control/{method}", control)
    app.router.add_route("*", "/api/{path:.*}", fake.rest.serve)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(runner.addresses[0][1], flush=True)
    await asyncio.sleep(LIFETIME)


if __name__ == "__main__":
    asyncio.run(main(json.loads(sys.argv[1])))
