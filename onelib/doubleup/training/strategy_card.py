"""Filling in the strategy card. Experts play, and each cell takes the option that their network rates best."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from onelib.core.checks import whole_number
from onelib.core.progress_bars import progress_bar
from onelib.core.rng import Rng, derive
from onelib.core.statistics import if_enough, paired_difference
from onelib.doubleup.engine.moves import Move
from onelib.doubleup.engine.positions import deal
from onelib.doubleup.engine.view import View
from onelib.doubleup.simulator.expert.player import chances
from onelib.doubleup.simulator.simple_bots import greedy, wins
from onelib.doubleup.strategy_card import SIDES, TABLES, VERSION, Cells, DecisionTable, first_play

GAMES, SEED = 1_500, 2024
PLAYERS = dict(zip(SIDES, ((2,), (4, 3, 4, 5)), strict=True))  # the tables that each side meets in turn
_FEWEST_GAMES = 150  # or a row might never come up
_WORTH_REMEMBERING = 0.005  # a cell parts from the rest of its row only for a clear gain of at least this

Chances = list[Mapping[str, float]]  # at each of some moments, each option's chance of winning


def cards(games: int = GAMES, seed: int = SEED) -> bytes:
    """The content of `data/strategy-card.json`, from this many games for each side."""
    games = whole_number("games", games, _FEWEST_GAMES)
    sides = {side: _side(side, games, seed) for side in SIDES}
    text = json.dumps({"version": VERSION, "games": games, "seed": seed} | sides)
    return (text.replace(' ["', '["').replace('["', '\n["') + "\n").encode()


def _side(side: str, games: int, seed: int) -> list[Cells]:
    """The tables are filled in their order, since each takes over the play that those before it leave."""
    moments = list(_moments(PLAYERS[side], games, seed))
    moves, filled = [first_play(view) for view, _ in moments], []
    for table in TABLES:
        found: dict[tuple[int, int], Chances] = defaultdict(list)
        for (view, rated), move in zip(moments, moves, strict=True):
            if place := table.cell(view, move):
                found[place].append({name: rated[lay(view, move)] for name, lay in table.options.items()})
        rows, columns = range(sum(map(len, table.rows.values()))), range(len(table.columns))
        filled.append([_row(table, [found[row, column] for column in columns]) for row in rows])
        moves = [table.advice(filled[-1], view, move) for (view, _), move in zip(moments, moves, strict=True)]
    return filled


def _moments(tables: Sequence[int], games: int, seed: int) -> Iterator[tuple[View, dict[Move, float]]]:
    """Each decision in games between experts, with the network's chance for every play that a card could advise."""
    with progress_bar(games, "Watching experts", unit="game") as bar:
        for game in range(games):
            state = deal(tables[game % len(tables)], derive(seed, game))
            while not state.is_over:
                move = greedy(view := state.view(), Rng(game))
                if not wins(view, move) and view.kinds() not in (["flip"], ["draw"]):
                    plays = [first_play(view)]
                    for table in TABLES:
                        plays += [
                            lay(view, play)
                            for play in plays
                            if table.cell(view, play)
                            for lay in table.options.values()
                        ]
                    if rated := chances(view, list(dict.fromkeys(plays))):
                        move = next(play for play in rated if play.kind != "flip")
                        yield view, rated | {Move("flip"): -1.0}  # the card's word for no play at all
                state = state.play(move)
            bar.update()


def _row(table: DecisionTable, cells: list[Chances]) -> list[str]:
    everywhere = [moment for cell in cells for moment in cell]
    if not everywhere:  # as with two players, where the next turn is always yours
        return []
    options = [name for name in table.options if all(moment[name] >= 0 for moment in everywhere)]

    def best(moments: Chances) -> str:
        return max(options, key=lambda name: sum(moment[name] for moment in moments))

    def choice(cell: Chances, usual: str) -> str:
        if not cell or (own := best(cell)) == usual:
            return usual
        gain = if_enough(paired_difference(*([moment[name] for moment in cell] for name in (own, usual))))
        return own if gain.low > 0 and gain.value > _WORTH_REMEMBERING else usual

    return [choice(cell, best(everywhere)) for cell in cells]
