"""Cards to print and cut out."""

from onelib.views.svg import escape, tag

# A quarter of the page fits within the margins of both A4 and Letter.
_STYLES = """
@page { margin: 10mm; }
body { display: grid; grid-template-columns: 94mm 94mm; justify-content: center; margin: 0; print-color-adjust: exact; }
body > div { box-sizing: border-box; min-height: 128mm; padding: 2mm; border: 1px dashed #999; break-inside: avoid; }
"""


def sheet(title: str, styles: str, *cards: str) -> str:
    """A page of HTML that needs nothing else, with the cards two across and a line to cut round each."""
    head = tag("head", '<meta charset="utf-8">', tag("title", escape(title)), tag("style", styles, _STYLES))
    return "<!doctype html>" + tag("html", head, tag("body", *(tag("div", card) for card in cards)), lang="en")
