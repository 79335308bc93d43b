"""Where the movers of a Dizzy position are drawn, in a picture and in the terminal."""

from collections.abc import Iterator

from dinotable.art.geometry import UP
from dinotable.art.positions import Figure, Label, Lettering, Way
from dinotable.games.dizzy.art.plan import (
    FOOT_RISE,
    LEVEL_RISE,
    MOVER_WIDTH,
    SIZE_IN_CAVE,
    SIZE_ON_PRINT,
    Track,
)
from dinotable.games.dizzy.rules.board import START
from dinotable.games.dizzy.rules.position import Position
from dinotable.texts import say


def figures(position: Position) -> Iterator[Figure]:
    width = MOVER_WIDTH * position.board.print_radius
    for player in position.players:
        track = Track(position.board, position.board.path_of(player.colour))
        for index, place in enumerate(player.places):
            level = index - player.places.index(place)
            if place == START:
                at, scale = track.camp[level], 1.0
            elif place == player.cave:
                at, scale = track.home[level], SIZE_IN_CAVE
            else:
                rise = (FOOT_RISE + level * LEVEL_RISE) * width
                at, scale = track.prints[place - 1] + rise * UP, SIZE_ON_PRINT
            yield Figure(f"mover-{player.colour}", at, scale * width)


def gear(position: Position) -> list[str]:
    """Beside the board stands a mover of the colour whose turn it is."""
    return [] if position.seat is None else [f"mover-{position.player.colour}"]


def lettering(position: Position) -> Lettering:
    board = position.board
    taken, free, notes = [Label(say("letters.cave"), complex(*board.cave.at), "bold")], [], []
    ways = []
    for player in position.players:
        colour, path = player.colour, board.path_of(player.colour)
        points = [complex(*at) for at in (path.start, *path.prints, board.cave.at)]
        ways.append(Way(points, ".", f"dim {colour}"))
        for place, at in enumerate((path.start, *path.prints)):
            name = f"{colour[0]}{place}"
            if height := player.height_at(place):
                text = f"[{name.upper()}x{height}]" if height > 1 else f"[{name.upper()}]"
                taken.append(Label(text, complex(*at), f"bold reverse {colour}"))
            else:
                free.append(Label(name, complex(*at), colour, is_empty=True))
        places = " ".join(map(str, player.places))
        values = {"colour": colour, "places": places, "cave": player.cave}
        notes.append((say("letters.movers", values), colour))
    return Lettering([*taken, *free], ways, notes)
