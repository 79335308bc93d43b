"""Where the pieces of a Dino-Rallye position are drawn, in a picture and in the terminal."""

from collections.abc import Iterator

from dinotable.art.geometry import UP, Point
from dinotable.art.positions import Figure, Label, Lettering, Way
from dinotable.games.rallye.art.plan import (
    ALARM_GAP,
    ALARM_RADIUS,
    ALONE,
    PARKING,
    SCALE,
    SHARING,
    SPINO_RISE,
    SPRITES,
    Plan,
    herd,
    paddock,
)
from dinotable.games.rallye.rules.board import STATION
from dinotable.games.rallye.rules.position import CARDS, TRAILERS, Position
from dinotable.texts import say


def figures(position: Position) -> Iterator[Figure]:
    plan = Plan(position.board)
    for nest, species in position.tokens:
        yield Figure(f"token-{species}", plan.fields[nest], SCALE["token"] * plan.piece)
    yield from sorted(_herd(position, plan), key=lambda figure: figure.at.imag)
    yield from _jeeps(position, plan)
    if position.loss_at(position.spino):
        yield from _catch(position, plan)
    elif footprint := position.spino_field:
        yield _spino("spino", plan.fields[footprint] + SPINO_RISE["trail"] * plan.piece * UP, plan)
    else:
        yield _spino("spino-asleep", plan.lair + SPINO_RISE["lair"] * plan.piece * UP, plan)


def _spino(sprite: str, at: Point, plan: Plan) -> Figure:
    return Figure(sprite, at, SCALE["spino"] * plan.piece)


def _jeeps(position: Position, plan: Plan) -> Iterator[Figure]:
    taken = [each.at for each in position.researchers] + [nest for nest, _ in position.tokens]
    for index, (name, field, _) in enumerate(position.researchers):
        if field == STATION:
            at = plan.in_station(PARKING[index])
        else:
            offset = SHARING[index] if taken.count(field) > 1 else ALONE
            at = plan.fields[field] + offset * plan.piece
        yield Figure(f"jeep-{name}", at, SCALE["jeep"] * plan.piece)


def _herd(position: Position, plan: Plan) -> Iterator[Figure]:
    (width, places), standing = paddock(position.board), herd(position)
    for species, spots in places.items():
        for spot in spots[: standing.count(species)]:
            yield Figure(SPRITES[species], plan.in_station(spot), width * plan.station_radius)


def _catch(position: Position, plan: Plan) -> Iterator[Figure]:
    """A ring round what the Spinosaurus has caught. It stands aside, so as not to hide that."""
    field = position.spino_field or STATION
    at = plan.fields[field]
    radius = ALARM_RADIUS * (plan.station_radius if field == STATION else plan.piece)
    aside = radius + ALARM_GAP * plan.piece
    # It is drawn looking right, so it stands on the left wherever it has the room.
    side = -1 if at.real > aside + plan.piece else 1
    yield Figure("alarm", at, 2 * radius)
    yield _spino("spino", at + side * aside, plan)


def gear(position: Position) -> list[str]:
    """What lies beside the board: each researcher with his load, and the cards."""
    sprites = []
    for name, _, load in position.researchers:
        sprites += [name, *(f"token-{species}" for species in load)]
    return sprites + [f"card-{card if card in position.open else 'back'}" for card in CARDS]


def lettering(position: Position) -> Lettering:
    board, tokens = position.board, dict(position.tokens)
    fields = {name: complex(*at) for name, at in board.fields.items()}
    busy, quiet = [], []
    for name, at in fields.items():
        drivers = "".join(each.name[0].upper() for each in position.researchers if each.at == name)
        text = name + f"={tokens.get(name)}" * (name in tokens) + f"[{drivers}]" * bool(drivers)
        if name == position.spino_field:
            busy.append(Label(f"{text}<!>", at, "bold reverse red"))
        elif text != name:
            busy.append(Label(text, at, "bold reverse cyan" if drivers else "bold green"))
        else:
            quiet.append(Label(text, at, "magenta" if name in board.trail else "", is_empty=True))
    ways = [Way([fields[name] for name in (*board.trail, STATION)], "^", "dim magenta")]
    ways += [Way([fields[one], fields[other]], ".", "yellow") for one, other in Plan(board).links]
    return Lettering([*busy, *quiet], ways, list(_notes(position)))


def _notes(position: Position) -> Iterator[tuple[str, str]]:
    for name, at, load in position.researchers:
        values = {"name": name, "at": at, "load": load or "-", "slots": TRAILERS[name]}
        yield say("letters.researcher", values), "cyan"
    ahead = (*position.board.trail, STATION)[position.spino :]
    spino = {"at": position.spino_field or "", "left": len(ahead), "ahead": " ".join(ahead[:5])}
    yield say("letters.spino" if position.spino_field else "letters.spino_asleep", spino), "red"
    tokens = " ".join(f"{nest}={species}" for nest, species in position.tokens)
    yield say("letters.tokens", {"tokens": tokens or "-"}), "green"
    cards = " ".join(card for card in CARDS if card in position.open)
    yield say("letters.cards", {"cards": cards}), ""
