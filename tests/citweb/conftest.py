"""What the IDE's tests share."""

import pytest

from citweb import workers
from tests.citweb.support.browser import *  # noqa: F403
from tests.citweb.support.desk import *  # noqa: F403
from tests.citweb.support.site import *  # noqa: F403


class InProcessAnalysts:
    compiling = False

    def ask(self, question, topic=None):
        return question()

    def check(self, question, topic):
        return self.ask(question, topic)

    parse = check


@pytest.fixture
def in_process_analysts():
    """Questions are answered at once, in the test's own process."""
    workers.install(analysts := InProcessAnalysts())
    yield analysts
    workers.install(None)
