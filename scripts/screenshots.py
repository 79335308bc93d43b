"""Make the README's pictures and the app's icons. Run it with the Python of `.venv`."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from dinotable import art, bots
from dinotable.core.game import Kind, game_named
from dinotable.expedition.stops import stops
from dinotable.records.record import Entry, write_record
from dinotable.store.children import ChildStore
from dinotable.store.database import Database

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.browser import chromium, new_page  # noqa: E402
from tests.support.server import Server  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
SIZE = (1180, 820)
HATCHED_EGGS = 3
ICON_SIZES = (192, 512)
# Home screens cut their own shape out of an icon, so the logo gets a margin in its own colour.
ICON_PAGE = "<style>body { margin: 12%; background: #43b05c } svg { display: block }</style>"


def record_until(name: str, least_moves: int, is_wanted: Callable[[Any], bool]) -> str:
    game, random, entries = game_named(name), Random(3), list[Entry]()
    position = start = game.start(game.shipped_board(), {})
    while len(entries) < least_moves or not is_wanted(position):
        if position.next.is_chance:
            move = game.chance(position, random).move
        else:
            move = bots.choose(name, position, random, frozenset())
        position, _ = game.play(position, move)
        entries.append(Entry(str(move)))
    return write_record(game, start, entries)


def win_first_stops(server: Server, data: Path) -> None:
    child = server.http("PUT", "/api/children/first", json={}).raise_for_status().json()["id"]
    with closing(Database(data)) as database:
        for stop in stops()[:HATCHED_EGGS]:
            ChildStore(database).note_tries(stop.id, f"won-at-{stop.id}", {child: True})


def main() -> None:
    records = {
        "dizzy": record_until("dizzy", 130, lambda position: position.next is Kind.AIM),
        "rallye": record_until("rallye", 30, lambda p: p.number == 4 and "flynn" in p.open),
    }
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        for name, record in records.items():
            page = new_page(browser, SIZE, locale="en")
            page.goto(f"{server.url}/#/play/{server.import_record(record)}")
            if name == "dizzy":
                page.wait_for_selector(".aim-handle")
                page.mouse.click(700, 250)
            else:
                page.click("[data-card=flynn]")
            page.wait_for_load_state("networkidle")
            page.screenshot(path=PICTURES / f"{name}.jpg", quality=88)
        win_first_stops(server, Path(data))
        page = new_page(browser, SIZE, locale="en")
        page.goto(f"{server.url}/#/expedition")
        page.wait_for_function("() => document.querySelector('.map-drawing img')?.naturalWidth")
        page.wait_for_load_state("networkidle")
        page.screenshot(path=PICTURES / "expedition.jpg", quality=88)
        for size in ICON_SIZES:
            page = new_page(browser, (size, size))
            page.set_content(ICON_PAGE + art.picture("logo"))
            page.screenshot(path=ROOT / "src" / "dinotable" / "web" / "icons" / f"{size}.png")


if __name__ == "__main__":
    main()
