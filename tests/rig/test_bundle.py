import pytest

from sim.board.bundles import bundle
from tests.rig.handheld import at_title, kept_game, saves_in, start_game, used_flash
from tests.rig.images import PICO_2, PICO_9, PICO_10, PICO_W
from tests.sim.test_bundle import dropped_on

pytestmark = pytest.mark.rig


@pytest.mark.parametrize("image", [PICO_9, PICO_10, PICO_W, PICO_2], ids=lambda image: image.name)
def test_a_uf2_dropped_on_a_used_board_plays_and_has_its_saves(tmp_path, image):
    if not image.path.is_file():
        pytest.skip(f"no {image.path}")
    bundle(tmp_path / "game.uf2", image.path)
    before = used_flash(image)
    after = dropped_on(before, (tmp_path / "game.uf2").read_bytes())
    assert saves_in(after).read() == saves_in(before).read()
    with at_title(after) as pico:
        start_game(pico)  # Continue
        pico.tap("start", 50, 1000)
        kept, earlier = kept_game(pico.flash()), kept_game(before)
    assert kept.setup.seed == earlier.setup.seed and kept.ticks > earlier.ticks
