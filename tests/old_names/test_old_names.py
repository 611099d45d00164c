"""Every public name of the first release works at its old path."""

import subprocess
import sys
from unittest import mock

import pytest

from sim.compat.forwarders import with_old_names
from sim.compat.old_names import OLD_NAMES
from tests import micropython_runner
from tests.helpers import ROOT
from tests.old_names import missing


def test_each_released_name_is_there_and_takes_its_arguments():
    done = subprocess.run([sys.executable, "-m", missing.__name__], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("", ""), "keep the name, or give it a row in sim/compat/old_names.py"
    assert len(list(missing.released())) > 900


def test_the_table_has_only_released_names():
    released = {module for module, *_ in missing.released()}
    released |= {f"{module}:{owner}{'.' * bool(owner)}{name}" for module, owner, name, _ in missing.released()}
    assert set(OLD_NAMES) <= released


def test_an_old_path_gives_the_module_itself():
    import sim.scenario

    import sim.files.scenario  # isort: skip

    assert sim.scenario is sim.files.scenario and sim.scenario.__name__ == "sim.files.scenario"


def test_a_star_brings_the_names_that_a_module_has_lost():
    names = {}
    exec("from core.app.watch import *; from core.replay.snapshot import *", names)
    assert {"Demo", "Rerun", "capture", "restore"} <= set(names)


def test_patching_an_old_name_patches_the_new_one():
    from core.replay import restoring

    real = restoring.restore
    with mock.patch("core.replay.snapshot.restore") as stand_in:
        assert restoring.restore is stand_in
    assert restoring.restore is real


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from firmware.parts import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import sim.nothing  # noqa: F401


@pytest.fixture
def drive(tmp_path):
    paths = [path for folder in ("core", "firmware") for path in (ROOT / folder).rglob("*.py")]
    sources = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    for name, text in with_old_names(sources).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "core/english.txt").write_bytes((ROOT / "core/english.txt").read_bytes())
    return tmp_path


def on_micropython(drive, program):
    if not micropython_runner.EXECUTABLE:
        pytest.skip(micropython_runner.MISSING)
    environment = {"MICROPYPATH": f"{drive}:{ROOT / 'tests/micropython'}"}
    command = [micropython_runner.EXECUTABLE, "-c", program]
    done = subprocess.run(command, cwd=drive, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_board_has_the_old_names(drive):
    wanted = [(module, name) for module, owner, name, _ in missing.released() if not owner and module[:3] != "sim"]
    wanted = [entry for entry in wanted if entry[0] != "firmware.file_store"]  # which never was for boards
    hardware = missing.HARDWARE + " adafruit_ssd1306 traceback"
    program = f"""if True:
        import sys
        class Anything:
            SSD1306_I2C = object
            def __getattr__(self, name):
                return self
        for name in {hardware!r}.split():
            sys.modules[name] = Anything()
        for module, name in {wanted}:
            try:
                getattr(__import__(module, None, None, (name,)), name)
            except (ImportError, AttributeError) as error:
                print(module, name, error)
    """
    assert on_micropython(drive, program) == ""


def test_on_a_board_one_import_gives_classes_their_old_members(drive):
    program = """if True:
        import sys
        sys.modules["supervisor"] = sys.modules["firmware.clock"] = type("Clock", (), {"ticks_ms": 0, "WRAP_MASK": 0})
        import core.retired.members
        from core.app.play import Play
        from core.well import Well
        print(Play.hurried, Well.SAVED)
    """
    assert on_micropython(drive, program) == "False ('rows', 'before_clear')\n"


def test_on_a_board_old_names_load_nothing_until_they_are_used(drive):
    program = """if True:
        import sys, core.app.app, core.game
        from firmware.parts import display
        print([name for name in sys.modules if "retired" in name or "compat" in name])
    """
    assert on_micropython(drive, program) == "[]\n"
