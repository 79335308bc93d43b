"""What the page needs besides its own files: texts and pictures."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from dinotable import art, texts
from dinotable.games import GAMES
from dinotable.records.store import NotFound
from dinotable.server.gate import KEY_COOKIE
from dinotable.texts import rulebook

router = APIRouter()


@router.get("/api/texts/{language}")
def list_texts(language: str) -> dict[str, str]:
    if language not in texts.LANGUAGES:
        raise NotFound("no_such_page")
    catalogue = texts.catalogue(language)
    return {key: text for key, text in catalogue.items() if not key.startswith(rulebook.PREFIX)}


@router.get("/api/rules/{game}/{language}")
def list_rules(game: str, language: str) -> list[rulebook.Section]:
    if game not in GAMES or language not in texts.LANGUAGES:
        raise NotFound("no_such_page")
    return rulebook.sections(game, language)


@router.get("/manifest.webmanifest")
def manifest(request: Request) -> Response:
    """An iPad's home screen has cookies of its own, so the app starts with the device's key."""
    key = request.cookies.get(KEY_COOKIE)
    icons = [
        {"src": f"/icons/{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "id": "/",
        "name": "dinotable",
        "start_url": f"/?{urlencode({'key': key})}" if key else "/",
        "display": "standalone",
        "background_color": "#fff6df",
        "theme_color": "#2f7d4a",
        "icons": icons,
    }
    return JSONResponse(content, 200, {"Cache-Control": "no-store"}, "application/manifest+json")


@router.get("/sprites.svg")
def sprites() -> Response:
    return Response(art.sprite_sheet(), media_type="image/svg+xml")


@router.get("/logo.svg")
def logo() -> Response:
    return Response(art.picture("logo"), media_type="image/svg+xml")
