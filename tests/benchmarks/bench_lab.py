"""How quickly the laboratories answer a control: simulating, measuring, drawing and encoding the picture.

The settings that make the longest games are tried in a process of their own, so that its peak memory is theirs.
"""

import json
import statistics
import subprocess
import sys
import time

from onelib.doubleup import Rules
from onelib.doubleup.odds import stuck_table
from tests.benchmarks.report import Row, peak_megabytes, press_seconds


def hardest_settings():
    """The time of each, and the peak memory of this process in megabytes."""
    from onelib.widgets import HouseRuleLab, PressureLab

    long_games = {"hand_size": 8, "stuck_draw": 5, "double_up_draw": 5, "two_digit": "sum", "rainbow": False}
    times = {"pressure": [], "house": []}
    for bots, players, options in (
        ("random", 2, {"may_pass": True}),
        ("saver", 12, {"target": 50}),
        ("stacker", 12, {"target": 50, "hand_size": 1, "stuck_draw": 1}),
    ):
        lab = PressureLab(Rules(**long_games | options), players=players, bots=bots, games=1, chart="seat")
        lab.games = 20_000
        times["pressure"].append(press_seconds(lab, "reseed", ""))
    lab = HouseRuleLab()
    times["house"] += [press_seconds(lab, "after.set:target", 1_000_000), press_seconds(lab, "show", "turns a game")]
    return max(times["pressure"]), max(times["house"]), peak_megabytes()


def run() -> list[Row]:
    from onelib.widgets import HouseRuleLab, PressureLab
    from onelib.widgets.laboratories import CHARTS

    start = time.perf_counter()
    stuck_table(12)
    counting = time.perf_counter() - start

    lab, times = PressureLab(), {}
    for chart in CHARTS.keys() - {"stuck"}:
        lab.press("chart", chart)
        slider, values = ("rule:hand_size", (4, 6, 5)) if chart == "players" else ("players", (2, 12, 4))
        times[chart] = [press_seconds(lab, slider, value) for value in values]
    every = [each for chart in times.values() for each in chart]
    lab.press("chart", "game")
    scoring = press_seconds(lab, "scoring", "on")
    house = HouseRuleLab()
    comparing = statistics.median(press_seconds(house, "players", players) for players in (3, 5, 4))

    child = subprocess.run(
        [sys.executable, "-m", __name__], capture_output=True, text=True, check=True, encoding="utf-8"
    )
    slowest, slowest_house, peak = json.loads(child.stdout)
    return [
        Row(
            "A slider change, 20,000 fresh games: six charts, 2 to 12 players",
            f"median {statistics.median(every):.2f} s, slowest {max(every):.2f} s",
        ),
        Row("The same in the scoring game, whose games are longer", f"{scoring:.2f} s"),
        Row("Draw-pressure laboratory, slowest setting", f"{slowest:.1f} s"),
        Row("House-rule laboratory, a slider change (2 × 20,000 games)", f"{comparing:.2f} s"),
        Row("House-rule laboratory, games that never end", f"{slowest_house:.1f} s"),
        Row("Peak memory at those slowest settings", f"{peak:.0f} MB"),
        Row("Exact odds of being stuck, 19 values × 12 hand sizes", f"{counting:.2f} s"),
    ]


if __name__ == "__main__":
    print(json.dumps(hardest_settings()))
