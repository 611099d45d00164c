"""The review finds planted blunders, and few in the bot's own games."""

import pytest

from core.replay.decoding import from_line
from sim.bots.engine import Situation
from sim.bots.strong import StrongEngine
from sim.coach.review import Review, mistakes_in
from sim.library.game import new_game
from tests.helpers import FORMAT_1, command, json_of
from tests.sim.desk import Desk

SLOT = ["####......", "###...####", "####.#####"]


def holes(field):
    return sum("".join(column).lstrip(".").count(".") for column in zip(*field, strict=True))


def bots_game(seed, pieces, blunders=()):
    game, bot = new_game(mode="zen", seed=seed), StrongEngine()
    for piece in range(1, pieces + 1):
        bot.ask(Situation.of(game._game))
        move = bot.answer(True)[0]
        if piece in blunders:
            game.place(max(game.placements(), key=lambda each: holes(each.field)))
        else:
            bot.played(move)
            game.place(
                max(
                    (each for each in game.placements() if each.cells == move.cells),
                    key=lambda each: each.spin == "full",
                )
            )
    return game


def reasons(**keys):
    return [(each.piece, each.reason) for each in mistakes_in(Review(from_line(new_game(**keys).replay())))]


def test_it_finds_few_in_the_bots_own_game():
    assert len(mistakes_in(Review(from_line(bots_game(11, 80).replay())))) <= 1


def test_planted_blunders_come_first_in_its_json(capsys, tmp_path):
    game = bots_game(12, 40, blunders=(8, 21, 34))
    (tmp_path / "game.pmr").write_text(game.replay())
    mistakes = json_of(capsys, "replay", tmp_path / "game.pmr", "--review", "--json")["mistakes"]
    assert {each["piece"] for each in mistakes[:3]} == {8, 21, 34}
    assert [each["cost"] for each in mistakes] == sorted((each["cost"] for each in mistakes), reverse=True)
    for each in mistakes[:3]:
        assert each["cells"] == game.locks[each["piece"] - 1]["cells"] != each["better"] and len(each["better"]) == 4
    assert "a hole made" in [each["reason"] for each in mistakes[:3]]


def test_a_spoiled_slot():
    assert reasons(field=SLOT, queue="OTILJS", inputs=["hard"]) == [(1, "slot-spoiled")]


def test_a_broken_back_to_back():
    four = ["cw", *["right"] * 5, "hard", "next"]
    inputs = [*four, *["right"] * 4, "hard"]  # the O clears two
    assert reasons(field=["########.."] * 2 + ["#########."] * 12, queue="IOIIITI", inputs=inputs) == [
        (2, "chain-broken")
    ]


@pytest.mark.parametrize(
    ("dithering", "found"),
    [([], []), (["left", "right"], [(1, "wasted-presses")]), (["cw"] * 4, [(1, "wasted-presses")])],
)
def test_wasted_presses_but_not_taps_to_the_wall(dithering, found):
    assert reasons(field=["#########."] * 4, queue="IOLJSZ", inputs=[*dithering, "cw", *["right"] * 4, "hard"]) == found


def test_a_piece_that_was_undone_is_no_mistake():
    inputs = ["hard", "undo", "cw", *["right"] * 4, "hard"]
    keys = {"mode": "practice", "field": ["#########."] * 4, "queue": "IOLJSZ"}
    assert reasons(**keys, inputs=["right", "right", "right", *inputs]) == []


@pytest.mark.parametrize("name", ["modern-versus-continued", "modern-survival", "modern-practice"])
def test_every_kind_of_modern_game_can_be_reviewed(capsys, name):
    path = FORMAT_1.with_name("format-2") / f"{name}.pmr"
    locks = json_of(capsys, "replay", path, "--json")["locks"]
    review = json_of(capsys, "replay", path, "--review", "--json")
    assert review["pieces"] == len(locks)
    assert all(each["cells"] == locks[each["piece"] - 1]["cells"] for each in review["mistakes"])


def test_other_rules_are_refused(capsys):
    status, _, err = command(capsys, "replay", FORMAT_1 / "classic-endless.pmr", "--review")
    assert status == 2 and "only a modern game" in err


def test_from_the_results_to_a_mistake_and_another_try():
    desk = Desk()
    desk.app.play("modern", "custom", None, 1)
    desk.counted_in()
    desk.send("     p")
    desk.click("QUIT", "END THE GAME", "REVIEW")
    review = desk.screen
    assert "%" in desk.text
    desk.until(lambda: review.is_reviewed)
    mistakes = [each.piece for each in review.verdicts if each.reason]
    assert len(mistakes) > 1 and "COST" in desk.text and "▴" in desk.text
    for piece in [*mistakes[1:], mistakes[0]]:
        desk.send("n")
        assert f"{piece}/5" in desk.text
    rows, kind = list(desk.game.well.rows), desk.game.piece.shape.kind
    desk.send("t")
    assert (desk.game.setup.mode, desk.game.well.rows, desk.game.piece.shape.kind) == ("practice", rows, kind)
    desk.send("t")
    assert desk.screen is review
    desk.send("\x1b")
    assert "AGAIN" in desk.text
