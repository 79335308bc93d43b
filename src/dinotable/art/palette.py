"""The colours that the boards share with the pictures."""

INK = "#3b2a20"
CREAM = "#fff6df"
SAND = "#f3d9a0"
EARTH = "#b9824f"
LEAF = "#6fbf55"
DEEP_LEAF = "#2f7d4a"
WATER = "#5cc4e6"
RED = "#e8503f"
BLUE = "#3d8be0"
GREEN = "#43b05c"
YELLOW = "#ffc933"
ORANGE = "#f58a33"
PURPLE = "#9a6ad0"
PINK = "#f59bb0"


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, with a `share` of `other` stirred in."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in channels).hex()


def tint(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def shade(colour: str, share: float) -> str:
    return mix(colour, INK, share)
