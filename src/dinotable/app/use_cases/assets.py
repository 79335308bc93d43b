"""What the page needs besides its own files: texts, rules and sprites."""

from dinotable import art, texts
from dinotable.app.requests import SVG, Answer
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core import rulebook
from dinotable.core.parts import GAME_NAMES
from dinotable.store.errors import NotFound


@route("GET /api/texts/{language}")
def list_texts(app: Services, language: str) -> dict[str, str]:
    if language not in texts.LANGUAGES:
        raise NotFound("no_such_page")
    return page_texts(language)


def page_texts(language: str) -> dict[str, str]:
    """All but the rules, which are long and seldom needed."""
    catalogue = texts.catalogue(language)
    return {key: text for key, text in catalogue.items() if not key.startswith(rulebook.PREFIX)}


@route("GET /api/rules/{game}/{language}")
def list_rules(app: Services, game: str, language: str) -> list[rulebook.Section]:
    if game not in GAME_NAMES or language not in texts.LANGUAGES:
        raise NotFound("no_such_page")
    return rulebook.sections(game, language)


@route("GET /sprites.svg")
def show_sprites(app: Services) -> Answer:
    return Answer(art.sprite_sheet(), SVG)


@route("GET /logo.svg")
def show_logo(app: Services) -> Answer:
    return Answer(art.picture("logo"), SVG)
