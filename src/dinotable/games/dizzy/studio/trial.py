"""How fair a Dizzy board is, with a player on every path."""

from collections.abc import Iterator

from dinotable.contract.boards import Trial, TrialFact
from dinotable.core.game import Json
from dinotable.core.jobs import Steps, finish
from dinotable.games.dizzy.kernels import runs
from dinotable.games.dizzy.rules import GAME
from dinotable.games.dizzy.rules.board import Board
from dinotable.studio.trial_games import FEWEST_TO_JUDGE, Wording, play_for

GAMES = 10_000
SECONDS = 2
SECONDS_A_TURN = 15
FAIR_WITHIN = 0.015
"""A colour is favoured or hindered if its whole interval lies further from its fair share."""
SURE_WITHIN = 0.05
"""A board is called fair only if no interval reaches further."""
MOST_TURNS = 500


def try_out(board: Board, language: str, photo: bytes | None, options: Json) -> Steps[Trial]:
    summary = yield from play_for(SECONDS, GAME.start(board, options), GAMES)
    wording, wins = Wording(summary, language), summary["rates"].get("wins", {})
    return {
        "verdict": _verdict_in_words(summary, wording),
        "bars": [wording.bar(f"mover-{who}", f"name.{who}", rate) for who, rate in wins.items()],
        "facts": list(_facts(summary, wording)),
        **wording.heat_map(board, photo),
        "games": summary["games"],
    }


def warm_up() -> None:
    runs.warm_up()
    finish(play_for(0, GAME.start(GAME.shipped_board(), {}), most=1))


def _verdict_in_words(summary: Json, wording: Wording) -> str:
    if _is_endless(summary):
        return wording.say("trial.endless")
    wins = summary["rates"]["wins"]
    best, *_, worst = sorted(wins, key=lambda colour: -wins[colour]["count"])
    return wording.say(
        f"trial.{_verdict(summary)}",
        best=best,
        worst=worst,
        most=wording.percent(wins[best]["rate"]),
        least=wording.percent(wins[worst]["rate"]),
        games=wording.number(summary["games"]),
    )


def _verdict(summary: Json) -> str:
    fair = summary["fair_share"]
    intervals = [rate["interval"] for rate in summary["rates"]["wins"].values()]
    if summary["length"]["median"] > MOST_TURNS:
        return "too_long"
    if sum(summary["wins"]) < FEWEST_TO_JUDGE:
        return "too_few"
    if any(max(low - fair, fair - high) > FAIR_WITHIN for low, high in intervals):
        return "unfair"
    is_sure = all(max(fair - low, high - fair) <= SURE_WITHIN for low, high in intervals)
    return "fair" if is_sure else "too_few"


def _is_endless(summary: Json) -> bool:
    return bool(2 * summary["unfinished"] >= summary["games"])


def _facts(summary: Json, wording: Wording) -> Iterator[TrialFact]:
    games = summary["games"]
    if summary["unfinished"]:
        share = wording.percent(summary["unfinished"] / games)
        yield wording.fact("warning", "trial.unfinished", share=share)
    if not _is_endless(summary):
        falls = sum(spot["count"] for spot in summary["heat"]) / games
        first = summary["rates"]["order"]["first"]["rate"]
        yield wording.length(SECONDS_A_TURN)
        yield wording.fact("toy", "trial.falls", falls=wording.number(falls))
        yield wording.fact("dice", "trial.first", share=wording.percent(first))
