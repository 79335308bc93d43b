"""What Python does before its memory is kept as a snapshot, and after it has been restored.

A start without a snapshot does the one straight after the other.
"""

import gc
import random
import sys
from collections.abc import Callable
from importlib import import_module

from dinotable import art
from dinotable.browser.archives import UnpackOnImport
from dinotable.core.game import game_named
from dinotable.core.models import Model
from dinotable.core.parts import GAME_NAMES
from dinotable.table.presenters import PRESENTER


def prepare() -> None:
    """Does all that opening a game would do for the first time. It must leave no file open."""
    gc.disable()  # Importing makes many objects and no garbage.
    import_module("dinotable.browser.main")
    for game in map(game_named, GAME_NAMES):
        PRESENTER.of(game.name)
        art.layout(game.start(game.shipped_board(), {}).board)
    _build_validators(Model)
    gc.freeze()
    gc.enable()


def resume(unpack: Callable[[str], bool]) -> None:
    random.seed()  # Else every start would draw the same numbers.
    sys.meta_path.insert(0, UnpackOnImport(unpack))


def _build_validators(model: type[Model]) -> None:
    for kind in model.__subclasses__():
        kind.model_rebuild()
        _build_validators(kind)
