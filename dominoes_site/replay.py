"""`dominoes replay`: check match records against the rules, and print their positions or score sheets."""

import argparse
import json
import os
import sys
from collections.abc import Iterator

from dominoes_site.record_files import records_in
from games.engine.errors import RecordError
from games.engine.match import Match
from games.engine.records import Record, final_match, replay


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="dominoes replay", description="Replay match records.")
    parser.add_argument("--json", action="store_true", help="print one JSON line after each deal and move")
    parser.add_argument("files", metavar="FILE", nargs="+", help="a record, or a zip of them")
    options = parser.parse_args(arguments)
    status = 0
    try:
        for name in options.files:
            for complaint in _replay_file(name, as_json=options.json):
                sys.stdout.flush()
                print(complaint, file=sys.stderr)
                status = 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _replay_file(name: str, *, as_json: bool) -> Iterator[str]:
    """Print each record in the file, and give a complaint for each that is wrong."""
    try:
        for found in records_in(name):
            try:
                _print_record(found.name, found.read(), as_json=as_json)
            except RecordError as error:
                yield f"{found.name}: {error}"
    except RecordError as error:
        yield f"{name}: {error}"


def _print_record(name: str, record: Record, *, as_json: bool) -> None:
    for line in _positions(name, record) if as_json else _score_sheet(name, final_match(record)):
        print(line)


def _positions(name: str, record: Record) -> Iterator[str]:
    for match in replay(record):
        position = {
            "file": name,
            "round": len(match.rounds),
            "phase": match.phase,
            "turn": match.turn,
            "legal": match.legal,
            "scores": match.scores,
            "count": match.table_count,
            "winners": match.winners,
        }
        yield json.dumps(position)


def _score_sheet(name: str, match: Match) -> Iterator[str]:
    def row(label: object, cells: list[object], note: str = "") -> str:
        return f"{label:<6}{''.join(f'{cell:>8}' for cell in cells)}  {note}".rstrip()

    yield f"{name}: {match.rules.variant}, {match.rules.seats} seats"
    yield row("round", [f"seat {seat}" for seat in range(match.rules.seats)])
    for number, played in enumerate(match.rounds, 1):
        outcome = played.position.outcome
        ending = {"out": "seat {} went out", "blocked": "blocked", "target": "target reached", "stopped": "stopped"}
        how = ending[outcome.reason].format(outcome.winner) if outcome else "unfinished"
        yield row(number, list(played.earned), how + (", deal checked" if played.deal.secret else ""))
    yield row("total", list(match.scores), _verdict(match))


def _verdict(match: Match) -> str:
    if match.winners is None:
        return "unfinished"
    if not match.winners:
        return "called off"
    won = "won by " + " and ".join(f"seat {seat}" for seat in match.winners)
    if match.end and match.end.reason == "agreed":
        return f"finished by agreement; {won}"
    return f"seat {match.end.seat} {match.end.reason}; {won}" if match.end else won
