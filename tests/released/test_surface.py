"""The Python API and the commands still offer all that they did in the release a3df1a3."""

import json
import subprocess
import sys

from tests.released import python_surface
from tests.released.sample import noted


def test_every_name_parameter_environment_and_flag_is_still_there():
    offered = json.loads(subprocess.check_output([sys.executable, python_surface.__file__]))
    assert sorted(set(noted("python")) - set(offered)) == []
