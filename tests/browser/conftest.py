from pathlib import Path

import pytest

from tests.browser import chromium
from tests.browser.lab import Lab, Server, browser_at


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """While Playwright is open its event loop runs, and other tests' panels would wait on it."""
    path = chromium.find()
    if path is None:
        (pytest.fail if chromium.is_required() else pytest.skip)(chromium.MISSING)
    with browser_at(path) as started:
        yield started


@pytest.fixture
def server(home):
    started = Server(home)
    yield started
    started.stop()


@pytest.fixture
def lab(browser, server, request):
    """A tab that has not loaded yet: call `lab.open()`. It shares `home` with the `c` fixture."""
    tab = Lab(browser, server)
    yield tab
    tab.screenshot(f"end-of-{request.node.originalname}")
    tab.close()
    assert tab.script_errors == []
    assert tab.foreign_requests == []
