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
    """Keep the browser tests on one worker, where they share one server."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture
def trips_at_once(monkeypatch):
    """Have the stepper finish every move before it replies, however slow this machine is."""
    monkeypatch.setattr("lucie_widget.widgets.stepper.SECONDS_AT_ONCE", 3600)
