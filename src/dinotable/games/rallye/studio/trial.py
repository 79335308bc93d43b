"""How hard a Rallye board is at each level. Length, causes and map are of the first level."""

from collections.abc import Iterator

from dinotable.contract.boards import Trial, TrialFact
from dinotable.core.game import Json
from dinotable.core.jobs import Steps, finish
from dinotable.games.rallye.rules import GAME
from dinotable.games.rallye.rules.board import Board
from dinotable.games.rallye.rules.options import MOST_EGGS_AT_LEVEL, Options
from dinotable.studio.trial_games import FEWEST_TO_JUDGE, Wording, play_for

GAMES_A_LEVEL = 4000
SECONDS_A_LEVEL = 0.7
MOST_ROUTES_FOR_ALL_LEVELS = 500_000
"""The lab lists every route before each level, which takes seconds on the densest boards."""
SECONDS_A_ROLL = 20
GRADES = {"very_easy": 0.95, "easy": 0.75, "even": 0.45, "hard": 0.15, "very_hard": 0}
"""Each from this win rate upwards."""
PICTURES = {"station": "station", "researcher": "jeep-maxx", "token": "token-T"}
WORTH_A_MENTION = 0.005


def try_out(board: Board, language: str, photo: bytes | None, options: Json) -> Steps[Trial]:
    is_dense = _routes_at_most(board) > MOST_ROUTES_FOR_ALL_LEVELS
    levels = {}
    for level in ["future"] if is_dense else MOST_EGGS_AT_LEVEL:
        start = GAME.start(board, options | {"level": level})
        levels[level] = yield from play_for(SECONDS_A_LEVEL, start, GAMES_A_LEVEL)
    first = levels["future"]
    wording = Wording(first, language)
    bars = [
        wording.bar(f"level-{number}", f"level.{level}", summary["rates"]["wins"]["team"])
        for number, (level, summary) in enumerate(levels.items(), start=1)
    ]
    verdict = wording.say(
        f"trial.{_verdict(board, first)}",
        share=wording.percent(first["won"] / first["games"]),
        games=wording.number(first["games"]),
    )
    facts = [wording.length(SECONDS_A_ROLL), *_losses(first["rates"], wording)]
    if is_dense:
        facts.append(wording.fact("warning", "trial.first_level_only"))
    return {
        "verdict": verdict,
        "bars": bars,
        "facts": facts,
        **wording.heat_map(board, photo),
        "games": sum(summary["games"] for summary in levels.values()),
    }


def warm_up() -> None:
    finish(play_for(0, GAME.start(GAME.shipped_board(), {}), most=1))


def _routes_at_most(board: Board) -> int:
    """Roughly: a route has up to five steps, and never turns round."""
    return sum(len(others) * (len(others) - 1) ** 4 for others in board.neighbours.values())


def _verdict(board: Board, summary: Json) -> str:
    if not any(map(Options().keeps, board.tokens)):
        return "nothing_to_rescue"
    if summary["games"] < FEWEST_TO_JUDGE:
        return "too_few"
    if not summary["won"]:
        return "never_won"
    return next(name for name, rate in GRADES.items() if summary["won"] >= rate * summary["games"])


def _losses(rates: Json, wording: Wording) -> Iterator[TrialFact]:
    causes = [(PICTURES[cause], cause, rate["rate"]) for cause, rate in rates["causes"].items()]
    causes.sort(key=lambda cause: -cause[2])
    for picture, cause, share in (*causes, ("warning", "early", rates["timing"]["early"]["rate"])):
        if share > WORTH_A_MENTION:
            yield wording.fact(picture, f"trial.lost_{cause}", share=wording.percent(share))
