"""An experiment's result as JSON, from which alone its text or its report is made."""

from collections import Counter
from collections.abc import Sequence

from dinotable.bots.batch import UNFINISHED
from dinotable.core.game import Json
from dinotable.lab import statistics
from dinotable.lab.experiment import Experiment, Variant
from dinotable.lab.tally import ANALYST, Tally


def summarise(experiment: Experiment, tallies: Sequence[Tally]) -> Json:
    """Rates are of the games that have ended. Without any, `rates` is empty."""
    first, *others = zip(experiment.variants, tallies, strict=True)
    heading = {
        "game": experiment.game,
        "seed": experiment.seed,
        "requested": experiment.games,
        "rotate": experiment.rotates,
    }
    comparisons = [
        _measure(*other) | _compare(*first, *other) for other in others if other[1].games
    ]
    return heading | _measure(*first) | {"comparisons": comparisons}


def _measure(variant: Variant, tally: Tally) -> Json:
    start, games = variant.start, tally.games
    analyst = ANALYST.of(start.board.game)
    wins = {name: tally.ended(outcome) for name, outcome in analyst.winners(start).items()}
    groups = {"wins": wins} | analyst.counts(start, tally) if tally.finished else {}
    by_bot = {"bots": _rates_by_bot(variant, tally)} if tally.rotated and tally.finished else {}
    return {
        "board": start.board.name,
        "options": start.options.to_json(),
        "bots": list(map(str, variant.bots)),
        "games": games,
        "steps": tally.steps,
        **analyst.wins(start, tally),
        "unfinished": tally.ended(UNFINISHED),
        "fair_share": analyst.fair_share(start),
        "rates": by_bot
        | {
            group: {name: statistics.rate(count, tally.finished) for name, count in counts.items()}
            for group, counts in groups.items()
        },
        "length": {"unit": analyst.UNIT} | statistics.distribution(tally.turns) if games else None,
        "heat": [
            {"place": place, "at": list(analyst.position_of(start.board, place)), "count": count}
            for place, count in sorted(tally.heat.items(), key=lambda spot: (-spot[1], spot[0]))
        ],
    }


def _compare(first: Variant, before: Tally, other: Variant, after: Tally) -> Json:
    analyst = ANALYST.of(first.start.board.game)
    old, new = analyst.winners(first.start), analyst.winners(other.start)
    pairs = Counter({pair: games for pair, games in after.paired.items() if UNFINISHED not in pair})
    wins = {
        name: statistics.difference(
            sum(games for (outcome, _), games in pairs.items() if outcome == old[name]),
            sum(games for (_, outcome), games in pairs.items() if outcome == new[name]),
            pairs[old[name], new[name]],
            pairs.total(),
        )
        for name in old
        if name in new and pairs
    }
    length = statistics.mean(after.longer) | {"games_changed": after.games - after.longer[0]}
    differences = {"wins": wins, "length": length, "games_changed": after.changed}
    if after.rotated:
        differences["bots"] = _differences_by_bot(first, other, after)
    return {
        "change": "+".join(map("=".join, other.changes)),
        "changes": dict(other.changes),
        "identical": not after.changed and old == new and before.heat.total() == after.heat.total(),
        "differences": differences,
    }


def _rates_by_bot(variant: Variant, tally: Tally) -> Json:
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


def _differences_by_bot(first: Variant, other: Variant, tally: Tally) -> Json:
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
