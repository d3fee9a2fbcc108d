import csv
import io
import zipfile
from itertools import groupby, pairwise, zip_longest
from pathlib import Path

import openpyxl
import pytest

from onelib import doubleup, records
from onelib.doubleup.decks import read_table
from onelib.doubleup.engine.cards import DEFAULT_DECK
from tests.doubleup.random_play import OWN_DECK, deck_from_bytes

SAMPLE = Path(__file__).with_name("deck.csv")
CLEAN = SAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(CLEAN.splitlines()))
HEADER, *CARDS = ROWS
PLAIN = [HEADER, *(row for row in CARDS if row[1].isdigit())]
WILDS = [HEADER, *(row for row in CARDS if not row[1].isdigit())]
ONE_EACH = [row[:3] for row in CARDS for _ in range(int(row[3]))]
OLD_DRAFT = [HEADER, *([*row[:3], "3"] for row in CARDS)]


def joined(rows, delimiter=","):
    return "\n".join(delimiter.join(row) for row in rows)


def workbook(*sheets, hidden=(), merged=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    for area in merged:
        sheet.merge_cells(area)
    book.save(content)
    return content.getvalue()


def edited(book, *changes):
    """The workbook with some of its XML replaced, as other programs write it."""
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(content, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            for old, new in changes:
                part = part.replace(old, new)
            target.writestr(name, part)
    assert content.getvalue().count(changes[0][1])
    return content.getvalue()


def headed(header):
    return (header + CLEAN[CLEAN.index("\n") :]).encode()


def written_once(rows, column):
    """As a merged column is saved in a CSV."""
    return [
        [*row[:column], "", *row[column + 1 :]] if above[: column + 1] == row[: column + 1] else row
        for above, row in pairwise([[], *rows])
    ]


def with_subtotals(label):
    rows = [HEADER]
    for color, group in groupby(CARDS, lambda row: row[0]):
        listed = list(group)
        rows += [[color.title()], *listed, [label.format(color), "", "", str(sum(int(row[3]) for row in listed))]]
    return joined(rows).encode()


AS_PEOPLE_SAVE_IT = {
    "semicolons": joined(ROWS, ";").encode(),
    "tabs": joined(ROWS, "\t").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": joined(ROWS, "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "a note in the old Mac encoding": (CLEAN + "Compté par Hélène\n").encode("mac-roman"),
    "Strict Open XML": edited(
        workbook(ROWS),
        (b"schemas.openxmlformats.org/spreadsheetml/2006/", b"purl.oclc.org/ooxml/spreadsheetml/"),
        (b"schemas.openxmlformats.org/officeDocument/2006/", b"purl.oclc.org/ooxml/officeDocument/"),
    ),
    "a style that openpyxl refuses": edited(workbook(ROWS), (b'<family val="2"', b'<family val="34"')),
    "a vast merged area": edited(workbook(ROWS, merged=["F1:G1"]), (b"F1:G1", b"F1:XFD1048576")),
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
    "AutoSum": (CLEAN + ",,,108\n").encode(),
    "AutoSum on every column": (CLEAN + ",456,,108\n").encode(),
    "a sum never worked out": workbook([*ROWS, ["", "", "", "=SUM(D2:D100)"]]),
    "totals in words": (CLEAN + "Total cards,,,108\n,,GRAND TOTAL:,108\nTotal: 108 cards\nWilds,,,12").encode(),
    "a total at the top": joined([HEADER, ["All cards", "", "", "108"], *CARDS]).encode(),
    "sections with subtotals": with_subtotals("Total {}"),
    "bare subtotals": with_subtotals(""),
    "notes": (CLEAN.replace("\nblue,1", "\n# red 7 is bent\nblue,1") + "\nBy Al, 3 March, twice\n").encode(),
    "a note that names the columns": ("A row has a colour, number, symbol and count\n" + CLEAN).encode(),
    "punctuation in the header": headed("Colour:,Number (1-10 or wild),Symbol [if any]?,*Count*"),
    "other words in the header": headed("Card colour,Value,Shape,How many?"),
    "number of cards": headed("Suit,Card number,Icon,Number of cards"),
    "short headings": headed("Col.,No.,Sym.,#"),
    "run-together headings": headed("CardColor,#,CardSymbol,Cards in the box"),
    "a header of two rows": workbook([["Card", "", "", "Qty"], HEADER[:3], *CARDS], merged=["A1:C1", "D1:D2"]),
    "Markdown": joined([["", *row, ""] for row in (HEADER, ["---"] * 4, *CARDS)], " | ").encode(),
    "cards that are not played": (CLEAN + "Instruction card,,,1\nBlank cards,,,2\nWild,,,12").encode(),
    "the header again": joined([*ROWS[:50], HEADER, *ROWS[50:]]).encode(),
    "dashes": CLEAN.replace(",1,,", ",1,–,").replace(",,", ",n/a,").replace("any", "—").encode(),
    "other words for wilds": CLEAN.replace("any,even", "Wild,Wild (even)").replace(",wild", ",Wild card").encode(),
    "counts with words": CLEAN.replace(",2\n", ",x2\n").replace(",1\n", ",1 card (bent)\n").encode(),
    "plurals": CLEAN.replace("square", "squares", 1).replace("circle", "Circles").replace("red", "reds", 1).encode(),
    "drawn symbols": CLEAN.replace("square", "■").replace("circle", "○").encode(),
    "a row for each card": joined([HEADER[:3], *ONE_EACH]).encode(),
    "numbered rows": joined([["#", *HEADER[:3]], *([str(at), *row] for at, row in enumerate(ONE_EACH, 1))]).encode(),
    "the counts left empty": joined([HEADER, *ONE_EACH]).encode(),
    "each colour written once": joined(written_once(ROWS, 0)).encode(),
    "each number written once": joined(written_once(ROWS, 1)).encode(),
    "a colour by ditto marks": workbook([*ROWS[:2], ['"', *ROWS[2][1:]], *ROWS[3:]]),
    "merged cells": workbook([["My deck"], *ROWS], merged=["A1:D1", "A3:A8", "B4:B5"]),
    "thousands of empty rows": (CLEAN + ",,,\n" * 25_000).encode(),
    "a hidden draft first": workbook(OLD_DRAFT, ROWS, hidden=[0]),
    "a copy of the sheet": workbook(ROWS, ROWS[:1] + ROWS[:0:-1]),
    "a summary sheet": workbook([["Colour", "Count"], ["red", "17"], ["Wilds", "12"]], ROWS),
    "wilds on a second sheet": workbook(PLAIN, WILDS),
    "those with no symbol column": workbook(PLAIN, [[*row[:2], row[3]] for row in WILDS]),
    "those with no header": workbook(PLAIN, WILDS[1:]),
    "wilds below, in other columns": joined([*PLAIN, ["Wilds"], *(row[::-1] for row in WILDS)]).encode(),
    "wilds at the side": joined([*a, "", *b] for a, b in zip_longest(PLAIN, WILDS, fillvalue=[])).encode(),
    "at the side and lower": joined(
        [*a, "", *b] for a, b in zip_longest(PLAIN, [[], [], *WILDS], fillvalue=[])
    ).encode(),
}


def test_the_sample_is_the_default_deck():
    assert doubleup.read_deck(SAMPLE) == DEFAULT_DECK
    assert doubleup.Rules(deck=doubleup.read_deck(str(SAMPLE))[::-1]) == doubleup.Rules()


@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_files_as_people_save_them_give_the_same_deck(content):
    reading = read_table(content)
    assert (reading.cards, reading.doubts) == (DEFAULT_DECK, [])


def test_what_is_passed_over_or_put_right_is_noted():
    rows = [*PLAIN, ["See the lid"]]
    rows[2] = [*rows[2][:2], "squares", "1"]
    notes = " ".join(read_table(workbook(OLD_DRAFT, rows, WILDS, [["Al's"]], hidden=[0])).notes)
    for words in ("'S0' is hidden", "'S3' has no table", "'squares' was read as 'square'", "2 tables", "See the lid"):
        assert words in notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "Total,,,110", "Row 101 gives a total of 110, but the rows add up to 108"),
        (CLEAN.replace("square", "box", 1), "Row 3 is the only one with the symbol 'box'"),
    ],
    ids=["total", "symbol"],
)
def test_a_likely_mistake_is_warned_of(tmp_path, text, words):
    (tmp_path / "deck.csv").write_bytes(text.encode())
    with pytest.warns(UserWarning, match=words):
        assert len(doubleup.read_deck(tmp_path / "deck.csv")) == 108


