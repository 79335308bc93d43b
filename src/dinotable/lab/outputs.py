"""The files that a run writes. All are tried before any is changed or any game is played."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.core.writing import writing_to
from dinotable.lab.chunk import Played, columns
from dinotable.lab.experiment import Experiment
from dinotable.lab.report import report_page


@dataclass(frozen=True)
class Outputs:
    experiment: Experiment
    csv: Path | None
    records: Path | None
    report: Path | None

    def check(self, board_file: Path | None) -> None:
        named = [path for path in (board_file, self.csv, self.records, self.report) if path]
        for index, path in enumerate(named):
            if path.resolve() in (earlier.resolve() for earlier in named[:index]):
                raise BadInput("same_file_twice", file=str(path))
        if self.records:
            with writing_to(self.records):
                self.records.mkdir(parents=True, exist_ok=True)
                TemporaryFile(dir=self.records).close()
        for file in filter(None, (self.csv, self.report)):
            with writing_to(file):
                if file.exists():
                    file.open("ab").close()
                else:
                    file.touch()
                    file.resolve().unlink()

    def begin(self) -> None:
        if self.csv:
            _write(self.csv, ",".join(columns(self.experiment.game)) + "\r\n")

    def add(self, played: Played) -> None:
        if self.csv:
            _write(self.csv, played.rows, "ab")
        if self.records:
            experiment = self.experiment
            stem = f"{experiment.game}-{experiment.kernel_seed}"
            digits = max(6, len(str(experiment.games - 1)))
            for number, record in zip(played.games, played.records, strict=True):
                _write(self.records / f"{stem}-{number:0{digits}}.jsonl", record)

    def finish(self, summary: Json, language: str) -> None:
        if self.report:
            _write(self.report, report_page(summary, self.experiment.start.board, language))


def _write(path: Path, text: str, mode: str = "wb") -> None:
    with writing_to(path), path.open(mode) as file:
        file.write(text.encode())
