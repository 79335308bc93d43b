"""The peer of rooms.py: a bare WebSocket server that echoes a message to all on the same path."""

import asyncio
from collections import defaultdict

from websockets.asyncio.server import ServerConnection, broadcast, serve

ROOMS: defaultdict[str, set[ServerConnection]] = defaultdict(set)


async def echo(socket: ServerConnection) -> None:
    assert socket.request
    room = ROOMS[socket.request.path]
    room.add(socket)
    async for message in socket:
        broadcast(room, message)


async def main() -> None:
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
