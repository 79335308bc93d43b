"""Work for every kernel, which runs the same on a computer and in the browser."""

import hashlib
import time
from random import Random

import numpy as np

from dinotable import bots
from dinotable.core.game import game_named
from dinotable.games.dizzy.bots.expert import search_of
from dinotable.sim import compiler

SEED = 2**63 - 25


def seeded_choices(name, board, options, seed):
    """Every position of one game between `careful` players in which somebody has to choose."""
    game, random, found = game_named(name), Random(seed), []
    position = game.start(game.shipped_board(board), options)
    while position.next != "over":
        if position.next.is_chance:
            move = game.chance(position, random).move
        else:
            found.append(position)
            move = bots.choose(name, position, random, bots.NOBODY)
        position, _ = game.play(position, move)
    return found


def results_for(position):
    game, spared = position.board.game, frozenset({0}) - {position.seat}
    results = {"expert": str(bots.choose(game, position, Random(1), spared, "expert"))}
    for bot in ("careful", "random"):
        batch = bots.play_games(game, position, [bot] * position.seats, SEED, range(3, 23), False)
        results[bot] = [np.array(batch[:4]).tolist(), batch.heat]
    if game == "dizzy":
        search = search_of(position)
        results["tables"] = [hashlib.sha256(each).hexdigest() for each in search[1:3]]
    return results


def seconds_of_expert(positions):
    began = time.perf_counter()
    for position in positions:
        bots.choose(position.board.game, position, Random(1), bots.NOBODY, "expert")
    return time.perf_counter() - began


def kernels_used():
    return sorted(map(compiler.name_of, compiler._compiled))
