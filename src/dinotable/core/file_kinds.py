"""Tells by its first bytes what a file is, so that one of the wrong kind is called by its name."""

import re

from dinotable.core.errors import BadInput

SQLITE_START = b"SQLite format 3\0"
_ARCHIVE = re.compile(rb"PK\x03\x04|\x1f\x8b")
_DOCUMENT = re.compile(
    rb"{\\rtf|%PDF|\s*<(!doctype )?html"
    # A word processor's file is a ZIP archive, and is known by the name of its first entry.
    rb"|PK\x03\x04.{26}(\[Content_Types]|_rels/|docProps/|word/|mimetype)",
    re.DOTALL | re.IGNORECASE,
)
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}"
    rb"|.{4}ftyp(hei[cx]|m[is]f1|avi[fs])|\s*(<\?xml[^>]*>\s*)?<svg",
    re.DOTALL,
)
_VIDEO_OR_SOUND = re.compile(rb"\0.{3}ftyp|RIFF|\x1aE\xdf\xa3|OggS|ID3", re.DOTALL)


def check_not_packed(content: bytes) -> None:
    if _ARCHIVE.match(content) and not _DOCUMENT.match(content):
        raise BadInput("packed_file")


def check_backup(content: bytes) -> None:
    _check_could_be_ours(content)
    if not content:
        raise BadInput("empty_file")
    if not content.startswith(SQLITE_START):
        raise BadInput("backup_foreign")


def check_plain_text(content: bytes) -> None:
    _check_could_be_ours(content)
    if _DOCUMENT.match(content):
        raise BadInput("formatted_document")
    if content.startswith(SQLITE_START):
        raise BadInput("backup_not_text")


def _check_could_be_ours(content: bytes) -> None:
    check_not_packed(content)
    if _PICTURE.match(content):
        raise BadInput("picture_file")
    if _VIDEO_OR_SOUND.match(content):
        raise BadInput("video_or_sound_file")
