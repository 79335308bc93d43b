"""Plays many games of Dizzy in compiled code, for the environments.

The toy's runs are drawn from the measured table of runs, and not simulated.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from dinotable.api.players import is_own, read_bots
from dinotable.bots import BOT_NAMES
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json
from dinotable.envs.engine import BatchEngine, Log, Rows, log_move
from dinotable.games.dizzy.bots.careful import careful_choice
from dinotable.games.dizzy.bots.expert import Search, expert_choice, search_of
from dinotable.games.dizzy.bots.random import random_choice
from dinotable.games.dizzy.envs.observations import (
    AGENT,
    Tables,
    choice_of,
    fill_mask,
    observe,
    tables_of,
)
from dinotable.games.dizzy.kernels.moves import draw, step
from dinotable.games.dizzy.kernels.state import (
    AIM,
    MOVE,
    OVER,
    PHASE,
    RANK,
    SEAT,
    Setup,
    encode,
    move_of,
)
from dinotable.games.dizzy.rules.notation import Move
from dinotable.games.dizzy.rules.position import Position
from dinotable.sim.compiler import Ints, compiled, kernel, large_kernel

RANDOM, EXPERT = BOT_NAMES.index("random"), BOT_NAMES.index("expert")


class Engine(BatchEngine):
    GAME = "dizzy"
    AGENT_KEYWORDS = ("opponents", "seat")
    start: Position

    def __init__(self, start: Position, bots: Sequence[str | None] = ()) -> None:
        """`bots` has None in the one agent's seat. Without any, every seat has an agent."""
        self.start, self._bots = start, bots
        self.own_bots = {seat: bot for seat, bot in enumerate(bots) if bot and is_own(bot)}
        self.first_state = encode(start)
        self._tables, self.parts = tables_of(start, bots or [None] * start.seats)
        self.agent_seat = max(self._tables.agent_seat, 0)
        # Numba drops the branches that test for None, so the expert is compiled only if it plays.
        search = search_of(start) if "expert" in bots else None
        self._play = partial(compiled(_play_rows), search)

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self.start, self._bots)

    @classmethod
    def for_one_agent(cls, start: Position, keywords: Json) -> Self:
        opponents, seat = keywords.get("opponents", "careful"), keywords.get("seat", 0)
        rivals = start.seats - 1
        bots: list[str | None] = [*read_bots("opponents", opponents)]
        if len(bots) == 1 and not isinstance(opponents, list | tuple):
            bots *= rivals
        if len(bots) != rivals:
            raise BadInput("opponent_count", given=len(bots), rivals=rivals)
        check_one_of("seat", str(seat), [str(seat) for seat in range(start.seats)])
        bots.insert(int(seat), None)
        return cls(start, bots)

    def move_of(self, state: Ints, move: int) -> Move:
        return move_of(self.start.options.colours, self._tables.runs, state.tolist(), move)


def _play_rows(search: Search | None, tables: Tables, rows: Rows, log: Log, viewer: int) -> None:
    setup = tables.setup
    for row in range(len(rows.states)):
        if rows.waiting[row]:
            continue
        state = rows.states[row]
        _play_on(search, tables, state, rows.random_states[row], rows.actions[row], log)
        over = rows.over[row] = _is_over(tables, state)
        rows.seats[row] = state[SEAT]
        seat = state[SEAT] if tables.agent_seat == AGENT else tables.agent_seat
        for paid in range(setup.seats):
            rows.payoffs[row, paid] = _payoff(setup, state[RANK + paid]) if over else 0.0
        mask = rows.masks[row]
        fill_mask(setup, state, over, mask)
        observe(tables, state, seat if viewer < 0 else viewer, mask, rows.observations[row])


@large_kernel
def _play_on(
    search: Search | None, tables: Tables, state: Ints, rng: Ints, action: int, log: Log
) -> None:
    """Play the action, and then chance and the bots until an agent must decide."""
    while not _is_over(tables, state):
        bot = tables.bots[state[SEAT]]
        if state[PHASE] not in (MOVE, AIM):
            move = draw(tables.setup, state, rng)
        elif bot != AGENT:
            move = _bot_choice(search, tables.setup, bot, state, rng)
        elif action >= 0:
            move, action = choice_of(state, action), -1
        else:
            break
        log_move(log, state, move)
        step(tables.setup, tables.runs, state, move, tables.felled)


@kernel
def _bot_choice(search: Search | None, setup: Setup, bot: int, state: Ints, rng: Ints) -> int:
    if bot == RANDOM:
        return random_choice(setup, state, rng)
    if search is not None:  # noqa: SIM102 (Numba drops only a branch with this one condition)
        if bot == EXPERT:
            return expert_choice(search, state, 0)
    return careful_choice(setup, state, 0)


@kernel
def _is_over(tables: Tables, state: Ints) -> bool:
    """A single agent's episode ends once it has its rank, even if the bots play on."""
    ranked = tables.agent_seat != AGENT and state[RANK + tables.agent_seat] > 0
    return bool(state[PHASE] == OVER or ranked)


@kernel
def _payoff(setup: Setup, rank: int) -> float:
    """The winner gets 1, and a game's payoffs add up to 0."""
    if setup.play_on:
        return 1 - 2 * (rank - 1) / (setup.seats - 1) if rank else 0.0
    return 1.0 if rank else -1 / (setup.seats - 1)
