"""Only an AfadError escapes, the user's text is never damaged, and nothing hangs.

The suite tries a hundred seeded inputs in each test. To try many new ones:

    pytest tests/fuzz --hypothesis-profile=long

Keep what that finds as an `@example`.
"""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "long",
    derandomize=False,
    deadline=10_000,
    max_examples=1500,
    database=None,
    suppress_health_check=list(HealthCheck),
)
