"""Plays a whole experiment, chunk by chunk. For programs, this is `dinotable.measure`."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from typing import Any, Protocol

from dinotable.api.arguments import Board, first_position, whole
from dinotable.api.players import Bot, read_bots
from dinotable.core.game import Json, Position
from dinotable.lab.chunk import Chunk, Played, play_chunk
from dinotable.lab.experiment import Experiment, Variant, plan_variants, seat_bots
from dinotable.lab.summary import summarise
from dinotable.lab.tally import Tally

CHUNK_SECONDS = 0.2
FASTEST_GROWTH = 16
MOST_GAMES = 20_000
MOST_RECORDS = 100
CHUNKS_A_WORKER = 3
POLL_SECONDS = 0.1


def measure(
    game: str,
    *,
    games: int,
    board: Board = "full",
    bots: str | Bot | type[Any] | Sequence[str | Bot | type[Any]] = "careful",
    seed: int = 1,
    **options: Any,
) -> dict[str, Any]:
    """Let bots play, and return what `dinotable lab --json` prints. It starts no process.

    `bots` is a name or a function for all seats, or one for each. Other keywords are the game's
    options.
    """
    asked = first_position(game, board, options)
    given = {key: value for key, value in asked.options.to_json().items() if key in options}
    [variant] = plan_variants(asked.board, given, read_bots("bots", bots))
    return measure_from(
        variant.start, variant.bots, whole("seed", seed), whole("games", games, least=1)
    )


class Workers(Protocol):
    """Plays chunks in parallel: on this computer's cores, or on a cluster."""

    @property
    def size(self) -> int: ...
    def submit(self, chunk: Chunk) -> Future[Played]: ...
    def close(self) -> None: ...


def play_in_order(whole: Chunk, workers: Workers, stopped: Callable[[], bool]) -> Iterator[Played]:
    """Whenever a run stops, it holds exactly its first so many games, whoever played them."""
    most = MOST_RECORDS if whole.keeps_moves else MOST_GAMES
    left, size = whole.games, 1
    under_way = deque[Future[Played]]()
    while (left or under_way) and not stopped():
        count = workers.size
        while left and len(under_way) < CHUNKS_A_WORKER * count:
            # Smaller towards the end, so that all workers finish together.
            taken = max(1, min(size, most, len(left) // count))
            under_way.append(workers.submit(whole._replace(games=left[:taken])))
            left = left[taken:]
        if wait([under_way[0]], POLL_SECONDS).done:
            played = under_way.popleft().result()
            growth = CHUNK_SECONDS / max(played.seconds, CHUNK_SECONDS / FASTEST_GROWTH)
            size = int(len(played.games) * growth)
            yield played


def measure_from(start: Position, bots: Sequence[str], seed: int, games: int) -> Json:
    """What `dinotable lab --json` prints, played in the calling thread."""
    experiment = Experiment((Variant(start, seat_bots(start, bots)),), seed, games)
    tally = Tally()
    for first in range(0, games, MOST_GAMES):
        chunk = Chunk(experiment, range(first, min(games, first + MOST_GAMES)))
        tally.add(play_chunk(chunk).tallies[0])
    return summarise(experiment, [tally])
