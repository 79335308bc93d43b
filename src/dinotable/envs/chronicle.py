"""An episode as the referee sees it. Steps cost nothing for this: it is replayed when asked for."""

from dinotable.core.game import Position
from dinotable.envs.batch import Batch, Episode
from dinotable.envs.machine import Machine
from dinotable.games import GAMES
from dinotable.records.record import Entry, write_record

LOG_LINES = 4096
"""Far more moves than lie between two decisions."""


class Chronicle:
    """It follows the episode as that grows, so a picture of every step replays each only once."""

    def __init__(self, machine: Machine, episode: Episode) -> None:
        self.episode = episode
        self._game, self._start = GAMES[machine.GAME], machine.start
        self._position = machine.start
        self._entries: list[Entry] = []
        self._replay = Batch(machine, 1, LOG_LINES)
        self._replay.begin_with(0, episode.seed)
        self._replay.play()
        self._read_log()

    def position(self) -> Position:
        """After the last finished move."""
        self._catch_up()
        return self._position

    def record(self) -> str:
        self._catch_up()
        return write_record(self._game, self._start, self._entries)

    def _catch_up(self) -> None:
        for action in self.episode.actions[len(self._replay.episodes[0].actions) :]:
            self._replay.try_action(action)
            self._read_log()

    def _read_log(self) -> None:
        lines, used = self._replay.log
        for line in lines[: used[0]]:
            move = self._replay.machine.move_of(line[:-1], int(line[-1]))
            self._position, _ = self._game.play(self._position, move)
            self._entries.append(Entry(str(move)))
        used[0] = 0
