import copy
import hashlib
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_site.play import records as command
from games.engine.catalog import make_rules
from games.engine.errors import MalformedError, RecordError
from games.engine.records import MAX_RECORD_BYTES, final_match, parse_record, write_record
from games.engine.shuffle import commitment_to, shuffled
from games.engine.tiles import full_set, parse_move
from tests.support.matches import random_match

POSITIONS = list(random_match(Random(4), make_rules("fives", 2, {"rounds": 2})))
RECORD = write_record(POSITIONS[-1])


@pytest.fixture
def run(tmp_path, capsys):
    def run_on(content, *flags):
        path = tmp_path / "a.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = command.main([*flags, str(path)])
        return status, *capsys.readouterr()

    return run_on


def test_the_deal_follows_the_published_recipe():
    secret, tiles = "ab" * 32, full_set(6)

    def sort(purpose):
        return sorted(tiles, key=lambda tile: hashlib.sha256(f"{secret}|1f,|{purpose}|{tile}".encode()).hexdigest())

    deal = shuffled(tiles, secret, ["1f", ""])
    assert (list(deal.order), list(deal.lot)) == (sort("order"), sort("lot")[:2])
    assert commitment_to("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_json_prints_a_line_after_each_deal_and_move(run):
    status, out, _ = run(RECORD, "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, len(lines)) == (0, len(POSITIONS))
    assert list(lines[0]) == ["file", "round", "phase", "turn", "legal", "scores", "count", "winners"]
    assert (lines[0]["round"], lines[0]["count"], lines[0]["winners"]) == (1, 0, None)
    assert (lines[-1]["phase"], lines[-1]["turn"], lines[-1]["legal"]) == ("finished", None, [])


def test_the_score_sheet_has_each_round_and_the_totals(run):
    rows = [line.split() for line in run(RECORD)[1].splitlines()[2:]]
    assert [tuple(map(int, row[1:3])) for row in rows] == [*POSITIONS[-1].pad, POSITIONS[-1].scores]


def test_a_round_in_play_is_not_written_but_an_early_end_closes_it(run):
    assert write_record(POSITIONS[3])["rounds"] == []
    record = write_record(POSITIONS[3].note("timeout", 1).stop("resigned", 0))
    assert record["end"] == {"reason": "resigned", "seat": 0, "winners": [1]}
    assert record["rounds"][0]["events"] == [{"type": "timeout", "seat": 1, "move": 3}]
    assert write_record(final_match(record)) == record
    lines = run(record, "--json")[1].splitlines()
    assert (len(lines), json.loads(lines[-1])["winners"]) == (5, [1])


def backwards(record):
    def flip(text):
        return "@".join("-".join(reversed(part.split("-"))) for part in text.split("@"))

    rounds = [
        {**one, **{key: list(map(flip, one[key])) for key in ("order", "lot", "moves")}} for one in record["rounds"]
    ]
    return {**record, "rounds": rounds}


TEXT = json.dumps(RECORD, indent=1)
SAME_RECORD = {
    "byte order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "tiles backwards": json.dumps(backwards(RECORD)).encode(),
    "upper case": TEXT.upper().replace("NULL", "null").replace("FALSE", "false").encode(),
    "spaces": TEXT.replace("@", " @ ").encode(),
}


@pytest.mark.parametrize("content", SAME_RECORD.values(), ids=SAME_RECORD)
def test_a_record_saved_by_another_editor_reads_the_same(content):
    assert write_record(final_match(parse_record(content))) == RECORD


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda record: record["options"].update(hand=99), "hand: must be"),
        (lambda record: record.update(format=2), "format: must be 1"),
        (lambda record: record["rounds"][1]["moves"].insert(0, "pass"), 'round 2, move 1 ("pass"): a tile fits'),
        (lambda record: record["rounds"][0]["moves"].insert(2, "6/6"), 'round 1, move 3 ("6/6"): a move is'),
        (lambda record: record["rounds"][1]["order"].reverse(), "round 2: the order does not follow"),
        (lambda record: record["rounds"][0]["lot"].reverse(), "round 1: the lot does not follow"),
        (lambda record: record["rounds"][0].update(nonces=["1", "2"]), "round 1: the order does not follow"),
        (lambda record: record["rounds"][0].update(secret=None, order=["6-6"]), "round 1: the order lacks 6-5"),
        (lambda record: record["rounds"][0]["moves"].pop(), "round 2: the round before it is not over"),
        (lambda record: record["rounds"].append(record["rounds"][0]), "round 3: the match is over"),
        (lambda record: record.update(end={"reason": "resigned", "seat": 0}), "end: the match is already over"),
    ],
)
def test_a_bad_record_names_the_file_the_round_and_the_move(run, spoil, message):
    record = copy.deepcopy(RECORD)
    spoil(record)
    status, _, err = run(record)
    assert status == 1
    assert "a.json: " in err
    assert message in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"{", "not a JSON record"),
        (b"[]", "must be a JSON object"),
        (b'{"a": "\xe9"}', "save it as UTF-8"),
        (b'{"seats": 2, "SEATS": 3}', "given twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * MAX_RECORD_BYTES + b"{}", "at most 4 MB"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_record_is_named_as_such(run, content, message):
    status, _, err = run(content)
    assert (status, message in err) == (1, True)


def test_one_bad_file_does_not_stop_the_next(tmp_path, capsys):
    (tmp_path / "good.json").write_text(TEXT)
    assert command.main([str(tmp_path / "absent.json"), str(tmp_path / "good.json")]) == 1
    out, err = capsys.readouterr()
    assert "absent.json: cannot be read" in err
    assert "total" in out


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["6-6", "draw"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=600)
@given(st.randoms(use_true_random=False), anything)
def test_a_record_with_any_part_replaced_replays_or_is_refused(chance, value):
    node = record = copy.deepcopy(write_record(POSITIONS[5].note("timeout", 0).stop("forfeited", 0)))
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.8):
            break
        node = node[key]
    node[key] = value
    try:
        match = final_match(parse_record(json.dumps(record).encode()))
    except RecordError as error:
        assert str(error).encode()  # noqa: PT017
    else:
        assert write_record(final_match(write_record(match))) == write_record(match)


@settings(max_examples=500)
@given(st.text("0123456789-@spSP drawDRAW\t٣", max_size=10) | st.text() | anything)
def test_any_text_is_a_move_in_standard_form_or_is_refused(text):
    try:
        move = parse_move(text)
    except MalformedError:
        return
    assert parse_move(move) == move
    assert move.isascii()
