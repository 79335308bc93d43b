"""Refusing a file of the wrong kind by its first bytes, before all of it is sent."""

from typing import Literal

from dinotable.app import limits
from dinotable.app.requests import Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core.reading import check_backup, check_plain_text


@route("POST", "/api/file-starts/{wanted}")
async def check_start(app: Services, request: Request, wanted: Literal["backup", "text"]) -> None:
    request.require_owner()
    check = check_backup if wanted == "backup" else check_plain_text
    check(await request.read(limits.REQUEST_BYTES))
