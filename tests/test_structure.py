"""The shape of the source: each game in its own folder, and machinery that names no game."""

import subprocess
import sys
from collections.abc import Callable
from graphlib import TopologicalSorter
from types import NoneType
from typing import get_args, get_origin

import grimp
import pytest
from typing_extensions import get_protocol_members, is_protocol

from dinotable.core.parts import GAME_NAMES
from tests.support.parts import PACKAGE, declared_parts, modules_in

PARTS = declared_parts()
SERVER_ONLY = {"fastapi", "starlette", "uvicorn", "numba", "PIL", "reportlab", "segno"}


@pytest.fixture(scope="module")
def imports():
    """By module, what it imports: inside functions and for type checking too."""
    graph = grimp.build_graph("dinotable", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def game_of(module):
    return module.split(".")[2] if module.startswith("dinotable.games.") else None


def test_the_search_for_parts_finds_those_in_dictionaries_too():
    assert {"rules", "art.board", "bots.expert"} <= {part.module for part in PARTS.values()}


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("part", PARTS.values(), ids=[name for _, name in PARTS])
def test_every_game_has_every_part(part, game):
    found, [wanted] = part.of(game), get_args(part.__orig_class__)
    if NoneType in get_args(wanted) and get_origin(wanted) is not Callable:
        if found is None:
            return  # The part is optional.
        wanted = get_args(wanted)[0]
    kind = get_origin(wanted) or wanted
    if is_protocol(kind):
        assert [name for name in get_protocol_members(kind) if not hasattr(found, name)] == []
    elif kind is type:
        assert issubclass(found, get_origin(base := get_args(wanted)[0]) or base)
    else:
        assert isinstance(found, kind)


def test_the_games_are_the_folders_of_games():
    assert set(map(game_of, modules_in(PACKAGE))) == {None, *GAME_NAMES}


def test_nothing_outside_games_is_named_after_a_game():
    machinery = [module for module in modules_in(PACKAGE) if not game_of(module)]
    assert [module for module in machinery for game in GAME_NAMES if game in module.lower()] == []


def test_at_most_one_file_imports_a_game_that_is_not_its_own(imports):
    importers = [
        module
        for module, imported in imports.items()
        if set(map(game_of, imported)) - {None, game_of(module)}
    ]
    assert len(importers) <= 1, importers


def test_no_imports_form_a_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(modules_in(PACKAGE)) | {
        "dinotable.__main__"
    }


def test_the_application_loads_no_backups_and_nothing_that_only_a_server_has():
    modules = modules_in(PACKAGE / "app")
    program = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "dinotable.app.rooms.room" in loaded
    assert not loaded & SERVER_ONLY
    assert "dinotable.store.backups" not in loaded
