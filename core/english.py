"""Every word that a player reads: on each line an id and its text. `{}` stands for a figure or another word.

An id with a question mark explains the one without. The OLED has capitals only, and fits 15 to a menu's line.
The table is text, in blocks of about 1 kB, because a board would keep each name of a dict for ever, and
may have no room for one large block.
"""

_PLAY = b"""
SCORE: SCORE
LEVEL: LEVEL
SPEED: SPEED
TO_LEVEL: TO LEVEL
LINES: LINES
TIME: TIME
LEFT: LEFT
FAULTS: FAULTS
SENT: SENT
GRADE: GRADE
COMBO: COMBO
PIECES: PIECES
SCORE.short: PTS
LEVEL.short: LV
SPEED.short: SPD
LINES.short: LNS
next: NEXT
next.short: NXT
hold: HOLD
hold.short: HLD
rival: CPU
single: SINGLE
double: DOUBLE
triple: TRIPLE
four: FOUR!
mini: MINI T-SPIN
mini-single: MINI SINGLE
mini-double: MINI DOUBLE
t-spin: T-SPIN
t-spin-single: T-SPIN SINGLE
t-spin-double: T-SPIN DOUBLE
t-spin-triple: T-SPIN TRIPLE
perfect-clear: PERFECT CLEAR
back-to-back: BACK TO BACK
combo-of: COMBO {}
you-win: YOU WIN
finished: FINISHED
game-over: GAME OVER
ahead: AHEAD {}
behind: BEHIND {}
split: SPLIT {}
up-to-practise: UP: PRACTISE
just-drop: JUST DROP
tap-left: <
tap-right: >
to-left-wall: <<
to-right-wall: >>
clockwise: CW
anticlockwise: CCW
press-any-key: PRESS ANY KEY
replay-at: REPLAY X{}
"""

_MENUS = b"""
pocketmino: POCKETMINO
continue: CONTINUE
play: PLAY
play-game: PLAY {}
games: GAMES
scores: SCORES
options: OPTIONS
how-to-play: HOW TO PLAY
quit: QUIT
not-saving: NOT SAVING
ok: OK
yes: YES
no: NO
done: DONE
on: ON
off: OFF
max: MAX
none: NONE
back: BACK
paused: PAUSED
resume: RESUME
undo: UNDO
restart: RESTART
ask-restart: RESTART?
yes-restart: YES, RESTART
ask-quit: QUIT?
keep-for-later: KEEP FOR LATER
end-the-game: END THE GAME
new-best: NEW BEST!
rank: RANK {}
your-initials: YOUR INITIALS
results: RESULTS
pieces-a-second: PIECES/S
keys-a-piece: KEYS/PIECE
attack-a-minute: ATTACK/MIN
seed: SEED
chosen-seed: CHOSEN SEED
faults: FAULTS
sent: SENT
grade: GRADE
fours: FOURS
spins: SPINS
wipes: WIPES
best-combo: BEST COMBO
again: AGAIN
replay: REPLAY
replay-too-long: REPLAY TOO LONG
title: TITLE
erase-scores: ERASE SCORES
ask-erase: ERASE SCORES?
yes-erase: YES, ERASE
"""

_RULE_SETS = b"""
modern: MODERN
modern?: TODAY'S RULES: HOLD, GHOST, KICKS AND SPINS
classic: CLASSIC
classic?: AS IN 1989: NO HOLD, NO KICKS, NO HARD DROP
wide: WIDE
wide?: A 16X30 WELL, FROM A TKINTER TUTORIAL
tall: TALL
tall?: A 10X25 WELL, FROM A PYGAME TUTORIAL
plain: PLAIN
plain?: ONE SPEED, NO PREVIEW, A POINT A LINE
puzzles: PUZZLES
puzzles?: LEARN TUCKS, SPINS AND COMBOS, ONE AT A TIME
LEVEL?: THE SPEED THAT A GAME STARTS AT
"""

