"""The look that all charts share. They are made without pyplot, so none is kept once it has been shown."""

import base64
import io
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import PercentFormatter

from onelib.views.palette import GRID, INK, MUTED, PAPER, SERIES, ink_on

__all__ = ["Chart", "interval_chart"]

if TYPE_CHECKING:
    from onelib.core.statistics import Estimate

DPI = 120
_SCREEN_DPI = 96
_EDGE = 0.15  # inches around the heading
_TITLE_SIZE, _NOTE_SIZE = 12, 8.5  # points
_TITLE_LINE, _NOTE_LINE = 0.25, 0.18  # inches
_MARKERS = "os^D"


class Chart(Figure):
    """A figure headed by its finding and a note on the sample. It shows itself in a notebook as one PNG.

    It is painted on its own paper, so it reads the same in light and dark themes. `size` is in inches, without the
    heading. `fit=False` skips matplotlib's layout engine, which halves the drawing time: call `set_margins` instead.
    """

    def __init__(self, title: str, note: str = "", *, size: tuple[float, float] = (8, 3.4), fit: bool = True) -> None:
        width, height = size
        titles, notes = _wrap(title, width, _TITLE_SIZE, "bold"), _wrap(note, width, _NOTE_SIZE, "normal")
        self._heading = _EDGE + _TITLE_LINE * len(titles) + _NOTE_LINE * len(notes)
        total = height + self._heading
        super().__init__(figsize=(width, total), dpi=DPI, facecolor=PAPER)
        FigureCanvasAgg(self)
        self.title, self.note = title, note
        if fit:
            self.set_layout_engine("constrained", rect=(0, 0, 1, height / total), w_pad=0.1, h_pad=0.08)
        place: dict[str, Any] = {"va": "top", "parse_math": False, "transform": self.dpi_scale_trans}
        self.text(_EDGE, total - _EDGE, "\n".join(titles), size=_TITLE_SIZE, weight="bold", color=INK, **place)
        self.text(
            _EDGE, total - _EDGE - _TITLE_LINE * len(titles), "\n".join(notes), size=_NOTE_SIZE, color=MUTED, **place
        )

    def panels(self, rows: int = 1, columns: int = 1, **options: Any) -> list[Axes]:
        """Styled axes, row by row. The options are those of `Figure.subplots`."""
        return [style(axes) for axes in self.subplots(rows, columns, squeeze=False, **options).flat]

    def set_margins(self, left: float, right: float, bottom: float, top: float, **gaps: float) -> None:
        """Leave this many inches round the panels. `gaps` are matplotlib's `wspace` and `hspace`."""
        width, height = self.get_size_inches()
        self.subplots_adjust(left / width, bottom / height, 1 - right / width, 1 - (top + self._heading) / height)
        self.subplots_adjust(**gaps)

    def png(self) -> bytes:
        buffer = io.BytesIO()
        metadata = {"Software": None, "Description": self._description()}
        self.savefig(buffer, format="png", dpi=DPI, facecolor=PAPER, metadata=metadata)
        return buffer.getvalue()

    def _description(self) -> str:
        """Alt text: the heading, then what each panel plots."""
        sentences = [f"Chart: {self.title}", self.note]
        for axes in self.axes:
            plotted = " against ".join(filter(None, (axes.get_ylabel(), axes.get_xlabel())))
            key = axes.get_legend()
            series = ", ".join(text.get_text() for text in key.get_texts()) if key else ""
            sentences += axes.get_title("left"), plotted, series, str(axes.get_label()).removeprefix("<colorbar>")
        tidy = (" ".join(sentence.split()) for sentence in dict.fromkeys(sentences) if sentence)
        return " ".join(sentence if sentence.endswith((".", "?")) else f"{sentence}." for sentence in tidy)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        shown = {"width": round(self.get_figwidth() * _SCREEN_DPI), "alt": self._description()}
        return {"image/png": base64.b64encode(self.png()).decode(), "text/plain": repr(self)}, {"image/png": shown}

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"


def new_chart(
    title: str, note: str = "", *, x: str = "", y: str = "", size: tuple[float, float] = (8, 3.4)
) -> tuple[Chart, Axes]:
    """A chart with one panel, and its axes labelled."""
    chart = Chart(title, note, size=size)
    (axes,) = chart.panels()
    axes.set(xlabel=x, ylabel=y)
    return chart, axes


def style(axes: Axes) -> Axes:
    axes.set_facecolor(PAPER)
    axes.set_prop_cycle(color=SERIES)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=GRID)
    axes.tick_params(colors=MUTED, labelcolor=INK, labelsize=9)
    for side, spine in axes.spines.items():
        spine.set(color=MUTED, visible=side in ("left", "bottom"))
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set(color=INK, size=9.5)
    return axes


