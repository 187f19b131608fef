"""What the IDE's tests share."""

from tests.citweb.support.browser import *  # noqa: F403
from tests.citweb.support.desk import *  # noqa: F403
from tests.citweb.support.panel import panel  # noqa: F401
from tests.citweb.support.site import *  # noqa: F403
