"""The files that the release a3df1a3 wrote, and the two browsers for which it wrote them."""

import gzip
import json
from pathlib import Path

from PIL import Image

from dinotable.store.database import FILE_NAME
from tests.support.photos import saved

SAMPLE = Path(__file__).with_name("a3df1a3")
GUESTS_COOKIE = "5" * 32


def noted(name):
    return json.loads((SAMPLE / f"{name}.json").read_text("utf-8"))


def unpack_database(folder):
    (folder / FILE_NAME).write_bytes(gzip.decompress((SAMPLE / f"{FILE_NAME}.gz").read_bytes()))


def family_of(devices):
    """The browser on the server's own computer, and a guest's."""
    host, guest = devices.new(), devices.new()
    del host.headers["X-Forwarded-For"]
    guest.headers["Cookie"] = guest.headers["Cookie"].replace(guest.key, GUESTS_COOKIE)
    return host, guest


def photo():
    return saved(Image.new("RGB", (120, 100), "tan"))
