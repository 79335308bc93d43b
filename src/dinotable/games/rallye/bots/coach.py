"""The coach's words for a move in Rallye, which a child can follow.

`explain` tells what speaks for a move, with pictures. `retell` tells what any move does.
"""

from dinotable.bots import Advice
from dinotable.core.errors import Reason
from dinotable.core.events import Event
from dinotable.games.rallye.rules.board import STATION
from dinotable.games.rallye.rules.events import Collected, Unloaded
from dinotable.games.rallye.rules.notation import SPINOSAURUS, Deal, Move, Roll, UseCard
from dinotable.games.rallye.rules.position import JOKER, SPINO, Position
from dinotable.games.rallye.rules.referee import play

NEAR = 6
"""Footprints ahead of the Spinosaurus: about as far as he gets in two rounds."""


def explain(position: Position, move: UseCard) -> Advice:
    if move.card == SPINO:
        return Advice(move, Reason(_why_stomp(position)), ("card-spino", "footprint"))
    if not move.researcher:
        return Advice(move, _why_stay(position, move.card), (f"card-{move.card}", "stay"))
    code, pictures, values = _why_drive(position, move, move.researcher)
    reason = Reason(code, {"researcher": move.researcher, **values})
    return Advice(move, reason, (f"jeep-{move.researcher}", *pictures))


def _why_stomp(position: Position) -> str:
    if position.open == {SPINO}:
        return "hint_only_spino"
    return "hint_small_number" if (position.number or 0) <= 2 else "hint_spino_now"


def _why_stay(position: Position, card: str) -> Reason:
    if card != JOKER and position.researcher(card).at == STATION:
        return Reason("hint_stay_home", {"researcher": card})
    return Reason("hint_nobody_drives")


def _why_drive(
    position: Position, move: UseCard, name: str
) -> tuple[str, tuple[str, ...], dict[str, str]]:
    (after, events), tokens = play(position, move), dict(position.tokens)
    before, driver = position.researcher(name), after.researcher(name)
    taken = [event.field for event in events if isinstance(event, Collected)]
    if after.result:
        return "hint_all_home", ("station", "trophy"), {}
    for nest in taken:
        if _is_threatened(position, nest):
            return "hint_rescue", (f"token-{tokens[nest]}", "spino"), {"species": tokens[nest]}
    if len(taken) > 1:
        return "hint_collect_several", tuple(f"token-{tokens[nest]}" for nest in taken[:2]), {}
    if taken:
        return "hint_collect", (f"token-{tokens[taken[0]]}",), {"species": tokens[taken[0]]}
    if any(isinstance(event, Unloaded) for event in events):
        return "hint_unload", ("station",), {}
    if driver.at == STATION:
        return "hint_come_home", ("station",), {}
    if _is_threatened(position, before.at) and not _is_threatened(position, driver.at):
        return "hint_off_the_trail", ("warning", "spino"), {}

    old, new = map(position.board.distances_from, (before.at, driver.at))
    fitting = (nest for nest in tokens if driver.has_room_for(tokens[nest]))
    goal = min((nest for nest in fitting if new[nest] < old[nest]), key=new.__getitem__, default="")
    homeward = new[STATION] < old[STATION]
    if goal and not (homeward and new[goal] > new[STATION]):
        return "hint_toward_dinosaur", (f"token-{tokens[goal]}",), {"species": tokens[goal]}
    if homeward:
        return "hint_carry_home" if driver.load else "hint_homeward", ("station",), {}
    return "hint_better_place", ("flag",), {}


def _is_threatened(position: Position, field: str) -> bool:
    return field in position.board.trail[position.spino : position.spino + NEAR]


def retell(position: Position, move: Move) -> list[Reason]:
    after, events = play(position, move)
    match move:
        case Deal():
            told = [Reason("told_deal")]
        case Roll() if move.face == SPINOSAURUS:
            told = [Reason("told_spino_rolled")]
        case Roll():
            told = [Reason("told_roll", {"faces": move.face})]
        case UseCard() if move.card == SPINO:
            told = [Reason("told_stomp", {"steps": position.number or 0})]
        case UseCard() if move.researcher:
            told = _drive(after, events, move, move.researcher)
        case UseCard():
            told = [Reason("told_stay", {"card": move.card})]
    if after.result and not after.result["won"]:
        told.append(Reason("told_loss", {"cause": after.result["cause"]}))
    return told


def _drive(after: Position, events: list[Event], move: UseCard, name: str) -> list[Reason]:
    goal = after.researcher(name).at
    told = [Reason("told_drive", {"card": move.card, "researcher": name, "steps": len(move.steps)})]
    taken = [event.species for event in events if isinstance(event, Collected)]
    told += [Reason("told_takes", {"species": species}) for species in taken]
    ahead = after.board.trail[after.spino :]
    if goal == STATION:
        return [*told, Reason("told_home")]
    if goal in ahead:
        return [*told, Reason("told_on_trail", {"steps": ahead.index(goal) + 1})]
    return [*told, Reason("told_off_trail", {"steps": after.board.distances_from(goal)[STATION]})]
