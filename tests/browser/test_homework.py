from playwright.sync_api import expect

from onelib.panels.homework import MarkingPanel
from tests.homework.students import handed_in
from tests.homework.test_marking import zipped

CELLS = [
    "from onelib import widgets\nwidgets.SearchByHand()",
    "widgets.Check.exercise('02 exercise 1', 12)",
    "widgets.HandIn()",
    "widgets.Marking()",
]


def test_homework_goes_from_a_students_clicks_to_the_teachers_csv(lab, tmp_path):
    page = lab.open(CELLS, height=1600)
    search, hand_in, marking = (page.locator(".onelib").nth(number) for number in range(3))
    search.locator("svg [data-value=a2]").click()
    expect(search).to_contain_text("You hold a2")
    search.locator("svg [data-value=e4]").click()
    expect(search).to_contain_text("e4 is not joined to a2")

    hand_in.get_by_label("Your name").fill("=Zoë")
    with page.expect_download() as download:
        hand_in.get_by_text("Download my homework").click()
    files = [tmp_path / name for name in (download.value.suggested_filename, "al.zip", "cut.json")]
    download.value.save_as(files[0])
    files[1].write_bytes(zipped({"al.ipynb": bytes(12_000_000), "al.json": handed_in("Al", [12, 6])}))
    files[2].write_bytes(handed_in("Bo")[:50])

    # A real drop, as from the desktop, which JupyterLab must leave to the panel.
    zone, browser = marking.locator(".ol-drop"), page.context.new_cdp_session(page)
    zone.scroll_into_view_if_needed()
    box, data = zone.bounding_box(), {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 40, "y": box["y"] + 20, "data": data})
    expect(marking).to_contain_text("12 (2 students)", timeout=30_000)
    expect(marking).to_contain_text("added a hole that is no neighbour (1 student)")
    expect(marking).to_contain_text("cut.json was not read")

    with page.expect_download() as download:
        marking.get_by_text("Download the CSV").click()
    rows = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [
        ['"\'=Zoë"', '"homework-Zoë.json"', "0"],
        ['"Al"', '"al.zip/al.json"', "1"],
    ]


def test_the_names_stay_readable_while_a_phone_scrolls_the_marks(show):
    panel = MarkingPanel()
    panel.marks.add("al.json", handed_in("Al" * 20, [12, 6]))
    panel.refresh()
    table = show(panel, width=320).locator(".ol-marks")
    table.scroll_into_view_if_needed()
    assert table.evaluate("table => (table.parentElement.scrollLeft = 999, table.parentElement.scrollLeft)") > 0
    first_cells = table.locator("tr > :first-child")
    assert {round(cell.bounding_box()["width"]) for cell in first_cells.all()} <= set(range(130))
    assert first_cells.evaluate_all(
        """cells => cells.every(cell => {
            const box = cell.getBoundingClientRect();
            return [...Array(10).keys()].every(
                step => document.elementFromPoint(box.x + (step + 0.5) * box.width / 10, box.bottom - 12) === cell);
        })"""
    )
