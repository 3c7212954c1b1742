"""Tournaments in the HTTP API. Docstrings and descriptions here are the text of /api/v1/docs."""

from typing import Any, Literal

import orjson
from django.http import HttpResponse
from django.utils.translation import gettext
from ninja import Router, Status
from pydantic import BaseModel, Field

from dominoes_site.accounts.auth import ANYONE, Call, OpenCall
from dominoes_site.clubs.access import find_club
from dominoes_site.common.api import Asked, Nothing, answers
from dominoes_site.tournaments import limits, seating
from dominoes_site.tournaments.models import NAME_LENGTH, Tournament
from dominoes_site.tournaments.overview import Overview, ShownTable
from dominoes_site.tournaments.pure.history import Format, Ranking
from dominoes_site.tournaments.services import access, entries, hall, names, organiser, results, rooms
from dominoes_site.tournaments.services.terms import USUAL_BREAK, USUAL_WAIT, Terms
from games.base.links import absolute_url
from games.base.refusals import Refusal
from games.engine.catalog import VARIANTS

router = Router()


class NewTournament(Asked):
    name: str = Field(description=f"1 to {NAME_LENGTH} characters.", examples=["Friday night"])
    format: Format = Field(description="How it is paired.")
    variant: str = Field(description=f"One of: {', '.join(VARIANTS)}.", examples=["fives"])
    options: dict[str, Any] | None = Field(None, description="House rules, as for a room.")
    seats: int | None = Field(None, description="At a full table; null for the fewest that the rules allow.")
    turn_seconds: int | None = Field(None, description="5 or more; null for no clock.")
    rounds: int | Literal["everyone"] | None = Field(
        None,
        description=f"Of a Swiss, up to {limits.SWISS_ROUNDS}, or a mixer, up to {limits.MIXER_ROUNDS}. In a mixer,"
        " everyone is for as many as it takes to partner everyone. Null suits the field.",
    )
    wait_seconds: int = Field(USUAL_WAIT, description="For a player to come to the table; 5 or more.")
    break_seconds: int = Field(USUAL_BREAK, description="Between rounds; 0 or more.")
    starts_at: int | None = Field(None, description="In ms since 1970; null for when you say.")
    public: bool = Field(False, description="Whether the lobby lists it.")
    club: str | None = Field(None, description="The code of a club of yours, whose members alone may see and enter it.")
    in_person: bool = Field(False, description="Whether it is played at real tables, with no rooms.")
    minutes: int | None = Field(None, description=f"Each match's limit, 1 to {limits.MINUTES}; null for none.")
    ranking: Ranking = Field("usual", description="difference is by wins, then totals capped at the target.")
    third_place: bool = Field(False, description="Whether a knockout has a match for third place.")


class Entry(Asked):
    partner: str | None = Field(None, description="In a game for pairs, the id of an entrant who has no partner yet.")


class Names(Asked):
    names: list[str] = Field(
        description="People who have no device. In a game for pairs, `Ada & Bo` is a pair.", examples=[["Ada", "Bo"]]
    )


class TableResult(Asked):
    round: int = Field(description="From 1.")
    table: int = Field(description="From 1 in each round.")
    scores: list[int | None] = Field(
        [], description="The totals by side, in the order of each side's first seat.", examples=[[212, 53]]
    )
    absent: list[str] = Field(
        [], description="The ids of players who did not come. If the rest can play, give null as their scores."
    )


class Added(BaseModel):
    added: int = Field(description="How many people were entered.")


class OpenedTournament(BaseModel):
    code: str = Field(description="The tournament's code.")
    url: str = Field(description="Its page, which is also the invitation.")


class Entered(BaseModel):
    entered: bool = Field(description="Whether you are now in it.")


class Started(BaseModel):
    started: bool = Field(description="Always true.")


class TournamentTable(BaseModel):
    round: int = Field(description="From 1. A knockout's replay is a further table of the same round.")
    table: int = Field(description="From 1 in each round. A replay has the number of the table that it settles.")
    room: str | None = Field(description="The room's code; null at a real table.")
    players: list[str] = Field(description="Their ids, in seat order.")
    points: list[float] | None = Field(description="What each earned; null until it is finished.")
    scores: list[int | None] | None = Field(
        description="The totals by side, in the order of each side's first seat. Null until it is finished, and for a"
        " walkover. At a real table that went on without someone, theirs is null."
    )
    corrected: bool = Field(description="Whether the organiser has changed the result.")


