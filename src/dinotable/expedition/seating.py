"""Sets up the game at a stop, for a child and whoever joins in."""

from collections.abc import Sequence
from dataclasses import replace

from dinotable.contract.table import Settings
from dinotable.core.errors import BadInput
from dinotable.core.game import game_named
from dinotable.expedition.stops import Stop
from dinotable.table.new_games import set_up_at
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import PERSON
from dinotable.table.table import SavedGame


def most_people(stop: Stop) -> int:
    return len(PRESENTER.of(stop.game).seats_at(stop.board()))


def set_up_stop(owner: str, stop: Stop, child: str, companions: Sequence[str]) -> SavedGame:
    """A companion is a child's id, or "" for a grown-up.

    Companions take the free seats first, and then those of the opponents.
    """
    if len(companions) >= most_people(stop):
        raise BadInput("too_many", where="companions", limit=most_people(stop) - 1)
    game, presenter = game_named(stop.game), PRESENTER.of(stop.game)
    own, *opposed = presenter.pictures(stop.start())
    round_the_table = presenter.seats_at(stop.board())
    first = round_the_table.index(own)
    others = round_the_table[first + 1 :] + round_the_table[:first]

    for_companions = [seat for seat in others if seat not in opposed] + opposed[::-1]
    people = {own: child} | dict(zip(for_companions, companions, strict=False))
    players = dict(zip(opposed, stop.opponents, strict=True)) | dict.fromkeys(people, PERSON)
    # Alone, the child gets just the game that was measured, in its order of play.
    seats = [own, *(seat for seat in (others if companions else opposed) if seat in players)]

    start = game.start(stop.board(), stop.options | presenter.options_for(seats))
    settings = Settings(gentle=stop.gentle)
    saved = set_up_at(owner, start, [players[seat] for seat in seats], settings, seats)
    seated = (people.get(seat, "") for seat in seats)
    return replace(saved, stop=stop.id, is_try=True).with_children(child, *seated)
