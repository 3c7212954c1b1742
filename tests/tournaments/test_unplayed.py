"""Games that were not played decide no tournament: worked cases, and seeded properties of whole tournaments."""

from random import Random

import pytest

from dominoes_site.tournaments.pure import knockout, pairing
from dominoes_site.tournaments.pure.history import (
    SHARES,
    History,
    Meeting,
    margins_of,
    margins_with_leavers,
    places_by,
)
from dominoes_site.tournaments.pure.standings import standings


def won(winner, loser, by=0):
    return Meeting(0, 0, (winner, loser), (1, 2), margins_of((by, 0), low_wins=False))


def walkover(winner, absent):
    return Meeting(0, 0, (winner, absent), (1, None))


def nobody(one, other):
    return Meeting(0, 0, (one, other), (None, None))


def bye(side):
    return Meeting(0, 0, (side,), (1,))


def history_of(format, *rounds, left=(), **terms):
    meetings = tuple(
        meeting._replace(round=number, number=table)
        for number, tables in enumerate(rounds, 1)
        for table, meeting in enumerate(tables, 1)
    )
    sides = tuple(sorted({side for meeting in meetings for side in meeting.sides}))
    active = tuple(side for side in sides if side not in left)
    return History(format, sides, active, meetings, len(rounds), len(rounds), **{"is_finished": True, **terms})


def rows_of(history, *others):
    sides = sorted({*history.active, *others, *(side for meeting in history.meetings for side in meeting.sides)})
    return {row.side: row for row in standings(history, sides)}


def column(history, name, *others):
    return {side: getattr(row, name) for side, row in rows_of(history, *others).items()}


def test_an_unplayed_swiss_round_counts_as_an_opponent_with_my_own_points():
    history = history_of(
        "swiss",
        [won(1, 2), won(3, 4), bye(5)],
        [won(5, 1), walkover(3, 2), bye(4)],
        [won(3, 5), won(2, 4), bye(1)],
    )
    assert column(history, "points") == {1: 2, 2: 1, 3: 3, 4: 1, 5: 2}
    assert column(history, "tie_break") == {1: 1 + 2 + 2, 2: 2 + 1 + 1, 3: 1 + 3 + 2, 4: 3 + 1 + 1, 5: 2 + 2 + 3}


def test_only_an_opponents_rounds_after_withdrawing_count_a_half():
    history = history_of(
        "swiss",
        [won(1, 2), won(3, 4)],
        [won(1, 3), bye(5)],
        [won(1, 4), won(5, 3)],
        left=[2],
    )
    # 2 withdrew after round 1, 4 was away for round 2 and came back, and 5 entered for round 2.
    assert column(history, "tie_break") == {1: 1 + 1 + 0, 2: 3 + 0 + 0, 3: 0 + 3 + 2, 4: 1 + 0 + 3, 5: 2 + 2 + 1}


@pytest.mark.parametrize("terms", [{}, {"least": 3, "most": 4}])
def test_a_bye_goes_neither_to_an_absentee_nor_to_whoever_had_a_walkover(terms):
    history = history_of("swiss", [won(1, 2), walkover(3, 4), bye(5)], [won(1, 3), won(2, 5), bye(4)], **terms)
    history = history._replace(rounds=3, meetings=history.meetings[:-1])
    assert [table.sides for table in pairing.next_round(history) if table.is_bye] == [(2,)]


def test_if_nobody_is_coming_nobody_has_a_bye():
    history = history_of("swiss", [nobody(1, 2), bye(3)])._replace(rounds=2)
    [table] = pairing.next_round(history)
    assert (len(table.sides), 3 in table.sides) == (2, True)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_whoever_never_came_or_never_had_a_side_is_below_those_who_played_and_lost(format):
    history = history_of(format, [won(1, 2, by=50), bye(3)], [walkover(1, 3)])
    places = column(history, "place", 4)
    assert (places[1], places[2], min(places[3], places[4])) == (1, 2, 3)