@pytest.mark.parametrize("names", [("star", "heart", "moon"), ("shape 1", "shape 2", "shape 3"), ("a", "b", "ab")])
def test_symbols_that_differ_are_kept_apart(names):
    text = CLEAN.replace("triangle", names[0]).replace("circle", names[1]).replace("5,square", f"5,{names[2]}")
    assert len({card.symbol for card in deck_from_bytes(text.encode())} - {""}) == 4


def test_a_template_with_accents_has_the_mark_by_which_excel_knows_utf_8(tmp_path):
    deck = deck_from_bytes(CLEAN.replace("green", "grün").encode())
    doubleup.write_deck(tmp_path / "deck.csv", deck)
    assert (tmp_path / "deck.csv").read_bytes().startswith(b"\xef\xbb\xbfcolor,")
    assert doubleup.read_deck(tmp_path / "deck.csv") == deck


def test_a_deck_of_few_colours_reads_back(tmp_path):
    doubleup.write_deck(tmp_path / "deck.csv", ["R1", "G2c", "W"])
    with pytest.warns(UserWarning, match="no hand can be a rainbow"):
        assert doubleup.read_deck(tmp_path / "deck.csv") == doubleup.Rules(deck="R1 G2c W").cards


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
        ("red,2,circle,n/a", "'n/a'"),
        ("red,2,circle,", "count ''"),
        ('red,2,circle,"1,000"', "'1,000'"),
        ("red,2,circle,99999999999", "'99999999999'.*limit"),
        ("red,2,,1", "symbol ''"),
        ("red,1,circle,1", "'circle'"),
        ("any,wild,circle,1", "'circle'"),
        ("any,2,circle,1", "'any'"),
        ("red,even,,1", "'red'"),
        ("Rde,2,circle,1", "'Rde'.*six colours"),
        ("red,2,sqaure,1", "'sqaure' looks like a slip for 'square'"),
        ("red,2,tri,1", "'tri' looks like a slip for 'triangle'"),
        (",2,circle,1", "colour ''"),
        ("red,,circle,1", "number ''"),
        ("red,,,1", "'1' is for no card"),
        (",,,107", "'107' is for no card.*add up to 108"),
        ("red,two,circle,one", "'two'"),
        ("red;7;circle;1", "number ''"),
        (",red,7,circle,1", "'red'"),
        (",,,,,red,7,circle,1", "number ''"),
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
    "no column 'count'": CLEAN.replace("count", "Stück").encode(),
    "no column 'symbol'": CLEAN.replace("symbol", "Zeichen").encode(),
    "no column 'number' or 'symbol'": headed("colour;a;b;count"),
    "Row 2: the count ''": joined([HEADER, *(row[:3] for row in CARDS)]).encode(),
    "'count' twice": headed("color,number,symbol,Count (Al),Count (Bo)"),
    "'S1' has a card that is also in the table at row 1 of the sheet 'S0'": workbook(ROWS, OLD_DRAFT),
    "two tables differ": joined([*ROWS, *OLD_DRAFT]).encode(),
    "hidden sheet 'S1' has cards that no other has": workbook(PLAIN, WILDS, hidden=[1]),
    "only deck is on the sheet 'S0', which is hidden": workbook(ROWS, hidden=[0]),
    "'S1' seems to list wilds": workbook(PLAIN, [["Even wild", "2"]]),
    "Row 2 of the sheet 'S1' seems": workbook([*PLAIN, *WILDS[1:7]], [["Kind", "Count"], ["even", "2"]]),
    "has no header row with": joined(CARDS).encode(),
    "limit of 200 tables": joined([HEADER * 50] * 5).encode(),
    "Row 3 of the sheet 'S1': the count 'x'": workbook(PLAIN, [*WILDS[:2], ["blue", "wild", "", "x"]]),
    "Row 2: the count '=1\\+1'": workbook([HEADER, [*CARDS[0][:3], "=1+1"], *CARDS[1:]]),
    "Row 4: the count is merged": workbook(ROWS, merged=["D3:D4"]),
    "could mean 'purple', as above, or any": joined([*written_once(PLAIN, 0), ["", "wild", "", "2"]]).encode(),
    "'rde' looks like a slip for 'red'": joined(row for row in ROWS if row[0] != "blue")
    .replace("red", "rde", 1)
    .encode(),
    "'color' twice": CLEAN.replace("count", "count,colour").encode(),
    "no numbered cards": b"color,number,symbol,count\n",
    "the table has 5": joined(row for row in ROWS if row[0] != "red").encode(),
    "limit of 2,000,000 bytes": b"x" * 2_000_001,
    "limit of 20,000 rows": b"a,b\n" * 30_000,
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
