"""From an environment's keywords to the machine that plays its games."""

from collections.abc import Callable, Collection
from numbers import Integral

from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import Json, Position
from dinotable.envs.dizzy.machine import DizzyMachine
from dinotable.envs.machine import Machine
from dinotable.envs.rallye.machine import RallyeMachine
from dinotable.games import game_named
from dinotable.records.board_files import board_from

MACHINES: dict[str, type[Machine]] = {"dizzy": DizzyMachine, "rallye": RallyeMachine}


def machine_for_all_seats(name: str, keywords: Json) -> Machine:
    build: Callable[..., Machine] = MACHINES[game_named(name).name]
    return build(_start(name, keywords))


def machine_for_one_agent(name: str, keywords: Json) -> Machine:
    kind = MACHINES[game_named(name).name]
    lineup = {key: keywords[key] for key in kind.LINEUP if key in keywords}
    return kind.for_one_agent(_start(name, keywords, kind.LINEUP), lineup)


def check_count(where: str, count: object) -> None:
    if not isinstance(count, Integral) or isinstance(count, bool):
        raise BadInput("wrong_type", where=where, expected="whole")
    if count < 1:
        raise BadInput("below_least", where=where, limit=1)


def _start(name: str, keywords: Json, others: Collection[str] = ()) -> Position:
    game = game_named(name)
    board = board_from(game, keywords.get("board", "full"))
    known = game.start(board, {}).options.to_json()
    # A file's unknown keys are ignored, but here one is a slip that would spoil an experiment.
    for key in keywords:
        check_one_of("option", key, ("board", *known, *others))
    start: Position = game.start(board, {key: keywords[key] for key in known if key in keywords})
    return start
