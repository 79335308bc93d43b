"""A table's seats, each with its picture and its player."""

from dinotable.core.models import Model

PERSON = "person"
HOST = "host"
FREE = ""
ANIMAL = "friend-"
"""How the name of a seat's picture begins, where the rules give the seat no colour."""


class Seat(Model):
    picture: str
    player: str = PERSON
    """`person`, or the name of a computer player."""
    holder: str = HOST
    """The host, a guest's device, or nobody. It stays while the seat is lent to the computer."""
    since: int = 0
    """How many moves had been made when the holder sat down. Those are not theirs to take back."""
    child: str = ""
    """The id of the child who sits here."""

    @property
    def is_person(self) -> bool:
        return self.player == PERSON