def test_a_walkover_that_was_given_to_someone_who_had_not_come_is_no_sign_of_them():
    conceded = walkover(3, 4)._replace(came=(False, False))
    assert column(history_of("swiss", [won(1, 2), conceded]), "place") == {1: 1, 2: 2, 3: 3, 4: 4}


def test_a_bye_in_the_first_round_is_not_held_against_anyone_while_the_rest_is_to_come():
    assert column(history_of("swiss", [won(1, 2), bye(3)], is_finished=False), "place") == {3: 1, 1: 2, 2: 3}


def test_where_nobody_came_nobody_is_first():
    assert column(history_of("swiss", [nobody(1, 2), nobody(3, 4)]), "place") == dict.fromkeys((1, 2, 3, 4), 4)
    for format in ("swiss", "knockout"):
        assert column(history_of(format, [nobody(1, 2), bye(3)]), "place") == {3: 2, 1: 3, 2: 3}
    final = history_of("knockout", [won(1, 2), won(3, 4)], [nobody(1, 3)])
    assert column(final, "place") == {1: 2, 3: 2, 2: 3, 4: 3}


def test_a_knockout_that_was_ended_early_has_no_winner():
    assert column(history_of("knockout", [won(1, 2), won(3, 4)]), "place") == {1: 2, 3: 2, 2: 3, 4: 3}


def test_a_round_robin_drops_the_results_of_whoever_left_before_half_way():
    rounds = [won(4, 1, by=60), won(2, 3)], [won(1, 2), walkover(3, 4)], [won(1, 3), bye(2)]
    history = history_of("round_robin", *rounds, left=[4])
    assert [(row.side, row.place, row.points, row.margin) for row in rows_of(history).values()] == [
        (1, 1, 2, 0),
        (2, 2, 1, 0),
        (3, 3, 0, 0),
        (4, 4, 0, 0),
    ]
    stayed_longer = history_of("round_robin", rounds[0], [won(1, 2), won(3, 4)], rounds[2], left=[4])
    assert column(stayed_longer, "points") == {1: 2, 2: 1 + 1, 3: 1, 4: 1}


def test_a_larger_table_is_scored_again_without_whoever_left_early():
    table = Meeting(0, 0, (1, 2, 3), (1, 2, 3), margins_of((50, 30, 0), low_wins=False))
    history = history_of("round_robin", [table, bye(4), bye(5), bye(6)], left=[2], most=3)
    assert [(row.points, row.margin) for row in map(rows_of(history).get, (1, 2, 3))] == [(1, 50), (0, 0), (0, -50)]


def test_whoever_beat_everyone_is_not_passed_on_wins_against_those_who_left():
    history = history_of(
        "round_robin",
        [won(2, 4), won(3, 5), bye(1)],
        [won(2, 5), won(3, 4), bye(1)],
        [won(1, 2), bye(3)],
        [won(1, 3), bye(2)],
        [won(2, 3), bye(1)],
        left=[4, 5],
    )
    assert [(row.side, row.points) for row in rows_of(history).values()][:3] == [(1, 4), (2, 3), (3, 2)]


def test_a_round_robin_is_not_won_by_leaving_before_the_deciding_match():
    rounds = [won(1, 3, by=90), won(2, 4)], [won(1, 4, by=90), won(2, 3)], [won(3, 4), bye(2)]
    rows = rows_of(history_of("round_robin", *rounds, left=[1]))
    assert [(row.side, row.points, row.played) for row in rows.values()] == [(2, 3, 2), (1, 2, 2), (3, 1, 3), (4, 0, 3)]


def test_a_swiss_tie_is_not_won_by_leaving_before_the_last_round():
    rounds = [won(1, 2, by=90), won(3, 4)], [won(1, 3, by=90), won(2, 4)], [won(3, 2), bye(4)]
    assert list(rows_of(history_of("swiss", *rounds, left=[1])))[:2] == [3, 1]


