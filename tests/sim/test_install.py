import os
import platform
import shutil
import sys
import types
from pathlib import Path

import pytest

from sim.board import drives, installer, manifest
from sim.board.build import cache, compiler, sources
from sim.board.drive_image import drive_image
from sim.board.presets import with_preset
from sim.errors import UserError
from tests.helpers import ROOT, command

BOOT_OUT = "Adafruit CircuitPython 9.2.2 on 2025-01-09; Raspberry Pi Pico with rp2040\r\nBoard ID:raspberry_pi_pico\r\n"


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def drive(tmp_path):
    return blank(tmp_path / "CIRCUITPY")


def blank(folder):
    folder.mkdir()
    (folder / "boot_out.txt").write_text(BOOT_OUT)
    return folder


def files(drive):
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in drive.rglob("*") if path.is_file()}


def put(drive, new):
    for name, data in new.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(data)


def fresh(tmp_path, **options):
    folder = blank(tmp_path / "fresh")
    installer.install(folder, **options)
    return files(folder)


def first_release(drive):
    """Its files' names, listed as its installer listed them."""
    names = [line.split()[1] for line in manifest._FIRST_RELEASE.read_text("utf-8").splitlines()]
    old = {name: f"# {name}\n".encode() for name in names}
    put(drive, old | {manifest.MANIFEST: manifest.listing(old)})


def watch_writes(patch, watcher):
    """Call `watcher(path, data)` before each file is written."""
    for name in ("_write", "write_atomically"):
        write = getattr(installer, name)
        patch.setattr(installer, name, lambda path, data, write=write: watcher(path, data) or write(path, data))


def test_it_copies_the_compiled_game_with_code_py_last(drive, capsys, monkeypatch):
    order = []
    watch_writes(monkeypatch, lambda path, _: order.append(path.name))
    status, out, _ = command(capsys, "install", drive)
    assert (status, order[-2:]) == (0, [manifest.MANIFEST, "code.py"])
    assert "CircuitPython 9.2.2" in out and "Copied" in out and "Eject the drive" in out and "Warning" not in out
    there = files(drive)
    assert there["core/game.mpy"][:4] == there["lib/adafruit_ssd1306.mpy"][:4] == b"C\x06\x00\x1f"
    assert sorted(name for name in there if name.endswith(".py")) == ["boot.py", "code.py"]
    assert not [name for name in there if name.startswith(("sim", "tests")) or name.endswith(".pyc")]
    order.clear()
    assert "up to date" in command(capsys, "install", drive)[1] and not order


