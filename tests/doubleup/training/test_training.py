import json

import numpy as np
import pytest

from onelib import Rng, doubleup
from onelib.doubleup import bots, ladder, studies
from onelib.doubleup.simulator.expert import network
from onelib.doubleup.training import expert
from onelib.doubleup.training import ladder as ladder_training


def test_new_weights_can_be_played_with(tmp_path, monkeypatch):
    (tmp_path / "new.bin").write_bytes(expert.networks(6_000))
    shipped = network.weights("two players")
    monkeypatch.setattr(network, "FILE", tmp_path / "new.bin")
    monkeypatch.setattr(network, "weights", network.weights.__wrapped__)
    assert not np.array_equal(network.weights("two players"), shipped)
    assert studies.challenge("expert", "greedy", 2_000, players=2).win_rate.low > 0.55
    network.FILE.write_bytes(network.FILE.read_bytes()[:-9])
    with pytest.raises(ValueError, match="damaged"):
        bots.expert(doubleup.deal(2, 4).view(), Rng(0))


def test_the_search_finds_the_shipped_puzzles(tmp_path, monkeypatch):
    (tmp_path / "new.json").write_bytes(ladder_training.ladder(most=1))
    shipped = {task.key: task for task in ladder.tasks()}
    monkeypatch.setattr(ladder, "FILE", tmp_path / "new.json")
    (task,) = ladder.tasks.__wrapped__()
    assert task.state == shipped[task.key].state
    assert json.loads(ladder.FILE.read_text(encoding="utf-8"))["rungs"][0]["margin"] >= 0.08
