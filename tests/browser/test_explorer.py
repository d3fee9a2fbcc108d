import networkx as nx
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE
from tests.oneup.graph_cases import LESSON

SOON = {"timeout": PATIENCE * 1000 / 5}


def test_a_reader_deepens_the_graph_clicks_a_dot_goes_on_and_saves(lab):
    position = f"oneup.position({LESSON.diagram!r}, counter=4)"
    page = lab.open([f"from onelib import oneup, widgets\nwidgets.GraphExplorer({position}, depth=1)"])
    explorer = page.locator(".onelib")
    nodes = explorer.locator('[data-action="node"]')
    expect(nodes).to_have_count(10, **SOON)

    explorer.get_by_role("slider").press("ArrowRight")
    expect(nodes).to_have_count(67, **SOON)

    dot = explorer.locator(f'[data-value="2 {LESSON.play("b2-c2").play("b3-b2").diagram}"]')
    dot.click()
    expect(explorer).to_contain_text("After b2-c2 and b3-b2.", **SOON)
    dot.click()
    expect(explorer).to_contain_text("Red can win in 2 moves", **SOON)

    with page.expect_download() as download:
        explorer.get_by_role("button", name="Save as GraphML").click()
    assert len(nx.read_graphml(download.value.path())) == nodes.count()
