from onelib import oneup
from onelib.oneup import book
from onelib.views import solution_charts


def test_the_map_labels_each_hole_with_its_verdict():
    (axes,) = solution_charts.first_placement_map().axes
    labels = {"abcde"[text.get_position()[0]] + str(4 - text.get_position()[1]): text.get_text() for text in axes.texts}
    assert labels == {hole: f"R{verdict.round}" for hole, verdict in book.choices(oneup.start()).items()}


def test_the_outcomes_count_every_set_up_once():
    (axes,) = solution_charts.setup_outcomes_chart().axes
    bars = {label.get_text(): bar.get_width() for label, bar in zip(axes.get_yticklabels(), axes.patches, strict=True)}
    assert sum(bars.values()) == len(book.setups())
    assert bars["Red wins in round 3"] + bars["Red wins in round 5"] == 1_329


def test_the_longest_set_ups_say_once_who_moves_first():
    assert solution_charts.longest_setups_chart(1).note.count("moves first") == 1


def test_the_longest_set_ups_are_draws_and_then_ever_quicker_wins():
    listed = solution_charts.longest_setups(1_400)
    verdicts = [book.lookup(oneup.position(diagram)) for diagram in listed.diagram]
    rounds = [verdict.round or 1_000 for verdict in verdicts]
    assert rounds == sorted(rounds, reverse=True) and rounds[0] == 1_000 > rounds[-1]
    assert listed.diagram.is_unique
