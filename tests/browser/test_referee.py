from playwright.sync_api import expect

from onelib.doubleup.decks import deck_csv

CELLS = [
    "from onelib.widgets import DoubleUpReferee, OneUpReferee, OwnComponents\n"
    "box = OwnComponents()\nOneUpReferee(components=box)",
    "DoubleUpReferee(components=box)",
    "box",
]


def test_disputes_are_settled_on_a_phone_with_an_uploaded_deck(lab, tmp_path):
    page = lab.open(CELLS, width=400)
    board, table, box = (page.locator(".onelib").nth(place) for place in range(3))

    def settle():
        expect(page.locator(".onelib[data-busy]")).to_have_count(0)
        assert page.evaluate("[...document.querySelectorAll('.onelib')].every(p => p.scrollWidth <= p.clientWidth)")

    def click(panel, *names):
        for name in names:
            panel.get_by_role("button", name=name).first.click()
            settle()

    # Red slid b1 to a1 with the first of two moves. May it slide back?
    click(board, "b1, yellow", "a1, access square", "Moves left: one less")
    board.get_by_label("The last move").select_option("b1-a1")
    click(board, "Try a move", "a1, access square")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(board.get_by_role("alert")).to_contain_text("Not allowed, by our reading.")
    expect(board.locator(".ol-culprit")).to_have_count(2)
    board.get_by_text("Ruling: No reversing").click()
    expect(board.get_by_text("Our reading", exact=True)).to_be_visible()
    click(board, "Play it that way")
    expect(board).to_contain_text("Green is next")

    with page.expect_download() as download:
        click(box, "Download the table")
    assert download.value.path().read_text(encoding="utf-8") == deck_csv()
    deck = tmp_path / "deck.csv"
    deck.write_text(deck_csv().replace("purple", "pink").replace(",", ";"), encoding="utf-16")
    box.get_by_label("Upload a deck").set_input_files(deck)
    expect(box).to_contain_text("I pink")

    rule = table.get_by_role("textbox", name="The rule")
    rule.clear()
    rule.press_sequentially("b1 i7c")
    click(table, "Clear Player 1's hand", "Add to Player 1's hand", "green", "green 7 triangle", "Try a move")
    click(table, "green 7 triangle", "Number")
    expect(table.get_by_role("alert")).to_contain_text("The rule is 17, not 7.")
