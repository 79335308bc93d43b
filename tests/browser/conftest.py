import pytest
from playwright.sync_api import expect

from tests.support.browser import new_page
from tests.support.server import Server

expect.set_options(timeout=20_000)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
        assert running.log == ""


@pytest.fixture
def device(browser):
    """Opens pages, each in a context of its own. Any console error fails the test."""
    pages = []

    def open_page(*arguments, **options):
        pages.append(new_page(browser, *arguments, **options))
        return pages[-1]

    yield open_page
    errors = [error for page in pages for error in page.errors if not page.expects(error)]
    for page in pages:
        page.context.close()
    assert errors == []
