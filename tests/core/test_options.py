"""An option is declared once, and whatever restates the rules refuses one that it does not know."""

from dataclasses import dataclass, fields, replace

import pytest

from onelib import doubleup, oneup
from onelib.core.options import changed, describe, option, options_of, with_variants
from onelib.panels.rules_form import RulesForm
from tests.options import possible, values_of

each_kind = pytest.mark.parametrize("kind", [oneup.Rules, doubleup.Rules], ids=["oneup", "doubleup"])


@dataclass(frozen=True)
class WithHops(oneup.Rules):
    hops: int = option(0, "Hops a game", "U4", span=(0, 3), ways={1: "A bearing may hop once."})


@each_kind
def test_every_field_is_a_declared_option(kind):
    assert list(options_of(kind)) == [field.name for field in fields(kind)]


@each_kind
def test_a_form_gives_back_every_value_and_never_shows_a_python_name(kind):
    for name in options_of(kind):
        for value in values_of(kind, name):
            if rules := possible(kind, {name: value}):
                assert RulesForm(rules).rules() == rules
                assert not set(describe(rules)) & set("_=")
                assert bool(describe(rules)) == (rules != kind())


def test_a_form_calls_an_option_by_its_label_and_python_by_its_name():
    form = RulesForm(oneup.Rules())
    form.do_set("counter_max", "0")
    with pytest.raises(ValueError, match=r'^"Counter stops at" must be a whole number of at least 1, not 0'):
        form.rules()
    with pytest.raises(ValueError, match=r"^counter_max must be"):
        oneup.Rules(counter_max=0)


def test_a_new_option_gets_its_check_control_ruling_and_test_values():
    with pytest.raises(ValueError, match="hops must be a whole number from 0 to 3"):
        WithHops(hops=4)
    form = RulesForm(WithHops())
    form.do_set("hops", "2")
    assert "Hops a game" in form.render()
    assert changed(form.rules()) == {"hops": 2}
    assert with_variants(oneup.RULINGS.values(), WithHops)["U4"].options == ("hops",)
    assert set(values_of(WithHops, "hops")) == {0, 1, 2}


@pytest.mark.parametrize(
    "job",
    [
        lambda state: oneup.play_games(1, state),
        lambda state: oneup.distances.histogram(state.rules),
        oneup.shortest_win,
        oneup.distance,
        lambda state: oneup.solve(state.play("b1-a1")),
    ],
    ids=["play_games", "histogram", "shortest_win", "distance", "solve"],
)
def test_one_ups_kernels_refuse_an_option_that_they_do_not_know(job):
    state = oneup.position(".GRG./PYPYP/RGRGR/.YPY.", WithHops(hops=1))
    with pytest.raises(ValueError, match=r'does not know "Hops a game \(U4\): 1"'):
        job(state)
    assert oneup.distance(replace(state, rules=WithHops())) == oneup.distance(replace(state, rules=oneup.Rules()))
