"""Starting, listing, importing, exporting and repeating games, and their house rules."""

from collections.abc import Sequence

from pydantic import Field

from dinotable.app import limits
from dinotable.app.requests import Answer, Request
from dinotable.app.routes import Offset, route
from dinotable.app.services import Services
from dinotable.app.use_cases.boards import FOR_FAMILIES
from dinotable.bots import BOT_NAMES
from dinotable.contract.family import Child
from dinotable.contract.games import NewGame
from dinotable.core.game import Json, game_named
from dinotable.core.models import Integer, Model
from dinotable.core.options import options_of
from dinotable.records.record import RECORD_LIMIT, decode_record
from dinotable.store.shelves import ListedGame, Shelf
from dinotable.table.faces import faces
from dinotable.table.new_games import set_up, set_up_lesson
from dinotable.table.presenters import PRESENTER

OWN_BOARDS_ON_OFFER = 8


class HouseRules(Model):
    options: Json


@route("GET", "/api/offer/{name}")
def offer(app: Services, request: Request, name: str, board: str = "") -> Json:
    """What the set-up screen offers for a game: computer players, options and boards.

    The boards are the shipped ones and the latest of one's own, with `board` if it can be played.
    """
    owner, game = request.require_owner(), game_named(name)
    seats_at = PRESENTER.of(game.name).seats_at
    boards = [
        {
            "id": shipped,
            "seats": seats_at(game.shipped_board(shipped)),
            "difficulty": game.measured_difficulty(shipped),
        }
        for shipped in FOR_FAMILIES
    ]
    own = app.store.boards.playable(owner, game.name, OWN_BOARDS_ON_OFFER, first=board)
    boards += [
        {"id": board_id, "title": each.name, "seats": seats_at(each), "difficulty": {}}
        for board_id, each in own.items()
    ]
    options = [each.to_json() for each in options_of(game.name) if each.shown.place != "seats"]
    return {"bots": BOT_NAMES, "boards": boards, "options": options}


@route("GET", "/api/games")
def list_games(
    app: Services,
    request: Request,
    skip: Offset = 0,
    unfinished: bool = False,
    lessons: bool = True,
    game: str = "",
    child: str = "",
) -> Json:
    """Without a `child`, the games of all children."""
    owner, page = request.require_owner(), limits.GAMES_A_PAGE
    shelf = app.store.children.shelf(owner, child) if child else Shelf(owner)
    games = app.store.shelves.list_games(shelf, skip, page + 1, unfinished, lessons, game)
    children = app.store.children.list_children(owner)
    return {
        "games": [with_faces(each, children) for each in games[:page]],
        "more": bool(games[page:]),
    }


def with_faces(listed: ListedGame, children: Sequence[Child]) -> Json:
    shown = faces(listed.seats, children)
    pictures, seated = ([face[key] for face in shown] for key in ("picture", "child"))
    return vars(listed) | {"seats": pictures, "children": seated, "faces": shown}


@route("POST", "/api/games", 201, creates=True)
async def start_game(app: Services, request: Request) -> Json:
    wanted = await request.read_as(NewGame)

    def start() -> str:
        owner = request.require_owner()
        if wanted.board in game_named(wanted.game).shipped_boards():
            return app.store.games.begin(set_up(owner, wanted))
        own = app.store.boards.load(wanted.board, owner)
        return app.store.games.begin(set_up(owner, wanted, own.board, own.background))

    return {"id": await app.platform.run(start)}


@route("POST", "/api/lessons/{game}", 201, creates=True)
def start_lesson(app: Services, request: Request, game: str, child: str = "") -> Json:
    return {"id": app.store.games.begin(set_up_lesson(request.require_owner(), game, child))}


@route("POST", "/api/games/{game_id}/rematch", 201, creates=True)
async def play_again(app: Services, request: Request, game_id: str) -> Json:
    async with app.rooms.visit(game_id, request.visitor, host_only=True) as room:
        return {"id": await app.rooms.change_party(room, app.store.games.rematch)}


class Fork(Model):
    plies: Integer = Field(ge=0)


@route("POST", "/api/games/{game_id}/fork", 201, creates=True)
async def play_from(app: Services, request: Request, game_id: str) -> Json:
    plies = (await request.read_as(Fork)).plies
    async with app.rooms.visit(game_id, request.visitor, host_only=True) as room:
        return {"id": await app.rooms.change_party(room, app.store.games.play_again_from, plies)}


@route("POST", "/api/records", 201, creates=True)
async def import_record(app: Services, request: Request, child: str = "") -> Json:
    async with app.upload(request, RECORD_LIMIT) as content:
        text = await app.platform.run(decode_record, content)
        saved = await app.platform.run(
            app.store.games.import_record, request.require_owner(), text, child
        )
    return {"id": saved.id, "children": sorted(set(filter(None, saved.children)))}


@route("GET", "/api/games/{game_id}/record")
async def export_record(app: Services, request: Request, game_id: str) -> Answer:
    async with app.rooms.visit(game_id, request.visitor) as room:
        game, text = (
            room.table.saved.game,
            await app.platform.run(app.store.games.export_record, game_id),
        )
    download = {"Content-Disposition": f'attachment; filename="{game}-{game_id}.jsonl"'}
    return Answer(text, "application/jsonl", download)


@route("GET", "/api/house-rules/{game}")
def show_house_rules(app: Services, request: Request, game: str) -> Json:
    return {"options": app.store.house_rules.load(request.require_owner(), game_named(game).name)}


@route("PUT", "/api/house-rules/{game}")
async def save_house_rules(app: Services, request: Request, game: str) -> None:
    owner, rules = request.require_owner(), await request.read_as(HouseRules)
    await app.platform.run(app.store.house_rules.save, owner, game_named(game).name, rules.options)
