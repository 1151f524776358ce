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
    def __init__(self, servers=1, shards=1, strict=True):
        self.rest = Rest(shards, strict)
        self.gateway = Gateway([payloads.guild_id(number) for number in range(servers)])

    async def interact(
        self,
        command=None,
        options=None,
        *,
        press=None,
        focused=None,
        server=0,
        member=payloads.GM,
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
        exchange = rest.exchanges.get(id) or Exchange(id, guild + 1, press and int(press[0]))
        rest.remember(rest.exchanges, id, exchange)
        await self.gateway.session_for(guild).dispatch("INTERACTION_CREATE", event)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await exchange.answered.wait()
        message = rest.messages.get(exchange.shown[0]) if exchange.shown else None
        return {
            "id": id,
            "kind": exchange.kind,
            "acknowledged": exchange.acknowledged,
            "took": time.perf_counter() - exchange.sent,
            "deferred_privately": exchange.deferred_privately,
            "message": message,
            "private": bool(message and message["flags"] & EPHEMERAL),
        }

    async def at_once(self, interactions):
        return await asyncio.gather(*(self.interact(**each) for each in interactions))

    async def fault(self, on, times=1, **how):
        """Fail requests that match a pattern, with a `status` and `code`, or a `reset`."""
        self.rest.faults.append({"on": on, "times": times, **how})

    async def delete(self, message):
        del self.rest.messages[int(message)]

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
