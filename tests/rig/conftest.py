import pytest

from tests.rig.handheld import installed_flash
from tests.rig.images import DEFAULT_IMAGE, Image
from tests.rig.pico import whats_missing

TIME_LIMIT = 900  # seconds: a tour is minutes of emulated play


def pytest_make_parametrize_id(val):
    return val.name if isinstance(val, Image) else None


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("rig"):
            item.add_marker(pytest.mark.timeout(TIME_LIMIT))


@pytest.fixture(autouse=True)
def image(request):
    """The default, or what a test asks for with `parametrize("image", ..., indirect=True)`."""
    image = getattr(request, "param", DEFAULT_IMAGE)
    if request.node.get_closest_marker("rig") and (reason := whats_missing(image)):
        pytest.skip(reason)
    return image


@pytest.fixture
def flash(image):
    """The game as installed, with nothing saved."""
    return installed_flash(image)
