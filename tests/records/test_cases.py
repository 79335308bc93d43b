"""Stored records give their stored answers, through the real command."""

import json

import pytest

from tests.support.cases import CASES, PLAYTHROUGHS
from tests.support.command import dinotable

REFUSALS = {
    "illegal-dizzy-four-high": "three movers at most",
    "illegal-dizzy-no-six": "has no “6”",
    "illegal-dizzy-relock": "must leave START",
    "illegal-dizzy-run-before-the-move": "roll must be played first",
    "illegal-dizzy-stacking-too-early": "must leave START",
    "illegal-rallye-luis-takes-brachiosaurus": "Luis has no room for this Brachiosaurus",
    "illegal-rallye-past-the-spinosaurus": "Spinosaurus is in the way",
    "illegal-rallye-third-triceratops": "Maxx has no room for this Triceratops",
    "illegal-rallye-through-the-station": "ends in the station",
    "illegal-rallye-turning-round": "may not turn round",
    "illegal-rallye-used-card": "card is used",
}
RECORDS = sorted([*CASES.glob("*.jsonl"), *PLAYTHROUGHS.glob("*.jsonl")])


def positions(text):
    return [line | {"legal": sorted(line["legal"])} for line in map(json.loads, text.splitlines())]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)
def test_a_record_gives_its_answer(record):
    done = dinotable("replay", record, "--json")
    expected = (record.parent / "expected" / record.name).read_text()
    assert positions(done.stdout) == positions(expected)
    if record.stem.startswith("illegal"):
        assert done.returncode == 2
        assert done.stderr.startswith(f"line {len(record.read_text().splitlines())}: ")
        assert REFUSALS[record.stem] in done.stderr
    else:
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("game", "result"), [("dizzy", "ranking "), ("rallye", "won yes")])
def test_a_playthrough_in_words_ends_with_the_result(game, result):
    lines = dinotable("replay", PLAYTHROUGHS / f"{game}.jsonl").stdout.splitlines()
    assert lines[0].startswith("start")
    assert lines[-1].startswith(f"result: {result}")
