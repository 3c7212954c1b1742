"""`dominoes replay` on a zip of records."""

import io
import json
import zipfile
from random import Random

import pytest

from dominoes_site.play import records
from games.engine.catalog import make_rules
from games.engine.records import MAX_RECORD_BYTES, write_record
from tests.support.matches import random_match

*_, MATCH = random_match(Random(4), make_rules("fives", 2, {"rounds": 1}))
RECORD = json.dumps(write_record(MATCH))


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_on(content, *flags):
        (tmp_path / "m.zip").write_bytes(content)
        return records.main([*flags, "m.zip"]), *capsys.readouterr()

    return run_on


def test_a_zip_that_was_packed_again_replays_only_its_records(run):
    extras = {"__MACOSX/x/._a.json": "\0", "x/": "", "Thumbs.db": "\0"}
    status, out, err = run(zipped({"x/a.json": RECORD, **extras, "B.JSON": RECORD.encode("utf-16")}), "--json")
    last = {line["file"]: line["scores"] for line in map(json.loads, out.splitlines())}
    assert (status, err) == (0, "")
    assert last == {name: list(MATCH.scores) for name in ("m.zip/x/a.json", "m.zip/B.JSON")}


def test_a_bad_record_is_named_and_the_rest_are_replayed(run):
    status, out, err = run(zipped({"\x1b[2J.json": "", "b.json": RECORD}))
    assert (status, err) == (1, "m.zip/?[2J.json: the file is empty\n")
    assert out.startswith("m.zip/b.json: fives, 2 seats")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (zipped({}), "holds no .json record"),
        (zipped({"a.json": RECORD})[:-30], "damaged or incomplete"),
        (zipped({"a.json": " " * (MAX_RECORD_BYTES + 1)}), "at most 4 MB"),
        (zipped({"a.json": RECORD}, zipfile.ZIP_BZIP2), "unpack the zip first"),
    ],
    ids=["empty", "cut short", "huge", "bzip2"],
)
def test_a_zip_that_cannot_be_used_says_why(run, content, complaint):
    status, out, err = run(content)
    assert (status, out, complaint in err) == (1, "", True)


def test_a_zip_that_unpacks_to_too_much_is_refused_whole(run, monkeypatch):
    monkeypatch.setattr(records, "MAX_UNPACKED_BYTES", 2 * len(RECORD))
    status, out, err = run(zipped({f"{number}.json": RECORD for number in range(3)}))
    assert (status, out, "may unpack to at most" in err) == (1, "", True)


def test_damage_to_any_byte_is_harmless_or_is_named(run):
    whole = zipped({"a.json": RECORD})
    scores = run(whole)[1].splitlines()[1:]
    for place in range(len(whole)):
        for flipped in (0x01, 0xFF):
            status, out, err = run(whole[:place] + bytes([whole[place] ^ flipped]) + whole[place + 1 :])
            assert err.startswith("m.zip") if status else out.splitlines()[1:] == scores
