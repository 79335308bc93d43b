"""The same run of the toy, in the physics and in the table."""

from itertools import count, islice
from random import Random

import numpy as np

from dinotable import bots
from dinotable.core.game import Kind
from dinotable.games.dizzy.kernels.runs import runs_of
from dinotable.games.dizzy.kernels.state import heading_of
from dinotable.games.dizzy.rules import GAME


def positions_before_runs(start, bot, wanted):
    def all_of_them():
        for game in count():
            seats = [bot] * start.seats
            position = start
            for move in bots.play_games(
                "dizzy", start, seats, 1, range(game, game + 1), True
            ).moves[0]:
                if position.next is Kind.RUN:
                    yield position
                position, _ = GAME.play(position, GAME.parse_move(move))

    return list(islice(all_of_them(), wanted))


def felled_by_physics(position, seed):
    return sum(fall.movers for fall in GAME.chance(position, Random(seed)).move.falls)


def felled_by_table(position):
    """For each of the table's samples."""
    standing = runs_of(position)[heading_of(position.turn.aim)].astype(int)
    felled = np.zeros(len(standing), int)
    for seat, player in enumerate(position.players):
        for place in player.pieces:
            felled += np.maximum(0, player.height_at(place) - standing[:, seat, place])
    return felled
