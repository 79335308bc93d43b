"""Starting a saved game: from set-up, from a position, or as a lesson."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from dinotable.bots import BOT_NAMES
from dinotable.contract.games import NewGame
from dinotable.contract.table import Settings
from dinotable.core.errors import BadInput, check_one_of
from dinotable.core.game import AnyGame, Position, game_named
from dinotable.core.streams import new_seed
from dinotable.store.boards import SavedBoard
from dinotable.store.children import ChildStore
from dinotable.store.game_rows import SavedGame
from dinotable.store.games import GameStore
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import ANIMAL, PERSON, Seat


def open_game(store: GameStore, owner: str, wanted: NewGame, own: SavedBoard | None = None) -> str:
    """Save a new game and return its id. A board of one's `own` replaces the shipped one."""
    return _open(store, owner, wanted, wanted.settings.but(lesson=False), own)


def open_at(
    store: GameStore, owner: str, start: Position, players: Sequence[str], seed: int
) -> str:
    """Save a new game with this opening position and seed, and return its id."""
    game = game_named(start.board.game)
    saved = replace(new_saved_game(owner, game, start, players, Settings()), seed=seed)
    store.create(saved, [])
    return saved.id


def open_lesson(store: GameStore, owner: str, name: str, child: str = "") -> str:
    lesson = PRESENTER.of(game_named(name).name).LESSON
    wanted = NewGame(game=name, board="lesson", options=lesson.options, players=lesson.players)
    return _open(store, owner, wanted.but(child=child), Settings(lesson=True))


def _open(
    store: GameStore, owner: str, wanted: NewGame, settings: Settings, own: SavedBoard | None = None
) -> str:
    game = game_named(wanted.game)
    board = game.read_board(own.board) if own else game.shipped_board(wanted.board)
    start = game.start(board, wanted.options)
    saved = new_saved_game(owner, game, start, wanted.players, settings, wanted.pictures)
    saved = replace(saved, photo=own.background if own else None)
    with store.database.writing():
        store.create(with_children(store, saved, wanted.child, wanted.children), [])
    return saved.id


def with_children(
    store: GameStore, saved: SavedGame, child: str, seated: Sequence[str] = ()
) -> SavedGame:
    """The game as that child's, with these children in its seats. See `NewGame`."""
    people = [number for number, seat in enumerate(saved.seats) if seat["player"] == PERSON]
    seated = seated or [child if [n] == people[:1] else "" for n in range(len(saved.seats))]
    if len(seated) != len(saved.seats):
        raise BadInput("seat_count", seats=len(saved.seats), given=len(seated))
    children = ChildStore(store.database)
    whose, *ids = [each and children.keep(saved.owner, each).id for each in (child, *seated)]
    if any(each and (ids.count(each) > 1 or n not in people) for n, each in enumerate(ids)):
        raise BadInput("child_misplaced")
    seats = [seat | {"child": each} for seat, each in zip(saved.seats, ids, strict=True)]
    return replace(saved, child=whose or None, seats=seats)


def new_saved_game(
    owner: str,
    game: AnyGame,
    start: Position,
    players: Sequence[str],
    settings: Settings,
    pictures: Sequence[str] = (),
) -> SavedGame:
    """Check the players and pictures, and describe a game that has not been stored yet."""
    players = players or [PERSON] * start.seats
    if len(players) != start.seats:
        raise BadInput("seat_count", seats=start.seats, given=len(players))
    for player in players:
        check_one_of("players", player, (PERSON, *BOT_NAMES))
    seats = zip(_seat_pictures(start, pictures), players, strict=True)
    return SavedGame(
        id=new_id(),
        owner=owner,
        game=game.name,
        board=start.board.to_json(),
        options=start.options.to_json(),
        seats=[Seat(picture=picture, player=player).to_json() for picture, player in seats],
        settings=settings.to_json(),
        seed=new_seed(),
    )


def _seat_pictures(start: Position, picked: Sequence[str]) -> Sequence[str]:
    """A seat may have any animal that is still free. A mover's colour is set by the options."""
    presenter = PRESENTER.of(start.board.game)
    if not picked:
        return presenter.pictures(start)
    if len(picked) != start.seats:
        raise BadInput("seat_count", seats=start.seats, given=len(picked))
    free = presenter.seats_at(start.board)
    for picture, usual in zip(picked, presenter.pictures(start), strict=True):
        check_one_of("pictures", picture, free if usual.startswith(ANIMAL) else [usual])
        free.remove(picture)
    return picked


def new_id() -> str:
    return secrets.token_hex(8)
