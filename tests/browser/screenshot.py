"""The README's picture: both games under way in real JupyterLab. figures/refresh.py takes it."""

import tempfile

from tests.browser.games import click
from tests.browser.lab import Lab, chromium

CELL = """from ipywidgets import GridBox
from onelib import doubleup, oneup, widgets
board = widgets.OneUpGame(oneup.position("PGRGP/YYPRY/.R..Y/.GRPG", counter=4), seats=["you", "strong"])
table = widgets.DoubleUpGame(doubleup.deal(3, seed=11))
GridBox([board, table], layout={"grid_template_columns": "1fr 1fr", "grid_gap": "2em"})"""


def take_screenshot(path):
    with tempfile.TemporaryDirectory() as work, chromium() as browser, Lab(browser, work).running() as lab:
        page = lab.open([CELL], width=1280, height=1000)
        board, table = page.locator(".onelib").nth(0), page.locator(".onelib").nth(1)
        click(board, "board.hole", "b2")
        click(table, "table.card", "0")
        page.mouse.move(0, 0)
        area, surface = page.locator(".jp-OutputArea-output").first, table.locator(".ol-play-area").bounding_box()
        clip = area.bounding_box() | {"y": surface["y"] - 4, "height": surface["height"] + 8}
        page.screenshot(path=path, animations="disabled", clip=clip)
        lab.close_pages()