@pytest.mark.parametrize("change", ["a module", "the preset"])
def test_any_change_rewrites_code_py_last_and_asks_for_a_restart(drive, monkeypatch, change):
    installer.install(drive)
    assert "restart" not in " ".join(installer.install(drive))
    if change == "a module":
        (drive / "core/game.mpy").unlink()
    order = []
    watch_writes(monkeypatch, lambda path, _: order.append(path.name))
    report = installer.install(drive, preset="pico-lcd-1.3" if change == "the preset" else None)
    assert order[-1] == "code.py" and "restart the board, so that it runs what is new" in report[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to tell which file is flushed")
def test_every_file_is_flushed_whole_under_its_last_name(drive, monkeypatch):
    flushed = {}

    def fsync(descriptor):
        path = Path(f"/proc/self/fd/{descriptor}").resolve()
        flushed[path] = path.is_file() and path.read_bytes()

    monkeypatch.setattr(os, "fsync", fsync)
    installer.install(drive, preset="pico-lcd-1.3")
    unflushed = [name for name, data in files(drive).items() if flushed.get(drive.resolve() / name) != data]
    assert unflushed == ["boot_out.txt"]


@pytest.mark.parametrize("is_mounted", [True, False])
def test_only_on_a_real_drive_it_syncs_and_then_waits_out_the_boards_cache(drive, monkeypatch, is_mounted):
    steps = []
    monkeypatch.setattr(os.path, "ismount", lambda _: is_mounted)
    monkeypatch.setattr(os, "sync", lambda: steps.append("sync"), raising=False)
    monkeypatch.setattr(installer, "time", types.SimpleNamespace(sleep=lambda seconds: steps.append(seconds > 1)))
    watch_writes(monkeypatch, lambda path, _: steps.clear())
    installer.install(drive)
    assert steps == ["sync", True] * is_mounted


@pytest.mark.parametrize(("version", "warns"), [("14.3.1", True), ("15.2", False), ("10.14.6", False)])
def test_macos_14_gets_a_warning_that_offers_the_uf2(drive, capsys, monkeypatch, version, warns):
    monkeypatch.setattr(platform, "mac_ver", lambda: (version, ("", "", ""), "arm64"))
    assert ("bundle game.uf2" in command(capsys, "install", drive)[1]) == warns


@pytest.mark.parametrize("mistake", [b"def (", b"b = [*a]"])  # the second is one only on a board
@pytest.mark.parametrize("name", ["core/modes/zen.py", "code.py"])
def test_source_with_a_syntax_error_is_refused(drive, capsys, monkeypatch, name, mistake):
    spoilt = sources.source_files() | {name: b"a = 1\n" + mistake}
    monkeypatch.setattr(installer, "source_files", lambda: spoilt)
    status, _, err = command(capsys, "install", drive, "--source")
    assert (status, list(files(drive))) == (2, ["boot_out.txt"]) and f"{name}: line 2" in err


def test_what_an_earlier_install_left_when_it_was_cut_short_is_cleared_away(drive, tmp_path):
    placeholder = b'print("Pocketmino is being installed. If that has stopped, install it again.")\n'
    put(drive, {"code.py": placeholder, ".code.py.77.tmp": b"half", ".notes.txt.77.tmp": b"theirs"})
    installer.install(drive)
    assert files(drive) == fresh(tmp_path) | {".notes.txt.77.tmp": b"theirs"}


def test_source_is_copied_as_it_is(drive, capsys):
    command(capsys, "install", drive, "--source")
    assert files(drive)["core/game.py"] == (ROOT / "core/game.py").read_bytes()
    assert not list(drive.rglob("*.mpy"))


@pytest.mark.parametrize("source", [False, True])
def test_one_kind_replaces_the_other_without_trace(drive, tmp_path, source):
    installer.install(drive, source=not source)
    installer.install(drive, source=source)
    assert files(drive) == fresh(tmp_path, source=source)


@pytest.mark.parametrize("source", [False, True])
def test_the_first_release_is_upgraded_without_trace(drive, tmp_path, source):
    first_release(drive)
    installer.install(drive, source=source)
    assert files(drive) == fresh(tmp_path, source=source)


def test_a_hand_copy_made_on_windows_is_upgraded_without_trace(drive, tmp_path):
    put(drive, {name: data.replace(b"\n", b"\r\n") for name, data in sources.hand_copy().items()})
    installer.install(drive)
    assert files(drive) == fresh(tmp_path)


def test_edited_files_are_kept_and_hide_nothing(drive, tmp_path):
    first_release(drive)
    put(drive, {"core/game.py": b"my game", "core/mine.py": b"my own", "firmware/parts.py": b"my parts"})
    assert "Kept your core/game.py as core/game.py.old." in installer.install(drive)
    assert files(drive) == fresh(tmp_path) | {
        "core/game.py.old": b"my game",
        "core/mine.py": b"my own",
        "firmware/parts.py.old": b"my parts",  # a package has its name now, so it would silently do nothing
    }


def test_a_hand_copy_of_the_first_release_is_known_to_its_last_file():
    listed = manifest._FIRST_RELEASE.read_text("utf-8").split()
    assert {"firmware/file_store.py", "firmware/buttons_polled.py"} <= set(listed)  # its installer left them out


def test_an_install_that_only_removes_says_so(drive):
    installer.install(drive)
    put(drive, {"core/game.py": sources.hand_copy()["core/game.py"]})
    assert installer.install(drive)[1:-2] == ["Removed 1 file of an earlier install."]


def test_other_peoples_files_are_kept(drive, capsys):
    theirs = {"code.py": b"mine", "code.py.old": b"older", "boot.py": b"boot", "settings.toml": b"KEY = 1"}
    put(drive, theirs)
    assert "Kept your code.py as code.py.old2" in command(capsys, "install", drive)[1]
    kept = [files(drive)[name] for name in ("code.py.old2", "code.py.old", "boot.py.old", "settings.toml")]
    assert kept == list(theirs.values())


def test_the_list_of_our_files_leads_nowhere_else(drive):
    put(drive, {"../outside.py": b"theirs", "notes.py": b"theirs"})
    put(drive, {manifest.MANIFEST: manifest.listing({"core/../../outside.py": b"theirs", "notes.py": b"theirs"})})
    installer.install(drive)
    assert (drive / "../outside.py").exists() and (drive / "notes.py").exists()


@pytest.mark.parametrize("writes", [0, 1, 2, 40, -2, -1])
def test_an_install_cut_short_runs_no_mixture_and_is_finished_by_the_next(drive, tmp_path, monkeypatch, writes):
    whole, names = fresh(tmp_path), []

    def cut(path, data):
        if len(names) == limit:
            if path.name != manifest.MANIFEST and data != whole["code.py"]:  # those two are replaced atomically
                put(path.parent, {path.name: data[: len(data) // 2]})
            raise OSError(5, "Input/output error")
        names.append(path.name)

    with monkeypatch.context() as patch:
        watch_writes(patch, cut)
        limit = None
        first_release(trial := blank(tmp_path / "trial"))
        installer.install(trial)
        limit = writes % len(names)
        names.clear()
        first_release(drive)
        with pytest.raises(UserError, match="install again"):
            installer.install(drive)
    assert writes == 0 or files(drive)["code.py"] == installer._PLACEHOLDER
    installer.install(drive)
    assert files(drive) == whole


@pytest.mark.parametrize("source", [False, True])
def test_the_second_copy_of_the_saves_outlasts_an_upgrade(drive, source):
    installer.install(drive, source=not source)
    used = files(drive)[installer._SPARE][:-6] + b"scores"
    put(drive, {installer._SPARE: used})
    installer.install(drive, source=source)
    assert files(drive)[installer._SPARE] == used and not list(drive.rglob("*.old"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "{}\n"),
        ('KEY = "caf\xe9"\r\n# end', 'KEY = "caf\xe9"\r\n# end\r\n{}\r\n'),
        ("\ufeffpocketmino_preset='pico'  # mine\nKEY = 1\n", "\ufeff{}  # mine\nKEY = 1\n"),
        ('# POCKETMINO_PRESET = "pico"\n', '# POCKETMINO_PRESET = "pico"\n{}\n'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_preset_is_set_and_the_rest_of_the_file_stays(before, after, encoding):
    expected = after.format('POCKETMINO_PRESET = "pico-lcd-1.3"').encode(encoding if before else "utf-8")
    assert with_preset((before or "").encode(encoding), "pico-lcd-1.3") == expected
    assert with_preset(expected, "pico-lcd-1.3") == expected


def test_source_for_a_colour_display_gets_a_warning(drive, capsys):
    assert (
        "too little memory for Versus" in command(capsys, "install", drive, "--source", "--preset", "pico-lcd-1.3")[1]
    )


def test_install_sets_a_preset_or_changes_nothing(drive, capsys):
    put(drive, {"settings.toml": b"{\\rtf1 }"})
    before = files(drive)
    assert "there are pico, " in command(capsys, "install", drive, "--preset", "lcd")[2]
    assert "plain text" in command(capsys, "install", drive, "--preset", "pico-lcd-1.3")[2]
    assert files(drive) == before
    put(drive, {"settings.toml": b"KEY = 1\n"})
    assert "Warning" not in command(capsys, "install", drive, "--preset", "pico-lcd-1.14")[1]
    assert files(drive)["settings.toml"] == b'KEY = 1\nPOCKETMINO_PRESET = "pico-lcd-1.14"\n'


@pytest.mark.parametrize(
    ("board", "preset"), [("adafruit_macropad_rp2040", "pico-lcd-1.3"), ("raspberry_pi_pico", "picosystem")]
)
def test_another_boards_preset_is_refused(drive, capsys, board, preset):
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("raspberry_pi_pico", board))
    before = files(drive)
    status, _, err = command(capsys, "install", drive, "--preset", preset)
    assert (status, files(drive)) == (2, before) and f"the preset {preset} isn't for {board}" in err
    assert command(capsys, "install", drive, "--preset", "none")[0] == 0  # its pins are still to be written


def test_check_takes_a_folder_that_no_board_has_started_from(tmp_path, capsys):
    assert "neither boot_out.txt nor settings.toml" in command(capsys, "check", tmp_path)[2]
    put(tmp_path, {"settings.toml": b'POCKETMINO_LEFT = "GP2"'})
    assert "LEFT            GP2\n" in command(capsys, "check", tmp_path)[1]


@pytest.mark.parametrize(
    ("board", "chip", "said"),
    [
        ("trinket_m0", "samd21e18", "Warning: trinket_m0 is too small"),
        ("pybadge", "samd51j19", "Warning: pybadge is probably too small"),
        ("adafruit_feather_rp2040", "rp2040", "To teach it your buttons"),
        ("lilygo_t_display_rp2040", "rp2040", "no preset for the screen that is built into"),
        ("adafruit_feather_esp32s3_tft", "ESP32S3", "no preset for the screen that is built into"),
        ("pajenicko_picopad", "rp2040", "preset picopad"),
        ("tinycircuits_thumby_color", "rp2350a", "preset thumby-color"),
        ("raspberry_pi_pico_w", "rp2040", "Warning: before CircuitPython 9.2.5"),
        ("adafruit_macropad_rp2040", "rp2040", "preset macropad"),
        ("pimoroni_picosystem", "rp2040", "preset picosystem"),
    ],
)
def test_install_and_check_know_the_boards(drive, capsys, board, chip, said):
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("rp2040", chip).replace("raspberry_pi_pico", board))
    assert said in command(capsys, "install", drive)[1]
    assert said.lower() in " ".join(" ".join(command(capsys, "check", drive)[1:]).lower().split())


@pytest.mark.parametrize("on_windows", [False, True])
@pytest.mark.parametrize("source", [False, True])
def test_an_upgrade_fits_a_pico_w(drive, monkeypatch, source, on_windows):
    def used():
        return sum(-(-path.stat().st_size // 512) * 512 if path.is_file() else 2048 for path in drive.rglob("*"))

    monkeypatch.setattr(os, "statvfs", lambda _: types.SimpleNamespace(f_frsize=512), raising=False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: types.SimpleNamespace(total=501_760, free=501_760 - used()))
    if on_windows:
        monkeypatch.delattr(os, "statvfs")
    first_release(drive)
    installer.install(drive, source=source)
    assert used() < 501_760 and (drive / ("core/game.py" if source else "core/game.mpy")).exists()
    assert "Pocketmino is already up to date." in installer.install(drive, source=source)


def test_a_hand_copy_fits_a_pico_even_with_windows_line_endings():
    copy = {name: data.replace(b"\n", b"\r\n") for name, data in sources.hand_copy().items()}
    copy |= {name: (ROOT / name).read_bytes() for name in (installer._SPARE, *sources.ENTRY_POINTS)}
    assert len(drive_image(copy, 2 << 20)) < 1_000_000


def test_what_macos_adds_to_our_files_is_removed(drive, tmp_path):
    put(drive, {"._code.py": b"x", "._core": b"x", "core/._game.mpy": b"x", "._photo.jpg": b"theirs"})
    installer.install(drive)
    assert files(drive) == fresh(tmp_path) | {"._photo.jpg": b"theirs"}


def test_with_no_compiler_it_copies_source_and_says_so(drive, capsys, monkeypatch):
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("9.2.2", "11.0.0"))
    assert "no compiler for CircuitPython 11.0.0" in command(capsys, "install", drive)[1]
    (drive / "boot_out.txt").write_text(BOOT_OUT)
    monkeypatch.setattr(cache, "_in_memory", {})
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert "mpy-cross isn't installed" in command(capsys, "install", drive)[1]
    assert (drive / "core/game.py").exists() and not list(drive.rglob("*.mpy"))


def test_a_mistake_in_the_source_is_named():
    with pytest.raises(UserError, match="core/x.py: line 2.*SyntaxError"):
        compiler.compile_module(b"a = 1\nb = [*a]\n", "core/x.py")


def test_a_build_is_kept_until_its_source_changes_or_it_is_damaged(home, monkeypatch):
    builds = []

    def get(source):
        monkeypatch.setattr(cache, "_in_memory", {})
        return cache.cached({"a.py": source}, (), lambda *_: builds.append(source) or {"a.mpy": source * 2})

    assert [get(b"1"), get(b"1"), get(b"2")] == [{"a.mpy": b"11"}, {"a.mpy": b"11"}, {"a.mpy": b"22"}]
    for path in home.rglob("*.zip"):
        path.write_bytes(path.read_bytes().replace(b"a.mpy11", b"a.mpy12"))
    assert get(b"1") == {"a.mpy": b"11"} and builds == [b"1", b"2", b"1"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda drive, patch: (drive / "boot_out.txt").unlink(), "no boot_out.txt. If it is the board's drive, reset"),
        (
            lambda drive, patch: (drive / "boot_out.txt").write_text(BOOT_OUT.replace("9.2.2", "8.2.10")),
            "needs 9 or 10",
        ),
        (lambda drive, patch: (drive / "boot_out.txt").write_text("hello"), "names no CircuitPython version"),
        (lambda drive, patch: (drive / "core").write_text(""), "is in the way"),
        (
            lambda drive, patch: patch.setattr(
                shutil, "disk_usage", lambda _: types.SimpleNamespace(total=10**6, free=9000)
            ),
            "9 kB free",
        ),
    ],
)
def test_anything_else_gets_an_error_and_no_change(drive, capsys, monkeypatch, spoil, message):
    (drive / "code.py").write_text("mine")
    spoil(drive, monkeypatch)
    before = files(drive)
    status, _, err = command(capsys, "install", drive)
    assert (status, files(drive)) == (2, before) and message in err


def test_it_finds_exactly_one_mounted_drive(drive, capsys, monkeypatch):
    monkeypatch.setattr(drives, "sys", types.SimpleNamespace(platform="linux"))
    monkeypatch.setattr(drives, "_mount_folders", lambda: [drive.parent, drive.parent / "absent"])
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("9.2.2", "10.0.0-beta.1"))
    assert command(capsys, "install")[0] == 0
    shutil.copytree(drive, drive.with_name("CIRCUITPY 1"))
    assert "several boards" in command(capsys, "install")[2]
    monkeypatch.setattr(drives, "_mount_folders", list)
    assert "no CIRCUITPY drive" in command(capsys, "install")[2]


def test_on_windows_it_looks_at_the_drive_letters(monkeypatch):
    monkeypatch.setattr(drives, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drives, "is_drive", lambda path: path in (Path("C:/"), Path("E:/")))
    assert drives.find_drive() == Path("E:/").resolve()
