import pytest
from hypothesis.internal.conjecture import providers

from tests.support.browser import chromium


@pytest.fixture(autouse=True)
def same_examples_in_any_order(monkeypatch):
    """Hypothesis also draws on the constants of whatever modules earlier tests have imported."""
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running
