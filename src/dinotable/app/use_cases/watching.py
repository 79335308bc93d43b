"""Looking at a saved game: its board, its pieces, its scenes and its chart."""

from dinotable.app import limits
from dinotable.app.heavy_jobs import unless
from dinotable.app.requests import KEEP, SVG, Answer, Request
from dinotable.app.routes import Offset, route
from dinotable.app.services import Services
from dinotable.art.positions import PIECES
from dinotable.core.errors import BadInput
from dinotable.core.game import Json, game_named
from dinotable.store.errors import NotFound
from dinotable.table.seats import HOST


@route("GET", "/api/games/{game_id}/board.svg")
async def draw_board(app: Services, request: Request, game_id: str) -> Answer:
    async with app.rooms.visit(game_id, request.visitor) as room:
        board = room.table.position.board
        photo = await app.platform.run(app.store.boards.photo, room.table.saved.photo)
    return Answer(await app.pictures.for_table(board, photo), SVG, KEEP)


@route("GET", "/api/played-boards/{digest}.svg")
async def draw_small_board(app: Services, request: Request, digest: str, photo: str = "") -> Answer:
    """One address for all the games on a board, so that a shelf has it drawn once."""
    data = await app.platform.run(
        app.store.shelves.played_board, request.require_owner(), digest, photo or None
    )
    board = await app.platform.run(game_named(data["game"]).read_board, data)
    background = await app.platform.run(app.store.boards.photo, photo or None)
    return Answer(await app.pictures.preview(board, background, small=True), SVG, KEEP)


@route("GET", "/api/games/{game_id}/figures")
async def list_figures(app: Services, request: Request, game_id: str) -> Answer:
    """Where the pieces stand. No room is opened, and the page names `seq`, so it may keep this."""
    owner = request.require_owner()

    def replay() -> Json:
        position = app.store.games.last_position(owner, game_id)
        figures = [
            {"sprite": figure.sprite, "at": (figure.at.real, figure.at.imag), "width": figure.width}
            for figure in PIECES.of(position.board.game).figures(position)
        ]
        return {"size": position.board.size, "figures": figures}

    return Answer.of(await app.pictures.for_list(replay), KEEP)


@route("GET", "/api/games/{game_id}/scenes")
async def list_scenes(app: Services, request: Request, game_id: str, skip: Offset = 0) -> Json:
    async with app.rooms.visit(game_id, request.visitor) as room:
        table = room.table
        scenes = await app.platform.run(
            app.store.games.past_scenes, table, skip, limits.SCENES_A_PAGE
        )
        whole = {"count": table.scene.plies + 1, "over": table.seat_to_act is None}
        return room.describe() | whole | {"result": table.result, "scenes": scenes}


@route("GET", "/api/games/{game_id}/review")
async def review_game(app: Services, request: Request, game_id: str) -> Json:
    async with app.rooms.visit(game_id, request.visitor) as room:
        table, is_host = room.table, room.holder_of(request.visitor) == HOST
        if not (review := await app.platform.run(app.store.games.find_review, game_id, table.seq)):
            work = room.coach.review(request.visitor.client, table, app.store.games)
            work = unless(room.closed.wait(), NotFound("no_such_game"), work)
            review = await unless(request.abandoned(), BadInput("upload_cut_off"), work)
            await app.platform.run(app.store.games.keep_review, game_id, table.seq, review)
        return {"seats": room.describe()["seats"], "isHost": is_host} | review
