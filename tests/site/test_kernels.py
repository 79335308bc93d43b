"""Each kernel as WebAssembly against its native twin."""

import json

from tests.support.browser import new_page
from tests.support.job_python import JobPython
from tests.support.kernel_work import kernels_used, results_for, seeded_choices
from tests.support.warm import warmed

GAMES = (
    ("dizzy", "short", {}),
    ("dizzy", "lesson", {"movers": 3, "play_on": True, "relock": True}),
    ("rallye", "full", {}),
    ("rallye", "short", {"players": 3, "stop_to_collect": True, "head_start": 2}),
)
POSITIONS_A_GAME = 8


def test_every_kernel_gives_what_its_native_twin_gives(browser, site):
    page = warmed(browser, new_page(browser, service_workers="block"), site)
    with page.context:
        python, kinds = JobPython(page, site.url), set()
        for seed, (game, board, options) in enumerate(GAMES):
            positions = seeded_choices(game, board, options, seed)
            aims = [position for position in positions if position.next == "aim"]
            for position in positions[:: len(positions) // POSITIONS_A_GAME + 1] + aims[:3]:
                assert python.call(results_for, position) == results_for(position), position
                kinds.add(position.next)
        used = python.call(kernels_used)
    assert kinds == {"move", "aim"}
    files = json.loads((site.folder / "kernels" / "files.json").read_text())
    assert used == sorted(name.removesuffix(".wasm") for name in files if name.endswith(".wasm"))
