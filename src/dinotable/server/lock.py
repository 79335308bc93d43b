"""One server for a data folder. `play` and `backup` take no lock, and may run beside it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from dinotable.store.database import StoreError, folder_refusal
from dinotable.store.disk import make_private

LOCK_NAME = "dinotable.lock"


@contextmanager
def only_server_of(folder: Path) -> Iterator[None]:
    """Two would each keep their own rooms. The system frees the lock, however the server ends."""
    with ExitStack() as stack:
        try:
            make_private(folder)
            stack.enter_context(FileLock(folder / LOCK_NAME, mode=0o600, blocking=False))
        except Timeout:
            raise StoreError("already_serving", folder=str(folder)) from None
        except OSError as error:
            raise folder_refusal(folder, error) from None
        yield
