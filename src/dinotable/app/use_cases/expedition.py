"""A child's expedition: the stops with their eggs, and the games that are played at them."""

from pydantic import Field

from dinotable.app.requests import KEEP, SVG, Answer, Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.core.models import Model, Title
from dinotable.expedition.eggs import change_by, egg_at, open_stops
from dinotable.expedition.seating import most_people, set_up_stop
from dinotable.expedition.stops import Stop, stops
from dinotable.store.children import FIRST
from dinotable.store.errors import NotFound


class WhoPlays(Model):
    child: Title = FIRST
    companions: tuple[Title, ...] = Field(default=(), max_length=3)


@route("GET", "/api/expedition")
def show_expedition(app: Services, request: Request, child: str = FIRST) -> Json:
    owner = request.require_owner()
    tries = app.store.children.tries(app.store.children.load(owner, child).id)
    unfinished = app.store.shelves.unfinished_at_stops(app.store.children.shelf(owner, child))
    within_reach = open_stops(tries)

    def describe(stop: Stop) -> Json:
        egg = egg_at(stop, tries)
        return stop.model_dump(include={"id", "game", "dinosaur", "pictures"}) | {
            "landscape": stop.landscape,
            "revision": stop.revision,
            "seats": most_people(stop),
            "cracks": egg.cracks,
            "hatched": egg.hatched,
            "won": egg.won,
            "open": stop in within_reach,
            "resume": unfinished.get(stop.id),
        }

    return {"stops": list(map(describe, stops()))}


@route("GET", "/api/expedition/{stop_id}/board.svg")
async def draw_stop(app: Services, request: Request, stop_id: str, revision: str = "") -> Answer:
    """A release may change the board, so the picture is kept only under its `revision`."""
    stop = _stop(stop_id)
    picture = await app.pictures.preview(stop.board(), None, small=True)
    return Answer(picture, SVG, KEEP if revision == stop.revision else {})


@route("POST", "/api/expedition/{stop_id}", 201, creates=True)
async def begin_stop(app: Services, request: Request, stop_id: str) -> Json:
    owner, stop, who = request.require_owner(), _stop(stop_id), await request.read_as(WhoPlays)

    def begin() -> str:
        # Whoever has reached a stop may take the others along.
        children = [who.child or FIRST, *filter(None, who.companions)]
        everyones = (
            app.store.children.tries(app.store.children.load(owner, each).id) for each in children
        )
        if not any(stop in open_stops(tries) for tries in everyones):
            raise BadInput("stop_closed")
        return app.store.games.begin(set_up_stop(owner, stop, children[0], who.companions))

    return {"id": await app.platform.run(begin)}


@route("GET", "/api/expedition/{stop_id}/tries/{game_id}")
def show_try(app: Services, request: Request, stop_id: str, game_id: str) -> Json:
    """What that game did to the egg of each child who sat in it."""
    stop = _stop(stop_id)
    eggs = [
        {"child": child.to_json(), **change}
        for child in app.store.children.list_children(request.require_owner())
        if (change := change_by(stop, app.store.children.tries(child.id), game_id))
    ]
    if not eggs:
        raise NotFound("no_such_game")
    return {"dinosaur": stop.dinosaur, "landscape": stop.landscape, "eggs": eggs}


def _stop(stop_id: str) -> Stop:
    for stop in stops():
        if stop.id == stop_id:
            return stop
    raise NotFound("no_such_page")