def panel_title(axes: Axes, title: str) -> None:
    # A fixed height saves matplotlib from measuring everything else in the panel.
    axes.set_title(title, loc="left", y=1.0, size=10, weight="bold", color=INK, parse_math=False)


def legend(axes: Axes, **options: Any) -> None:
    axes.legend(**{"frameon": False, "fontsize": 9, "labelcolor": INK, "loc": "upper right"} | options)


def write_on(axes: Axes, x: float, y: float, words: str, paint: str, *, va: str = "center", **font: Any) -> None:
    """Words centred on a patch of this paint, in an ink that shows on it."""
    axes.text(x, y, words, color=ink_on(paint), parse_math=False, ha="center", va=va, **font)


def heat_map(axes: Axes, paints: Mapping[tuple[int, int], str], columns: range, rows: range) -> None:
    """Paint the cells at these places, with the first row on top. One image is quicker than many patches."""
    cells = [[to_rgb(paints.get((x, y), PAPER)) for x in columns] for y in rows]
    edges = columns[0] - 0.5, columns[-1] + 0.5, rows[-1] + 0.5, rows[0] - 0.5
    axes.imshow(cells, extent=edges, aspect="auto", interpolation="nearest")
    axes.grid(visible=False)


def series_look(number: int) -> dict[str, Any]:
    """A colour and a marker for one of several lines, so that colour alone never tells them apart."""
    return {"color": SERIES[number % len(SERIES)], "marker": _MARKERS[number % len(_MARKERS)]}


def counts_chart(title: str, note: str, counts: Mapping[str, int], *, x: str, pitch: float, **look: Any) -> Chart:
    """A bar and its figure for each count, top to bottom and `pitch` inches apart. `look` is for `Axes.barh`."""
    chart, axes = new_chart(title, note, x=x, size=(8, 0.8 + pitch * len(counts)))
    bars = axes.barh(list(counts), list(counts.values()), **look)
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=4, size=9, color=INK)
    axes.set_label("; ".join(f"{name}: {count:,}" for name, count in counts.items()))  # for the alt text
    axes.set(ylim=(len(counts) - 0.4, -0.6), xmargin=0.1)
    axes.grid(visible=False)
    return chart


def interval_chart(
    title: str, note: str, estimates: Mapping[str, "Estimate"], *, x: str = "", reference: float | None = None
) -> Chart:
    """A dot and its interval for each estimate, top to bottom, against a dashed line at `reference`."""
    chart, axes = new_chart(title, note, x=x, size=(8, 0.85 + 0.38 * len(estimates)))
    draw_intervals(axes, estimates, reference=reference)
    return chart


def draw_intervals(axes: Axes, estimates: Mapping[str, "Estimate"], *, reference: float | None = None) -> None:
    """The panel of `interval_chart`. A dot is hollow if its interval holds the reference."""
    for row, estimate in enumerate(estimates.values()):
        draw_interval(axes, row, estimate, is_clear=reference is None or not estimate.covers(reference))
        axes.text(1.02, row, estimate.brief, transform=axes.get_yaxis_transform(), va="center", size=9, color=INK)
    axes.set_label("; ".join(f"{name}: {estimate.brief}" for name, estimate in estimates.items()))  # for the alt text
    if reference is not None:
        axes.axvline(reference, color=MUTED, linestyle="--", linewidth=1)
    if any(estimate.percent for estimate in estimates.values()):
        is_signed = any(estimate.signed for estimate in estimates.values())
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol="" if is_signed else "%"))
    axes.locator_params(axis="x", nbins=6)
    axes.set_yticks(range(len(estimates)), list(estimates), parse_math=False)
    axes.set_ylim(len(estimates) - 0.4, -0.6)


def draw_interval(axes: Axes, row: int, estimate: "Estimate", *, is_clear: bool = True, scale: float = 1) -> None:
    ends = [estimate.low * scale, estimate.high * scale]
    axes.plot(ends, [row, row], color=SERIES[0], linewidth=2, marker="|", markersize=8)
    axes.plot(estimate.value * scale, row, "o", color=SERIES[0], markerfacecolor=SERIES[0] if is_clear else PAPER)


def _wrap(text: str, inches: float, size: float, weight: str) -> list[str]:
    room = (inches - 3 * _EDGE) * 72 / size  # an edge to spare, as letters are fitted to whole pixels
    lines: list[str] = []
    for word in text.split():
        if lines and sum(_advance(letter, weight) for letter in f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=1024)
def _advance(letter: str, weight: str) -> float:
    """The letter's width as a multiple of the font's size."""
    font = get_font(findfont(FontProperties(weight=weight)))
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 2**16 / 100
