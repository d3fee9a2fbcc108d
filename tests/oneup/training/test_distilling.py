import json

import numpy as np
import pytest

from onelib import cli
from onelib.oneup.search import evaluator
from onelib.oneup.search.values import LOSS, OPEN, WIN
from onelib.oneup.training import fitting, ladder_making, measuring
from onelib.oneup.training.examples import examples
from tests.oneup import short_tables

CENTRE = 1 << 7 | 1 << 12


class CentreTables:
    """A game that is easy to learn: whoever alone has a bearing on c2 or c3 wins."""

    def values(self, counter, seat, positions):
        mover, rival = positions[:, :2].T
        lead = np.sign(mover & CENTRE) - np.sign(rival & CENTRE)
        return np.array([LOSS + 1, OPEN, WIN - 1], np.uint8)[lead + 1]


def test_what_is_fitted_is_what_the_evaluator_reads(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_BATCHES", 8)
    monkeypatch.setattr(fitting, "_WARM_UP", 5)
    monkeypatch.setattr(fitting, "_ROW_RATE", 0.03)  # it has the real game to unlearn
    turns = evaluator.PHASES[0]
    (tmp_path / "fitted").write_bytes(fitting.fit(CentreTables(), turns, size=200_000, steps=150, seed=0))
    before, after = evaluator.shipped(turns[0]), evaluator.read_weights(tmp_path / "fitted")
    fresh = next(examples(CentreTables(), turns, before, 20_000, np.random.default_rng(1)))

    def share_right(weights):
        odds, units = np.zeros(fresh.labels.shape, int), np.zeros(2 * evaluator.HALF, np.int16)
        for picked, found in zip(fresh.picked, odds, strict=True):
            evaluator.forward(weights, turns[0], picked, units, found)
        return ((odds > 0) == (fresh.labels > 0)).all(axis=1).mean()

    assert share_right(before) < 0.5 and share_right(after) > 0.8


def test_the_command_goes_on_from_each_shipped_network(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_STAGES", [1])
    monkeypatch.setattr(fitting, "_BATCHES", 1)
    monkeypatch.setattr("onelib.oneup.search.exact_tables.find", lambda rules: CentreTables())
    assert cli.main(["distil", "evaluator", "--examples", "1", "--steps", "1", "--folder", str(tmp_path)]) == 0
    for file in evaluator.FILES.values():
        old, new = evaluator.read_weights(file), evaluator.read_weights(tmp_path / file.name)
        assert (new.rows == old.rows).all()  # one step is far too small to change a rounded weight


@pytest.mark.usefixtures("no_tables")
def test_a_ladder_is_made_in_order_of_difficulty(monkeypatch):
    monkeypatch.setattr(ladder_making, "WANTED", {"win": (1, 0, 1), "stop": (1,)})
    rungs = json.loads(ladder_making.ladder(seed=0))
    assert sorted(rung["key"].split("-")[::2] for rung in rungs) == [["stop", "1"], ["win", "1"], ["win", "3"]]
    assert 0 < rungs[0]["difficulty"] <= rungs[1]["difficulty"] <= rungs[2]["difficulty"] < 1


def test_a_bot_that_follows_the_tables_is_measured_as_making_no_error(monkeypatch):
    short_tables.install(monkeypatch)
    monkeypatch.setattr(measuring, "LAST_ROUND", 2)
    tally = measuring.errors("perfect", seed=0)
    assert (tally["errors"], tally["turns"]) == (0, 4) and tally["chances"]


@pytest.mark.usefixtures("no_tables")
@pytest.mark.parametrize(("options", "cause"), [([], "solve --tables"), (["--steps", "0"], "--steps")])
def test_the_command_says_what_it_lacks(capsys, options, cause):
    assert cli.main(["distil", "evaluator", *options]) == 1
    assert cause in capsys.readouterr().err


def test_the_command_makes_double_ups_files_without_the_tables(tmp_path, monkeypatch, no_tables):
    monkeypatch.setattr("onelib.doubleup.training.expert.networks", lambda games, seed: f"{games} {seed}".encode())
    monkeypatch.setattr("onelib.doubleup.training.ladder.ladder", lambda seed: f"{seed}".encode())
    assert cli.main(["distil", "doubleup-expert", "--games", "7", "--folder", str(tmp_path)]) == 0
    assert cli.main(["distil", "doubleup-ladder", "--seed", "0", "--folder", str(tmp_path)]) == 0
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.*")} == {
        "expert.bin": b"7 2024",
        "ladder.json": b"0",
    }
