"""The page round the panels: its HTML, scripts and icons. Both hosts serve these same files."""

import base64
import hashlib
import json
from collections.abc import Mapping
from importlib.resources import files
from string import Template
from typing import Any

from onelib.games import GAMES
from onelib.learn import progress
from onelib.panels.base import Panel
from onelib.site.pages import FRONT, PAGES, TABS, Page
from onelib.views import palette
from onelib.views.display import svg_to_png
from onelib.views.oneup.pictures import bearing_svg
from onelib.views.svg import escape, picture, placed, rect, tag

Files = dict[str, bytes]  # by path under the site's folder

NAME = "ONE UP and Double Up"
READING = "read"  # the folder of the notebooks and the manual

_SCRIPTS = ("page.js", "hosts.js", "storage.js", "worker.js")
_TO_READ = {
    "docs/rules-one-up.html": ("The rules of ONE UP", "In full, with our reading wherever the rulebook is silent."),
    "docs/rules-double-up.html": ("The rules of Double Up", "In full, with the questions that players ask."),
    "index.html": ("The notebooks and the manual", "Graphs, odds and strategy: what the games teach."),
}
_ICONS = {  # outlines on a square of 24
    "learn": "M12 6c-2-1.6-5-2-9-2v14c4 0 7 .4 9 2 2-1.6 5-2 9-2V4c-4 0-7 .4-9 2v14",
    "play": "M7 4v16l13-8z",
    "puzzles": "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    "referee": "M12 3v18m-4 0h8M5 6h14M5 6l-3 8a3.5 3.5 0 0 0 6 0zm14 0-3 8a3.5 3.5 0 0 0 6 0z",
    "more": "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
}


def web_file(name: str) -> str:
    return files("onelib.site").joinpath("web", name).read_text(encoding="utf-8")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def page_files(host: Mapping[str, Any]) -> Files:
    """`host` tells hosts.js where Python runs."""
    scripts = {name: web_file(name).encode() for name in _SCRIPTS}
    scripts["panel.js"] = Panel.script("export { render, save };").encode()
    guard = web_file("guard.js")
    folder = f"scripts-{digest(repr(scripts).encode())}"  # named by content, so that no cache can mix two builds
    scripts = {f"{folder}/{name}": content for name, content in scripts.items()}
    with progress.using(progress.Progress()):
        first = PAGES[FRONT].make()
    pages = {address: _described(page) for address, page in PAGES.items()}
    settings = {"host": host, "front": FRONT, "name": NAME, "pages": pages}
    index = Template(web_file("index.html")).substitute(
        name=NAME,
        styles=web_file("page.css"),
        panel_styles=first.styles(),
        first_exercise=first.markup,
        settings=json.dumps(settings).replace("<", "\\u003c"),
        scripts=folder,
        guard=guard,
        guard_hash=base64.b64encode(hashlib.sha256(guard.encode()).digest()).decode(),
        games="".join(
            _link(_under(key, "learn")[0].address, escape(game.title), data_game=key) for key, game in GAMES.items()
        ),
        tabs="".join(map(_tabs, GAMES)),
        siblings="".join(_siblings(game, tab) for game in GAMES for tab in TABS),
        more=_more(),
    )
    return {**scripts, **_app_files(), "index.html": index.encode()}


def _described(page: Page) -> dict[str, Any]:
    known = {"game": page.game, "tab": page.tab, "title": page.full_title}
    return known | {"shares": page.shares, "searches": page.searches}


def _under(game: str, tab: str) -> list[Page]:
    return [page for page in PAGES.values() if (page.game, page.tab) == (game, tab)]


def _link(address: str, *children: str, **more: object) -> str:
    return tag("a", *children, href=f"#{address}", **more)


def _tabs(game: str) -> str:
    links = []
    for tab, label in TABS.items():
        icon = tag("svg", tag("path", d=_ICONS[tab]), viewBox="0 0 24 24", aria_hidden=True)
        if tab == "more" or _under(game, tab):
            links.append(_link(tab if tab == "more" else _under(game, tab)[0].address, icon, label, data_tab=tab))
    is_hidden = game != PAGES[FRONT].game
    return tag("nav", *links, class_="tabs", data_game=game, aria_label=GAMES[game].title, hidden=is_hidden)


def _siblings(game: str, tab: str) -> str:
    links = [_link(page.address, escape(page.title)) for page in _under(game, tab)]
    is_needed = tab != "more" and len(links) > 1
    return tag("nav", *links, class_="siblings", data_under=f"{game} {tab}", hidden=True) if is_needed else ""


def _more() -> str:
    def card(href: str, title: str, about: str) -> str:
        return tag("a", tag("strong", escape(title)), tag("span", escape(about)), href=href)

    groups = {"Read": [card(f"{READING}/{path}", *words) for path, words in _TO_READ.items()]}
    headings = {key: f"Explore {game.title}" for key, game in GAMES.items()} | {"": "Yours"}
    for game, title in headings.items():
        groups[title] = [card(f"#{page.address}", page.title, page.about) for page in _under(game, "more")]
    return "".join(tag("h2", title) + tag("div", *cards, class_="cards") for title, cards in groups.items() if cards)


def _app_files() -> Files:
    """What a phone needs to put the page on its home screen. The bearings keep clear of a round mask."""
    bearings = [
        placed(24 + 36 * (at % 2), 24 + 36 * (at // 2), bearing_svg(color, width=38)) for at, color in enumerate("RYGP")
    ]
    icon = picture(120, 120, NAME, rect(0, 0, 120, 120, palette.FELT), *bearings)
    icons = {f"icon-{size}.png": svg_to_png(icon, zoom=size / 120) for size in (192, 512)}
    manifest = {
        "name": NAME,
        "short_name": "ONE UP",
        "start_url": "./",
        "display": "standalone",
        "background_color": palette.FELT,
        "theme_color": palette.FELT,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    return {**icons, "manifest.json": json.dumps(manifest, indent=1).encode()}
