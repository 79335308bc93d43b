"""Dizzy's two sources of chance: the dice and the toy."""

from random import Random

from dinotable.core.game import Chance
from dinotable.games.dizzy.board import START, Board
from dinotable.games.dizzy.notation import FACES, Fall, Roll, Run
from dinotable.games.dizzy.position import Position
from dinotable.physics.floor import Floor, Pile


def draw(position: Position, random: Random) -> Chance:
    if position.turn.aim is not None:
        return _let_go(position, position.turn.aim, random)
    return Chance(Roll(tuple(random.choices(FACES, k=position.turn.dice_to_roll))))


def floor_of(board: Board) -> Floor:
    return Floor(board.size, board.cave.at, board.print_radius)


def _let_go(position: Position, degrees: float, random: Random) -> Chance:
    # Pymunk is loaded with the first run, not while a child waits for the first page.
    from dinotable.physics.run import run_toy

    pieces = [
        (player.colour, place, player.height_at(place))
        for player in position.players
        for place in player.pieces
        if place != START
    ]
    piles = [
        Pile(position.board.path_of(colour).prints[place - 1], height)
        for colour, place, height in pieces
    ]
    run = run_toy(floor_of(position.board), piles, degrees, random)
    falls = tuple(
        Fall(colour, place, fallen)
        for (colour, place, _), fallen in zip(pieces, run.fallen, strict=True)
        if fallen
    )
    film = run.film | {"piles": [[colour, place] for colour, place, _ in pieces]}
    return Chance(Run(falls), film)
