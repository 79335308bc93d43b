"""Random streams. Each use has its own, so that no draw can shift or reveal another."""

import secrets
from random import Random


def new_seed() -> int:
    return secrets.randbits(128)


def stream(seed: int, purpose: str, index: int) -> Random:
    # A text seed goes through SHA-512, the same on every platform.
    return Random(f"{seed}/{purpose}/{index}")
