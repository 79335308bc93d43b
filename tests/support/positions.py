"""Records that stop where something is about to happen, so that no test has to play up to there."""

from tests.support.cases import case_text, shipped_record

DIZZY_RUN_DUE = shipped_record(
    "dizzy", "roll 5", "roll 1", "roll 3 D", "move 0+3", board="short", colours=["red", "green"]
)
DIZZY_WIN_DUE = "\n".join(
    case_text("dizzy-no-exact-count-and-no-run-after-winning").splitlines()[:-1]
)
RALLYE_LOSS_NEAR = shipped_record(
    "rallye", "deal a2=T0 a7=B0 b2=S0", *["roll S"] * 12, "roll 2", board="lesson"
)
LATER_ON = {
    "dizzy": ((DIZZY_RUN_DUE, 1), (DIZZY_WIN_DUE, 1)),
    "rallye": ((RALLYE_LOSS_NEAR, 20),),
}
"""What a game's first turns may not show, up to its end. Each has the most commands to play."""
