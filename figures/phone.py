"""Photograph a built site at a phone's size, for the README: python figures/phone.py FOLDER"""

import io
import sys
from pathlib import Path

from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).parents[1]))

from onelib.site.servers import FolderServer
from tests.browser.lab import chromium
from tests.browser.site import Phone
from tests.site.tabs import ask_the_referee, play_on, start_game
from tests.site.test_servers import running

RIM, GAP = 12, 24


def screens(phone):
    phone.wait()
    yield "light"
    start_game(phone, "doubleup")
    play_on(phone, "doubleup", most=1)
    yield "dark"
    ask_the_referee(phone, "oneup", "b2-a1")
    yield "light"


def photograph(phone, scheme):
    phone.page.emulate_media(color_scheme=scheme)
    phone.page.evaluate("() => { document.activeElement.blur(); scrollTo(0, 0); }")
    phone.page.wait_for_timeout(800)  # until the last tap's highlight has faded
    screen = Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))
    case, corners = Image.new("RGBA", (screen.width + 2 * RIM, screen.height + 2 * RIM)), Image.new("L", screen.size)
    ImageDraw.Draw(case).rounded_rectangle((0, 0, case.width - 1, case.height - 1), 34, "#30343c")
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *screen.size), 34 - RIM, 255)
    case.paste(screen, (RIM, RIM), corners)
    return case


if __name__ == "__main__":
    with running(FolderServer(("127.0.0.1", 0), Path(sys.argv[1]))) as server, chromium() as browser:
        phone = Phone(browser, server.url)
        phones = [photograph(phone, scheme) for scheme in screens(phone)]
    step = phones[0].width + GAP
    row = Image.new("RGBA", (step * len(phones) - GAP, phones[0].height))
    for place, picture in enumerate(phones):
        row.paste(picture, (place * step, 0))
    row.save(Path(__file__).with_name("phone.png"), optimize=True)
