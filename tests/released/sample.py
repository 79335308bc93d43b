"""The files that a release wrote, a3df1a3 unless another is named, and the browsers it knew."""

import gzip
import json
from pathlib import Path

from PIL import Image

from dinotable.store.database import FILE_NAME
from tests.support.photos import saved

SAMPLE = Path(__file__).with_name("a3df1a3")
GUESTS_COOKIE, UNWELCOME_COOKIE = "5" * 32, "6" * 32


def noted(name, sample=SAMPLE):
    return json.loads((sample / f"{name}.json").read_text("utf-8"))


def unpacked(sample, name):
    return gzip.decompress((sample / f"{name}.gz").read_bytes())


def unpack_database(folder, sample=SAMPLE):
    (folder / FILE_NAME).write_bytes(unpacked(sample, FILE_NAME))


def family_of(devices):
    """The browser on the server's own computer, and a guest's."""
    host = devices.new()
    del host.headers["X-Forwarded-For"]
    return host, _with_cookie(devices.new(), GUESTS_COOKIE)


def unwelcome_guest(devices):
    return _with_cookie(devices.new(), UNWELCOME_COOKIE)


def _with_cookie(device, cookie):
    device.headers["Cookie"] = device.headers["Cookie"].replace(device.key, cookie)
    return device


def photo():
    return saved(Image.new("RGB", (120, 100), "tan"))
