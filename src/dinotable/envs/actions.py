"""The referees' moves as numbered actions. This needs no framework and no compiling."""

from collections.abc import Callable, Iterator

from dinotable.core.game import Move, Position
from dinotable.envs.dizzy.draft import DizzyDraft
from dinotable.envs.draft import Draft
from dinotable.envs.rallye.draft import RallyeDraft

__all__ = ["DRAFTS", "Draft", "action_count", "actions_of", "draft_of", "moves_from"]

DRAFTS: dict[str, type[Draft]] = {"dizzy": DizzyDraft, "rallye": RallyeDraft}


def action_count(game: str) -> int:
    return len(DRAFTS[game].NAMES)


def draft_of(game: str, position: Position) -> Draft:
    """With nothing chosen yet."""
    begin: Callable[..., Draft] = DRAFTS[game]
    return begin(position)


def moves_from(draft: Draft) -> Iterator[tuple[Move, tuple[int, ...]]]:
    """Every move that this draft can become, with the actions that finish it."""
    for action in draft.legal_actions():
        after = draft.step(action)
        if isinstance(after, Draft):
            yield from ((move, (action, *rest)) for move, rest in moves_from(after))
        else:
            yield after, (action,)


def actions_of(game: str, position: Position, move: Move) -> tuple[int, ...]:
    """How a legal move, such as a bot's, is played in an environment."""
    return dict(moves_from(draft_of(game, position)))[move]
