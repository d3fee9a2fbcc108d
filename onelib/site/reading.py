"""The exported notebooks and manual, made light enough to keep offline and given a way back to the games."""

import base64
import io
import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import lxml.html
from lxml.html import HtmlElement
from PIL import Image

from onelib.site.shell import READING, Files, digest, web_file

_WIDEST = 780  # pixels: two to each point of a phone's width
# AVIF makes a chart little more than half the size, but older Pillows lack it.
_HAS_AVIF = ".avif" in Image.registered_extensions()
_FORMAT, _SETTINGS = ("avif", {"quality": 34, "speed": 8, "max_threads": 1}) if _HAS_AVIF else ("webp", {"quality": 45})
_NAVIGATION = '<nav><a href="{up}../#more">‹ Games</a>{note}<a href="{up}index.html">Contents</a></nav>'
# The notebooks that a rules page sends its reader to, and the page of the site that does the same.
_LIVE = {
    "01_oneup_rules.html": "learn",
    "04_doubleup_rules.html": "learn",
    "08_referee.html": "referee",
    "08_referee.html#Reference-cards": "card",
}


def parsed(page: bytes) -> HtmlElement:
    return lxml.html.document_fromstring(page, lxml.html.HTMLParser(encoding="utf-8", huge_tree=True))


def serialized(page: HtmlElement) -> bytes:
    return bytes(lxml.html.tostring(page, doctype="<!doctype html>", encoding="utf-8"))


def png_in(image: HtmlElement) -> bytes:
    """The PNG that an <img> holds in its address, or no bytes."""
    kind, _, content = image.get("src", "").partition(",")
    return base64.b64decode(unquote(content)) if kind == "data:image/png;base64" else b""


def reading_files(exported: Files, *, compresses: bool = True) -> Files:
    """Compressing the pictures takes most of the time, and is of no use on this machine's own server."""
    pages: Files = {}
    pictures: Files = {}
    for name, content in exported.items():
        page, up = parsed(content), "../" * name.count("/")
        for navigation in page.findall("body/nav"):
            navigation.drop_tree()
        note = "A still copy" * name.startswith("notebooks/")
        page.body.insert(0, lxml.html.fragment_fromstring(_NAVIGATION.format(up=up, note=note)))
        page.find("head/style").text += web_file("reading.css")
        page.head.append(lxml.html.Element("link", rel="icon", href=f"{up}../icon-192.png"))
        game = name.removeprefix("docs/rules-").removesuffix(".html").replace("-", "")
        for link in page.iterfind("body[@class='rules']//a[@href]"):
            if live := _LIVE.get(link.get("href").removeprefix("../notebooks/")):
                link.set("href", f"{up}../#{game}/{live}")
        for image in page.iter("img"):
            if png := png_in(image):
                path = f"pictures/{digest(png)}.{_FORMAT if compresses else 'png'}"
                pictures[path] = png
                image.set("src", up + path)
        pages[name] = serialized(page)
    if compresses:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            pictures = dict(zip(pictures, pool.map(_compressed, pictures.values()), strict=True))
    return {f"{READING}/{name}": content for name, content in (pictures | pages).items()}


def _compressed(png: bytes) -> bytes:
    drawn, content = Image.open(io.BytesIO(png)).convert("RGBA"), io.BytesIO()
    image = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("RGB")
    image.thumbnail((_WIDEST, image.height))
    image.save(content, _FORMAT, **_SETTINGS)
    return content.getvalue()
