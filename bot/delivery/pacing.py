"""Keeps the bot under Discord's global rate limit.

discord.py only reacts to that limit once it is hit, and enough refusals get an address banned.
"""

import asyncio
from collections import deque

import aiohttp

_EXEMPT = ("/interactions/", "/webhooks/")
_MARGIN = 0.9


def pacing(limit: int) -> aiohttp.TraceConfig:
    """A hook for discord.py's HTTP client that makes calls wait their turn, once a second's are used up."""
    recent: deque[float] = deque(maxlen=max(1, int(limit * _MARGIN)))

    async def wait(
        session: aiohttp.ClientSession, context: object, call: aiohttp.TraceRequestStartParams
    ) -> None:
        if not any(part in call.url.path for part in _EXEMPT):
            now = asyncio.get_running_loop().time()
            turn = max(now, recent[0] + 1.05) if len(recent) == recent.maxlen else now
            recent.append(turn)
            if turn > now:
                await asyncio.sleep(turn - now)

    hook = aiohttp.TraceConfig()
    hook.on_request_start.append(wait)
    return hook
