"""The expedition's map, which is the same for every child."""

from dinotable.app.requests import KEEP, SVG, Answer, Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core.game import Json
from dinotable.expedition.map_plan import Shape
from dinotable.expedition.maps import map_layout, map_picture, map_revision


@route("GET", "/api/maps/{shape}/layout")
def show_map_layout(app: Services, request: Request, shape: Shape) -> Json:
    return map_layout(shape)


@route("GET", "/api/maps/{shape}/picture.svg")
async def show_map_picture(
    app: Services, request: Request, shape: Shape, revision: str = ""
) -> Answer:
    """It takes long to draw, so it is kept under the layout's `revision`."""
    picture = await app.platform.run(map_picture, shape)
    return Answer(picture, SVG, KEEP if revision == map_revision(shape) else {})