@pytest.mark.parametrize(
    ("totals", "on_leaving", "low_wins", "margins"),
    [
        ((60, 17), (None, (60, 17)), False, (43, -43)),
        ((17, 60), (None, (17, 60)), False, (0, 0)),
        ((17, 60), (None, (17, 60)), True, (43, -43)),
        # The leader's leaving stops a table of three.
        ((10, 20, 45), (None, None, (10, 20, 45)), False, (-7.5, 7.5, 0)),
        # A bot played on for the third, and did well.
        ((40, 60, 100), (None, None, (20, 10, 5)), False, (-40, -10, -10)),
    ],
)
def test_a_leaver_has_the_margin_of_that_moment_and_never_a_gain(totals, on_leaving, low_wins, margins):
    assert tuple(each / SHARES for each in margins_with_leavers(totals, on_leaving, low_wins)) == margins


def by_totals(meeting, totals, absent=(), resigner=None):
    """Where sides are missing or resign, bots play on for them if there are more than two."""
    came = tuple(side not in absent for side in meeting.sides)
    scores = [-total if own else None for total, own in zip(totals, came, strict=True)]
    on_leaving = [None if own else [0] * len(totals) for own in came]
    if resigner:
        at = meeting.sides.index(resigner)
        scores[at], on_leaving[at] = 1 if len(totals) == 2 else None, totals
    margins = margins_with_leavers(totals, on_leaving, low_wins=False) if sum(came) > 1 else ()
    return meeting._replace(places=places_by(scores), margins=margins, came=came)


def random_tournament(format, seed, most=2, star=None):
    """With entries, absences, withdrawals and corrections. The `star` comes to every match, wins it, and stays.

    Returns the finished history, and the totals of each table that was not corrected.
    """
    chance, all_totals = Random(f"{format} {seed}"), {}
    count = chance.randint(2, 8)
    drawn = tuple(chance.sample(range(1, count + 1), count))
    history = History(format, drawn, drawn, rounds=chance.randint(1, 4), most=most)
    absence = {side: chance.choice((0, 0, 0.3, 1)) for side in range(1, 30) if side != star}

    def result(meeting):
        totals = [100 if side == star else chance.randrange(0, 100, 10) for side in meeting.sides]
        absent = [side for side in meeting.sides if chance.random() < absence.get(side, 0)]
        all_totals[meeting.round, meeting.number, meeting.leg] = totals
        return meeting._replace(places=(1,)) if meeting.is_bye else by_totals(meeting, totals, absent)

    def corrected(meeting):
        is_settled = format == "knockout" and (meeting.round < history.round or meeting.leg > 1)
        if meeting.is_bye or star in meeting.sides or is_settled or chance.random() > 0.05:
            return meeting
        all_totals.pop((meeting.round, meeting.number, meeting.leg), None)
        places = places_by(chance.choice((None, 1, 2)) for _ in meeting.sides)
        return meeting._replace(places=places, margins=(), came=())

    while not pairing.is_over(history):
        tables = pairing.next_round(history)
        history = history._replace(round=history.round + 1, meetings=(*history.meetings, *map(result, tables)))
        history = history._replace(meetings=tuple(map(corrected, history.meetings)))
        while format == "knockout" and (replays := knockout.replays(history)):
            history = history._replace(meetings=(*history.meetings, *map(result, replays)))
        if chance.random() < 0.3 and (leaver := chance.choice(history.active)) != star:
            history = history._replace(active=tuple(side for side in history.active if side != leaver))
        if format != "knockout" and history.round < 4 and chance.random() < 0.3:
            history = history._replace(active=(*history.active, count := count + 1))
    return history._replace(is_finished=True), all_totals


