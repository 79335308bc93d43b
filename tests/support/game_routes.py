"""The routes that are about one game, for asking all of them at once."""

from dinotable.app.routes import ROUTES
from dinotable.app.use_cases import family, games, invitations

GAME_ROUTES = [
    (route.method, route.path)
    for route in ROUTES
    if "{game_id}" in route.path
    and route.use_case.__module__ in [each.__name__ for each in (family, games, invitations)]
]
CHANGING_ROUTES = [route for route in GAME_ROUTES if route[0] != "GET"]


def statuses(device, game, routes):
    return {
        device.http(method, path.format(game_id=game), json={"plies": 0}).status_code
        for method, path in routes
    }
