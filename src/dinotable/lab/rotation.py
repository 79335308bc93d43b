"""Results by bot, where the bots rotate through the seats."""

from collections import Counter

from dinotable.bots.batch import UNFINISHED
from dinotable.core.game import Json
from dinotable.lab import statistics
from dinotable.lab.analysts import ANALYST
from dinotable.lab.experiment import Variant
from dinotable.lab.tally import Tally


def rates_by_bot(variant: Variant, tally: Tally) -> Json:
    """Rivals each have their wins. A team wins together, so it counts for the bot that began."""
    analyst = ANALYST.of(variant.start.board.game)
    fair_share, wins = analyst.fair_share(variant.start), analyst.winners(variant.start).values()
    won, played = Counter[str](), Counter[str]()
    for (shift, _, outcome), games in tally.rotated.items():
        if outcome == UNFINISHED:
            continue
        if fair_share:
            won[variant.seating(shift)[outcome]] += games
            played.update(dict.fromkeys(variant.bots, games))
        else:
            beginner = variant.seating(shift)[0]
            won[beginner] += games * (outcome in wins)
            played[beginner] += games
    return {
        bot: statistics.rate(won[bot], played[bot])
        | {"games": played[bot], "seats": seats, "fair_share": fair_share and fair_share * seats}
        for bot, seats in Counter(variant.bots).items()
        if played[bot]
    }


def differences_by_bot(first: Variant, other: Variant, tally: Tally) -> Json:
    """For each rival that plays in both variants. `tally` is the other's."""
    if not ANALYST.of(first.start.board.game).fair_share(first.start):
        return {}
    before, after, both = (Counter[str]() for _ in range(3))
    for (shift, old_outcome, new_outcome), games in tally.rotated.items():
        if UNFINISHED in (old_outcome, new_outcome):
            continue
        old, new = first.seating(shift)[old_outcome], other.seating(shift)[new_outcome]
        before[old] += games
        after[new] += games
        both[old] += games * (old == new)
    return {
        bot: statistics.difference(before[bot], after[bot], both[bot], before.total())
        for bot in first.bots
        if bot in other.bots and before
    }
