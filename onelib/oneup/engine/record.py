"""ONE UP's rules and start as they stand in a record."""

from dataclasses import asdict
from typing import Any

from onelib.core.checks import check_fields, one_of
from onelib.core.options import changed
from onelib.oneup.engine.notation import Move
from onelib.oneup.engine.positions import placed_diagram, placing, position
from onelib.oneup.engine.rules import DEFAULT_RULES, Rules
from onelib.oneup.engine.state import State

# A later option is written only where it differs from its default, and may be missing from a record.
_ALWAYS_WRITTEN = ("players", "board", "colors", "reversal", "counter_max", "advanced")


def write_rules(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in _ALWAYS_WRITTEN} | changed(rules)


def read_rules(fields: dict[str, Any]) -> Rules:
    check_fields(fields, _ALWAYS_WRITTEN, [name for name in asdict(DEFAULT_RULES) if name not in _ALWAYS_WRITTEN])
    return Rules(**fields)


def write_start(state: State) -> dict[str, Any]:
    if state.is_toss or not state.has_all_bearings:
        return {"placing": True, "diagram": placed_diagram(state)} | ({"swapped": True} if state.first else {})
    fields = {"diagram": state.diagram, "counter": state.counter, "to_move": state.to_move}
    if state.moves_left != state.counter:
        fields["moves_left"] = state.moves_left
    if state.barred and state.barred.source:
        fields["last_move"] = str(Move(state.barred.target, state.barred.source))
    if state.first:
        fields["first"] = state.first
    return fields


def read_start(fields: dict[str, Any], rules: Rules) -> State:
    if "placing" in fields:
        check_fields(fields, ("placing", "diagram"), ["swapped"])
        one_of("placing", fields["placing"], [True])
        return placing(fields["diagram"], rules, swapped=fields.get("swapped", False))
    check_fields(fields, ("diagram", "counter", "to_move"), ("moves_left", "last_move", "first"))
    return position(**fields, rules=rules)
