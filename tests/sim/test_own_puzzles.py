import types

import pytest

from core import puzzles
from sim.board import installer
from sim.board.own_puzzles import puzzles_from
from sim.errors import UserError
from sim.files.fumen.codec import encode
from sim.files.fumen.pages import Page, Piece
from tests.helpers import command
from tests.sim.test_install import blank, files

GAP = ("XXXXXXXX..", "XXXXXXXX..")
QUIZ = encode([Page(GAP, comment="#Q=[O](T)I")])
PLAYED = encode([Page(("X.........", *GAP), Piece("O", "0", ((8, 0), (8, 1), (9, 0), (9, 1))))])
BARE = encode([Page(("X.XXXXXXX.",)), Page(GAP)])


@pytest.fixture
def read(tmp_path):
    def as_the_board_does(text):
        (tmp_path / "mine.txt").write_text(text, encoding="utf-16")
        lines = puzzles_from(tmp_path / "mine.txt")[0].decode().splitlines(keepends=True)
        host = types.SimpleNamespace(own_puzzles=lambda: iter(lines))
        return [puzzles.find(host, puzzles.OWN, place) for place in range(len(puzzles.numbers(host, puzzles.OWN)))]

    return as_the_board_does


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (QUIZ, ("perfect", 1, "OTI", [255, 255])),
        (f"https://example.org/?{PLAYED}  # from a friend", ("lines", 2, "O", [255, 255, 1])),
        (BARE, ("lines", 1, "IOTSZJL", [0b0111111101])),
        (f"{BARE} page 2 At-Once 2 lj", ("at-once", 2, "LJ", [255, 255])),
        (f"{QUIZ} t-spin 2", ("t-spin", 2, "OTI", [255, 255])),
        (f"{QUIZ} L J lines 2\t# spaced out", ("lines", 2, "LJ", [255, 255])),
        (f"{QUIZ} L, J, O, perfect clear", ("perfect", 1, "LJO", [255, 255])),
        (f"{QUIZ}\u3000\uff2c\uff2a\uff0clines \uff12", ("lines", 2, "LJ", [255, 255])),
    ],
)
def test_a_line_gives_a_well_pieces_and_a_goal(read, line, expected):
    (puzzle,) = read(f"# mine\n\n{line}\n")
    assert (puzzles.GOALS[puzzle.goal], puzzle.count, puzzle.queue, puzzle.rows) == expected


def test_a_tick_follows_its_puzzle_and_no_two_share_one(read):
    numbers = [puzzle.number for puzzle in read(f"{PLAYED}\n{QUIZ}\n{QUIZ}")]
    assert numbers[1] == read(QUIZ)[0].number and len(set(numbers)) == 3 and min(numbers) >= 512


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "0 puzzles"),
        (f"{QUIZ}\n" * 51, "1 to 50"),
        (f"{QUIZ}\nhello", "line 2"),
        (f"{QUIZ} page 3", "no page 3"),
        (f"{QUIZ} tspin", "after the fumen may come"),
        (f"{QUIZ} l\u0130nes 2", "after the fumen may come"),
        (f"{QUIZ} t-spin 2 lines 1", "two goals"),
        (f"{QUIZ} at-once 5", "at-once 5 can't be reached"),
        (f"{QUIZ} t-spin 4", "t-spin 4 can't be reached"),
        (f"{QUIZ} lines 3", "lines 3 can't be reached: with OTI the most is 2"),
        (f"{QUIZ} combo 3", "combo 3 can't be reached"),
        (f"{QUIZ} lines 0", "at least 1"),
        (f"{QUIZ} {'T' * 21}", "21 pieces"),
        (encode([Page(("X" * 9 + ".",) * 21)]), "at most 20 rows"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_is_named(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_install_replaces_its_own_puzzles_keeps_the_owners_and_leaves_them_in_an_upgrade(tmp_path, capsys):
    drive = blank(tmp_path / "drive")
    (drive / "puzzles.txt").write_text("600 lines 1 I\n")
    for text in (PLAYED, QUIZ):
        (tmp_path / "mine.txt").write_text(text)
        out = command(capsys, "install", drive, "--puzzles", tmp_path / "mine.txt")[1]
    installer.install(drive)
    assert "Puzzle 1: a perfect clear, with OTI." in out and b"perfect 1 OTI hold" in files(drive)["puzzles.txt"]
    assert [path.read_text("utf-8") for path in drive.glob("*.old*")] == ["600 lines 1 I\n"]