_MODES = b"""
marathon: MARATHON
marathon?: SCORE WHAT YOU CAN IN 150 LINES
endless: ENDLESS
endless?: EVER FASTER, UNTIL THE WELL IS FULL
sprint: SPRINT
sprint?: CLEAR 40 LINES AS FAST AS YOU CAN
ultra: ULTRA
ultra?: SCORE WHAT YOU CAN IN TWO MINUTES
dig: DIG
dig?: CLEAR 10 ROWS OF GARBAGE AS FAST AS YOU CAN
zen: ZEN
zen?: NO HURRY AND NO END: A FULL WELL EMPTIES
finesse: FINESSE
finesse?: 40 LINES, EACH PIECE WITH THE FEWEST PRESSES
versus-easy: VERSUS EASY
versus-easy?: CLEARS SEND GARBAGE. OUTLAST A SLOW BOT
versus: VERSUS
versus?: CLEARS SEND GARBAGE. OUTLAST THE BOT
versus-hard: VERSUS HARD
versus-hard?: CLEARS SEND GARBAGE. OUTLAST A FAST BOT
master: MASTER
master?: 200 LINES AT INSTANT FALL, FOR A GRADE
survival: SURVIVAL
survival?: THE FLOOR RISES, EVER FASTER. HOLD OUT
combo: COMBO
combo?: FOUR WIDE: CLEAR A LINE WITH EVERY PIECE
practice: PRACTICE
practice?: NO GRAVITY, AND UNDO. NOT RANKED
custom: CUSTOM
custom?: CHOOSE GOAL, SPEED AND GARBAGE. NOT RANKED
puzzle: PUZZLE
match: MATCH
"""

_OPTIONS = b"""
delay: REPEAT DELAY
delay?: {} TICKS, {} MS, BEFORE A HELD KEY REPEATS
rate: REPEAT RATE
rate?: {} TICKS, {} MS, BETWEEN REPEATS
soft: SOFT DROP
soft?: HOW MANY TIMES AS FAST DOWN MAKES A PIECE FALL
ghost: GHOST
ghost?: SHOWS WHERE THE PIECE WILL LAND
previews: PREVIEWS
previews?: HOW MANY OF THE NEXT PIECES SHOW
up: UP KEY
up?: WHAT UP DOES IN A GAME
swap: SWAP TURNS
swap?: EXCHANGES THE TWO TURN BUTTONS
sound: SOUND
sound?: BEEPS FOR MOVES AND CLEARS
music: MUSIC
music?: THE TUNE
brightness: BRIGHTNESS
brightness?: LOWER SAVES THE BATTERY
instant: FAST CLEARS
instant?: FULL ROWS GO AT ONCE, WITH NO FLASH
erase-scores?: EMPTIES THE TABLES AND THE TOTALS
up-drops: DROP
up-turns: TURN
up-half-turns: 180
"""

_SETTINGS = b"""
set-lines: LINES
set-lines?: THE GAME ENDS AFTER SO MANY LINES
set-seconds: SECONDS
set-seconds?: THE GAME ENDS AFTER SO MANY SECONDS
set-gravity: GRAVITY
set-gravity?: THE LEVEL WHOSE SPEED PIECES FALL AT
set-garbage: GARBAGE
set-garbage?: ROWS OF GARBAGE TO START ON
set-rise: RISE
set-rise?: A ROW OF GARBAGE RISES EVERY SO MANY SECONDS
set-invisible: INVISIBLE
set-invisible?: LOCKED PIECES CAN'T BE SEEN
"""

_HELP = b"""
how-to-play?: FILL A ROW TO CLEAR IT. DON'T REACH THE TOP
does-move: MOVE
does-soft-drop: SOFT DROP
does-hard-drop: HARD DROP
does-turn-right: TURN RIGHT
does-turn-left: TURN LEFT
does-half-turn: HALF TURN
does-pause: PAUSE
key-sideways: < >
key-down: DOWN
key-up: UP
key-a: A
key-b: B
key-hold: HOLD
key-both: A+B
key-start: START
key-restart: HLD+START
key-undo: LONG HOLD
wiring-test: WIRING TEST
press-each-key: PRESS EACH KEY
hold-to-end: HOLD A+B TO END
key-ok: {} OK
"""

_PUZZLES = b"""
pack-clears: CLEARS
pack-clears?: FILL THE GAPS WITH THE PIECES GIVEN
pack-tucks: TUCKS
pack-tucks?: SOFT DROP, THEN SLIDE IN UNDER THE ROOF
pack-spins: T-SPINS
pack-spins?: SOFT DROP THE T, THEN TURN IT INTO ITS SLOT
pack-kicks: KICKS
pack-kicks?: A BLOCKED TURN NUDGES THE PIECE. USE THAT
pack-combos: COMBOS
pack-combos?: CLEAR A LINE WITH EVERY PIECE
pack-perfects: PERFECTS
pack-perfects?: LEAVE THE WELL EMPTY
pack-own: YOUR OWN
pack-own?: PUT HERE BY POCKETMINO INSTALL
goal-lines: CLEAR {}
goal-at-once: {} LINES AT ONCE
goal-t-spin: T-SPIN {}
goal-combo: COMBO OF {}
goal-perfect: EMPTY THE WELL
with: WITH
solved: SOLVED
try-again: TRY AGAIN
solution: SOLUTION
solution?: WATCH IT DONE
no-solution: NO SOLUTION
"""

