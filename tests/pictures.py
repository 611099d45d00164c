"""Draws the handheld's pictures in docs/pictures, with the firmware's own code: `python -m tests.pictures`."""

from PIL import Image

from core.bot.player import Bot
from core.picture.colour.well import ColouredWell
from sim.board.simulator import LcdSimulator, Simulator
from sim.files.gif import Still, write_gif
from sim.files.pictures import image_of
from tests.helpers import ROOT, RULES, Player

FOLDER = ROOT / "docs" / "pictures"
_PAPER, _GAP = (60, 64, 76), 12
_FRAME_TICKS, _FRAME_MS, _FRAMES = 3, 50, 300


class BotPlayer(Player):
    """The bot at the handheld's buttons, building for fours."""

    def __init__(self, rules="modern", mode="marathon", seed=7, pace=4):
        super().__init__()
        self.host.make_well = ColouredWell
        self.game = self.start(rules, mode, seed=seed)
        self.tap("HOLD")  # which the bot never does
        self._bot = Bot(self.game, pace=pace, ambition=12, recorder=self.screen.recorder)

    def play(self, ticks):
        for _ in range(ticks):
            self._bot.play()
            self.wait(1)

    def play_on_to(self, pieces, message=False):
        """Until that many are placed, and the piece is in the air over a fair stack."""
        game = self.game
        while (
            game.pieces < pieces or game.well.top < 6 or not game.piece.in_play or message > bool(self.screen.message)
        ):
            assert not game.over, "choose another seed"
            self.play(1)
        self.play(6)
        game.piece.descend(min(4, (game.piece.y - game.piece.ghost_y) // 3))
        return self


def in_menu(*path, down=0):
    player = Player()
    player.choose(*path)
    player.tap("DOWN " * down)
    return player


def at_results():
    player = BotPlayer(mode="sprint")
    while not player.game.over:
        player.play(1)
    player.wait(100)
    if player.screen.letters:
        player.tap("START")
    return player


def oled(player, rotation=90, scale=2):
    return image_of(Simulator(player.app, rotation).pixels(), scale).convert("RGB")


def lcd(player, height=240, width=240):
    return LcdSimulator(player.app, height, width).image()


def sheet(*rows):
    """Each row's pictures are spread evenly over the width of the widest."""
    width = max(sum(image.width + _GAP for image in row) for row in rows) + _GAP
    page = Image.new("RGB", (width, sum(row[0].height + _GAP for row in rows) + _GAP), _PAPER)
    y = _GAP
    for row in rows:
        room = (width - _GAP) // len(row)
        for index, image in enumerate(row):
            page.paste(image, (index * room + (room + _GAP - image.width) // 2, y))
        y += row[0].height + _GAP
    return page


def animation():
    player = BotPlayer(pace=2).play_on_to(30)
    simulator = Simulator(player.app)
    for _ in range(_FRAMES):
        yield Still(image_of(simulator.pixels(), 3), _FRAME_MS)
        player.play(_FRAME_TICKS)


def main():
    marathon, versus = BotPlayer().play_on_to(90, message=True), BotPlayer(mode="versus").play_on_to(22)
    title, games, options = in_menu(), in_menu("GAMES", "MODERN", down=2), in_menu("OPTIONS", down=1)
    screens = [title, marathon, versus, at_results(), games, options]
    rule_sets = [marathon] + [BotPlayer(rules, "endless").play_on_to(50) for rules in RULES[1:]]
    pictures = {
        "screens": sheet([oled(each) for each in screens], [oled(each, 0) for each in (title, versus, games)]),
        "rule-sets": sheet([oled(each) for each in rule_sets], [oled(each, 0) for each in rule_sets]),
        "colour": sheet(
            [lcd(each) for each in (title, marathon, versus)], [lcd(each, 135) for each in (games, marathon, versus)]
        ),
        "colour-240": lcd(marathon),
        "colour-135": lcd(marathon, 135),
        "colour-128": lcd(marathon, 128, 128),
        "colour-320": lcd(marathon, 240, 320),
        "macropad": oled(marathon, 0),
        "oled": oled(marathon),
    }
    for name, picture in pictures.items():
        picture.save(FOLDER / f"{name}.png", optimize=True)
    with (FOLDER / "play.gif").open("wb") as file:
        write_gif(animation(), file)


if __name__ == "__main__":
    main()
