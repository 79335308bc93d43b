"""The files that a run writes. All are tried before any is changed or any game is played."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from dinotable.core.errors import BadInput
from dinotable.core.files import writing_to
from dinotable.core.game import Json
from dinotable.lab.chunk import Chunk, Played
from dinotable.lab.experiment import Experiment
from dinotable.lab.report import report_page
from dinotable.lab.rows import MOVE_COLUMNS, as_csv, game_columns


@dataclass(frozen=True)
class Outputs:
    experiment: Experiment
    csv: Path | None
    records: Path | None
    report: Path | None
    moves: Path | None

    @property
    def whole_chunk(self) -> Chunk:
        """All the games, with what the files need of them."""
        wanted = map(bool, (self.csv, self.records, self.moves))
        return Chunk(self.experiment, range(self.experiment.games), *wanted)

    def check(self, inputs: Iterable[Path]) -> None:
        taken = list(inputs)
        for path in filter(None, (self.csv, self.records, self.report, self.moves)):
            with writing_to(path):
                if any(_is_same_file(path, other) for other in taken):
                    raise BadInput("same_file_twice", file=str(path))
            taken.append(path)
        if self.records:
            with writing_to(self.records):
                self.records.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=self.records).close()
        for file in filter(None, (self.csv, self.report, self.moves)):
            with writing_to(file):
                if file.exists():
                    file.open("ab").close()
                else:
                    file.touch()
                    file.resolve().unlink()

    def begin(self) -> None:
        if self.csv:
            _write(self.csv, as_csv([game_columns(self.experiment)]))
        if self.moves:
            _write(self.moves, as_csv([MOVE_COLUMNS]))

    def add(self, played: Played) -> None:
        if self.csv:
            _write(self.csv, played.rows, "ab")
        if self.moves:
            _write(self.moves, played.moves, "ab")
        if self.records:
            experiment = self.experiment
            stem = f"{experiment.game}-{experiment.kernel_seed}"
            digits = max(6, len(str(experiment.games - 1)))
            for number, record in zip(played.games, played.records, strict=True):
                _write(self.records / f"{stem}-{number:0{digits}}.jsonl", record)

    def finish(self, summary: Json, language: str) -> None:
        if self.report:
            _write(self.report, report_page(summary, self.experiment.start.board, language))


def _is_same_file(one: Path, other: Path) -> bool:
    both_exist = one.exists() and other.exists()
    return one.samefile(other) if both_exist else one.resolve() == other.resolve()


def _write(path: Path, text: str, mode: str = "wb") -> None:
    with writing_to(path), path.open(mode) as file:
        file.write(text.encode(errors="replace"))
