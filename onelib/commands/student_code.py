"""Taking the answers of named checks and bets out of a teacher's code. None of that code is run."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from onelib.homework.answers import answer_key, sealed
from onelib.homework.seals import PREFIX

_SOLUTION = re.compile(
    r"^([ \t]*)#+ ?BEGIN SOLUTION\b.*?^[ \t]*#+ ?END SOLUTION\b[^\n]*", re.M | re.S
)  # as in nbgrader
_NOT_PYTHON = re.compile(r"^([ \t]*)(?:%%?\w|![^=]).*", re.M)  # IPython's magics and shell commands
_ARITHMETIC = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Load, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
_TEXT = ast.Constant | ast.JoinedStr
_PARAMETERS = {"Check": ("answer", "expected"), "Predict": ("question", "options", "answer")}


class Edit(NamedTuple):
    cell: int
    node: ast.expr
    text: str


def without_answers(cells: dict[int, str], names: dict[str, str]) -> dict[int, str]:
    """A notebook's code cells, by their numbers. `names` has the checks met so far, to find one name used for two."""
    cells = {number: _SOLUTION.sub(r"\1...", source) for number, source in cells.items()}
    statements = [(number, each) for number, source in cells.items() for each in _parsed(number, source)]
    notebook, edits = _Notebook(statements, names), dict[ast.expr, Edit]()
    for place, (number, statement) in enumerate(statements):
        for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
            try:
                edits |= {edit.node: edit for edit in notebook.edits(place, call)}
            except (ValueError, TypeError, ArithmeticError) as error:
                raise ValueError(f"cell {number}, line {call.lineno}: {error}") from None
    for number, node, text in sorted(edits.values(), key=lambda edit: (-edit.node.lineno, -edit.node.col_offset)):
        lines = cells[number].encode().split(b"\n")  # ast counts columns in bytes
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        lines[first : last + 1] = [lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]]
        cells[number] = b"\n".join(lines).decode()
    return cells


def _parsed(number: int, source: str) -> list[ast.stmt]:
    if "BEGIN SOLUTION" in source:
        raise ValueError(f"cell {number}: Its BEGIN SOLUTION has no END SOLUTION.")
    for attempt in (source, _NOT_PYTHON.sub(r"\1pass", source)):
        try:
            return ast.parse(attempt).body
        except SyntaxError as error:
            slip = (
                f"cell {number}, line {error.lineno}: This is not Python ({error.msg}), so its answers cannot be found."
            )
    if re.search(r"\b(Check|Predict)\b", source):
        raise ValueError(slip)
    return []


class _Notebook:
    def __init__(self, statements: list[tuple[int, ast.stmt]], names: dict[str, str]) -> None:
        self._statements, self._names = statements, names
        nodes = [node for _, statement in statements for node in ast.walk(statement)]
        self._aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        self._functions = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        self._variables = {name for _, statement in statements for name in _assigned_in(statement)}

    def edits(self, place: int, call: ast.Call) -> Iterator[Edit]:
        cell, called = self._statements[place][0], ast.unparse(call.func).rpartition(".")[2]
        called = self._aliases.get(called, called)
        if called == "reveal":
            texts = call.args[ast.unparse(call.func).endswith("Check.reveal") :]
            yield from (Edit(cell, each, _scrambled(each)) for each in texts if isinstance(each, _TEXT))
        if called not in _PARAMETERS:
            return
        given = dict(zip(_PARAMETERS[called], call.args, strict=False)) | {str(k.arg): k.value for k in call.keywords}
        if "None" in given or any(isinstance(each, ast.Starred) for each in call.args):
            raise ValueError(f"Write out the arguments of this {called}, with no *, so that its answer can be found.")
        if "name" not in given or (name := _value(given["name"]) or ast.unparse(given["name"])) in answer_key():
            return
        if called == "Predict":
            yield from (Edit(cell, given[each], _scrambled(given[each])) for each in ("answer", "why") if each in given)
        elif {"answer", "expected"} <= given.keys():
            yield Edit(cell, given["expected"], self._hidden(name, given))
            yield from self._blanked(place, given["answer"])

    def _hidden(self, name: str, given: dict[str, ast.expr]) -> str:
        expected = root = given["expected"]
        while isinstance(root, ast.Subscript):
            root = root.value
        if isinstance(root, ast.Name):
            raise ValueError(f"Students could read the answer in `{root.id}`. Write it in the Check itself.")
        if self._names.setdefault(name, ast.dump(expected)) != ast.dump(expected):
            raise ValueError(f"Another check is called {name!r} too, and has another answer. Give each its own name.")
        value, tolerance = _value(expected), _value(given.get("tolerance", ast.Constant(1e-9)))
        if isinstance(value, str) and value.startswith(PREFIX):
            return repr(value)
        seal = None if tolerance is None else sealed(value, name, tolerance)
        return f'"{seal}"' if seal else _scrambled(expected)

    def _blanked(self, place: int, answer: ast.expr) -> Iterator[Edit]:
        """The teacher's own answer, unless it comes of code that the student is to write."""
        if isinstance(answer, ast.Name):
            earlier = (each for each in reversed(self._statements[:place]) if answer.id in _assigned_in(each[1]))
            cell, statement = next(earlier, (0, None))
            for target, value in _assignments(statement):
                if ast.unparse(target) == answer.id and not _names_in(value) & self._functions:
                    yield Edit(cell, value, "...")
        elif not _names_in(answer) & (self._variables | self._functions):
            yield Edit(self._statements[place][0], answer, "...")
        elif isinstance(answer, ast.List | ast.Tuple):
            for item in answer.elts:
                yield from self._blanked(place, item)


def _assignments(statement: ast.stmt | None) -> Iterable[tuple[ast.expr, ast.expr]]:
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            return zip(targets, values, strict=False)
        case ast.Assign(targets=[target, *_], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
            return [(target, value)]
    return []


def _names_in(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def _assigned_in(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _value(code: ast.expr) -> Any:
    """What it comes to if it is only literals and arithmetic, or else None."""
    is_plain = all(isinstance(node, _ARITHMETIC) for node in ast.walk(code))
    return eval(ast.unparse(code), {}) if is_plain else None


def _scrambled(code: ast.expr) -> str:
    """Code that must still run can be hidden only from a glance."""
    return f'eval(bytes.fromhex("{ast.unparse(code).encode().hex()}"))'