_LINK = b"""
link: LINK
link-ready: READY
link-waiting: WAITING...
link-you: YOUR WINS
link-rival: RIVAL'S WINS
link-two: 2P
link-wins: WINS {}-{}
you-lose: YOU LOSE
link-draw: A DRAW
link-no-result: NO RESULT
link-seeking?: WAITING FOR YOUR RIVAL
link-is-ready?: YOUR RIVAL IS READY
link-paused?: YOUR RIVAL HAS PAUSED
link-no-signal?: NO SIGNAL. CHECK THE CABLE OR THE NETWORK
link-versions?: YOUR VERSIONS DIFFER. INSTALL THE SAME ON BOTH
link-rival-left?: YOUR RIVAL HAS LEFT
link-foul-play?: YOUR RIVAL'S GAME BROKE THE RULES
"""

_SAVES = b"""
cant-continue: CAN'T CONTINUE
open-elsewhere: OPEN ELSEWHERE
keep-it: KEEP IT
give-it-up: GIVE IT UP
saves-full: SAVES FULL
game-ended: ENDED, SCORED:
last-place-dropped: LAST PLACE CUT:
saves-damaged: SAVES DAMAGED
scores-are-safe: SCORES ARE SAFE
lost: LOST:
a-save: A SAVE
kept-game: A KEPT GAME
totals: TOTALS
page: PAGE
watch-best: WATCH BEST
hours-minutes: {}H {}M
kept-at: {}: {}, {} LINES
history: HISTORY
game: GAME
no-games-yet: NO GAMES YET
undated: UNDATED
no-replay: NO REPLAY
"""

_TROUBLE = b"""
sorry: SORRY: AN ERROR
switch-off: SWITCH OFF AND ON
out-of-memory: OUT OF MEMORY
game-kept: YOUR GAME IS KEPT. STARTING AGAIN.
game-not-kept: THE GAME COULD NOT BE KEPT. STARTING AGAIN.
too-little-memory: THIS BOARD HAS TOO LITTLE MEMORY: {} KB FREE, AND POCKETMINO NEEDS {} KB.
"""

_DESKTOP = b"""
hint-left: left
hint-right: right
hint-down: down
hint-drop: drop
hint-turn: turn
hint-half-turn: turn 180
hint-hold: hold
hint-pause: pause
hint-view: view
hint-move: move
hint-change: change
hint-choose: choose
hint-back: back
hint-done: done
hint-type: or type a letter
hint-seek: seek
hint-speed: speed
hint-quit: quit
hint-restart: restart
hint-again: again
hint-undo: undo
hint-hint: hint
hint-practise: practise
hint-fumen: fumen
button-start: Start
button-pause: Pause
button-restart: Restart
button-quit: Quit
advice-key: << hold  < tap
rival-well: RIVAL
the-bot: THE BOT
speed-at: SPEED x{}
rows-sent: {} SENT
too-small: Paused: window too small
needs-size: needs {}x{}
warning: Warning: {}
key-releases: KEY RELEASES
keys-are-taps: KEYS ARE TAPS, REPEATED BY THE OS
language: LANGUAGE
language?: THE LANGUAGE OF THIS TERMINAL'S SCREENS
palette: PALETTE
palette?: COLOUR-BLIND KEEPS THE SEVEN PIECES APART FOR EVERY EYE
usual: USUAL
colour-blind: COLOUR-BLIND
auto: AUTO
does-hint: HINT
does-view: HANDHELD VIEW
fumen: FUMEN
fumen-copied: COPIED, IF THIS TERMINAL ALLOWS IT. IT IS ALSO PRINTED WHEN YOU QUIT
thinking: THINKING
no-hint: NO HINT
versus-strong: VERSUS STRONG
versus-strong?: OUTLAST A BOT THAT HOLDS, LOOKS AHEAD AND SPINS
versus-guest: VERSUS GUEST
versus-guest?: OUTLAST THE BOT THAT YOU BROUGHT
bot-pace: PIECES/S
bot-pace?: HOW MANY PIECES THE BOT PLACES A SECOND
"""

BLOCKS = (_PLAY, _MENUS, _RULE_SETS, _MODES, _OPTIONS, _SETTINGS, _HELP, _PUZZLES, _LINK, _SAVES, _TROUBLE, _DESKTOP)
