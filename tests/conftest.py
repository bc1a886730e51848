import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give each of two workers about half of the browser tests, which share its one server."""
    for item in items:
        if item.path.parent.name == "browser":
            half = "first" if item.path.name < "test_play" else "second"
            item.add_marker(pytest.mark.xdist_group(half))
