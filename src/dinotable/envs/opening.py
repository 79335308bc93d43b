"""From an environment's keywords to the machine that plays its games."""

from collections.abc import Callable, Collection

from dinotable.api.opening import first_position
from dinotable.core.game import Json, Position
from dinotable.envs.dizzy.machine import DizzyMachine
from dinotable.envs.machine import Machine
from dinotable.envs.rallye.machine import RallyeMachine
from dinotable.games import game_named

MACHINES: dict[str, type[Machine]] = {"dizzy": DizzyMachine, "rallye": RallyeMachine}


def machine_for_all_seats(name: str, keywords: Json) -> Machine:
    build: Callable[..., Machine] = MACHINES[game_named(name).name]
    return build(_start(name, keywords))


def machine_for_one_agent(name: str, keywords: Json) -> Machine:
    kind = MACHINES[game_named(name).name]
    lineup = {key: keywords[key] for key in kind.LINEUP if key in keywords}
    return kind.for_one_agent(_start(name, keywords, kind.LINEUP), lineup)


def _start(name: str, keywords: Json, others: Collection[str] = ()) -> Position:
    return first_position(name, keywords.get("board", "full"), keywords, ("board", *others))