class TournamentStanding(BaseModel):
    id: str = Field(description="The player's id. Partners have a row each.")
    name: str = Field(description="Empty for a deleted player.")
    bot_account: bool = Field(description="Whether the player's account is marked as a bot.")
    points: float = Field(description="A win or a walkover is 1, a shared win a half, a bye 1 except in a round robin.")
    difference: float = Field(
        description="For less against, each capped at the target unless the ranking is uncapped. A bye or a walkover"
        " gives half the target, and not coming costs all of it. With no target, it is the margin."
    )
    scored: int = Field(description="The sum of the player's own totals. A bye or a walkover counts as the target.")
    place: int = Field(
        description="From 1. Those who are level on every tie-break share it. It may be that none has 1."
    )
    status: str = Field(description="in, withdrawn, removed, or alone for someone who lacks a partner.")


class TournamentProgress(BaseModel):
    phase: str = Field(description="waiting, playing or finished.")
    round: int = Field(description="The latest that has begun; 0 before the first.")
    paused: bool = Field(description="Whether the organiser has paused it.")
    next_at: int | None = Field(description="When it starts or its break ends, in ms since 1970.")
    room: str | None = Field(description="Where you are seated and should be now.")


class TournamentState(TournamentProgress):
    name: str = Field(description="As its organiser gave it.")
    format: str = Field(description="swiss, round_robin, knockout or mixer.")
    rounds: int | None = Field(description="How many there are in all, if that is known.")
    tables: list[TournamentTable] = Field(description="Every table so far. A bye is not a table.")
    standings: list[TournamentStanding] = Field(description="Best first.")


@router.post("/tournaments", response=answers(201, OpenedTournament), summary="Set up a tournament")
def create_tournament(request: Call, body: NewTournament) -> Status[dict[str, str]]:
    """The caller runs it, and is not entered."""
    club = None if body.club is None else find_club(body.club, request.auth.pk)
    tournament = organiser.create(request.auth, Terms(**{**dict(body), "club": club}))
    return Status(201, {"code": tournament.code, "url": absolute_url(request, tournament.get_absolute_url())})


@router.post("/tournaments/{code}/join", response=answers(200, Entered), summary="Enter a tournament")
def join_tournament(request: Call, code: str, body: Entry | None = None) -> dict[str, bool]:
    """The same if asked again. A latecomer plays from the next round; if it is too late, the answer is 409."""
    entries.enter(access.find(code, request.auth.pk), request.auth, body.partner if body else None)
    return {"entered": True}


@router.post("/tournaments/{code}/withdraw", response=answers(200, Entered), summary="Leave a tournament")
def withdraw_from_tournament(request: Call, code: str, body: Nothing | None = None) -> dict[str, bool]:
    """A match that you are in is given up. Your results stay, unless you leave a round robin before half-way."""
    entries.withdraw(access.find(code, request.auth.pk).pk, request.auth.pk)
    return {"entered": False}


@router.post("/tournaments/{code}/start", response=answers(200, Started), summary="Start a tournament")
def start_tournament(request: Call, code: str, body: Nothing | None = None) -> dict[str, bool]:
    """Only for whoever runs it. The answer comes once the first round's rooms are open."""
    organiser.start(access.find(code, request.auth.pk), request.auth)
    return {"started": True}


@router.post("/tournaments/{code}/entrants", response=answers(200, Added), summary="Enter people by name")
def enter_names(request: Call, code: str, body: Names) -> dict[str, int]:
    """For the organiser, at real tables. All are entered or none: a repeated name is 400, and one already in is 409."""
    tournament = access.find(code, request.auth.pk)
    listed = [name.split(" & ", 1) if tournament.side_size > 1 else [name] for name in body.names]
    return {"added": names.enter(tournament, request.auth, list(map(tuple, listed)))}