@pytest.mark.parametrize("most", [2, 4])
def test_whoever_beat_everyone_is_first_in_a_round_robin(most):
    checked = 0
    for seed in range(200):
        # The higher numbers are latecomers.
        star = 1 + seed % 8
        history, _totals = random_tournament("round_robin", seed, most, star)
        rows, own = rows_of(history), [each for each in history.meetings if star in each.present]
        beaten = {side for meeting in own for side in meeting.sides}
        # Someone who left may have won more matches, and never met the star.
        rivals = {side for side, row in rows.items() if side in history.active or row.points >= len(own) / 2}
        if star in rows and rows[star].points and rivals <= beaten:
            checked += 1
            assert [side for side, row in rows.items() if row.place == 1] == [star], seed
    assert checked > 80


@pytest.mark.parametrize("most", [2, 4])
def test_a_knockout_has_at_most_one_winner_who_came_and_was_never_put_out(most):
    counts = set()
    for seed in range(200):
        history, _totals = random_tournament("knockout", seed, most)
        # An organiser may end it after any round.
        for last in range(1, history.round + 1):
            so_far = history._replace(round=last, meetings=tuple(m for m in history.meetings if m.round <= last))
            winners = [side for side, row in rows_of(so_far).items() if row.place == 1]
            counts.add(len(winners))
            for winner in winners:
                assert any(winner in meeting.present for meeting in so_far.meetings), seed
                for number in range(1, last + 1):
                    assert any(winner in verdict.through for verdict in knockout.verdicts(so_far, number)), seed
    assert counts == {0, 1}


@pytest.mark.parametrize("most", [2, 4])
@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_whoever_came_is_above_whoever_did_not(format, most):
    for seed in range(40):
        history, _totals = random_tournament(format, seed, most)
        came = {side for meeting in history.meetings for side in meeting.present}
        places = column(history, "place", 99)
        assert all(places[one] < places[other] for one in came for other in places.keys() - came), seed


@pytest.mark.parametrize("most", [2, 4])
@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_resigning_or_staying_away_never_improves_a_place(format, most):
    checked = 0
    for seed in range(60):
        history, all_totals = random_tournament(format, seed, most)
        before = rows_of(history)
        # In a knockout, an earlier result would have changed who played afterwards.
        latest = {(m.round, m.number): m for m in history.meetings if format != "knockout" or m.round == history.round}
        choices = [(m, side) for m in latest.values() for side in m.present if (m.round, m.number, m.leg) in all_totals]
        for meeting, side in Random(seed).sample(choices, min(4, len(choices))):
            totals = all_totals[meeting.round, meeting.number, meeting.leg]
            others = [by_totals(meeting, totals, (*meeting.absent, side))]
            if len(meeting.present) > 1:
                others.append(by_totals(meeting, totals, meeting.absent, resigner=side))
            for other in others:
                changed = history._replace(meetings=tuple(other if m is meeting else m for m in history.meetings))
                after = rows_of(changed)[side]
                checked += 1
                assert after.place >= before[side].place, (seed, meeting, other)
    assert checked > 100


def test_leaving_a_round_robin_before_its_last_round_never_improves_a_place():
    checked = 0
    for seed in range(200):
        history, all_totals = random_tournament("round_robin", seed)
        before = rows_of(history)
        for meeting in history.meetings:
            is_last = meeting.round == history.round and (meeting.round, meeting.number, meeting.leg) in all_totals
            # With an earlier leaver, or a latecomer, it would also change who left before half-way.
            for side in meeting.present if is_last and set(history.active) == set(before) else ():
                rest = meeting._replace(sides=tuple(set(meeting.sides) - {side}), places=(1,), margins=(), came=())
                meetings = tuple(rest if each is meeting else each for each in history.meetings)
                gone = history._replace(meetings=meetings, active=tuple(set(history.active) - {side}))
                checked += 1
                assert rows_of(gone, side)[side].place >= before[side].place, (seed, meeting, side)
    assert checked > 50
