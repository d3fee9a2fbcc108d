import pytest

from onelib import oneup
from onelib.learn import progress
from onelib.oneup import book
from onelib.oneup.search import exact_tables, placement_rollouts
from onelib.oneup.search.shape import ONE_UP
from onelib.widgets import OwnComponents, SetupExplorer
from tests.panels.screen import Screen, click


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Whoever runs the tests may have tables or books of their own."""
    monkeypatch.setenv("ONELIB_CACHE", str(tmp_path))


def test_each_placement_changes_the_verdict_and_can_be_undone():
    explorer = SetupExplorer()
    assert "Best: b1, b4, d1 or d4." in Screen(explorer).text
    click(explorer, "board.hole", "c2")
    assert "red wins by round 10" in Screen(explorer).text
    click(explorer, "board.hole", "a1")
    assert "U3" in Screen(explorer).text and explorer.state == oneup.start().play("c2")
    click(explorer, "undo")
    for _ in range(8):
        click(explorer, "best")
    assert not explorer.state.is_placing and not Screen(explorer).controls("best")
    assert (
        f"red wins by round 5 The set-up is finished. Red moves first, and {explorer.verdict.move}"
        in Screen(explorer).text
    )
    click(explorer, "clear")
    assert explorer.state == oneup.start()


def test_random_and_typed_set_ups_get_the_books_verdict():
    explorer, drawn = SetupExplorer(seed=1), book.setups()[0]
    click(explorer, "random")
    assert explorer.state.has_all_bearings
    for diagram in (drawn.diagram, oneup.placing(drawn.diagram).diagram.lower()):
        click(explorer, "clear")
        explorer.press("diagram", diagram)
        assert "With best play: a draw" in Screen(explorer).text


@pytest.mark.parametrize(("typed", "words"), [("<b>", "1 row"), ("G.RG./PYPYP/RGRGR/.YPY.", "the corners empty")])
def test_a_diagram_that_the_book_lacks_is_refused_and_the_board_stays(typed, words):
    explorer = SetupExplorer(oneup.start().play("b1"))
    explorer.press("diagram", typed)
    assert words in Screen(explorer).text and "<b>" not in explorer.markup
    assert explorer.state == oneup.start().play("b1")


def test_other_rules_are_refused_with_the_reason():
    with pytest.raises(ValueError, match=r"says nothing about .*5 × 5"):
        SetupExplorer(oneup.start(oneup.Rules(board="5x5")))


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        (".RR../...../G...G/.....", "as red on b4 and c4 do"),
        (".RR../G..../G..../.....", "as red on b4 and c4 and green on a2 and a3 do"),
        (".RRG./RRGGG/PPPPY/.YYY.", "as red on a3, b3, b4 and c4 and green on c3, d3, d4 and e3 do"),
    ],
)
def test_a_set_up_that_no_order_of_placing_gives_is_called_illegal(diagram, words):
    explorer = SetupExplorer()
    explorer.press("diagram", diagram)
    assert "Not a legal set-up" in Screen(explorer).text and words in Screen(explorer).text
    assert "not a legal set-up" in explorer.picture() and words in explorer.announcement
    click(explorer, "undo")
    assert "legal set-up" not in Screen(explorer).text


def test_bearings_that_had_to_touch_are_not_called_illegal():
    forced = next(setup for setup in book.setups() if not setup.apart)
    assert "legal set-up" not in Screen(SetupExplorer(oneup.placing(forced.diagram))).text


def test_a_toss_that_is_still_to_come_is_not_passed_over():
    with pytest.raises(ValueError, match="Who moves first is still open"):
        SetupExplorer(oneup.start(oneup.Rules(opening="toss")))


def test_with_three_players_it_shows_the_estimates_that_hint_places_by(monkeypatch):
    monkeypatch.setattr(placement_rollouts, "_GAMES", 60)
    explorer = SetupExplorer(oneup.start().play("b1"))
    explorer.press("rules", "3 players")
    while explorer.state.is_placing:
        before = explorer.state
        assert Screen(explorer).text.count("%") > len(before.legal_moves()) and "seed 0" in Screen(explorer).text
        click(explorer, "best")
        assert explorer.state == before.play(oneup.hints.hints(before)[-1].moves[0])
    assert "and purple wins" in Screen(explorer).text and not Screen(explorer).controls("best")


def test_it_says_first_when_the_board_is_not_the_one_in_the_box():
    assert "not your board" not in Screen(SetupExplorer()).text
    with progress.using(progress.Progress()):
        OwnComponents().press("oneup.draw", "5x5")
        assert Screen(SetupExplorer()).text.startswith("This is not your board.")


@pytest.fixture
def empty_tables():
    exact_tables.tables_folder().mkdir()
    for path in exact_tables.table_paths(exact_tables.tables_folder(), ONE_UP).values():
        path.touch()


@pytest.mark.usefixtures("empty_tables")
def test_with_tables_play_goes_on_to_the_win():
    """A win within the turn is found before any table is read."""
    explorer = SetupExplorer(oneup.position(".RRR./GGPPR/GYYPG/.YYP.", counter=3))
    assert "red wins by round 3" in Screen(explorer).text and "Red has 3 moves left" in Screen(explorer).text
    click(explorer, "best")
    assert "Red has won" in Screen(explorer).text and not Screen(explorer).controls("best")


@pytest.mark.usefixtures("empty_tables")
def test_a_damaged_table_is_named_and_the_board_stays():
    explorer = SetupExplorer(start := oneup.position(".GRG./PYPYP/RGRGR/.YPY."))
    click(explorer, "best")
    assert ".table is damaged" in Screen(explorer).text and explorer.state == start
