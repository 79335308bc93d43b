"""Dizzy Dizzy Dinosaur: a dice race in which a wind-up toy knocks movers home."""

from dinotable.core.game import Game
from dinotable.games.dizzy import board, chance, notation, position, rules

GAME = Game(
    name="dizzy",
    read_board=board.read_board,
    start=position.start,
    parse_move=notation.parse_move,
    legal_moves=rules.legal_moves,
    play=rules.play,
    chance=chance.draw,
)
