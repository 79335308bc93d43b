"""What every process that we start does first."""

import multiprocessing
import os
import signal
from threading import Thread


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""

    def exit_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_it, daemon=True).start()
