import pytest

from core import catalog


@pytest.fixture(autouse=True)
def only_our_rules():
    """A rule set that one test offers isn't there for the next."""
    ours = catalog.RULE_SETS[:]
    yield
    catalog.RULE_SETS[:] = ours
