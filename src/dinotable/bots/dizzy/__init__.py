"""The players of Dizzy Dizzy Dinosaur."""

from dinotable.bots.dizzy.careful import careful_choice
from dinotable.games.dizzy.notation import Move
from dinotable.games.dizzy.position import Position
from dinotable.sim.dizzy.state import PHASE, decode, encode, setup_of


def careful(position: Position, spared: frozenset[int]) -> Move:
    state = encode(position)
    spared_bits = sum(1 << seat for seat in spared)
    return decode(state[PHASE], careful_choice(setup_of(position), state, spared_bits))
