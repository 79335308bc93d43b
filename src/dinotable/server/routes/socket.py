"""The WebSocket between a screen and its room."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from dinotable.core.errors import DinotableError
from dinotable.server.commands import read_command
from dinotable.server.house import House
from dinotable.server.requests import TheHouse, TheVisitor
from dinotable.server.room import Room
from dinotable.server.screen import Screen, encode
from dinotable.table.seats import HOST

router = APIRouter()


@router.websocket("/api/games/{game_id}/socket")
async def connect(socket: WebSocket, game_id: str, house: TheHouse, visitor: TheVisitor) -> None:
    await socket.accept()
    # Starlette raises RuntimeError for a socket that the other side has closed already.
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            async with house.room(game_id, visitor) as room:
                await _serve(socket, house, room, Screen(HOST))
        except DinotableError as refusal:
            await socket.send_text(encode({"type": "closed", "reason": refusal.reason.to_json()}))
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
            await room.obey(screen, read_command(message.get("text")))
        except DinotableError as refusal:
            reason = refusal.reason
            screen.post(encode({"type": "refused", "reason": reason.to_json()}))
            if reason.code == "changed_elsewhere":
                house.evict(room.table.saved.id)


async def _deliver(socket: WebSocket, screen: Screen) -> None:
    while True:
        await socket.send_text(await screen.outbox.get())
