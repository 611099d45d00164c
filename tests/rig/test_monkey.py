"""A little of the monkey. The benchmark lets it play for hours."""

import pytest

from tests.rig.monkey import endure

pytestmark = pytest.mark.rig


@pytest.mark.parametrize("preset", ["pico", "pico-lcd-1.3"])
def test_random_presses_and_a_power_cut_bring_no_restart_and_change_no_score(image, preset):
    report = endure(image, preset, seed=2, power_ons=1, ms_each=40_000)
    assert len(report.screens) > 5 and report.cuts_in_writes == 1
