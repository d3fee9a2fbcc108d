import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from onelib import doubleup, records
from onelib.doubleup.engine.cards import DEFAULT_DECK
from onelib.doubleup.engine.deck_files import deck_from_bytes
from tests.doubleup.random_play import OWN_DECK

SAMPLE = Path(__file__).with_name("deck.csv")
CLEAN = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(CLEAN.splitlines()))


def joined(rows, delimiter=","):
    return "\n".join(delimiter.join(row) for row in rows)


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(content)
    return content.getvalue()


AS_PEOPLE_SAVE_IT = {
    "semicolons": joined(ROWS, ";").encode(),
    "tabs": joined(ROWS, "\t").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": joined(ROWS, "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "capitals": CLEAN.upper().encode(),
    "stray spaces": joined(ROWS, " , ").encode(),
    "quotes": joined([[f'"{cell}"' for cell in row] for row in ROWS], ", ").encode(),
    "colour": CLEAN.replace("color", "Colour").encode(),
    "any order": joined([row[::-1] for row in [ROWS[0], *ROWS[:0:-1]]]).encode(),
    "extra columns": joined([["note", *row, "café; worn"] for row in ROWS]).encode("cp1252"),
    "a title": ("My deck; counted, twice\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n").encode(),
    "2.0": CLEAN.replace(",2", ",2.0").encode(),
    "2,0": joined(ROWS, ";").replace(";2", ";2,0").encode(),
    "2E+00": CLEAN.replace(",2", ",2E+00").encode(),
    "full-width": CLEAN.replace("square", "ｓｑｕａｒｅ").replace("2", "２").encode(),
    "a total": (CLEAN + "Total,,,108\n").encode(),
    "an unclosed quote": CLEAN.replace("red,wild,,1", 'red,wild,,1,"bent corner').encode(),
    "an unclosed quote in the title": ("\"Anna's deck\n" + CLEAN).encode(),
    "ditto marks": joined([[*row, '"' if 5 <= at <= 6 else ""] for at, row in enumerate(ROWS)]).encode(),
    "a note of two lines": joined([['"worn,\nand bent"', *row] for row in ROWS]).encode(),
    "xlsx": workbook([["About this deck"]], [["My deck"], [], *ROWS]),
}


def test_the_sample_is_the_default_deck():
    assert doubleup.read_deck(SAMPLE) == DEFAULT_DECK
    assert doubleup.Rules(deck=doubleup.read_deck(str(SAMPLE))[::-1]) == doubleup.Rules()


@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_files_as_people_save_them_give_the_same_deck(content):
    assert deck_from_bytes(content) == DEFAULT_DECK


@pytest.mark.parametrize("name", ["deck.csv", "deck.XLSX"])
@pytest.mark.parametrize("deck", [DEFAULT_DECK, OWN_DECK], ids=["default", "own"])
def test_what_is_written_reads_back(tmp_path, name, deck):
    doubleup.write_deck(tmp_path / name, deck)
    assert doubleup.read_deck(tmp_path / name) == deck


def test_new_names_get_letters_of_their_own_and_default_names_keep_theirs():
    text = CLEAN.replace("red", "black").replace("orange", "white").replace("purple", "brown")
    rules = doubleup.Rules(deck=deck_from_bytes(text.replace("5,square", "5,star").encode()))
    assert rules.legend.colors == {"yellow": "Y", "green": "G", "blue": "B", "black": "L", "brown": "N", "white": "H"}
    assert rules.legend.symbols == {"triangle": "t", "circle": "c", "square": "s", "star": "a"}
    state = doubleup.position(["L5a W-white", "G2s"], "N5a", rules=rules)
    assert state.play("symbol l5a").stack == 1
    assert str(state.play("wild w-white=h4").rule) == "W-white=H4"


@pytest.mark.parametrize(
    ("row", "quoted"),
    [
        ("red,11,circle,1", "'11'"),
        ("red,2.5,circle,1", "'2.5'"),
        ("red,two,circle,1", "'two'"),
        ("red,2,circle,-1", "'-1'"),
        ("red,2,circle,", "count ''"),
        ('red,2,circle,"1,000"', "'1,000'"),
        ("red,2,circle,99999999999", "'99999999999'.*limit"),
        ("red,2,,1", "symbol ''"),
        ("red,1,circle,1", "'circle'"),
        ("any,wild,circle,1", "'circle'"),
        ("any,2,circle,1", "'any'"),
        ("red,even,,1", "'red'"),
        ("Rde,2,circle,1", "'Rde'.*six colours"),
        ("=1+1,2,circle,1", "'=1\\+1'"),
    ],
)
def test_a_bad_row_is_given_by_number_and_quoted(row, quoted):
    lines = ["A title", "", *CLEAN.splitlines()]
    with pytest.raises(ValueError, match=f"^Row 6: .*{quoted}"):
        deck_from_bytes("\n".join([*lines[:5], row, *lines[5:]]).encode())


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", content)
    return packed.getvalue()


BAD_FILES = {
    "no header row": b"",
    "no column 'count'": CLEAN.replace("count", "amount").encode(),
    "'color' twice": CLEAN.replace("count", "count,colour").encode(),
    "no numbered cards": b"color,number,symbol,count\n",
    "the table has 5": joined(row for row in ROWS if row[0] != "red").encode(),
    "limit of 2,000,000 bytes": b"x" * 2_000_001,
    "limit of 20,000 rows": b"\n" * 30_000,
    "unpacks to more": zipped(bytes(20_000_001)),
    "not a readable .xlsx": workbook(ROWS)[:-200],
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(100),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(words):
    with pytest.raises(ValueError, match=words):
        deck_from_bytes(BAD_FILES[words])


@pytest.mark.parametrize("name", ["लाल", "เขียว", "İnci", "Grün"])
def test_a_colour_may_be_named_in_any_script(name):
    deck = deck_from_bytes(CLEAN.replace("red", name).encode())
    match = doubleup.simulate(1, rules=doubleup.Rules(deck=deck), bots="random").match(0)
    assert name.lower() in match.state.rules.legend.colors
    assert records.loads(records.dumps(match)).state == match.state
