"""Random rules of either game, from the options that its `Rules` declare: a new option is tested unasked."""

from contextlib import suppress

from hypothesis import strategies as st

from onelib.core.options import options_of


def values_of(kind, name):
    """Its default, its choices, its other ways to play, and the smallest numbers that it takes."""
    option = options_of(kind)[name]
    low, high = option.span or (0, -1)
    small = range(low, low + 3 if high is None else min(low + 3, high + 1))
    return list(
        dict.fromkeys([getattr(kind(), name), *option.choices, *(w for w in option.ways if w is not ...), *small])
    )


def possible(kind, options):
    """The rules, or None if these options do not go together."""
    with suppress(ValueError):
        return kind(**options)


def any_rules_of(kind, **more):
    """`more` gives further values for some options."""
    values = {name: st.sampled_from([*values_of(kind, name), *more.get(name, ())]) for name in options_of(kind)}
    return st.fixed_dictionaries(values).map(lambda options: possible(kind, options)).filter(bool)


def random_rules(kind, rng, **fixed):
    """The same from a seeded Rng, with some options fixed."""
    while True:
        if rules := possible(kind, {name: rng.choice(values_of(kind, name)) for name in options_of(kind)} | fixed):
            return rules
