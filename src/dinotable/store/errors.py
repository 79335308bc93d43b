"""The errors that reading and writing the database can raise."""

import zlib

from dinotable.core.errors import DinotableError

UNREADABLE = (LookupError, RecursionError, TypeError, ValueError, zlib.error)
"""What reading a row can raise when it is not as it was stored."""


class NotFound(DinotableError):
    """There is no such thing, or it is not this visitor's."""


class StoreError(DinotableError):
    """The database cannot do what was asked. What it held before is unchanged."""


class Damaged(DinotableError):
    """One game or board cannot be read. It can be deleted, and the others are not affected."""
