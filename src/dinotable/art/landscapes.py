"""The landscapes that a board can name, as data."""

from collections.abc import Sequence
from typing import NamedTuple

from dinotable.art.ground import Thing, Tier
from dinotable.art.palette import CREAM, ORANGE, PINK, PURPLE, SAND, WATER, YELLOW
from dinotable.core.models import BoardModel, LandscapeName

GAP = Thing("")
"""Among the things of a surround, this leaves its place empty."""


class Shore(NamedTuple):
    """Water or lava all round, which makes an island of the land. Lengths are in units."""

    margins: Sequence[tuple[float, str]]
    """Strips on the land, each with its width, the widest first."""
    depths: Sequence[tuple[float, str]]
    """Each colour with the distance from the land at which it begins."""
    afloat: Sequence[Thing] = ()


class Surround(NamedTuple):
    """All that lies beyond the board."""

    floor: str
    dusk: str
    """What the distance fades into."""
    hedge: Sequence[Thing]
    """Along the board's edge."""
    beyond: Sequence[Thing]
    fills: tuple[Sequence[str], Sequence[str], Sequence[str]]
    """For the things that bring no colour: in the hedge, behind it, and far away."""
    surprises: Sequence[Thing]
    shore: Shore | None = None


class Stream(NamedTuple):
    """What flows in a river."""

    bank: str = SAND
    shallow: str = WATER
    deep: str = "#4ab6e0"
    afloat: Thing = Thing("lily")


class Hill(NamedTuple):
    rock: str
    top: str
    ornament: Thing


class Landscape(NamedTuple):
    ground: str
    patches: Sequence[str]
    scenery: Sequence[Tier]
    surround: Surround
    verge: str = SAND
    """Sets a coloured path off from the ground."""
    road: str = "#dcae6e"
    stream: Stream | None = Stream()
    hill: Hill | None = None
    """Without it, a game's own rocks stay as they are drawn."""


def _things(names: str) -> tuple[Thing, ...]:
    return tuple(map(Thing, names.split()))


def _scenery(
    landmarks: tuple[Thing, ...],
    tall: tuple[Thing, ...],
    low: tuple[Thing, ...],
    trifles: tuple[Thing, ...],
    specks: tuple[Thing, ...],
) -> tuple[Tier, ...]:
    return (
        Tier(landmarks, least=18, most=29, apart=95, once_each=True),
        Tier(tall, least=14, most=25, apart=34, huddle=6, in_groves=True),
        Tier(low, least=8.5, most=13, apart=30, huddle=2),
        Tier(trifles, least=5, most=7, apart=34),
        Tier(specks, least=3, most=4.2, apart=20),
    )


JUNGLE = Surround(
    floor="#27694a",
    dusk="#174f40",
    hedge=_things("bush fern bush leaves berry-bush fern bush"),
    beyond=_things("palm tree bush bush fern bush leaves palm"),
    fills=(
        ("#4fae55", "#43a05a", "#62b850"),
        ("#3f9a52", "#379160", "#55a64c"),
        ("#338650", "#2e815c", "#43924a"),
    ),
    surprises=(
        Thing("rocks"),
        Thing("cycad", "#62b850"),
        Thing("flowers", PINK),
        Thing("flowers", YELLOW),
        Thing("leaves", ORANGE),
        Thing("mushrooms"),
    ),
)

FOREST = Landscape(
    ground="#a3d36e",
    patches=("#b4dd7c", "#93c865"),
    scenery=_scenery(
        landmarks=_things("pond toadstool"),
        tall=(
            Thing("fir", "#379160"),
            Thing("tree", "#62b850"),
            Thing("fir", "#43a05a"),
            Thing("tree", "#eba93c"),
        ),
        low=(
            Thing("fern", "#43a852"),
            Thing("toadstool"),
            Thing("berry-bush", "#4fae55"),
            Thing("stump"),
            Thing("fir", "#4fae55"),
            Thing("log"),
        ),
        trifles=(Thing("flowers", CREAM), Thing("mushrooms"), Thing("flowers", PURPLE)),
        specks=_things("grass grass pebbles"),
    ),
    surround=JUNGLE._replace(
        hedge=_things("fir bush fir fern fir berry-bush"),
        beyond=(*_things("fir fir fir fir tree fir fir fir tree"), Thing("tree", "#d9983a")),
        surprises=_things("toadstool stump toadstool rocks"),
    ),
    hill=Hill("#b98f62", "#62b850", Thing("toadstool")),
)

SHALLOWS = "#7fdde6"
AT_SEA = _things("sea-dinosaur sailing-boat")
BEACH = Landscape(
    ground="#fdecbc",
    patches=("#fff5d4", "#f8e1a8"),
    scenery=_scenery(
        landmarks=_things("sandcastle parasol rock-pool"),
        tall=(Thing("palm", "#4fae55"), Thing("palm", "#62b850")),
        low=(
            *_things("crab parasol"),
            Thing("palm", "#62b850"),
            *_things("sandcastle starfish"),
        ),
        trifles=(Thing("shell", "#f9c6cf"), Thing("starfish"), Thing("shell", "#d9ccf5")),
        specks=_things("ripples pebbles ripples"),
    ),
    surround=Surround(
        floor="#38aede",
        dusk="#1c78c0",
        hedge=(GAP,),
        beyond=(Thing("wave"), Thing("wave"), GAP) * 12 + AT_SEA,
        fills=((SHALLOWS,),) * 3,
        surprises=(GAP,),
        shore=Shore(
            margins=((7, "#efd398"), (2.2, "#ffffff")),
            depths=((0, SHALLOWS), (9, "#52c8e0"), (24, "#38aede")),
            afloat=AT_SEA,
        ),
    ),
    verge="#d9b273",
    road="#c9965c",
    stream=Stream("#efd398", SHALLOWS, "#68d3e3", Thing("starfish")),
    hill=Hill("#e3b873", "#fbe3a6", Thing("starfish")),
)

