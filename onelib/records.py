"""Game records: readable JSON that holds the rules, the start and the moves, and replays the same anywhere.

docs/formats.md describes the format. Every version that was ever released must keep opening.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onelib.core.checks import check_fields, one_of, quote, whole_number
from onelib.core.errors import IllegalMove, RecordError
from onelib.core.files import PathLike, read_at_most, write_whole
from onelib.core.match import Computer, Match, Person
from onelib.core.reading import pasted
from onelib.core.reading.json_text import JsonFormat
from onelib.core.variations import MAX_NODES, Node, Variations
from onelib.games import GAMES, game_of

__all__ = ["MAX_BYTES", "MAX_MOVES", "VERSION", "dumps", "load", "loads", "save"]

VERSION = 3
_PLAIN_VERSION = 2  # a game with no variations or notes is written as it always was
FORMAT = JsonFormat("onelib-record", VERSION, "game record")
MAX_BYTES = 2_000_000
MAX_MOVES = 20_000

# Reading undoes what chats do to these signs, so in a player's name they are written as escapes.
_SAFE_TO_PASTE = {ord(sign): f"\\u{ord(sign):04x}" for sign in f"{pasted.QUOTES}{pasted.INVISIBLE}`…"}


def dumps(match: Match[Any]) -> str:
    """The record of a match as JSON text. Moves that were undone are left out, unless it is a `Variations`.

    >>> from onelib import Match, oneup, records
    >>> text = records.dumps(Match(oneup.start(), ["b1", "c1"]))
    >>> [str(move) for move in records.loads(text).moves]
    ['b1', 'c1']
    """
    if not isinstance(match, Match):
        raise ValueError(f"A record is made from a Match of either game, not {quote(match)}.")
    if len(match.moves) > MAX_MOVES:
        raise RecordError(f"The game has {len(match.moves):,} moves; a record holds at most {MAX_MOVES:,}.")
    game = game_of(match.start)
    seats = {"seats": [_written_seat(seat) for seat in match.seats]} if match.seats else {}
    tree = _written_tree(match) if isinstance(match, Variations) else {}
    record = {
        "format": FORMAT.name,
        "version": VERSION if tree else _PLAIN_VERSION,
        "game": game.key,
        **seats,
        "rules": game.record.write_rules(match.start.rules),
        "start": game.record.write_start(match.start),
        "moves": [str(move) for move in match.moves],
        **tree,
    }
    text = json.dumps(record, indent=2, ensure_ascii=False).translate(_SAFE_TO_PASTE) + "\n"
    _check_opens(text, record, match)
    return text


def loads(text: str | bytes) -> Match[Any]:
    """Replay a record, which may have come through a chat or a mail.

    Raises RecordError, with the place and the cause, if anything is wrong with it.
    """
    with _refusing(""):
        return FORMAT.read_pasted(text, MAX_BYTES, _replayed)


def save(match: Match[Any], path: PathLike) -> None:
    """Write the record to a file. A failure never leaves half a file."""
    write_whole(path, dumps(match).encode())


def load(path: PathLike) -> Match[Any]:
    """Replay the record in a file."""
    return loads(read_at_most(path, MAX_BYTES))


def _written_tree(tree: Variations[Any]) -> dict[str, Any]:
    """Nothing, if the tree is only a plain game."""
    numbers = {node: number for number, node in enumerate(tree.nodes())}
    main, *others = tree.lines()
    notes = {str(number): node.note for node, number in numbers.items() if node.note}
    if not (others or notes or tree.can_redo):
        return {}
    variations = [{"after": numbers[line[0].parent or tree.root], "moves": _texts(line)} for line in others]
    return {"moves": _texts(main[1:]), "variations": variations, "notes": notes, "at": numbers[tree.here]}


def _texts(line: list[Node]) -> list[str]:
    return [str(node.move) for node in line]


def _read_tree(tree: Variations[Any], record: dict[str, Any]) -> None:
    """Add the variations and notes to the main line."""
    nodes = tree.nodes()
    for place, variation in enumerate(FORMAT.field(record, "variations", list, MAX_NODES), 1):
        with _refusing(f"In variation {place:,} of the record: "):
            if not isinstance(variation, dict):
                raise ValueError(f"It must be a JSON object, not {quote(variation)}.")
            check_fields(variation, ("after", "moves"), ())
            tree.select(nodes[whole_number('"after"', variation["after"], 0, len(nodes) - 1)])
            for move in FORMAT.field(variation, "moves", list, MAX_NODES):
                tree.play(move)
                nodes.append(tree.here)
                whole_number("The number of moves", len(nodes) - 1, 0, MAX_NODES)
    numbered = {str(number): node for number, node in enumerate(nodes)}
    for number, note in FORMAT.field(record, "notes", dict).items():
        with _refusing(f"In note {quote(number)} of the record: "):
            if number not in numbered:
                raise ValueError(f"The moves are numbered only up to {len(nodes) - 1:,}.")
            tree.select(numbered[number])
            tree.annotate(note)
    tree.select(nodes[whole_number('The record\'s "at"', record.get("at"), 0, len(nodes) - 1)])


def _written_seat(seat: str) -> str | dict[str, str]:
    if isinstance(seat, Person | Computer):
        return {"person" if isinstance(seat, Person) else "bot": seat}
    return seat


def _read_seat(seat: object) -> str:
    match seat:
        case str():
            return seat
        case {"person": str(name), **others} if not others:
            return Person(name)
        case {"bot": str(name), **others} if not others:
            return Computer(name)
    raise ValueError(f'A seat is a name, {{"person": name}} or {{"bot": name}}, not {quote(seat)}.')


def _check_opens(text: str, record: dict[str, Any], match: Match[Any]) -> None:
    """Refuse to write what `loads` would refuse. The moves were legal, so only the length of one can stop them."""
    if (size := len(text.encode())) > MAX_BYTES:
        raise RecordError(f"The game takes {size:,} bytes; a record holds at most {MAX_BYTES:,}.")
    with _refusing("A record of this game could not be opened again. "):
        _replayed(record | {"moves": [], "version": _PLAIN_VERSION})
        if moves := [str(move) for move in match.moves]:
            longest = max(moves, key=len)
            match.states[moves.index(longest)].check(longest)


def _replayed(record: dict[str, Any]) -> Match[Any]:
    game = GAMES[one_of('The record\'s "game"', record.get("game"), list(GAMES))].record
    is_tree = record["version"] > _PLAIN_VERSION
    rules, start = FORMAT.field(record, "rules", dict), FORMAT.field(record, "start", dict)
    with _refusing('In the record\'s "rules": '):
        rules = game.read_rules(rules)
    with _refusing('In the record\'s "start": '):
        match: Match[Any] = (Variations if is_tree else Match)(game.read_start(start, rules))
    with _refusing('In the record\'s "seats": '):
        seats = record.get("seats")
        match.seats = [_read_seat(seat) for seat in seats] if isinstance(seats, list) else seats
    for number, move in enumerate(FORMAT.field(record, "moves", list, MAX_MOVES), 1):
        try:
            match.play(move)
        except ValueError as error:
            ruling = f" ({error.ruling})" if isinstance(error, IllegalMove) else ""
            raise RecordError(f"Move {number:,} of the record, {quote(move)}, is refused{ruling}. {error}") from error
    if isinstance(match, Variations):
        _read_tree(match, record)
    return match


@contextmanager
def _refusing(place: str) -> Iterator[None]:
    """Turn a ValueError into a RecordError that begins with these words."""
    try:
        yield
    except ValueError as error:
        raise RecordError(f"{place}{error}") from error.__cause__ or error
