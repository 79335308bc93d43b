"""How the seats are shown, once children sit in them.

A stored seat names only the child, so one who picks another animal has it in all their games.
"""

from collections.abc import Iterable, Sequence

from dinotable.core.game import Json
from dinotable.store.children import Child
from dinotable.table.seats import ANIMAL, Seat


def faces(seats: Sequence[Seat], children: Iterable[Child]) -> list[Json]:
    """Each seat's `picture` and `child`, given the stored pictures and the children's ids.

    A child's animal takes the place of a seat's animal, but not of a colour. Whoever else had that
    animal gets one that a child has left.
    """
    pictures, seated = [seat.picture for seat in seats], [seat.child for seat in seats]
    by_id = {child.id: child for child in children}
    sitters = [by_id.get(child_id) for child_id in seated]
    chosen = {ANIMAL + child.animal for child in sitters if child}
    left = (picture for picture, child in zip(pictures, sitters, strict=True) if child)
    spare = (picture for picture in left if picture not in chosen)

    def face(picture: str, child: Child | None) -> Json:
        if child is None:
            return {
                "picture": next(spare, picture) if picture in chosen else picture,
                "child": None,
            }
        shown = ANIMAL + child.animal if picture.startswith(ANIMAL) else picture
        return {"picture": shown, "child": child.to_json()}

    return list(map(face, pictures, sitters))
