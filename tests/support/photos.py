"""Photos as a phone takes them."""

from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

LYING_ON_ITS_SIDE = 6


def saved(picture, kind="JPEG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def as_a_phone_saves(picture, kind="JPEG"):
    """The pixels lie on their side, and the metadata says so, and where and by whom."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = LYING_ON_ITS_SIDE
    exif[ExifTags.Base.Artist] = "private"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "private"
    return saved(picture.transpose(Image.Transpose.ROTATE_90), kind, exif=exif)


def slanted(picture, matrix, size):
    """`matrix` takes a pixel of the picture to a pixel of the photo."""
    back = np.linalg.inv(matrix)
    numbers = (back / back[2, 2]).flatten()[:8]
    slant, smoothly = Image.Transform.PERSPECTIVE, Image.Resampling.BILINEAR
    return picture.transform(size, slant, numbers, smoothly, fillcolor="#8a6a4a")


def project(matrix, point):
    x, y, depth = np.asarray(matrix) @ [*point, 1]
    return x / depth, y / depth
