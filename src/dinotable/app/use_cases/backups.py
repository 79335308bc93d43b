"""Saving all of one's games and boards as a file, and restoring such a file."""

import math
from contextlib import AsyncExitStack
from datetime import date

from dinotable.app import limits
from dinotable.app.requests import Answer, Request, ScratchContent
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core.game import Json
from dinotable.store.disk import needing_room, size_of
from dinotable.store.family import HOUSEHOLD

SQLITE = "application/vnd.sqlite3"


@route("GET", "/api/backup")
async def save_backup(app: Services, request: Request) -> Answer:
    owner = request.require_owner()
    name = f"dinotable-{date.fromtimestamp(app.store.now())}.sqlite3"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    async with AsyncExitStack() as held:
        pay = held.enter_context(app.transfer(request))
        with needing_room():
            file = await held.enter_async_context(app.platform.scratch_file())
            await app.platform.run(app.store.write_backup, owner, file)
        if owner != HOUSEHOLD:
            pay(size_of(file))
        return Answer(ScratchContent(file, held.pop_all()), SQLITE, headers)


@route("POST", "/api/backup", creates=True)
async def restore_backup(app: Services, request: Request) -> Json:
    """The family's backup is as large as it has to be. A visitor's has limits."""
    owner = request.require_owner()
    seconds = math.inf if owner == HOUSEHOLD else limits.BACKUP_SECONDS_A_BROWSER
    with app.transfer(request) as pay, needing_room():
        async with app.platform.scratch_file() as scratch:
            with scratch.open("wb") as file:
                if owner == HOUSEHOLD:
                    await request.read_into(file, limits.BACKUP_BYTES, lambda _: None)
                else:
                    await request.read_into(file, limits.BACKUP_BYTES_A_BROWSER, pay)
            restored = await app.platform.run(app.store.restore, scratch, owner, seconds)
    for game_id in restored.updated_games:
        app.rooms.evict(game_id)  # Its screens connect afresh.
    for child_id in restored.changed_children:
        await app.reopen_rooms_of(owner, child_id)
    return restored.to_json()
