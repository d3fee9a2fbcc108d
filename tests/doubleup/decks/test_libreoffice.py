"""Files that LibreOffice saved. `python -m tests.doubleup.decks.test_libreoffice` has it save them again."""

import subprocess
import tempfile
from itertools import groupby
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from onelib import doubleup
from onelib.doubleup.engine.cards import DEFAULT_DECK
from tests.doubleup.decks.test_deck_files import CARDS, CLEAN, OLD_DRAFT, PLAIN, WILDS
from tests.doubleup.random_play import deck_from_bytes

SAVED = Path(__file__).with_name("libreoffice")
ACCENTED = deck_from_bytes(CLEAN.replace("green", "grün").replace("square", "carré").encode())


@pytest.mark.parametrize("name", ["counted.xlsx", "counted.csv", "counted.txt", "sheets.xlsx"])
def test_a_box_as_someone_counted_it(name):
    assert doubleup.read_deck(SAVED / name) == DEFAULT_DECK


def test_our_template_keeps_its_accents_when_opened_and_saved():
    assert doubleup.read_deck(SAVED / "template.xlsx") == ACCENTED


def test_its_own_format_is_named():
    with pytest.raises(ValueError, match=r"is an \.ods.*Save it as \.xlsx"):
        doubleup.read_deck(SAVED / "counted.ods")


def counted():
    """A title, merged colours, dashes, an AutoSum, a note, and shading far below them."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Zoë's box"])
    sheet.merge_cells("A1:E1")
    sheet.append(["Colour:", "Number (1–10)", "Symbol\n(if any)", "How many?", "Notes"])
    for _, rows in groupby(CARDS, lambda row: row[0]):
        top = sheet.max_row + 1
        for color, number, symbol, count in rows:
            sheet.append([color.title(), int(number) if number.isdigit() else number, symbol or "–", int(count)])
        sheet.merge_cells(f"A{top}:A{sheet.max_row}")
    sheet["E5"] = "bent, but there"
    sheet.append([None, None, None, f"=SUM(D3:D{sheet.max_row})"])
    sheet.append(["Counted twice, on 3 March"])
    for place in ("A200", "XFD3", "D30000"):
        sheet[place].fill = PatternFill("solid", fgColor="FFEEAA")
    return book


def sheets():
    book = openpyxl.Workbook()
    for name, rows in (("Draft", OLD_DRAFT), ("Cards", PLAIN), ("Wilds", WILDS)):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["Draft"].sheet_state = "hidden"
    return book


def save_again(folder):
    counted().save(folder / "counted.xlsx")
    sheets().save(folder / "sheets.xlsx")
    doubleup.write_deck(folder / "template.csv", ACCENTED)
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--outdir", SAVED]
    for kind, names in {
        "xlsx": ["counted.xlsx", "sheets.xlsx", "template.csv"],
        "ods": ["counted.xlsx"],
        "csv": ["counted.xlsx"],
        "txt:Text - txt - csv (StarCalc):59,34,1": ["counted.xlsx"],  # semicolons, in the Windows encoding
    }.items():
        subprocess.run([*office[:3], "--convert-to", kind, *office[3:], *names], cwd=folder, check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_again(Path(scratch))
