"""Listing, adding, changing and joining the children who play. The page calls them players."""

from dinotable.app.requests import Request
from dinotable.app.routes import route
from dinotable.app.services import Services
from dinotable.contract.family import ANIMALS, COLOURS, LONGEST_NAME, Child, Look
from dinotable.core.game import Json
from dinotable.core.models import Model, Title
from dinotable.store.children import MOST_CHILDREN


class Joining(Model):
    other: Title


@route("GET", "/api/children")
def list_children(app: Services, request: Request) -> Json:
    """`left_behind` counts this browser's own, for whom the family had no room when it joined."""
    owner, device = request.require_owner(), request.visitor.device
    children = app.store.children.list_children(owner)
    is_full = owner != device and len(children) >= MOST_CHILDREN
    left_behind = app.store.children.count_stored(device) if is_full else 0
    return {"children": children} | ({"left_behind": left_behind} if left_behind else {})


@route("GET", "/api/looks")
def list_looks(app: Services, request: Request) -> Json:
    """What a child may choose from, and the limits."""
    limits = {"most_children": MOST_CHILDREN, "longest_name": LONGEST_NAME}
    return {"animals": ANIMALS, "colours": COLOURS} | limits


@route("POST", "/api/children", 201, creates=True)
async def add_child(app: Services, request: Request) -> Child:
    look = await request.read_as(Look)
    return await app.platform.run(app.store.children.add, request.require_owner(), look)


@route("PUT", "/api/children/{child_id}", creates=True)
async def change_child(app: Services, request: Request, child_id: str) -> Child:
    owner, look = request.require_owner(), await request.read_as(Look)
    child = await app.platform.run(app.store.children.change, owner, child_id, look)
    await app.reopen_rooms_of(owner, child.id)
    return child


@route("POST", "/api/children/{child_id}/join", creates=True)
async def join_children(app: Services, request: Request, child_id: str) -> Child:
    owner, other = request.require_owner(), (await request.read_as(Joining)).other
    child = await app.platform.run(app.store.children.join, owner, child_id, other)
    await app.reopen_rooms_of(owner, child.id)
    return child
