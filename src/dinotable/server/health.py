"""For a monitor: could a move be saved now, and is anything that was saved damaged?"""

import asyncio
import logging
import time

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dinotable.store.database import Database, StoreError

FRESH_SECONDS = 1.0

log = logging.getLogger(__name__)


class Health:
    """Anybody may ask, so one examination serves all who ask within a second."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._fault: str | None = None
        self._fresh_until = 0.0

    async def fault(self) -> str | None:
        async with self._lock:
            if time.monotonic() >= self._fresh_until:
                self._fault = await asyncio.to_thread(self._examine)
                self._fresh_until = time.monotonic() + FRESH_SECONDS
            return self._fault

    def damage(self) -> dict[str, int]:
        """How many of each kind are known to be unreadable."""
        return {kind: len(ids) for kind, ids in self._database.damaged.items() if ids}

    def _examine(self) -> str | None:
        try:
            # SQLite would go on writing to a file that has been deleted.
            if not self._database.path.exists():
                raise StoreError("no_database", folder=str(self._database.path.parent))
            with self._database.writing() as connection:
                connection.execute("SELECT 1 FROM games LIMIT 1").fetchall()
                # This reaches the disk as a move does, and changes nothing.
                version = connection.execute("PRAGMA user_version").fetchone()[0]
                connection.execute(f"PRAGMA user_version = {version}")
        except StoreError as fault:
            log.warning("The health check failed: %s", fault)
            return fault.reason.code
        return None


async def report_health(request: Request) -> Response:
    health: Health = request.app.state.health
    if fault := await health.fault():
        return JSONResponse({"status": "failing", "cause": fault}, 503)
    if damage := health.damage():  # Still 200: play goes on, and a restart would mend nothing.
        return JSONResponse({"status": "damaged", "damaged": damage})
    return JSONResponse({"status": "ok"})
