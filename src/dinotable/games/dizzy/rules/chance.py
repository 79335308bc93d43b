"""Dizzy's two sources of chance: the dice and the toy."""

import math
from fractions import Fraction
from itertools import product
from random import Random
from typing import NamedTuple

from dinotable.core.dice import face_odds
from dinotable.core.game import Chance, Json
from dinotable.games.dizzy.rules.board import START, Board, Place
from dinotable.games.dizzy.rules.notation import Fall, Move, Roll, Run
from dinotable.games.dizzy.rules.position import Position
from dinotable.physics.run import Floor, Pile, run_toy
from dinotable.physics.toy import Spring


class Piece(NamedTuple):
    """A mover, or a stack of them."""

    colour: str
    place: Place
    height: int


def draw(position: Position, random: Random) -> Chance:
    turn, options = position.turn, position.options
    if turn.aim is None:
        return Chance(Roll(tuple(random.choices(options.die, k=turn.dice_to_roll))))
    pieces = _pieces_on_prints(position)
    falls, film = let_go(position.board, pieces, turn.aim, random, options.spring)
    return Chance(Run(falls), film)


def roll_odds(position: Position) -> dict[Move, Fraction]:
    odds = face_odds(position.options.die)
    return {
        Roll(faces): math.prod((odds[face] for face in faces), start=Fraction(1))
        for faces in product(odds, repeat=position.turn.dice_to_roll)
    }


def floor_of(board: Board) -> Floor:
    return Floor(board.size, board.cave.at, board.print_radius)


def let_go(
    board: Board, pieces: list[Piece], degrees: float, random: Random, spring: Spring = "normal"
) -> tuple[tuple[Fall, ...], Json]:
    """Who falls in one run of the toy, and its film."""
    piles = [
        Pile(board.path_of(colour).prints[place - 1], height) for colour, place, height in pieces
    ]
    run = run_toy(floor_of(board), piles, degrees, random, spring)
    falls = tuple(
        Fall(colour, place, fallen)
        for (colour, place, _), fallen in zip(pieces, run.fallen, strict=True)
        if fallen
    )
    return falls, run.film | {"piles": [[colour, place] for colour, place, _ in pieces]}


def _pieces_on_prints(position: Position) -> list[Piece]:
    return [
        Piece(player.colour, place, player.height_at(place))
        for player in position.players
        for place in player.pieces
        if place != START
    ]
