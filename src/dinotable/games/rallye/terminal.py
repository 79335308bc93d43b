"""Dino-Rallye in the terminal.

A drive is offered by its goal, which is also how it is typed, as in `flynn b4`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dinotable.core.errors import IllegalMove, MalformedMove, quote
from dinotable.core.game import Json
from dinotable.games.rallye.rules.notation import Step, UseCard, parse_move
from dinotable.games.rallye.rules.position import CARDS, JOKER, RESEARCHERS, SPINO, Position
from dinotable.games.rallye.rules.referee import drivers_of
from dinotable.games.rallye.rules.routes import drives
from dinotable.texts import say

KEYWORDS = ("move", *CARDS)
SENTENCES = {
    "card_used": "rallye.uses",
    "cards_opened": "rallye.cards_opened",
    "stayed": "rallye.stayed",
    "drove": "rallye.drove",
    "collected": "rallye.collected",
    "unloaded": "rallye.unloaded",
    "stomped": "terminal.stomped",
}

Steps = Sequence[Step]


def sentence(event: Json, following: Json) -> str | None:
    if event["type"] == following.get("type") == "drove":
        return None  # A drive is told by where it ends, and by what is taken on the way.
    key = SENTENCES.get(event["type"])
    return key and say(key, event)


def verdict(result: Json) -> str:
    if result["won"]:
        return f"{say('rallye.won')} {say('rallye.all_safe')}"
    return f"{say('rallye.lost')} {say('loss.' + result['cause'])}"


def summary(position: Position) -> list[tuple[str, str]]:
    rows = []
    for name in RESEARCHERS:
        if cards := [card for card in CARDS if card in position.open and name in drivers_of(card)]:
            rows.append((name if name in cards else f"{JOKER} {name}", _goals(position, name)))
    if JOKER in position.open:
        rows.append((JOKER, say("terminal.joker")))
    if SPINO in position.open:
        rows.append((SPINO, say("terminal.spino", {"number": position.number or 0})))
    return rows


def completions(position: Position, typed: str) -> list[str]:
    """The last field typed is the goal, and any others lie on the way. A `*` insists on a token."""
    card, name, wanted = _read(typed)
    if not wanted:
        return []
    if card and card not in position.open:
        raise IllegalMove("card_used", card=card)
    passing = [move for move in _moves(position, card, name) if _passes(move.steps, wanted)]
    if exact := [move for move in passing if name and move.steps == wanted]:
        return [str(exact[0])]
    starred = {step for step in wanted if step.takes}
    if fitting := [move for move in passing if starred <= set(move.steps)]:
        return [str(move) for move in _one_for_each_outcome(fitting)]
    if passing:  # The referee will say why that token cannot be taken.
        steps = (Step(field, Step(field, True) in starred) for field, _ in passing[0].steps)
        return [str(replace(passing[0], steps=tuple(steps)))]
    if len(wanted) == 1 and (card or wanted[0].field in position.board.fields):
        raise IllegalMove("goal_out_of_reach", goal=quote(wanted[0].field))
    return []


def _read(typed: str) -> tuple[str | None, str | None, Steps]:
    """The card, the driver and the fields, of which the first two may be left out."""
    words = typed.split()
    card = words.pop(0) if words and words[0] in CARDS else None
    name = card if card in RESEARCHERS else None
    if card == JOKER and words and words[0] in RESEARCHERS:
        name = words.pop(0)
    try:
        move = parse_move(" ".join((RESEARCHERS[0], *words)))
    except MalformedMove:
        return card, name, ()
    return card, name, move.steps if isinstance(move, UseCard) and card != SPINO else ()


def _moves(position: Position, card: str | None, name: str | None) -> Iterator[UseCard]:
    for used in [card] if card else [each for each in CARDS if each in position.open]:
        for driver in [name] if name else drivers_of(used):
            for steps in drives(position, position.researcher(driver)):
                yield UseCard(used, driver, steps)


def _passes(steps: Steps, wanted: Steps) -> bool:
    """Whether the drive meets these fields in this order, and ends on the last."""
    ahead = (step.field for step in steps)
    return steps[-1].field == wanted[-1].field and all(step.field in ahead for step in wanted)


def _one_for_each_outcome(moves: list[UseCard]) -> list[UseCard]:
    """Ways to one goal differ only in the tokens taken. Those that take most come first."""
    shortest: dict[object, UseCard] = {}
    for move in sorted(moves, key=lambda move: len(move.steps)):
        taken = frozenset(step for step in move.steps if step.takes)
        shortest.setdefault((move.card, move.researcher, taken), move)
    return sorted(shortest.values(), key=lambda move: -sum(step.takes for step in move.steps))


def _goals(position: Position, name: str) -> str:
    ends = {steps[-1] for steps in drives(position, position.researcher(name))}
    shown = {field: Step(field, takes) for field, takes in sorted(ends)}
    return " ".join(str(shown[field]) for field in sorted(shown, key=_natural_order)) or "-"


def _natural_order(field: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), field)
