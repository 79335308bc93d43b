"""Rallye's actions: a card, for the joker a driver, and then one road after another."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar

from dinotable.core.game import Kind
from dinotable.envs.actions import BasePartialMove
from dinotable.games.rallye.kernels.state import LONGEST_ROUTE
from dinotable.games.rallye.rules.board import MOST_NEIGHBOURS
from dinotable.games.rallye.rules.notation import Step, UseCard
from dinotable.games.rallye.rules.position import CARDS, JOKER, RESEARCHERS, Position
from dinotable.games.rallye.rules.referee import drivers_of
from dinotable.games.rallye.rules.routes import ends_move, next_steps

STOP = len(CARDS)
FIRST_ROAD = STOP + 1
FIRST_TAKE = FIRST_ROAD + MOST_NEIGHBOURS
ACTIONS = FIRST_TAKE + MOST_NEIGHBOURS


@dataclass(frozen=True)
class PartialMove(BasePartialMove):
    """A field's roads are counted by the names of the fields that they lead to.

    A move ends by itself where the rules end it, and anywhere else by `stop`.
    """

    NAMES: ClassVar = (
        *CARDS,
        "stop",
        *(f"road {road}{take}" for take in ("", "*") for road in range(MOST_NEIGHBOURS)),
    )
    LONGEST: ClassVar = 2 + LONGEST_ROUTE
    position: Position
    card: str | None = None
    driver: str | None = None
    steps: tuple[Step, ...] = ()

    def legal_actions(self) -> list[int]:
        if self.position.next is not Kind.MOVE:
            return []
        if self.card is None:
            return [action for action, card in enumerate(CARDS) if card in self.position.open]
        if self.driver is None:
            drivers = (action for action, name in enumerate(RESEARCHERS) if self._onward(name))
            return [*drivers, STOP]
        # Whoever is named for the joker has to drive: to stay was on offer before.
        may_stop = bool(self.steps) or self.card != JOKER
        return [STOP] * may_stop + sorted(self._onward(self.driver))

    def action_name(self, action: int) -> str:
        step = self._onward(self.driver).get(action) if self.driver else None
        return f"to {step}" if step else self.NAMES[action]

    def _after(self, action: int) -> PartialMove | UseCard:
        if self.card is None:
            card = CARDS[action]
            driver = card if card in RESEARCHERS else None
            return replace(self, card=card, driver=driver) if drivers_of(card) else UseCard(card)
        if action == STOP:
            return UseCard(self.card, self.driver if self.steps else None, self.steps)
        if self.driver is None:
            return replace(self, driver=RESEARCHERS[action])
        step = self._onward(self.driver)[action]
        steps = (*self.steps, step)
        if ends_move(self.position, step.field, len(steps), step.takes):
            return UseCard(self.card, self.driver, steps)
        return replace(self, steps=steps)

    def _onward(self, driver: str) -> dict[int, Step]:
        """The referee's next steps for this driver, by their actions."""
        researcher = self.position.researcher(driver)
        here = self.steps[-1].field if self.steps else researcher.at
        roads = self.position.board.neighbours[here]
        return {
            (FIRST_TAKE if step.takes else FIRST_ROAD) + roads.index(step.field): step
            for step in next_steps(self.position, researcher, self.steps)
        }
