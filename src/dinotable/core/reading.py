"""From the bytes of a file, as people really save it, to text and JSON."""

import json
import re
from codecs import BOM_UTF8
from contextlib import suppress
from typing import Any, NoReturn

from dinotable.core.errors import BadInput, Reason, quote

MEGABYTE = 1 << 20
MOST_VALUES = MEGABYTE
"""In one JSON text. The largest board has fewer, and each takes up to 100 bytes once parsed."""

_SQLITE_START = b"SQLite format 3\0"
_DOCUMENT = re.compile(
    # A word processor's file is a ZIP archive, and is known by the name of its first entry.
    rb"(?is)PK\x03\x04.{26}(\[Content_Types]|_rels/|docProps/|word/|mimetype)"
    rb"|{\\rtf|%PDF|\s*<(!doctype )?html"
)
_NEVER_OURS = {
    rb"PK\x03\x04|\x1f\x8b": Reason("packed_file"),
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}"
    rb"|.{4}ftyp(hei[cx]|m[is]f1|avi[fs])|\s*(<\?xml[^>]*>\s*)?<svg": Reason("picture_file"),
    rb"\0.{3}ftyp|RIFF|\x1aE\xdf\xa3|OggS|ID3": Reason("video_or_sound_file"),
}
"""What people choose by mistake, by its first bytes."""
_JSON_ERRORS = {
    "Expecting value": Reason("value_expected"),
    "Expecting property name": Reason("key_expected"),
    "Expecting ':'": Reason("colon_expected"),
    "Expecting ','": Reason("comma_expected"),
    "Illegal trailing comma": Reason("comma_too_many"),
    "Invalid control character": Reason("quotes_left_open"),
    "Unterminated string": Reason("quotes_left_open"),
    "Invalid \\": Reason("bad_backslash"),
}
"""How the messages of `json` begin, which are in English only. Any other is about extra text."""


def check_backup(start: bytes) -> None:
    if not _DOCUMENT.match(start):
        _check_could_be_ours(start)
    if not start.startswith(_SQLITE_START):
        raise BadInput("backup_foreign" if start else "empty_file")


def check_plain_text(start: bytes) -> None:
    if _DOCUMENT.match(start):
        raise BadInput("formatted_document")
    if start.startswith(_SQLITE_START):
        raise BadInput("backup_not_text")
    _check_could_be_ours(start)


def decode(content: bytes) -> str:
    """UTF-8, 16 or 32, with or without a byte-order mark, or else Windows-1252."""
    check_plain_text(content)
    content = content.removeprefix(BOM_UTF8)
    for encoding in (json.detect_encoding(content), "cp1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    return content.decode("latin-1")  # Windows-1252 leaves five bytes undefined.


def count_values(text: str) -> int:
    """At most this many values are in that JSON. Counting takes no memory, unlike parsing."""
    return sum(map(text.count, ",[{"))


def parse_json(text: str) -> Any:
    if count_values(text) > MOST_VALUES:
        raise BadInput("too_large", megabytes=1)
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        raise _slip(error) from None
    except RecursionError:
        raise BadInput("json_too_deep") from None
    except ValueError:
        raise BadInput("json_number_too_long") from None


def _check_could_be_ours(start: bytes) -> None:
    for signature, reason in _NEVER_OURS.items():
        if re.match(signature, start, re.DOTALL):
            raise BadInput(reason.code)


def _slip(error: json.JSONDecodeError) -> BadInput:
    line, column, rest = error.lineno, error.colno, error.doc[error.pos : error.pos + 20]
    if not rest:
        return BadInput("json_cut_off", line=line, column=column)
    causes = (cause for words, cause in _JSON_ERRORS.items() if error.msg.startswith(words))
    cause = next(causes, Reason("end_expected"))
    if rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        cause = Reason("comma_too_many")  # `json` says so itself from Python 3.13 on.
    elif not rest[0].isprintable() and rest[0] not in "\r\n":
        cause = Reason("invisible_character", {"code": f"U+{ord(rest[0]):04X}"})
    near = quote(rest.splitlines()[0] or "↵")
    return BadInput("json_slip", line=line, column=column, near=near, cause=cause)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Python would keep the last of two equal keys, and silently lose the first.
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise BadInput("json_key_twice", key=quote(key))
        entries[key] = value
    return entries


def _no_constant(word: str) -> NoReturn:
    raise BadInput("json_not_a_number", word=word)
