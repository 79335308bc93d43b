from collections import Counter
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest

from dinotable import art, bots
from dinotable.games.rallye.art.plan import SPRITES, herd, paddock
from dinotable.games.rallye.rules.events import Unloaded
from tests.support.games import GAMES

RALLYE = GAMES["rallye"]


def drawn(position):
    uses = ElementTree.fromstring(art.draw_position(position)).findall("{*}use")
    return Counter(use.get("href")[1:] for use in uses)


@pytest.mark.parametrize("level", ["future", "advanced", "super"])
def test_the_yard_holds_what_was_unloaded_and_after_a_win_everybody(level):
    board, outcomes = RALLYE.shipped_board("short"), set()
    for random in map(Random, range(60)):
        position, unloaded = RALLYE.start(board, {"level": level}), ""
        while not position.result:
            assert herd(position) == "".join(sorted(unloaded))
            if position.next.is_chance:
                move = RALLYE.chance(position, random).move
            else:
                move = bots.choose("rallye", position, random, frozenset())
            position, events = RALLYE.play(position, move)
            unloaded += "".join(event.load for event in events if isinstance(event, Unloaded))
        won, picture = position.result["won"], drawn(position)
        safe = Counter(token[0] for token in board.tokens) if won else Counter(unloaded)
        assert Counter({species: picture[sprite] for species, sprite in SPRITES.items()}) == safe
        assert picture["alarm"] == (not won)
        outcomes.add(won)
        if len(outcomes) == 2:
            break
    assert outcomes == {True, False}


@pytest.mark.parametrize("count", [1, 3, 20, 100])
@pytest.mark.parametrize("species", ["T", "TBS"])
def test_every_dinosaur_has_a_place_of_its_own_inside_the_fence(count, species):
    tokens = tuple(f"{species[index % len(species)]}0" for index in range(count))
    width, places = paddock(RALLYE.shipped_board().model_copy(update={"tokens": tokens}))
    assert sorted(f"{kind}0" for kind, spots in places.items() for _ in spots) == sorted(tokens)
    spots = [spot for family in places.values() for spot in family]
    assert all(abs(spot) < 0.9 for spot in spots)
    assert all(abs(one - other) > 0.4 * width for one, other in combinations(spots, 2))
