"""What `dinotable lab` does once its flags are read: run until the end or Ctrl-C, then report."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import TextIO

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from dinotable.core.errors import BadInput, quote
from dinotable.core.files import writing_to
from dinotable.core.game import Json
from dinotable.lab.chunk import MOVE_COLUMNS, Chunk, Played, as_csv, game_columns
from dinotable.lab.experiment import Experiment
from dinotable.lab.findings import Finding, Findings
from dinotable.lab.measuring import Workers, play_in_order
from dinotable.lab.report import report_page
from dinotable.lab.summary import summarise
from dinotable.lab.tally import Tally

HOTTEST = 5


@dataclass(frozen=True)
class Outputs:
    """The files that a run writes. All are tried before any is changed or any game is played."""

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


def reserve_standard_output() -> TextIO:
    """The only way left to standard output. Whatever else is printed goes to standard error.

    A user's bot may print on import, from a worker, from compiled code, or at exit.
    """
    sys.stdout.flush()
    reserved = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="replace")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return reserved


def run_and_report(
    outputs: Outputs, workers: Workers, language: str, as_json: bool, out: TextIO
) -> bool:
    """Report the games played, whatever ends the run. Return whether that was all of them."""
    experiment = outputs.experiment
    tallies = [Tally() for _ in experiment.variants]
    stop = Event()
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with closing(workers), _progress(experiment.games, sys.stderr.isatty()) as advance:
            outputs.begin()
            for played in play_in_order(outputs.whole_chunk, workers, stop.is_set):
                outputs.add(played)
                for tally, more in zip(tallies, played.tallies, strict=True):
                    tally.add(more)
                advance(len(played.games))
    finally:
        summary = summarise(experiment, tallies)
        try:
            outputs.finish(summary, language)
        finally:
            if as_json:
                print(json.dumps(summary), file=out, flush=True)
            elif summary["games"] or stop.is_set():  # Otherwise only the error is of interest.
                print_summary(summary, language, out)
    return tallies[0].games == experiment.games


@contextmanager
def _progress(games: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each number of games done."""
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        disable=not shown,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.advance(task, done)


def print_summary(summary: Json, language: str, out: TextIO | None = None) -> None:
    # Output piped on Windows has no true minus sign, and a change must not lose its direction.
    findings = Findings(summary, language, minus="-")
    console = Console(file=out, markup=False, emoji=False, highlight=False)
    console.print(" · ".join(filter(None, (findings.title, quote(summary["board"])))), style="bold")
    console.print(*findings.setting(), sep="\n")
    if not summary["games"]:
        return

    def heading(title: str) -> None:
        console.print(f"\n{title}", style="bold")

    def show(several: Iterable[Finding]) -> None:
        for finding in several:
            heading(finding.title)
            console.print(_table(findings, finding))
            for remark in finding.remarks:
                console.print(remark)

    show(findings.rates())
    heading(findings.say("length"))
    console.print(findings.length())
    if hottest := findings.hottest(HOTTEST):
        heading(f"{findings.heat_title} ({findings.say('per_hundred')})")
        console.print(", ".join(f"{place} ({count})" for place, count in hottest))
    show(findings.comparisons())
    console.print("\n" + findings.say("intervals"), style="dim")


def _table(findings: Findings, finding: Finding) -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(overflow="fold")
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(justify="right", style="dim", no_wrap=True)
    for bar in finding.bars:
        table.add_row(bar.label, findings.percent(bar.rate), f"({findings.interval(bar)})")
    return table
