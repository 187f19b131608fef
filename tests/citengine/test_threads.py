import os
import sys

import pytest

from citengine.threads import job_count


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process its cores")
def test_jobs_keep_to_the_cores_that_the_process_may_use():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert (job_count(None), job_count(4)) == (1, 1)
    finally:
        os.sched_setaffinity(0, allowed)
