import pytest
from hypothesis import HealthCheck, Phase, settings

from core import catalog

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],  # shrinking a whole game takes minutes
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real scores."""
    monkeypatch.setenv("POCKETMINO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def only_our_rules():
    """A rule set that one test offers isn't there for the next."""
    ours = catalog.RULE_SETS[:]
    yield
    catalog.RULE_SETS[:] = ours
