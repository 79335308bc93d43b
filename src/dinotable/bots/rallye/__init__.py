"""The players of Dino-Rallye."""

from dinotable.bots.rallye.careful import careful_choice
from dinotable.games.rallye.notation import Move
from dinotable.games.rallye.position import Position
from dinotable.sim.rallye.setup import field_names, setup_of
from dinotable.sim.rallye.state import decode, encode


def careful(position: Position, spared: frozenset[int]) -> Move:
    setup = setup_of(position, origins=[researcher.at for researcher in position.researchers])
    return decode(setup, field_names(position.board), careful_choice(setup, encode(position)))
