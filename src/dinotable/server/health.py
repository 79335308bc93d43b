"""For a monitor: could a move be saved now, and is anything that was saved damaged?"""

import asyncio
import logging
import time

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dinotable.store.database import Database, StoreError
from dinotable.store.upkeep import Upkeep

FRESH_SECONDS = 1.0

log = logging.getLogger(__name__)


class Health:
    """Anybody may ask, so one examination serves all who ask within a second."""

    def __init__(self, database: Database) -> None:
        self.upkeep, self._lock = Upkeep(database), asyncio.Lock()
        self._fault: str | None = None
        self._fresh_until = 0.0

    async def fault(self) -> str | None:
        async with self._lock:
            if time.monotonic() >= self._fresh_until:
                self._fault = await asyncio.to_thread(self._examine)
                self._fresh_until = time.monotonic() + FRESH_SECONDS
            return self._fault

    def _examine(self) -> str | None:
        try:
            self.upkeep.check_saving()
        except StoreError as fault:
            log.warning("The health check failed: %s", fault)
            return fault.reason.code
        return None


async def report_health(request: Request) -> Response:
    health: Health = request.app.state.health
    if fault := await health.fault():
        return JSONResponse({"status": "failing", "cause": fault}, 503)
    if damage := health.upkeep.count_damage():
        # Still 200: play goes on, and a restart would mend nothing.
        return JSONResponse({"status": "damaged", "damaged": damage})
    return JSONResponse({"status": "ok"})
