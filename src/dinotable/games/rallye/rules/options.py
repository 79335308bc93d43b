"""The options that the players agree on before they begin, each declared here and nowhere else.

A default must be the game as it was before the option existed, since older saves do not name it.
"""

from typing import Annotated, Literal

from pydantic import Field

from dinotable.core.dice import Faces
from dinotable.core.models import AnyCase, Boolean, Integer, OptionsModel
from dinotable.core.options import Shown

MOST_EGGS_AT_LEVEL = {"future": 0, "advanced": 1, "super": 2}


class Options(OptionsModel):
    level: Annotated[
        Literal["future", "advanced", "super"],
        AnyCase,
        Shown(value_pictures=("level-1", "level-2", "level-3"), place="main"),
    ] = "future"
    players: Annotated[Integer, Shown(place="seats")] = Field(default=2, ge=1, le=4)
    stop_to_collect: Annotated[Boolean, Shown("stop")] = False
    head_start: Annotated[Integer, Shown("spino")] = Field(default=0, ge=0, le=2)
    die: Annotated[str, Faces("S", least_numbers=1), Shown("dice", printed=True)] = "12345S"

    def keeps(self, token: str) -> bool:
        """Whether the level leaves this token on the board."""
        return int(token[1]) <= MOST_EGGS_AT_LEVEL[self.level]
