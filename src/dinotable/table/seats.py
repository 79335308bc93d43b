"""Who sits where."""

from dinotable.core.shapes import Shape

PERSON = "person"
HOST = "host"


class Seat(Shape):
    picture: str
    player: str = PERSON
    """`person`, or the name of a computer player."""
    holder: str = HOST

    @property
    def is_person(self) -> bool:
        return self.player == PERSON


class Settings(Shape):
    """How the table behaves. Unlike options, these are no part of the rules or the record."""

    gentle: bool = True
    lesson: bool = False
