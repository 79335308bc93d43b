"""Plays many games of Rallye in compiled code, for the environments.

Each action extends a partial move. When that is complete it is played, and the die is rolled.
"""

from typing import Any

import numpy as np

from dinotable.envs.engine import BatchEngine, Log, Rows, log_move
from dinotable.games.rallye.envs.observations import (
    CARD,
    DRIVER,
    LENGTH,
    PARTIAL_MOVE_SIZE,
    PATH,
    TAKES,
    Tables,
    clear_partial_move,
    extend,
    fill_mask,
    observe,
    tables_of,
)
from dinotable.games.rallye.kernels.moves import deal, draw_face, roll, use_card
from dinotable.games.rallye.kernels.state import (
    DEAL,
    MOVE,
    PHASE,
    ROLL,
    SEAT,
    STAY,
    TOKENS,
    WON,
    Setup,
    decode,
    encode,
    field_names,
    pack,
    roll_of,
)
from dinotable.games.rallye.rules.notation import Deal, Move
from dinotable.games.rallye.rules.position import Position
from dinotable.sim.compiler import Ints, compiled, kernel

DEALT = -1
"""In the log, beside the state after the deal. Other moves stand beside the state before them."""


class Engine(BatchEngine):
    GAME = "rallye"
    start: Position

    def __init__(self, start: Position) -> None:
        self.start = start
        self.first_state = np.pad(encode(start), (0, PARTIAL_MOVE_SIZE))
        clear_partial_move(self.first_state)
        self._names = field_names(start.board)
        self._tables, self.parts = tables_of(start)
        self._play = compiled(_play_rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self.start,)

    def move_of(self, state: Ints, move: int) -> Move:
        if move == DEALT:
            return self._deal_of(state)
        if state[PHASE] == ROLL:
            return roll_of(move)
        return decode(self._tables.setup, self._names, _choice(self._tables.setup, state))

    def _deal_of(self, state: Ints) -> Deal:
        """The kernels deal only species, so give each nest any token of its species."""
        board = self.start.board
        nests = np.argsort(state[TOKENS + 1 :][: len(board.nests)], kind="stable")
        tokens = np.argsort(self._tables.setup.bag, kind="stable")
        pairs = sorted(zip(nests, tokens, strict=True))
        return Deal(tuple((board.nests[nest], board.tokens[token]) for nest, token in pairs))


def _play_rows(tables: Tables, rows: Rows, log: Log, viewer: int) -> None:
    """`viewer` is not used, since every seat sees the same."""
    setup = tables.setup
    for row in range(len(rows.states)):
        if rows.waiting[row]:
            continue
        state, rng, action = rows.states[row], rows.random_states[row], rows.actions[row]
        if state[PHASE] == DEAL:
            deal(setup, state, rng)
            log_move(log, state, DEALT)
        elif state[PHASE] == MOVE and action >= 0 and extend(tables, state, action):
            log_move(log, state, 0)
            use_card(setup, state, _choice(setup, state))
            clear_partial_move(state)
        while state[PHASE] == ROLL:
            face = draw_face(setup, rng)
            log_move(log, state, face)
            roll(setup, state, face)
        rows.seats[row], rows.over[row] = state[SEAT], state[PHASE] >= WON
        for seat in range(setup.seats):
            rows.payoffs[row, seat] = state[PHASE] == WON
        fill_mask(tables, state, rows.masks[row])
        observe(tables, state, rows.masks[row], rows.observations[row])


@kernel
def _choice(setup: Setup, state: Ints) -> int:
    """Pack the finished partial move for the kernels, writing its path into `setup.routes`."""
    setup.lengths[0] = state[LENGTH]
    for step in range(state[LENGTH]):
        setup.routes[0, step] = state[PATH + step]
    return pack(state[CARD], max(state[DRIVER], 0), 0 if state[LENGTH] else STAY, state[TAKES])
