"""The coach's words for a move in Dizzy, which a child can follow.

`explain` tells what speaks for a move, with pictures. `retell` tells what any move does.
"""

from dinotable.bots import Advice
from dinotable.core.errors import Reason
from dinotable.games.dizzy.bots.careful import harm_to
from dinotable.games.dizzy.kernels.state import encode, heading_of, setup_of
from dinotable.games.dizzy.rules.board import START
from dinotable.games.dizzy.rules.events import Finished, Moved
from dinotable.games.dizzy.rules.notation import DINOSAUR, Advance, Aim, Move, Roll, Run
from dinotable.games.dizzy.rules.position import Position
from dinotable.games.dizzy.rules.referee import legal_moves, play


def explain(position: Position, move: Advance | Aim) -> Advice:
    if isinstance(move, Aim):
        return _explain_aim(position, move)
    name, *pictures = _what_it_does(position, move)
    mover = f"mover-{position.player.colour}"
    return Advice(move, Reason(f"hint_dizzy_{name}"), (mover, *pictures))


def _what_it_does(position: Position, move: Advance) -> tuple[str, ...]:
    """The reason's name, and then its pictures."""
    player, moved = position.player, _moved(position, move)
    after, events = play(position, move)
    if any(isinstance(event, Finished) for event in events):
        return "finish", "cave", "star" if position.ranking else "trophy"
    if moved.goal == player.cave:
        return "cave", "cave"
    if moved.stacked:
        return "stack", "stack"
    if move.origin == START and not player.emptied_start and position.options.tallest_stack > 1:
        return "all_out", "flag"
    if any(_moved(after, then).stacked for then in legal_moves(after)):
        return "stack_next", "step-forward", "stack"
    if move.origin == START:
        return "set_off", "flag"
    if moved.movers > 1:
        return "together", "stack", "cave"
    return "closer", "step-forward", "cave"


def _moved(position: Position, move: Move) -> Moved:
    """The referee's account of an advance."""
    return next(event for event in play(position, move)[1] if isinstance(event, Moved))


def _explain_aim(position: Position, aim: Aim) -> Advice:
    setup, state, heading = setup_of(position), encode(position), heading_of(aim.degrees)
    harms = [harm_to(setup, state, seat, heading) for seat in range(position.seats)]
    own = harms[position.turn.seat]
    if max(harms) > own:
        colour = position.players[harms.index(max(harms))].colour
        reason = Reason("hint_dizzy_aim_at", {"colour": colour})
        return Advice(aim, reason, ("dizzy", f"mover-{colour}"))
    pictures = ("dizzy", f"mover-{position.player.colour}", "heart")
    return Advice(aim, Reason("hint_dizzy_aim_away"), pictures)


def retell(position: Position, move: Move) -> list[Reason]:
    match move:
        case Roll():
            faces = ", ".join("Dizzy" if face == DINOSAUR else face for face in move.faces)
            return [Reason("told_roll", {"faces": faces})]
        case Advance():
            return _advance(position, move)
        case Aim():
            return [_aim(position, move)]
        case Run():
            falls = [
                Reason("told_fall", {"colour": colour, "place": place, "count": movers})
                for colour, place, movers in move.falls
            ]
            return falls or [Reason("told_miss")]


def _advance(position: Position, move: Advance) -> list[Reason]:
    moved = next(event for event in play(position, move)[1] if isinstance(event, Moved))
    colour = moved.colour
    if move.origin == START:
        told = Reason("told_set_off", {"colour": colour, "steps": move.pips})
    else:
        told = Reason("told_advance", {"colour": colour, "place": move.origin, "steps": move.pips})
    if moved.goal == position.player.cave:
        return [told, Reason("told_cave")]
    return [told, Reason("told_stack")] if moved.stacked else [told]


def _aim(position: Position, aim: Aim) -> Reason:
    """Degrees run clockwise from the top of the board, as the hours of a clock do."""
    hour = round(aim.degrees / 30) % 12 or 12
    colour, degrees = position.player.colour, round(aim.degrees)
    return Reason("told_aim", {"colour": colour, "hour": hour, "degrees": degrees})
