"""The other environments' observations, from the same kernels. Here they run as plain Python."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from dinotable.envs.actions import action_count
from dinotable.envs.dizzy import observing as dizzy_observing
from dinotable.envs.dizzy import tables as dizzy_tables
from dinotable.envs.openspiel.node import Node
from dinotable.envs.rallye import observing as rallye_observing
from dinotable.envs.rallye import tables as rallye_tables
from dinotable.envs.rallye.drafting import clear_draft, extend
from dinotable.sim.dizzy import state as dizzy_state
from dinotable.sim.kernel import Ints
from dinotable.sim.rallye import state as rallye_state


class Observer(ABC):
    """In the shape that `open_spiel.python.observation` describes."""

    def __init__(self, parts: dict[str, slice]) -> None:
        self.tensor = np.zeros(max(part.stop for part in parts.values()), np.float32)
        self.dict = {name: self.tensor[part] for name, part in parts.items()}

    def set_from(self, state: Any, player: int) -> None:
        node: Node = state.node
        mask = np.zeros(action_count(node.game), np.int8)
        mask[node.draft.legal_actions()] = 1
        self._observe(node.draft.position, node.so_far, player, mask)

    def string_from(self, state: Any, player: int) -> str:
        return str(state)

    @abstractmethod
    def _observe(self, position: Any, so_far: tuple[int, ...], player: int, mask: Ints) -> None: ...


class DizzyObserver(Observer):
    def __init__(self, start: Any) -> None:
        self._tables, parts = dizzy_tables.tables_of(start, [None] * start.seats)
        super().__init__(parts)

    def _observe(self, position: Any, so_far: tuple[int, ...], player: int, mask: Ints) -> None:
        state = dizzy_state.encode(position)
        dizzy_observing.observe(self._tables, state, player, mask, self.tensor)


class RallyeObserver(Observer):
    def __init__(self, start: Any) -> None:
        self._tables, parts = rallye_tables.tables_of(start)
        super().__init__(parts)

    def _observe(self, position: Any, so_far: tuple[int, ...], player: int, mask: Ints) -> None:
        state = np.pad(rallye_state.encode(position), (0, rallye_tables.DRAFT_SIZE))
        clear_draft(state)
        for action in so_far if position.dealt else ():
            extend(self._tables, state, action)
        rallye_observing.observe(self._tables, state, mask, self.tensor)


OBSERVERS: dict[str, Callable[[Any], Observer]] = {"dizzy": DizzyObserver, "rallye": RallyeObserver}
