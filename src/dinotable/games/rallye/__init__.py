"""Dino-Rallye: a cooperative rescue against an approaching Spinosaurus."""

from dinotable.core.game import Game
from dinotable.games.rallye import board, chance, notation, position, rules

GAME = Game(
    name="rallye",
    read_board=board.read_board,
    start=position.start,
    parse_move=notation.parse_move,
    legal_moves=rules.legal_moves,
    play=rules.play,
    chance=chance.draw,
)
