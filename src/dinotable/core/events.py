"""Events explain a move: what a screen animates and a screen reader says."""

import re
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Event:
    def to_json(self) -> dict[str, Any]:
        kind = re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()
        return {"type": kind, **asdict(self)}


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    faces: tuple[str, ...]
