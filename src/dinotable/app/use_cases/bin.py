"""Deleting children, games and boards, and what a grown-up can then do with the bin."""

from dinotable.app import limits
from dinotable.app.requests import Request
from dinotable.app.routes import Offset, route
from dinotable.app.services import Services
from dinotable.app.use_cases.games import with_faces
from dinotable.core.game import Json
from dinotable.expedition.eggs import egg_at
from dinotable.expedition.stops import stops
from dinotable.store.bin import DAYS, Binned, Kind
from dinotable.store.shelves import Shelf


@route("DELETE", "/api/games/{game_id}")
async def delete_game(app: Services, request: Request, game_id: str) -> None:
    await app.platform.run(app.store.bin.put_game, request.require_owner(), game_id)
    app.rooms.evict(game_id)


@route("DELETE", "/api/boards/{board_id}")
def delete_board(app: Services, request: Request, board_id: str) -> None:
    app.store.bin.put_board(request.require_owner(), board_id)


@route("DELETE", "/api/children/{child_id}")
async def remove_child(app: Services, request: Request, child_id: str) -> None:
    owner = request.require_owner()
    await app.reopen_rooms_of(
        owner, await app.platform.run(app.store.bin.put_child, owner, child_id)
    )


@route("GET", "/api/children/{child_id}/belongings")
def count_belongings(app: Services, request: Request, child_id: str) -> Json:
    return _belongings(app, app.store.children.shelf(request.require_owner(), child_id))


@route("GET", "/api/bin")
def list_bin(app: Services, request: Request, skip: Offset = 0) -> Json:
    owner, end = request.require_owner(), skip + limits.GAMES_A_PAGE
    things, children = app.store.bin.list_things(owner), app.store.children.list_children(owner)

    def describe(thing: Binned) -> Json:
        if thing.kind == "game":
            return {"game": with_faces(app.store.shelves.listed(thing.id), children)}
        if thing.kind == "board":
            return {"board": app.store.boards.listed(owner, thing.id)}
        return {"child": app.store.bin.child(thing.id)} | _belongings(app, Shelf(owner, thing.id))

    shown = [thing._asdict() | describe(thing) for thing in things[skip:end]]
    count = app.store.bin.count_things(owner)
    return {"days": DAYS, "count": count, "more": len(things) > end, "things": shown}


@route("POST", "/api/bin/{kind}/{thing_id}/return")
async def bring_back(app: Services, request: Request, kind: Kind, thing_id: str) -> None:
    owner = request.require_owner()
    returned = await app.platform.run(app.store.bin.bring_back, owner, kind, thing_id)
    if kind == "child":
        await app.reopen_rooms_of(owner, returned)


@route("DELETE", "/api/bin/{kind}/{thing_id}")
def delete_for_good(app: Services, request: Request, kind: Kind, thing_id: str) -> None:
    app.store.bin.delete_for_good(request.require_owner(), kind, thing_id)


@route("DELETE", "/api/bin")
def empty_bin(app: Services, request: Request) -> None:
    app.store.bin.empty(request.require_owner())


def _belongings(app: Services, shelf: Shelf) -> Json:
    tries = app.store.children.tries(shelf.child)
    eggs = sum(egg_at(stop, tries).hatched for stop in stops())
    return app.store.bin.belongings(shelf)._asdict() | {"eggs": eggs}
