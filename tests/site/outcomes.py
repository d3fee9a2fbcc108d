"""Where the shared card cases and the stored records end up. The browser runs this same source."""

import json

from onelib import IllegalMove, Match, doubleup, records


def outcomes(inputs):
    cases, stored = json.loads(inputs)
    return json.dumps([*map(_case, cases), *(_ending(records.loads(record)) for record in stored)])


def _case(case):
    try:
        start = doubleup.position(**case["start"], rules=doubleup.Rules(**case["rules"]))
        return _ending(Match(start, case["moves"]))
    except IllegalMove as refusal:
        return [refusal.ruling, str(refusal)]


def _ending(match):
    state = match.state
    piles = [list(map(str, pile)) for pile in (*state.hands, state.deck)] if isinstance(state, doubleup.State) else []
    return [repr(state), piles, state.to_move, state.winner, records.dumps(match)]
