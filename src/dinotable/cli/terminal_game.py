"""What `dinotable play` does once its flags are read: start or resume a game, and play it."""

import shlex
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from dinotable.api.players import is_own, read_bot_name
from dinotable.cli.arguments import data_folder, read_settings
from dinotable.core.errors import BadInput
from dinotable.core.game import AnyGame, Position, game_named
from dinotable.lab.tally import ANALYST
from dinotable.records.board_files import board_from
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from dinotable.store.store import Store
from dinotable.table.company import SUBSTITUTE_BOT
from dinotable.table.new_games import set_up_at
from dinotable.table.seats import PERSON
from dinotable.table.table import Table
from dinotable.terminal.game_loop import GameLoop
from dinotable.texts import say


def play_in_terminal(
    game: str,
    seats: list[str],
    board: str | None,
    settings: list[str],
    seed: int | None,
    resume: str | None,
    data: Path | None,
) -> None:
    rules, wanted = game_named(game), [_read_player(name) for name in seats]
    if resume and (board or settings or seed is not None):
        raise BadInput("resume_keeps_the_rules")
    start = None if resume else _start(rules, board or "full", settings, len(wanted))
    with closing(Database(data_folder(data))) as database:
        store = Store(database)
        if start:
            wanted = _seated(wanted or [PERSON], start.seats)
            # The page cannot load a user's bot, so there one of ours has its seat.
            known = [SUBSTITUTE_BOT if is_own(player) else player for player in wanted]
            saved = set_up_at(HOUSEHOLD, start, known)
            resume = store.games.begin(saved if seed is None else replace(saved, seed=seed))
        table = _saved_table(store, rules, resume or "")
        players = _seated(wanted or [each.player for each in table.seats], len(table.seats))
        print(say("terminal.welcome", {"game": table.saved.game}))
        if not GameLoop(store.games, table, players).play():
            again = ["dinotable", "play", rules.name, "--resume", table.saved.id]
            again += [word for name in seats for word in ("--seat", name)]
            again += ["--data", str(data)] if data else []
            print(say("terminal.saved", {"command": shlex.join(again)}))


def _read_player(text: str) -> str:
    return PERSON if text.strip().lower() in ("human", PERSON) else read_bot_name(text, "human")


def _start(rules: AnyGame, choice: str, settings: list[str], seats: int) -> Position:
    board = board_from(rules, choice)
    seating = ANALYST.of(rules.name).options_for_seats(board, seats) if seats > 1 else {}
    start: Position = rules.start(board, seating | read_settings(rules, board, settings))
    return start


def _seated(players: list[str], seats: int) -> list[str]:
    if len(players) not in (1, seats):
        raise BadInput("seat_count", seats=seats, given=len(players))
    return players * (seats // len(players))


def _saved_table(store: Store, rules: AnyGame, name: str) -> Table:
    """`name` is `last`, an id, or the address of a game in the page."""
    game_id = name.strip().rpartition("/")[2].encode(errors="replace").decode()
    if game_id.lower() == "last":
        game_id = store.shelves.last_unfinished(HOUSEHOLD, rules.name)
    return store.games.open_table(game_id)[0]
