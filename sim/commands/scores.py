"""`pocketmino scores`: print the tables and the totals."""

from __future__ import annotations

import json
from argparse import Namespace

from core import catalog
from core.app.figures import clock, reading
from core.saves import scores
from core.saves.journal import Journal
from core.saves.result import Entry
from sim.commands._game import chosen_rules
from sim.desktop_host import SharedStore
from sim.errors import complain, printable
from sim.files.folders import replay_folder, saves_file


def main(options: Namespace) -> int:
    chosen_rules(options)  # loads a user's own rules, so that their table is listed
    journal = Journal(SharedStore(saves_file()), complain)
    tables = {game: entries for game in catalog.games() if (entries := scores.table(journal, *game))}
    totals = dict(zip(scores.TOTALS, scores.totals(journal), strict=True))
    if options.json:
        print(json.dumps({"tables": [_as_json(*game, entries) for game, entries in tables.items()], "totals": totals}))
        return 0
    for (rules, mode), entries in tables.items():
        ranking = catalog.ranking(mode)
        print(f"{rules + ' ' + mode:<20}{ranking.lower():>10}  lines  level")
        for rank, entry in enumerate(entries, 1):
            value = reading(ranking, entry.value)
            print(f"  {rank}. {printable(entry.initials):<15}{value:>10}{entry.lines:>7}{entry.level:>7}")
        print()
    if not tables:
        print("No results yet.")
    played = clock(totals.pop("ticks"))[:-3]
    print("Totals:", *(f"{name} {count}," for name, count in totals.items()), f"time {played}")
    print("Replays:", printable(replay_folder()))
    return 0


def _as_json(rules: str, mode: str, entries: list[Entry]) -> dict[str, object]:
    ranked_by = catalog.ranking(mode).lower().replace("time", "ticks")
    results = [
        {"initials": entry.initials, ranked_by: entry.value}
        | {"ticks": entry.ticks, "lines": entry.lines, "level": entry.level, "seed": entry.seed}
        for entry in entries
    ]
    return {"rules": rules, "mode": mode, "ranked_by": ranked_by, "results": results}
