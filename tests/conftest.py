"""The tiers. Property-based tests are repeatable, but for `--hypothesis-profile thorough`."""

import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.browser import browser, chromium  # noqa: F401

# Each of these starts a browser or a server.
SLOW_FIXTURES = {"chromium", "local", "celery", "site"}

settings.register_profile(
    "full",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("quick", settings.get_profile("full"), max_examples=10)
settings.register_profile(
    "thorough", settings.get_profile("full"), derandomize=False, max_examples=1000
)
settings.load_profile("full")


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """The database keeps its real name: each process of the tests has a folder of its own."""


# Before `-m` chooses among the tests.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
        if sys.platform == "win32" and item.get_closest_marker("posix"):
            item.add_marker(pytest.mark.skip("needs Linux or macOS"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session):
    """Files with slow tests go first, so that no process is left with one at the end."""
    slow = {item.path for item in session.items if item.get_closest_marker("slow")}
    session.items.sort(key=lambda item: item.path not in slow)
