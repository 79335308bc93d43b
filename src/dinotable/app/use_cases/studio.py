"""The heavy work on a board: inventing, testing and printing it."""

from contextlib import suppress
from functools import partial
from typing import Any, Literal

from dinotable.app import limits
from dinotable.app.heavy_jobs import TooBusy, unless
from dinotable.app.requests import Answer, Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.app.use_cases.boards import add_board, as_download, board_and_background
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json, game_named
from dinotable.core.jobs import Call, Job, nothing
from dinotable.core.models import BoardModel, Model
from dinotable.core.reading import parse_json
from dinotable.core.streams import new_seed
from dinotable.studio import inventing, trial
from dinotable.texts import LANGUAGES


class Surprise(Model):
    game: str
    length: Literal["short", "medium", "long"] = "medium"
    win_rate: float | None = None


@route("POST", "/api/surprises", 201, creates=True)
async def invent(app: Services, request: Request) -> Json:
    wanted = await request.read_as(Surprise)
    game = game_named(wanted.game).name
    inventing_it = partial(inventing.invent, game, new_seed(), wanted.length, wanted.win_rate)
    board = await _result(app, request, inventing_it, game)
    return await app.platform.run(add_board, app, request.require_owner(), board)


@route("POST", "/api/workshop/{game}")
async def warm_up(app: Services, request: Request, game: str) -> None:
    """Compiles while somebody is still drawing, so that their first test is quick."""
    request.require_owner()
    compiling = (trial.warm_up, game_named(game).name)
    with suppress(TooBusy):
        await app.studio_jobs.result(Job(nothing, request.visitor.client, preparation=compiling), 1)


@route("POST", "/api/boards/{board_id}/trial")
async def try_out(
    app: Services, request: Request, board_id: str, language: str, options: str = "{}"
) -> Any:
    """`options` are the game's, as JSON."""
    board, photo = await board_and_background(app, request, board_id)
    check_one_of("language", language, LANGUAGES)
    rules = _checked_options(board, options)
    trying = partial(trial.try_out, board.to_json(), language, photo, rules)
    return await _result(app, request, trying, board.game)


@route("GET", "/api/boards/{board_id}/print.pdf", needs="pdfs")
async def print_board(
    app: Services,
    request: Request,
    board_id: str,
    paper: Literal["a4", "letter"],
    language: str,
    options: str = "{}",
) -> Answer:
    """`options` are the game's, as JSON."""
    from dinotable.studio import printing  # A platform without PDFs does not have it.

    board, photo = await board_and_background(app, request, board_id)
    check_one_of("language", language, LANGUAGES)
    rules = _checked_options(board, options)
    printing_it = partial(printing.print_board, board, paper, language, photo, rules)
    pdf = await _result(app, request, printing_it)
    return Answer(pdf, "application/pdf", as_download(board.game, board.name, ".pdf"))


def _checked_options(board: BoardModel, options: str) -> Json:
    checked: Json = game_named(board.game).start(board, parse_json(options)).options.to_json()
    return checked


async def _result(app: Services, request: Request, call: Call, compiled_game: str = "") -> Any:
    preparation = (trial.warm_up, compiled_game) if compiled_game else None
    job = Job(call, request.visitor.client, limits.STUDIO_SECONDS, preparation)
    work = app.studio_jobs.result(job, limits.STUDIO_PATIENCE_SECONDS)
    return await unless(request.abandoned(), BadInput("upload_cut_off"), work)
