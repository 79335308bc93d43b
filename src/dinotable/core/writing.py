"""Writing a file whole, or not at all."""

import secrets
from pathlib import Path

from dinotable.core.errors import BadInput


def write_file(path: Path, content: bytes) -> None:
    """Whatever goes wrong, an earlier file of that name stays as it was."""
    try:
        if path.exists() and not path.is_file():  # such as a pipe, which cannot be replaced
            path.write_bytes(content)
            return
        goal = path.resolve()
        draft = goal.with_name(f".dinotable-{secrets.token_hex(4)}")
        try:
            draft.write_bytes(content)
            draft.replace(goal)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput("unwritable_output", file=str(path), cause=error.strerror or "") from None
