import pytest

from tests.support.server import ForkedServer
from tests.support.site import FileServer, built_site
from tests.support.tablet import Tablet
from tests.support.warm import warm_devices


def pytest_generate_tests(metafunc):
    """A test that is marked `both_editions` runs once more, with the site in the server's place."""
    if metafunc.definition.get_closest_marker("both_editions"):
        metafunc.parametrize("edition", ["computer", "tablet"])


@pytest.fixture
def edition():
    return "computer"


@pytest.fixture
def server(edition, tmp_path, browser, open_page):
    if edition == "tablet":
        with FileServer(built_site()) as files:
            yield Tablet(files.url, warm_devices(browser, open_page, files))
    else:
        with ForkedServer(tmp_path / "data") as running:
            yield running
            assert running.log == ""


@pytest.fixture
def device(edition, open_page, request):
    return request.getfixturevalue("server").device if edition == "tablet" else open_page
