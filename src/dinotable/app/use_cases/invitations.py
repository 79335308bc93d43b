"""Opening a game to others, and following its link.

A link carries its token after the `#`, which reaches neither a log nor a messenger's preview.
"""

from typing import Annotated

from pydantic import Field

from dinotable.app.requests import Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.core.game import Json
from dinotable.core.models import Integer, Model, Title
from dinotable.store.errors import NotFound

Secret = Annotated[Title, Field(max_length=100)]


class JoinRequest(Model):
    token: Secret
    seat: Integer | None = None


class ReturnRequest(Model):
    game: Secret
    key: Secret


@route("POST", "/api/games/{game_id}/invitation", needs="invitations")
async def invite(app: Services, request: Request, game_id: str) -> Json:
    async with app.rooms.visit(game_id, request.visitor, host_only=True) as room:
        device = request.visitor.device
        await app.rooms.change_party(
            room, app.store.rooms.change, lambda company, plies: company.invite(device, plies)
        )
    return await app.platform.run(_describe, room.table.company.invitation, request)


@route("GET", "/api/games/{game_id}/invitation", needs="invitations")
async def show_invitation(app: Services, request: Request, game_id: str) -> Json:
    """The link as it is now. Unlike inviting, this cannot share a game anew."""
    async with app.rooms.visit(game_id, request.visitor, host_only=True) as room:
        return await app.platform.run(_describe, room.table.company.invitation, request)


@route("POST", "/api/invitations/preview", needs="invitations")
async def preview(app: Services, request: Request) -> Json:
    """Changes nothing. Whoever is in the room already is told the way."""
    token, device = (await request.read_as(JoinRequest)).token, request.visitor.device
    async with app.rooms.by_invitation(token, request.visitor) as room:
        saved, company = room.table.saved, room.table.company
        if company.has_admitted(device):
            return {"id": saved.id, "game": saved.game}
        company.check_welcome(token, device)
        # A link may get into strangers' hands, so it shows no child's name.
        seats = [seat | {"child": None} for seat in room.with_faces(company.describe(())["seats"])]
        return {"game": saved.game, "seats": seats}


@route("POST", "/api/invitations/join", needs="invitations")
async def join(app: Services, request: Request) -> Json:
    wanted, device = await request.read_as(JoinRequest), request.visitor.device
    async with app.rooms.by_invitation(wanted.token, request.visitor) as room:
        await app.rooms.change_party(
            room,
            app.store.rooms.change,
            lambda company, plies: company.join(wanted.token, device, wanted.seat, plies),
        )
        return {"id": room.table.saved.id, "game": room.table.saved.game}


@route("POST", "/api/invitations/return", needs="invitations")
async def come_back(app: Services, request: Request) -> Json:
    """A browser that shows a guest's key is that guest, in the whole chain of games."""
    shown, device = await request.read_as(ReturnRequest), request.visitor.device
    async with app.rooms.use(shown.game, request.visitor) as room:
        guest = room.table.company.guest_with(shown.key)
        if not room.table.company.has_admitted(device):
            await app.rooms.change_party(room, app.store.rooms.recognise, guest, device)
    return {"id": shown.game}


def _describe(invitation: str | None, request: Request) -> Json:
    import segno  # A platform without invitations does not have it.

    if not invitation:
        raise NotFound("no_such_invitation")
    extent, origin = request.reach()
    link = f"{origin}/#/join/{invitation}"
    code = segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)
    return {"link": link, "code": code, "reach": extent}
