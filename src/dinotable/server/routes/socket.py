"""The WebSocket between a screen and its room."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from dinotable.core.errors import DinotableError
from dinotable.server.refusals import TooMany, log_refusal
from dinotable.server.requests import TheHouse, TheVisitor
from dinotable.server.rooms.commands import read_command
from dinotable.server.rooms.house import House, holder_of
from dinotable.server.rooms.room import Room
from dinotable.server.rooms.screen import Screen, encode

FAREWELL_SECONDS = 5.0
COOLING_SECONDS = 0.1

router = APIRouter()


@router.websocket("/api/games/{game_id}/socket")
async def connect(socket: WebSocket, game_id: str, house: TheHouse, visitor: TheVisitor) -> None:
    await socket.accept()
    # Starlette raises RuntimeError for a socket that the other side has closed already.
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        try:
            with house.connections.taken(visitor.client):
                async with house.room(game_id, visitor) as room:
                    screen = Screen(holder_of(visitor, room), visitor.client)
                    await _serve(socket, house, room, screen)
            farewell = screen.farewell
        except DinotableError as refusal:
            log_refusal(socket, refusal)
            farewell = refusal.reason
        async with asyncio.timeout(FAREWELL_SECONDS):  # It may have stopped reading.
            if farewell:
                await socket.send_text(encode({"type": "closed", "reason": farewell.to_json()}))
            await socket.close()


async def _serve(socket: WebSocket, house: House, room: Room, screen: Screen) -> None:
    room.enter(screen)
    jobs = (_listen(socket, house, room, screen), _deliver(socket, screen), screen.dismissed.wait())
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    finally:
        room.leave(screen)
        for task in tasks:
            task.cancel()


async def _listen(socket: WebSocket, house: House, room: Room, screen: Screen) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            screen.messages.spend()
            await read_command(message.get("text"), room.longest_command).carry_out(room, screen)
        except DinotableError as refusal:
            log_refusal(socket, refusal)
            screen.post(encode({"type": "refused", "reason": refusal.reason.to_json()}))
            if refusal.reason.code == "changed_elsewhere":
                house.evict(room.table.saved.id)
            if isinstance(refusal, TooMany):
                await asyncio.sleep(COOLING_SECONDS)
        # Messages that are here already need no waiting, and would keep the others from theirs.
        await asyncio.sleep(0)


async def _deliver(socket: WebSocket, screen: Screen) -> None:
    while True:
        await socket.send_text(await screen.outbox.get())
