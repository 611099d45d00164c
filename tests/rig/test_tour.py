"""Every screen and game in one power-on, with full saves. CI takes the built game's tour on CircuitPython 9 and 10."""

import pytest

from tests.rig.full_store import full_nvm
from tests.rig.handheld import at_title, dragged_drive, used_flash
from tests.rig.images import PICO_9, PICO_10, flash_image, with_nvm
from tests.rig.tour import Log, Visitor, pause_often, tour
from tests.rig.ways import plan

SLACK_BYTES = 30_000


def test_there_is_a_way_to_every_screen_and_game():
    assert len(plan(full_nvm()).to_games) >= 14


@pytest.mark.rig
@pytest.mark.parametrize("image", [PICO_9, PICO_10], indirect=True)
def test_everything_fits_with_room_to_spare_and_pauses_are_saved(image):
    route = plan(full_nvm())
    with at_title(used_flash(image)) as pico:
        log = Log(pico)
        tour(pico, route, log.visit)
        assert pause_often(Visitor(pico), route.to_games["modern", "versus"], 8) == 8
    assert not [(stop.name, stop.free) for stop in log.stops if stop.free < SLACK_BYTES]
    assert not log.names_grew() and "can't save" not in pico.serial
    in_play = [stop.picture for stop in log.stops if stop.name.endswith("in play")]
    assert len(set(in_play)) == len(route.to_games)


@pytest.mark.rig
@pytest.mark.parametrize("image", [PICO_10], indirect=True)
def test_a_copy_by_hand_never_runs_out_of_memory(image, tmp_path):
    with at_title(with_nvm(flash_image(dragged_drive(tmp_path, image)), full_nvm())) as pico:
        log = Log(pico)
        assert tour(pico, plan(full_nvm()), log.visit, goes_on=True) == []
    assert "can't save" not in pico.serial
