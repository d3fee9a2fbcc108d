import numpy as np
import pytest

from onelib import oneup
from onelib.cli import main
from onelib.oneup.picture_plan import PLAN_FILE, Picture
from onelib.oneup.search.bookshelf import DATA
from onelib.oneup.solver import picture_plan
from onelib.oneup.solver.picture_plan import check_plan, plan_starts, write_plan

PICTURES = oneup.winning_plan().pictures


@pytest.fixture(scope="module")
def starts():
    """The whole proof is `onelib solve --check`."""
    every = plan_starts()
    assert len(every) == 253
    return np.random.default_rng(0).choice(every, 4, replace=False)


def test_every_defence_loses(starts, monkeypatch, capsys):
    monkeypatch.setattr(picture_plan, "plan_starts", lambda: starts)
    assert main(["solve", "--check"]) == 0
    said = capsys.readouterr().out
    assert "Every defence loses by round 5. Checked 343 set-ups" in said
    assert "pictures win by round 5. Checked 4 set-ups" in said


@pytest.mark.parametrize("round_", [1, 2, 3, 4])
def test_the_check_fails_without_a_round_of_pictures(starts, round_):
    with pytest.raises(ValueError, match="no win and no safe picture"):
        check_plan(starts, [picture for picture in PICTURES if picture.round != round_])


def test_the_check_fails_if_a_false_picture_comes_first():
    false = Picture("1Z", "oRoR./.oooo/ooooo/.RoR.", (), ("", None))
    with pytest.raises(ValueError, match="The check failed"):
        check_plan(plan_starts()[::20], [false, *PICTURES])


def test_the_file_is_written_as_it_ships(tmp_path):
    write_plan(tmp_path / PLAN_FILE, PICTURES)
    assert (tmp_path / PLAN_FILE).read_bytes() == (DATA / PLAN_FILE).read_bytes()
