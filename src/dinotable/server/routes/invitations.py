"""Opening a game to others, and following its link.

A link carries its token after the `#`, which reaches neither a log nor a messenger's preview.
"""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from dinotable.core.game import Json
from dinotable.core.shapes import Shape, Title, Whole
from dinotable.server.config import Config, is_loopback
from dinotable.server.network import address, home_network_hosts, is_everywhere
from dinotable.server.requests import TheHouse, TheVisitor, read_shape
from dinotable.server.visitors import host_name

router = APIRouter(prefix="/api")


class Knock(Shape):
    token: Annotated[Title, Field(max_length=100)]
    seat: Whole | None = None


@router.post("/games/{game_id}/invitation")
async def invite(game_id: str, request: Request, house: TheHouse, visitor: TheVisitor) -> Json:
    import segno

    async with house.room(game_id, visitor, host_only=True) as room:
        table = room.table
        await room.rearrange(lambda: table.company.invite(visitor.device, table.scene.plies))
    reach, origin = _reach(request, house.config)
    link = f"{origin}/#/join/{table.company.invitation}"
    code = segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)
    return {"link": link, "code": code, "reach": reach}


@router.post("/invitations/preview")
async def preview(request: Request, house: TheHouse, visitor: TheVisitor) -> Json:
    """Changes nothing. Whoever is in the room already is told the way."""
    knock = await read_shape(request, Knock)
    async with house.doorstep(knock.token, visitor) as room:
        saved, company = room.table.saved, room.table.company
        if visitor.device == company.party.opened_by or visitor.device in company.party.guests:
            return {"id": saved.id, "game": saved.game}
        company.check_welcome(knock.token, visitor.device)
        return {"game": saved.game, "seats": company.describe(())["seats"]}


@router.post("/invitations/join")
async def join(request: Request, house: TheHouse, visitor: TheVisitor) -> Json:
    knock = await read_shape(request, Knock)
    async with house.doorstep(knock.token, visitor) as room:
        table, company = room.table, room.table.company
        if visitor.device != company.party.opened_by:
            await room.rearrange(
                lambda: company.join(knock.token, visitor.device, knock.seat, table.scene.plies)
            )
        return {"id": table.saved.id, "game": table.saved.game}


def _reach(request: Request, config: Config) -> tuple[str, str]:
    """How far a link can work, and the address that it begins with."""
    if config.public_url:
        return "internet", config.public_url
    own = f"http://{request.headers['host']}"
    if not is_loopback(host_name(request)):
        return "home", own
    if is_everywhere(config.host) and (hosts := home_network_hosts()):
        return "home", address(hosts[0], request.scope["server"][1])
    return "computer", own
