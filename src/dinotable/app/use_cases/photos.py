"""Tracing a board from a photo: turning it upright, marking its corners and straightening it."""

from functools import partial
from typing import Annotated

from pydantic import Field

from dinotable.app import limits
from dinotable.app.requests import Answer, Request, parse_as
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.app.use_cases.boards import BoardChange, find_board
from dinotable.core.game import Json
from dinotable.core.models import BOARD_LIMIT, Model
from dinotable.core.reading import parse_json
from dinotable.store.errors import NotFound
from dinotable.store.photos import Original
from dinotable.studio import checking

JPEG = "image/jpeg"

Share = Annotated[float, Field(ge=-0.5, le=1.5)]
Side = Annotated[float, Field(ge=50, le=5000)]
Corner = tuple[Share, Share]
Corners = tuple[Corner, Corner, Corner, Corner]


class Tracing(Model):
    game: str
    corners: Corners
    size: tuple[Side, Side]


class CornersChange(BoardChange):
    corners: Corners


@route("POST", "/api/photos", creates=True)
async def prepare_photo(app: Services, request: Request) -> Answer:
    """Nothing is stored before the corners are marked."""
    async with app.upload(request, limits.PHOTO_BYTES) as content, app.photo_slot:
        return Answer(await app.platform.photos.upright(content), JPEG)


@route("POST", "/api/tracings", 201, creates=True)
async def begin_tracing(app: Services, request: Request, marks: str) -> Json:
    tracing = Tracing.read(parse_json(marks), "marks")
    blank, found = checking.read_draft(checking.blank(tracing.game, tracing.size))
    owner, playable = request.require_owner(), checking.is_playable(found)
    async with app.upload(request, limits.PHOTO_BYTES) as content, app.photo_slot:
        original = Original(await app.platform.photos.upright(content), tracing.corners)
        photo = await app.platform.photos.straighten(original.jpeg, tracing.corners, tracing.size)
        create = partial(app.store.boards.create, original=original)
        return {"id": await app.platform.run(create, owner, blank, playable, photo)}


@route("GET", "/api/boards/{board_id}/photo.jpg")
def show_photo(app: Services, request: Request, board_id: str) -> Answer:
    if (photo := app.store.boards.photo(find_board(app, request, board_id).photo)) is None:
        raise NotFound("no_such_page")
    return Answer(photo, JPEG)


@route("GET", "/api/boards/{board_id}/original.jpg")
def show_original(app: Services, request: Request, board_id: str) -> Answer:
    return Answer(app.store.boards.original(board_id, request.require_owner()).jpeg, JPEG)


@route("GET", "/api/boards/{board_id}/corners")
def show_corners(app: Services, request: Request, board_id: str) -> Json:
    return {"corners": app.store.boards.original(board_id, request.require_owner()).corners}


@route("PUT", "/api/boards/{board_id}/corners", creates=True)
async def save_corners(app: Services, request: Request, board_id: str) -> Json:
    """Saves the board as given, on its photo straightened anew."""
    owner, body = request.require_owner(), await request.read(BOARD_LIMIT + limits.REQUEST_BYTES)
    change = await app.platform.run(parse_as, CornersChange, body)
    changed, playable, findings = await app.platform.run(change.checked, board_id)
    async with app.photo_slot:
        jpeg = (await app.platform.run(app.store.boards.original, board_id, owner)).jpeg
        photo = await app.platform.photos.straighten(jpeg, change.corners, changed.board["size"])
        save, original = app.store.boards.save_with_photo, Original(jpeg, change.corners)
        revision = await app.platform.run(save, owner, changed, playable, photo, original)
    return {"revision": revision} | findings
