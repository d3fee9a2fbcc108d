import pytest

from onelib.core.files import decode

TEXTS = [
    "*...*\n.....\n.....\n*...*\n",
    "*…*\n…..\n…..\n*…*\n",
    "color;number;symbol;count\r\ngrün;2;carré;1\r\n",
    '{"format": "onelib-progress", "sections": {"student/name": {"name": "Zoë O’Brien"}}}\n',
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    for text in (*TEXTS, *(f"{text}\n" for text in TEXTS)):  # any even number of bytes could be UTF-16
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(encoding):
    for text in (*TEXTS, "4x5", "ÅÄÖ\n*...*", '{"name": "Łukasz 王 🎲"}'):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["Zoë:\n*####*\n#....#\n#....#\n*####*\n", '{"a": "绊挂朝版", "name": "Zoë"}', "·····"]
)
def test_utf_8_is_never_taken_for_the_windows_encoding(text):
    assert decode(text.encode()) == text


def test_any_bytes_are_some_text():
    assert decode(b"") == "" and len(decode(bytes(range(1, 256)))) == 255
