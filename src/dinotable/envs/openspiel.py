"""Importing this registers `dinotable_<game>` with OpenSpiel, for each game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from dinotable.core.errors import BadInput, quote
from dinotable.core.game import Json, Kind, Move, game_named
from dinotable.core.options import options_of
from dinotable.core.parts import GAME_NAMES
from dinotable.envs.actions import BasePartialMove, action_count, begin_move, illegal_action
from dinotable.envs.engine import MODEL
from dinotable.envs.extra import needs_rl_extra
from dinotable.records.board_files import board_from
from dinotable.records.record import Entry, write_record

with needs_rl_extra():
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__: list[str] = []

PUNCTUATION = frozenset("(),=")
"""Of OpenSpiel's game strings, which cannot escape it. A game is serialized as such a string."""


@dataclass(frozen=True)
class Node:
    """A node of the game tree. It is immutable, so the clones of a state can share it."""

    game: str
    partial: BasePartialMove
    actions_left: int
    so_far: tuple[int, ...] = ()
    """The actions or outcomes towards the move that is due."""
    finished: Move | None = None
    """The move that the last action completed, if it did."""

    @cached_property
    def due(self) -> Kind:
        return self.partial.position.next if self.actions_left else Kind.OVER

    @cached_property
    def odds(self) -> Mapping[int, float]:
        return (
            MODEL.of(self.game).odds(self.partial.position, self.so_far)
            if self.due.is_chance
            else {}
        )

    def legal_actions(self) -> list[int]:
        if self.due is Kind.OVER:
            return []
        return list(self.odds) if self.due.is_chance else self.partial.legal_actions()

    def after(self, action: int) -> Node:
        so_far, position = (*self.so_far, action), self.partial.position
        if action in self.odds:
            step = MODEL.of(self.game).move(position, so_far) or self.partial
        elif self.due.is_chance or self.due is Kind.OVER:
            raise illegal_action(action, self.legal_actions())
        else:
            step = self.partial.step(action)
        if isinstance(step, BasePartialMove):
            return Node(self.game, step, self.actions_left - 1, so_far)
        position, _ = game_named(self.game).play(position, step)
        return Node(
            self.game, begin_move(self.game, position), self.actions_left - 1, finished=step
        )

    def outcome_name(self, outcome: int) -> str:
        return MODEL.of(self.game).outcome_name(self.partial.position, outcome)

    def returns(self) -> list[float]:
        position = self.partial.position
        if position.next is Kind.OVER:
            return MODEL.of(self.game).returns(position)
        return [0.0] * position.seats

    def __str__(self) -> str:
        position = self.partial.position
        due = [self.due, *position.numbers]
        if self.due is not Kind.OVER and position.seat is not None:
            due = ["seat", position.seat, "to", *due]
        chosen = f", so far {list(self.so_far)}" * bool(self.so_far)
        details = MODEL.of(self.game).details(position)
        return f"{position}\n{details}\n{' '.join(map(str, due))}{chosen}"

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _Observer:
    """Observations in the shape that `open_spiel.python.observation` describes."""

    def __init__(self, root: Node) -> None:
        parts, self._observe = MODEL.of(root.game).observer(root.partial.position)
        self.tensor = np.zeros(max(part.stop for part in parts.values()), np.float32)
        self.dict = {name: self.tensor[part] for name, part in parts.items()}

    def set_from(self, state: Any, player: int) -> None:
        node: Node = state.node
        mask = np.zeros(action_count(node.game), np.int8)
        mask[node.partial.legal_actions()] = 1
        self._observe(node.partial.position, node.so_far, player, mask, self.tensor)

    def string_from(self, state: Any, player: int) -> str:
        return str(state)


def _game_type(name: str) -> pyspiel.GameType:
    model, kinds = MODEL.of(name), pyspiel.GameType
    return pyspiel.GameType(
        short_name=f"dinotable_{name}",
        long_name=model.TITLE,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.IDENTICAL if model.COOPERATIVE else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=min(model.SEATS),
        max_num_players=max(model.SEATS),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"board": "full"} | _default_parameters(name),
    )


def _default_parameters(name: str) -> Json:
    """OpenSpiel has no lists, so a list is a text of words, which is empty by default."""
    return {option.name: "" if option.lengths else option.default for option in options_of(name)}


def _options_from(name: str, parameters: Json) -> Json:
    options = dict(parameters)
    for option in options_of(name):
        if option.lengths and (words := options.pop(option.name).split()):
            options[option.name] = words
    return options


class State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serializes a state by its attributes, so `node` is the only one."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.node = game.root

    def current_player(self) -> int:
        if self.node.due is Kind.OVER:
            return int(pyspiel.PlayerId.TERMINAL)
        if self.node.due.is_chance:
            return int(pyspiel.PlayerId.CHANCE)
        return self.node.partial.position.seat or 0

    def is_terminal(self) -> bool:
        return self.node.due is Kind.OVER

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self.node.odds.items())

    def returns(self) -> list[float]:
        return self.node.returns()

    def record(self) -> str:
        """The finished moves, as a record that the page can import."""
        root = node = self.get_game().root
        entries = []
        for action in self.history():
            node = node.after(action)
            if node.finished:
                entries.append(Entry(str(node.finished)))
        return write_record(game_named(root.game), root.partial.position, entries)

    def _legal_actions(self, player: int) -> list[int]:
        return self.node.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.node = self.node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return self.node.outcome_name(action)
        return self.node.partial.action_name(action)

    def __str__(self) -> str:
        return str(self.node)


class Game(pyspiel.Game):  # type: ignore[misc]
    NAME: ClassVar[str]

    def __init__(self, parameters: Json | None = None) -> None:
        name, parameters = self.NAME, parameters or {}
        for key, value in parameters.items():
            if not PUNCTUATION.isdisjoint(str(value)):
                raise BadInput("openspiel_punctuation", key=key, found=quote(value))
        model, kind = MODEL.of(name), _game_type(name)
        options = kind.parameter_specification | parameters
        board = board_from(name, options.pop("board"))
        start = game_named(name).start(board, _options_from(name, options))
        self.root = Node(name, begin_move(name, start), model.longest(start))
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count(name),
            max_chance_outcomes=model.OUTCOMES,
            num_players=start.seats,
            min_utility=0 if model.COOPERATIVE else -1,
            max_utility=1,
            utility_sum=None if model.COOPERATIVE else 0,
            max_game_length=self.root.actions_left,
        )
        if str(parameters.get("die")).isdecimal():  # OpenSpiel would read it back as a number.
            parameters = parameters | {"die": " ".join(parameters["die"])}
        super().__init__(kind, info, parameters)

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own pickling would lose `root`."""
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> State:
        return State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Json | None = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.root)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


for _name in GAME_NAMES:
    # A class, since OpenSpiel lets go of it after Python has shut down, and a function would crash
    # it then. It stands in this module, where pickle looks for it.
    _class_name = f"{_name.title()}Game"
    globals()[_class_name] = type(_class_name, (Game,), {"NAME": _name, "__module__": __name__})
    pyspiel.register_game(_game_type(_name), globals()[_class_name])
