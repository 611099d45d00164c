import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from tests.helpers import ROOT
from tests.rig.handheld import BOOT_OUT


def python(code, folder):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_wheel_has_one_name_at_its_top_and_works_elsewhere(tmp_path):
    with zipfile.ZipFile(
        next(iter(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])))
    ) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"pocketmino"}
        wheel.extractall(tmp_path)
    (tmp_path / "boot_out.txt").write_text(BOOT_OUT)
    out = python("import pocketmino, sim.cli, pdb; sim.cli.main(['install', '.']); print(sim.cli.__file__)", tmp_path)
    assert "Copied" in out and out.splitlines()[-1].startswith(str(tmp_path))


def test_code_py_hands_over_to_the_standard_module():
    out = python("import code, pdb; code.InteractiveConsole().push('print(6 * 7)')", ROOT)
    assert out == "42\n"