SANDSTONE = "#d9814e"
DESERT = Landscape(
    ground="#f6c67c",
    patches=("#fad493", "#f0b96c"),
    scenery=_scenery(
        landmarks=(Thing("skeleton"), Thing("mesa", SANDSTONE), Thing("pond")),
        tall=(Thing("cactus"), Thing("mesa", SANDSTONE), Thing("cactus"), Thing("dune")),
        low=(*_things("prickly-pear dune cactus"), Thing("boulders", "#d9915c")),
        trifles=_things("dry-grass bone prickly-pear"),
        specks=_things("ripples ripples dry-grass"),
    ),
    surround=Surround(
        floor="#dd9552",
        dusk="#a8502c",
        hedge=(*_things("boulders mesa cactus mesa dune"), GAP),
        beyond=(*_things("mesa dune mesa dune cactus"), GAP, GAP),
        fills=((SANDSTONE, "#e0925a"), ("#cf7344", SANDSTONE), ("#c2653e", "#cf7344")),
        surprises=_things("prickly-pear bone dry-grass"),
    ),
    verge="#c9854a",
    road="#ad6a40",
    stream=None,
    hill=Hill(SANDSTONE, "#f0b070", Thing("prickly-pear")),
)

ICE = "#a9def5"
SNOW = Landscape(
    ground="#e9f4fc",
    patches=("#ffffff", "#d9eaf8"),
    scenery=_scenery(
        landmarks=_things("snowman igloo frozen-pond"),
        tall=(Thing("snowy-fir", "#3c8f78"), Thing("snowy-fir", "#4aa080")),
        low=(
            Thing("snowdrift"),
            Thing("snowy-fir", "#4aa080"),
            Thing("crystals", ICE),
            Thing("snowman"),
            Thing("snowy-fir", "#3c8f78"),
        ),
        trifles=_things("snowflake snowdrift"),
        specks=_things("snowflake"),
    ),
    surround=Surround(
        floor="#b3d0ea",
        dusk="#5f86c0",
        hedge=_things("snowy-fir snowdrift snowy-fir"),
        beyond=(*_things("snowy-fir snowy-fir snowdrift"), *[Thing("peak", "#9db6d9")] * 2),
        fills=(("#3c8f78", "#4aa080"), ("#35836f", "#3c8f78"), ("#2f766c", "#35836f")),
        surprises=(Thing("crystals", ICE), Thing("snowdrift")),
    ),
    verge="#b9d5ee",
    road="#b9a391",
    stream=Stream("#ffffff", ICE, "#8fd0f0", Thing("snowdrift")),
    hill=Hill("#9db6d9", "#ffffff", Thing("crystals", ICE)),
)

LAVA, GLOW, BASALT = "#e64a2b", "#fb8332", "#54404f"
VOLCANO = Landscape(
    ground="#9c8790",
    patches=("#a9959c", "#8f7a86"),
    scenery=_scenery(
        landmarks=(Thing("smoking-volcano", "#7a5560"), Thing("lava-pool"), Thing("lava-pool")),
        tall=(
            Thing("smoking-volcano", "#6b4c5a"),
            Thing("charred-tree"),
            Thing("smoking-volcano", "#7a5560"),
            Thing("boulders", "#665262"),
        ),
        low=(
            Thing("boulders", "#665262"),
            Thing("steam-vent"),
            Thing("crystals", "#ffb347"),
            Thing("fern", "#8fb55a"),
        ),
        trifles=(Thing("glowing-crack"), Thing("crystals", "#e08ad8"), Thing("glowing-crack")),
        specks=(Thing("boulders", "#665262"), Thing("glowing-crack")),
    ),
    surround=Surround(
        floor=BASALT,
        dusk="#2a1626",
        hedge=(GAP,),
        beyond=(*_things("smoking-volcano boulders boulders"), GAP, GAP, GAP),
        fills=(("#7a5560",), ("#7a5560", "#6e5a6a"), ("#6b4c5a", "#665262")),
        surprises=_things("glowing-crack"),
        shore=Shore(
            margins=((4.5, BASALT), (1.2, "#8f3420")),
            depths=((0, LAVA), (4, GLOW), (9, LAVA), (14, "#8f3420"), (16, BASALT)),
        ),
    ),
    verge=BASALT,
    road="#e6c79a",
    stream=Stream(BASALT, LAVA, GLOW, Thing("boulders", "#665262")),
)

LANDSCAPES: dict[LandscapeName, Landscape] = {
    "forest": FOREST,
    "beach": BEACH,
    "desert": DESERT,
    "snow": SNOW,
    "volcano": VOLCANO,
}


def landscape_of(board: BoardModel, usual: Landscape) -> Landscape:
    return LANDSCAPES[board.landscape] if board.landscape else usual
