"""Compresses films: the recorded paths of the toy and the pieces during one run.

Things move smoothly, so each column of a track is stored as its second differences: small whole
numbers, written as characters. Any other film is compressed as JSON. Databases hold both forms,
and so do long records, so neither may ever change.

A film that is not about to be shown may stay packed, as `{"packed": its bytes in Base64}`.
"""

import json
import math
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from operator import sub

from dinotable.core.game import Json
from dinotable.core.reading import count_values
from dinotable.physics.film import MOST_FILM_VALUES, MOST_FRAMES, Film

TOY_SCALES = (10, 10, 100)
DISC_SCALES = (1, 10, 10)
"""What makes each column whole. Frames are whole already."""
LONGEST_TEXT = 2 << 20
"""More than any film unpacks to."""
ZLIB_DICTIONARY = (
    b'{"fps":30,"toy":130,"discs":[{"pile":0,"level":1,"fell_at":null,"track":2},'
    b'{"pile":1,"level":0,"fell_at":70,"track":10}],'
    b'"piles":[["red",1],["red",2],["blue",1],["blue",3],["green",1],["green",4],'
    b'["yellow",1],["yellow",5]]}\n'
)
PACKED = "packed"


def still_packed(stored: bytes | str) -> Json:
    """Raises `zlib.error` or `ValueError` if the bytes are not as they were stored."""
    text = film_text(stored)
    return {PACKED: b64encode(_compress(text) if isinstance(stored, str) else stored).decode()}


def with_tracks(film: Json) -> Json:
    """As the screen needs it, whether it was packed or not."""
    return unpack_film(pack_film(film)) if PACKED in film else film


def pack_film(film: Json) -> bytes:
    if PACKED in film:
        return b64decode(film[PACKED], validate=True)
    with suppress(ArithmeticError, LookupError, TypeError, ValueError):
        packed = _compress(_as_differences(film))
        if _compact(unpack_film(packed)) == _compact(film):
            return packed
    return _compress(_compact(film))


def pack_own_film(film: Json) -> bytes:
    """For a film that our toy has just made. It has the usual form, so no check is needed."""
    try:
        return _compress(_as_differences(film))
    except ValueError:  # On a board of several metres, a number may have no character.
        return _compress(_compact(film))


def unpack_film(stored: bytes | str) -> Json:
    """The film that was stored. The first release stored plain JSON text, which is read too."""
    outline, _, changes = film_text(stored).partition("\n")
    film = dict(json.loads(outline))
    if changes:
        numbers = (code // 2 if code % 2 == 0 else ~(code // 2) for code in map(ord, changes))
        film["toy"] = _read_track(numbers, film["toy"], TOY_SCALES)
        for disc in film["discs"]:
            disc["track"] = _read_track(numbers, disc["track"], DISC_SCALES)
    return film


def film_text(stored: bytes | str) -> str:
    """Raises `zlib.error` or `ValueError` if the bytes are not as they were stored."""
    if isinstance(stored, str):
        return stored
    unpacker = zlib.decompressobj(zdict=ZLIB_DICTIONARY)
    text = unpacker.decompress(stored, LONGEST_TEXT)
    if not unpacker.eof:
        raise ValueError("the film is cut off")
    return text.decode()


def count_points(stored: bytes | str) -> int:
    """In all tracks of a stored film from outside, which is checked without being unpacked.

    Raises one of `UNREADABLE` unless it is a film as a record may carry it.
    """
    if len(stored) > LONGEST_TEXT:
        raise ValueError("the film is too long")
    outline, _, changes = film_text(stored).partition("\n")
    if count_values(outline) > MOST_FILM_VALUES:
        raise ValueError("the film has too many values")
    film = dict(json.loads(outline))
    if not changes:
        whole = Film.model_validate(film)
        return len(whole.toy) + sum(len(disc.track) for disc in whole.discs)
    lengths = [film["toy"], *(disc["track"] for disc in film["discs"])]
    discs = [disc | {"track": []} for disc in film["discs"]]
    Film.model_validate(film | {"toy": [(0, 0, 0)] * 2, "discs": discs})
    are_counts = all(type(length) is int and 0 <= length <= MOST_FRAMES for length in lengths)
    if not are_counts or film["toy"] < 2 or len(changes) != 3 * sum(lengths):
        raise ValueError("the tracks are not as long as the film says")
    return len(changes) // 3


def _as_differences(film: Json) -> str:
    numbers = [*_write_track(film["toy"], TOY_SCALES)]
    for disc in film["discs"]:
        numbers += _write_track(disc["track"], DISC_SCALES)
    discs = [disc | {"track": len(disc["track"])} for disc in film["discs"]]
    outline = _compact(film | {"toy": len(film["toy"]), "discs": discs})
    return outline + "\n" + "".join([chr(2 * n if n >= 0 else 2 * ~n + 1) for n in numbers])


def _write_track(track: Sequence[Sequence[float]], scales: Sequence[int]) -> list[int]:
    numbers: list[int] = []
    for column, scale in zip(zip(*track, strict=True), scales, strict=False):
        # Negative numbers move down by one, which leaves a place for -0.0.
        whole = [round(n * scale) - (n <= 0 and math.copysign(1, n) < 0) for n in column]
        steps = [*map(sub, whole[1:], whole)]
        numbers += whole[0], *map(sub, steps, [0, *steps])
    return numbers


def _read_track(numbers: Iterator[int], length: int, scales: Sequence[int]) -> list[list[float]]:
    columns: list[Sequence[float]] = []
    for scale in scales:
        stored = list(islice(numbers, length))
        whole = list(accumulate([*stored[:1], *accumulate(stored[1:])]))
        columns.append(
            whole if scale == 1 else [n / scale if n >= 0 else -(~n / scale) for n in whole]
        )
    return [list(row) for row in zip(*columns, strict=True)]


def _compress(text: str) -> bytes:
    packer = zlib.compressobj(strategy=zlib.Z_FILTERED, zdict=ZLIB_DICTIONARY)
    return packer.compress(text.encode()) + packer.flush()


def _compact(film: Json) -> str:
    return json.dumps(film, separators=(",", ":"))