@router.post("/tournaments/{code}/result", response=answers(200, TournamentTable), summary="Give a table's result")
def give_result(request: Call, code: str, body: TableResult) -> dict[str, Any]:
    """For the organiser, at real tables; again to correct it. A knockout's table cannot be level."""
    tournament = access.find(code, request.auth.pk)
    access.require_organiser(tournament, request.auth.pk)
    access.require_in_person(tournament)
    table = seating.table_numbered(Overview(tournament), body.round, body.table)
    if table is None:
        text = gettext("Round %(round)s has no table %(table)s.")
        raise Refusal("malformed", text, round=body.round, table=body.table)
    positions = {member.public_id: at for at, line in enumerate(table.lines) for member in line.members}
    if not positions.keys() >= set(body.absent):
        raise Refusal("malformed", gettext("absent must list players who are at that table."))
    results.give(tournament, request.auth, table.row.id, body.scores, {positions[each] for each in body.absent})
    overview = Overview(access.by_code(code))
    return _table(overview, seating.table_with_id(overview, table.row.id))


@router.post("/tournaments/{code}/next", response=answers(200, TournamentProgress), summary="Seat the next round")
def next_round(request: Call, code: str, body: Nothing | None = None) -> dict[str, Any]:
    """For the organiser, at real tables. After the last round it finishes. It is 409 while a table has no result."""
    hall.go_on(access.find(code, request.auth.pk), request.auth)
    return _progress(access.by_code(code), None)


@router.get(
    "/tournaments/{code}",
    auth=ANYONE,
    response=answers(200, TournamentState),
    summary="Read a tournament",
    openapi_extra={"security": [{}]},
)
def read_tournament(request: OpenCall, code: str) -> HttpResponse:
    """To wait for your next room, ask /room, which is far cheaper. A club's tournament is for its members."""
    tournament = access.find(code, request.auth.pk)
    # The room is read before the overview, so that it is sure to be among the overview's tables.
    room = rooms.room_of(tournament, request.auth.pk)
    overview = Overview(tournament)
    state = {
        **_progress(tournament, room),
        "name": tournament.name,
        "format": tournament.format,
        "rounds": overview.rounds_in_all,
        "tables": _tables(overview),
        "standings": _standings(overview),
    }
    return HttpResponse(orjson.dumps(state), content_type="application/json")


@router.get("/tournaments/{code}/room", response=answers(200, TournamentProgress), summary="Ask for your own room")
def read_own_room(request: Call, code: str) -> dict[str, Any]:
    """It leaves out the tables and standings, so it costs the same in a tournament of any size."""
    tournament = access.find(code, request.auth.pk)
    return _progress(tournament, rooms.room_of(tournament, request.auth.pk))


def _progress(tournament: Tournament, room: str | None) -> dict[str, Any]:
    return {
        "phase": tournament.phase,
        "round": tournament.round,
        "paused": tournament.is_paused,
        "next_at": tournament.next_at,
        "room": room,
    }


def _standings(overview: Overview) -> list[dict[str, Any]]:
    members, statuses = overview.reading.members, overview.reading.statuses
    return [
        {
            "id": member.public_id,
            "name": member.name,
            "bot_account": member.is_bot,
            "points": points,
            "difference": difference,
            "scored": scored,
            "place": place,
            "status": statuses[side],
        }
        for side, points, place, difference, scored in overview.reading.standings.in_brief()
        for member in members[side]
    ]


def _tables(overview: Overview) -> list[orjson.Fragment]:
    """A table is written once while it is unfinished, and once afterwards."""
    written, rows = overview.reading.tables_as_json, overview.reading.rows
    in_person = overview.tournament.in_person
    listed = [(at, row) for at, row in enumerate(rows) if row.code or (in_person and len(row.sides) > 1)]
    for at, row in listed:
        if (at, row.is_open) not in written:
            written[at, row.is_open] = orjson.Fragment(orjson.dumps(_table(overview, overview.table(at))))
    return [written[at, row.is_open] for at, row in listed]


def _table(overview: Overview, table: ShownTable) -> dict[str, Any]:
    by_seat = {
        seat: (member.public_id, line.points)
        for line, seats in zip(table.lines, overview.tournament.seats_for(len(table.lines)), strict=True)
        for member, seat in zip(line.members, seats, strict=False)
    }
    players, points = zip(*(by_seat[seat] for seat in sorted(by_seat)), strict=True)
    return {
        "round": table.row.round,
        "table": table.number,
        "room": table.code,
        "players": players,
        "points": None if table.row.is_open else points,
        "scores": seating.scores_of(overview.tournament, table.row),
        "corrected": bool(table.row.places_as_played) or table.row.was_corrected,
    }
