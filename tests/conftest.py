"""Property-based tests are quick and repeatable. `--hypothesis-profile thorough` digs deeper."""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=500
)
settings.load_profile("quick")
