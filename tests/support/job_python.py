"""The tablet edition's Python with its kernels, to call our functions in."""

import pickle
from base64 import b64decode, b64encode
from functools import partial
from pathlib import Path

from tests.support import kernel_work
from tests.support.tablet import Tablet, python_worker_of

CALL = """(call) => pyodide.runPython(`
    import base64, pickle
    base64.b64encode(pickle.dumps(pickle.loads(base64.b64decode("${call}"))())).decode()
`)"""
INSTALL = """
import pathlib, sys
pathlib.Path("/added/tests/support").mkdir(parents=True)
pathlib.Path("/added/tests/support/kernel_work.py").write_text(source)
sys.path.append("/added")
"""


class JobPython:
    """It can call the package's functions, and those of `kernel_work`."""

    def __init__(self, page, site_url):
        first_job = "/api/boards/rallye-short/trial?language=en"  # It loads the kernels.
        Tablet(site_url, lambda: page).http("POST", first_job).raise_for_status()
        self._worker = python_worker_of(page)
        self.call(exec, INSTALL, {"source": Path(kernel_work.__file__).read_text()})

    def call(self, function, *arguments):
        call = b64encode(pickle.dumps(partial(function, *arguments))).decode()
        return pickle.loads(b64decode(self._worker.evaluate(CALL, call)))
