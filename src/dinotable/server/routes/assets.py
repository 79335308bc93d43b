"""What the page needs besides its own files: texts, pictures, and what there is to play."""

from functools import cache

from fastapi import APIRouter, Response

from dinotable import art, texts
from dinotable.bots import BOT_NAMES
from dinotable.core.game import Json
from dinotable.games import GAMES
from dinotable.records.store import NotFound

router = APIRouter()


@router.get("/api/texts/{language}")
def list_texts(language: str) -> dict[str, str]:
    if language not in texts.LANGUAGES:
        raise NotFound("no_such_page")
    return texts.catalogue(language)


@router.get("/api/offer")
@cache
def offer() -> Json:
    return {
        "bots": BOT_NAMES,
        "boards": {name: game.shipped_boards() for name, game in GAMES.items()},
    }


@router.get("/sprites.svg")
def sprites() -> Response:
    return Response(art.sprite_sheet(), media_type="image/svg+xml")


@router.get("/logo.svg")
def logo() -> Response:
    return Response(art.picture("logo"), media_type="image/svg+xml")
