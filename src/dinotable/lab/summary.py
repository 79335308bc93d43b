"""An experiment's result as JSON. The text and the report are made from this alone."""

from collections import Counter
from collections.abc import Sequence

from dinotable.bots.batch import UNFINISHED
from dinotable.core.game import Json
from dinotable.lab import statistics
from dinotable.lab.analysts import ANALYST
from dinotable.lab.experiment import Experiment, Variant
from dinotable.lab.rotation import differences_by_bot, rates_by_bot
from dinotable.lab.tally import Tally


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
    by_bot = {"bots": rates_by_bot(variant, tally)} if tally.rotated and tally.finished else {}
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
        differences["bots"] = differences_by_bot(first, other, after)
    return {
        "change": "+".join(map("=".join, other.changes)),
        "changes": dict(other.changes),
        "identical": not after.changed and old == new and before.heat.total() == after.heat.total(),
        "differences": differences,
    }
