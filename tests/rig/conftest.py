import pytest

from tests.rig.handheld import first_boot, installed_drive
from tests.rig.pico import whats_missing


@pytest.fixture(scope="session", autouse=True)
def rig():
    if reason := whats_missing():
        pytest.skip(reason)


@pytest.fixture(scope="session")
def flash(rig, tmp_path_factory):
    """The game as installed, with nothing saved."""
    return first_boot(installed_drive(tmp_path_factory.mktemp("drive")))
