"""What both hosts share about photos: the geometry, and the outer structure of a JPEG."""

from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dinotable.studio.photo_formats import jpeg_without_metadata
from dinotable.studio.photo_rules import is_our_background, straightening
from tests.support.photos import as_a_phone_saves, project, saved

NEAR, FAR = st.floats(-0.2, 0.2), st.floats(0.8, 1.2)
CORNERS = st.tuples(
    *(st.tuples(*xy) for xy in [(NEAR, NEAR), (FAR, NEAR), (FAR, FAR), (NEAR, FAR)])
)
PICTURE = Image.radial_gradient("L").convert("RGB")


@given(CORNERS, st.tuples(st.integers(50, 2000), st.integers(50, 2000)))
def test_the_corners_of_a_background_come_from_the_marked_ones(corners, size):
    (width, height), across, down, depth = straightening(corners, size)
    ends = [(0, 0), (width, 0), (width, height), (0, height)]
    for end, marked in zip(ends, corners, strict=True):
        assert project([across, down, (*depth, 1)], end) == pytest.approx(marked, abs=1e-9)


def test_a_jpeg_without_its_metadata_has_the_same_pixels_and_counts_as_ours():
    theirs = as_a_phone_saves(PICTURE)
    bare = jpeg_without_metadata(theirs)
    assert b"private" not in bare
    assert Image.open(BytesIO(bare)).tobytes() == Image.open(BytesIO(theirs)).tobytes()
    assert is_our_background(bare)
    assert not is_our_background(theirs)


def test_a_grey_or_an_oversized_jpeg_is_not_ours():
    assert not is_our_background(saved(PICTURE.convert("L")))
    assert not is_our_background(saved(PICTURE.resize((2001, 8))))
