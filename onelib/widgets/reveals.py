"""Results that wait for a bet or an exercise, and the bet that holds them back."""

import re
from collections import defaultdict
from typing import Any
from weakref import WeakSet

import ipywidgets
from IPython.core.formatters import DisplayFormatter
from IPython.display import display

from onelib.panels.bets import PredictPanel
from onelib.views import palette
from onelib.views.svg import escape, tag
from onelib.widgets.shell import Shell, display_asleep

# By question rather than by widget, so that results still answer to a question whose cell has been run again.
_WAITING: defaultdict[str, WeakSet["Reveal"]] = defaultdict(WeakSet)
_IS_OPEN: dict[str, bool] = {}
_COVER = f"padding: 18px; border: 2px dashed {palette.MUTED}; border-radius: 10px; max-width: 680px; font-size: 14px"


class Reveal(ipywidgets.Output):  # type: ignore[misc]
    """A cover that names its question, and then the results. Where there is no kernel they are folded away."""

    def __init__(self, verb: str, question: str, results: tuple[object, ...]) -> None:
        super().__init__()
        self._verb, self._question = verb, question
        self._results = [_output(*_bundle(result)) for result in results]
        _WAITING[question].add(self)
        self.show(_IS_OPEN.get(question, False))

    def show(self, is_open: bool) -> None:
        self.outputs = tuple(self._results) if is_open else (_output({"text/html": self._cover()}, {}),)

    def _cover(self) -> str:
        return tag("div", self._label("Hidden until you"), style=_COVER)

    def _label(self, lead: str) -> str:
        return tag("strong", f"{lead} {self._verb}: ") + escape(self._question)

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)  # type: ignore[no-untyped-call]
        display_asleep(self._cover())

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        label = tag("summary", self._label("Open this after you"))
        fold = "\n\n".join([f"<details>{label}", *map(_markdown, self._results), "</details>"])
        words = f"A result that is hidden until you {self._verb}."
        return {**super()._repr_mimebundle_(**options), "text/markdown": fold, "text/plain": words}


class Predict(PredictPanel, Shell):
    def reveal(self, *results: object) -> Reveal:
        """Hold back charts, tables, widgets or Markdown text until the reader has bet. End any later cell with this."""
        return Reveal("predict", self._question, results)

    def refresh(self) -> None:
        super().refresh()
        set_open(self._question, self.bet is not None)


def set_open(question: str, is_open: bool) -> None:
    _IS_OPEN[question] = is_open
    for held in _WAITING[question]:
        held.show(is_open)


def _bundle(result: object) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(result, str):
        return {"text/markdown": result, "text/plain": result}, {}
    formatter = DisplayFormatter()
    formatter.ipython_display_formatter.enabled = False  # or a widget would show itself, outside the cover
    bundle: tuple[dict[str, Any], dict[str, Any]] = formatter.format(result)  # type: ignore[no-untyped-call]
    return bundle


def _output(data: dict[str, Any], metadata: dict[str, Any]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def _markdown(output: dict[str, Any]) -> str:
    data = output["data"]
    if "image/png" in data:
        facts = output["metadata"].get("image/png", {})
        words = facts.get("alt") or data.get("text/plain", "")
        return tag("img", src=f"data:image/png;base64,{data['image/png']}", alt=words, width=facts.get("width"))
    if "text/html" in data:
        return re.sub(r"\n\s*", "\n", data["text/html"]).strip()  # a blank line would end the HTML
    return str(data.get("text/markdown") or f"```\n{data.get('text/plain', '')}\n```")
