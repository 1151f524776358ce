import gzip
import json
import random

import pytest

from bot.reading import export_reader
from rules.errors import Refusal

HEAD = '{"format": "tablerunner-server", "version": 1, '


def read(data):
    stream = export_reader.ExportReader(data, "tablerunner-server", 1, ())
    rows = [row for _, _, row in stream.rows(["rows"])]
    return stream.heading | {"rows": rows}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_reads_the_same_wherever_its_windows_end(monkeypatch, encoding, pack):
    chance = random.Random(1)
    rows = [
        {"text": "".join(chance.choices('a"\\{[é🎲]}', k=n)), "number": 4**n, "none": None}
        for n in range(30)
    ]
    document = json.loads(HEAD + '"part": 1234567}') | {"rows": rows, "last": 'a\\"'}
    for window in range(120, 160):
        monkeypatch.setattr(export_reader, "_CHUNK", window)
        text = json.dumps(document, indent=window % 3 or None, ensure_ascii=window % 2)
        assert read(pack(text.encode(encoding))) == document


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ('{"rows": [' + "[1], " * 500_000, "not a Tablerunner export"),
        (HEAD + '"rows": [' + "{},\n" * 200_000 + "  {,}]}", "line 200001, column 4"),
        (HEAD + '"rows": [{},]}', "not JSON"),
        ('["tablerunner-server"]', "not a Tablerunner export"),
        (HEAD + '"rows": [{"a": 1e999999999999999999999}]}', "far too long"),
        (HEAD + '"rows": [{' + "".join(f'"{n}": 0, ' for n in range(99)), "far too many fields"),
        (HEAD + '"rows": []} {}', "not JSON"),
        (HEAD + '"rows": [{"a": "b', "cut short"),
        (HEAD + '"rows": [', "cut short"),
        (HEAD + '"rows": [{"a": ' + "[" * 100_000, "nested"),
        (HEAD + '"rows": [], "rows": []}', "twice"),
        (HEAD + '"rows": [{"a": 1, "a": 2}]}', "twice"),
        (HEAD + '"rows": [{"a": ' + "1" * 5000 + "}]}", "far too long"),
        (HEAD + '"rows": [{"a": "' + "x" * 2**22 + '"}]}', "an entry of more than 1 MiB"),
        (HEAD + '"rows": [' + ("{}," + " " * 999) * 2**14, "unpacks to more than 8 MiB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(monkeypatch, text, words):
    monkeypatch.setattr(export_reader, "UNPACKED_LIMIT", 2**23)
    monkeypatch.setattr(export_reader, "ROW_LIMIT", 2**20)
    with pytest.raises(Refusal, match=words):
        read(gzip.compress(text.encode(), 1))


def test_half_a_surrogate_pair_is_dropped_and_never_read_as_another_character(monkeypatch):
    text = HEAD + r'"rows": [{"a": "x\ud800\u0041 \uDC00\ud83c\udfb2 \\ud800"}]}'
    for chunk in range(40, 120):
        monkeypatch.setattr(export_reader, "_CHUNK", chunk)
        assert read(text.encode())["rows"] == [{"a": "xA 🎲 \\ud800"}]
