"""The match record: writing one, reading one, and replaying it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast, get_args

from games.engine.catalog import make_rules
from games.engine.errors import DealError, DominoesError, RecordError
from games.engine.match import EndReason, EventKind, Match, Round
from games.engine.options import quote, require
from games.engine.shuffle import HEX_DIGITS, NONCE_PATTERN, Deal, shuffled
from games.engine.tiles import Hand, parse_move, parse_tile
from games.engine.view import early_end

FORMAT = 1
MAX_RECORD_BYTES = 4 * 1024 * 1024

Record = dict[str, Any]


def write_record(match: Match) -> Record:
    """The record of the finished rounds. A round in play is left out, since it would give away the hidden tiles."""
    record: Record = {
        "format": FORMAT,
        "variant": match.rules.variant,
        "seats": match.rules.seats,
        "options": dict(match.rules.options),
        "rounds": [_write_round(played) for played in match.rounds if played.position.outcome],
    }
    if end := early_end(match):
        record["end"] = {**end, "winners": list(end["winners"])}
    return record


def _write_round(played: Round) -> Record:
    deal = played.deal
    written: Record = {"order": list(deal.order), "lot": list(deal.lot), "moves": list(played.moves)}
    if deal.secret is not None:
        written |= {"secret": deal.secret, "nonces": list(deal.nonces)}
    if played.events:
        written["events"] = [event._asdict() for event in played.events]
    return written


def parse_record(data: bytes) -> Record:
    """A record from a file's bytes, in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"a record may be at most {MAX_RECORD_BYTES // 1024 // 1024} MB")
    if not data.strip():
        raise RecordError("the file is empty")
    try:
        record = json.loads(data, object_pairs_hook=_fold_keys)
    except UnicodeDecodeError as error:
        raise RecordError(f"the text is not {error.encoding} at byte {error.start}; save it as UTF-8") from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise RecordError(f"this is not a JSON record: {error}") from None
    return _object(record, "a record")


def replay(record: Record) -> Iterator[Match]:
    """The match after each deal, each move and an early end. Raises RecordError saying where it went wrong."""
    match = _opening(record)
    if record.get("sealed_until"):
        raise RecordError("this deal was saved before its day was over, so it has no tiles; fetch it again")
    for number, written in enumerate(_list(record.get("rounds"), "rounds"), 1):
        with _located(f"round {number}"):
            written = _object(written, "a round")
            moves = _list(written.get("moves", []), "moves")
            events = _read_events(written, match.rules.seats, len(moves))
            match = match.deal(_read_deal(written, match))
        for event in events:
            match = match.note(*event)
        yield match
        for index, text in enumerate(moves, 1):
            with _located(f"round {number}, move {index} ({quote(text)})"):
                match = match.play(parse_move(text))
            yield match
    if record.get("end") is not None:
        with _located("end"):
            match = _read_end(_object(record["end"], "it"), match)
        yield match


def final_match(record: Record) -> Match:
    match = _opening(record)
    for later in replay(record):
        match = later
    return match


def _opening(record: Record) -> Match:
    with _located("header"):
        require("format", record.get("format"), (FORMAT,), " for this version of the program")
        options = record.get("options")
        if isinstance(options, dict):
            options = {name: _fold(value) for name, value in options.items()}
        return Match(make_rules(record.get("variant"), record.get("seats", 2), options))


def _read_deal(written: Record, match: Match) -> Deal:
    order, lot = (_tiles(written.get(name), name) for name in ("order", "lot"))
    secret, seats = written.get("secret"), match.rules.seats
    if secret is None:
        return Deal(order, lot)
    if not isinstance(secret, str) or not re.fullmatch(rf"[0-9a-fA-F]{{{HEX_DIGITS}}}", secret):
        raise DealError(f"the secret must be {HEX_DIGITS} hex digits")
    nonces = [""] * seats if written.get("nonces") is None else _list(written["nonces"], "nonces")
    if len(nonces) != seats or not all(isinstance(n, str) and re.fullmatch(NONCE_PATTERN, n) for n in nonces):
        raise DealError(f"there must be {seats} nonces, each of up to {HEX_DIGITS} hex digits")
    # Hashing is sensitive to case, and an editor may have changed it.
    for spelling in ((secret, nonces), (secret.lower(), [nonce.lower() for nonce in nonces])):
        deal = shuffled(match.next_tiles(), *spelling)
        if deal.order == order:
            if deal.lot != lot:
                raise DealError("the lot does not follow from the secret and nonces")
            return deal
    raise DealError("the order does not follow from the secret and nonces")


def _read_events(written: Record, seats: int, move_count: int) -> list[tuple[EventKind, int, int]]:
    """Events do not affect the play, so those that are unknown or invalid are skipped and not refused."""
    return [
        (_fold(event["type"]), event["seat"], event["move"])
        for event in _list(written.get("events") or [], "events")
        if isinstance(event, dict)
        and _fold(event.get("type")) in get_args(EventKind)
        and event.get("seat") in range(seats)
        and event.get("move") in range(move_count + 1)
    ]


def _read_end(end: Record, match: Match) -> Match:
    reason = cast(EndReason, require("reason", _fold(end.get("reason")), get_args(EndReason)))
    seat = None if end.get("seat") is None else require("seat", end["seat"], range(match.rules.seats))
    stopped = match.stop(reason, seat)
    if end.get("winners") is not None:
        named = [require("winners", winner, range(match.rules.seats)) for winner in _list(end["winners"], "winners")]
        if tuple(sorted(named)) != stopped.winners:
            raise RecordError(f"the winners must be {list(stopped.winners or ())}")
    return stopped


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except DominoesError as error:
        raise RecordError(f"{where}: {error}") from error


def _tiles(value: object, name: str) -> Hand:
    tiles = []
    for index, text in enumerate(_list(value, name), 1):
        with _located(f"tile {index} of the {name} ({quote(text)})"):
            tiles.append(parse_tile(text))
    return tuple(tiles)


def _list(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise RecordError(f"{name} must be a list, not {quote(value)}")
    return value


def _object(value: object, name: str) -> Record:
    if not isinstance(value, dict):
        raise RecordError(f"{name} must be a JSON object, not {quote(value)}")
    return value


def _fold(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _fold_keys(pairs: list[tuple[str, Any]]) -> Record:
    folded: Record = {}
    for key, value in pairs:
        if _fold(key) in folded:
            raise ValueError(f"{quote(key)} is given twice")
        folded[_fold(key)] = value
    return folded
