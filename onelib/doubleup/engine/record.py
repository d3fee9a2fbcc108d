"""Double Up's rules and start as they stand in a record. Every card is written out, the default deck too."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from onelib.core.checks import check_fields, quote, whole_number
from onelib.doubleup.engine.cards import Card
from onelib.doubleup.engine.choices import is_safe
from onelib.doubleup.engine.legend import stored_legend
from onelib.doubleup.engine.notation import parse_cards
from onelib.doubleup.engine.positions import checked_pile, position
from onelib.doubleup.engine.rules import MAX_CARDS, Rules
from onelib.doubleup.engine.state import State

# A later option is written only where it differs from its default, and may be missing from a record.
_ALWAYS_WRITTEN = (
    "hand_size",
    "rainbow",
    "two_digit",
    "stuck_draw",
    "may_pass",
    "stacking",
    "double_up_draw",
    "after_double_up",
    "target",
    "colors",
    "symbols",
    "deck",
)
_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Rules) if field.name != "deck"}
_POSITION = ("hands", "rule", "deck", "stack", "to_move", "scores", "seed")
_MID_GAME = ("discards", "scored", "flipped", "victim", "empty_flips")


def write_rules(rules: Rules) -> dict[str, Any]:
    options = {
        name: getattr(rules, name)
        for name, default in _DEFAULTS.items()
        if name in _ALWAYS_WRITTEN or getattr(rules, name) != default
    }
    legend = {"colors": dict(rules.legend.colors), "symbols": dict(rules.legend.symbols)}
    return options | legend | {"deck": _text(rules.cards)}


def read_rules(fields: dict[str, Any]) -> Rules:
    check_fields(fields, _ALWAYS_WRITTEN, [name for name in _DEFAULTS if name not in _ALWAYS_WRITTEN])
    deck = parse_cards(fields["deck"], stored_legend(fields["colors"], fields["symbols"]))
    return Rules(deck=deck, **{name: fields[name] for name in _DEFAULTS if name in fields})


def write_start(state: State) -> dict[str, Any]:
    if type(state) is not State:  # opened again, it would silently be another game
        raise ValueError("A record cannot hold a house rule that is a function, so this game cannot be saved.")
    if state.winner is not None:
        raise ValueError("A record cannot start from a game that is already won. Record the match that led to it.")
    mid_game = {
        "discards": _text(state.discards),
        "scored": _text(state.scored),
        "flipped": str(state.flipped or ""),
        "victim": state.victim,
        "empty_flips": state.empty_flips or None,
    }
    return {
        "hands": [_text(hand) for hand in state.hands],
        "rule": str(state.rule),
        "deck": _text(state.deck),
        "stack": state.stack,
        "to_move": state.to_move,
        "scores": list(state.scores),
        "seed": str(state.seed),  # as text, for many JSON tools round a 64-bit number
    } | {name: value for name, value in mid_game.items() if value not in ("", None)}


def read_start(fields: dict[str, Any], rules: Rules) -> State:
    check_fields(fields, _POSITION, _MID_GAME)
    seed = fields["seed"]
    if not (isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= 20):
        raise ValueError(f"seed must be a whole number written in quotes, not {quote(seed)}.")
    state = position(**{name: fields[name] for name in _POSITION if name != "seed"}, rules=rules, seed=int(seed))

    discards, scored, flipped = (checked_pile(name, fields.get(name, ""), rules.legend) for name in _MID_GAME[:3])
    if len(discards) + len(scored) > MAX_CARDS:
        raise ValueError(f"discards and scored hold more than the limit of {MAX_CARDS:,} cards.")
    if flipped and (len(flipped) > 1 or not flipped[0].wild or state.stack):
        raise ValueError(f"flipped must be one wild, with no stack pending, not {quote(fields['flipped'])}.")
    victim = whole_number("victim", fields["victim"], 0, state.players - 1) if "victim" in fields else None
    if victim is not None:
        holds_wild = any(card.wild for card in state.hands[state.to_move])
        if flipped or victim == state.to_move or len(state.hands[victim]) != 1 or not holds_wild:
            raise ValueError("victim must be a seat with one card, while another seat is to move and holds a wild.")
        if is_safe(last := state.hands[victim][0], state.rule, rules):
            raise ValueError(f"The last card, {last}, could be played, so in this game no wild may be thrown (D15).")
    return dataclasses.replace(
        state,
        discards=discards,
        scored=scored,
        flipped=flipped[0] if flipped else None,
        victim=victim,
        empty_flips=whole_number("empty_flips", fields.get("empty_flips", 0), 0, state.players),
    )


def _text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
