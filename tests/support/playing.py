"""Games played without a table."""

from dinotable import bots
from dinotable.core.game import Kind
from dinotable.records.record import Entry, Moment, write_record


def at_random(game, position, random):
    if position.next is Kind.AIM:
        return f"aim {random.randrange(3600) / 10}"
    return random.choice(list(game.legal_moves(position)))


def carefully(game, position, random):
    return bots.choose(game.name, position, random, frozenset())


def random_game(game, start, random, most_moves, choose=at_random):
    """Every moment, from the start to the end or to that many moves."""
    moments = [Moment(game, start)]
    while (position := moments[-1].position).next is not Kind.OVER and len(moments) <= most_moves:
        if position.next.is_chance:
            move, film = game.chance(position, random)
        else:
            move, film = choose(game, position, random), None
        moments.append(moments[-1].after(Entry(str(move), film)))
    return moments


def record_of(moments):
    entries = (Entry(str(moment.move), moment.film) for moment in moments[1:])
    return write_record(moments[0].game, moments[0].position, entries)
