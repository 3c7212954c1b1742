"""Every shipped puzzle is proved again from the file, and the provers are held to slower ways of knowing."""

from collections import Counter
from itertools import accumulate, combinations, islice, product

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from dominoes_site.play.scene import scene_for
from dominoes_site.puzzles.pure.endings import EndingProof
from dominoes_site.puzzles.pure.generator import find_puzzles
from dominoes_site.puzzles.pure.holders import HoldersProof
from dominoes_site.puzzles.pure.proof import LEVELS, NoPuzzleError, fitting_deals
from dominoes_site.puzzles.pure.puzzle import THEMES, dealt, from_text, id_for, shipped, to_text, view_on_turn
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from dominoes_site.puzzles.reasons import reasons_for
from dominoes_site.puzzles.views import verdict_on
from games.bots.knowledge import Knowledge
from games.engine.errors import IllegalMoveError
from games.engine.match import Match
from games.engine.shuffle import Deal
from games.engine.tiles import DRAW, SUITS, pips_in, tile_of
from games.engine.variants.line import lead_rank
from tests.support.matches import arranged, played

ENDINGS = ("out", "block", "close", "feed")


@pytest.fixture(scope="module")
def proofs():
    return {puzzle: puzzle.prove() for puzzle in shipped().values()}


def having(proofs, *goals):
    return [(puzzle, proof) for puzzle, proof in proofs.items() if puzzle.goal in goals]


def as_sets(hands):
    return tuple(map(frozenset, hands))


def test_every_puzzle_is_proved_again(proofs):
    assert len(proofs) >= 300
    for puzzle, proof in proofs.items():
        assert (puzzle.solution, puzzle.level) == (proof.solution, proof.level), puzzle.id
        assert proof.accepts(puzzle.solution)
        assert puzzle.id == id_for(puzzle.goal, puzzle.setup, proof.view)


def test_no_level_of_a_theme_is_thin_and_neither_blocking_nor_feeding_is_a_good_guess():
    counts = Counter((puzzle.theme, puzzle.level) for puzzle in shipped().values())
    assert min(counts[shelf] for shelf in product(THEMES.values(), LEVELS)) >= 12
    feeds = Counter(puzzle.level for puzzle in shipped().values() if puzzle.goal == "feed")
    assert all(1 / 3 <= feeds[level] / counts["partner", level] <= 2 / 3 for level in LEVELS)


def test_only_the_solution_and_moves_like_it_are_accepted(proofs):
    with_twins = 0
    for puzzle, proof in having(proofs, "score", "outscore", *ENDINGS):
        match = puzzle.match()

        def effect(move, match=match):
            return tile_of(move), sorted(end.number for end in match.play(move).rounds[-1].position.table.ends)

        right = [move for move in match.legal if proof.accepts((move,))]
        assert 0 < len(right) < len(match.legal)
        assert all(effect(move) == effect(puzzle.solution[0]) for move in right)
        assert not proof.accepts(puzzle.solution * 2)
        with_twins += len(right) > 1
    assert with_twins


def test_a_shorter_train_or_one_out_of_order_is_rejected(proofs):
    for puzzle, proof in having(proofs, "train"):
        assert puzzle.match().play_on(puzzle.solution).legal == ("done",)
        for wrong in (puzzle.solution[:-1], proof.hasty, (puzzle.solution[0],) * proof.longest):
            assert not proof.accepts(wrong)


def test_each_example_can_be_played_and_ends_as_its_verdict_says(proofs):
    for puzzle, proof in having(proofs, *ENDINGS):
        assert as_sets(puzzle.match().rounds[-1].position.hands) in [as_sets(deal.hands) for deal in proof.deals]
        for move, finding in proof.findings.items():
            position = finding.world.start
            for step in finding.line:
                assert step in position.legal
                position = proof.rules.play(position, step)
            assert (position.outcome.winner in proof.side) == proof.accepts((move,))
            assert position.outcome.reason == proof.ending or not proof.accepts((move,))


def sharings(tiles, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(tiles, sizes[0]):
        for rest in sharings([tile for tile in tiles if tile not in hand], sizes[1:]):
            yield (hand, *rest)


def could_have_been_dealt(match, hands):
    """In a game without draws: whether the engine allows the same moves from a deal that ends in these hands."""
    current, rules = match.rounds[-1], match.rules
    order = []
    for seat, hand in enumerate(hands):
        own = [tile_of(move) for move, mover in zip(current.moves, current.movers, strict=True) if mover == seat]
        order += [*filter(None, own), *hand]
    order += [tile for tile in rules.tiles(1) if tile not in order]
    try:
        again = Match(rules).deal(Deal(tuple(order), current.deal.lot)).play_on(current.moves)
    except IllegalMoveError:
        return False
    return again.rounds[-1].movers == current.movers


@pytest.mark.parametrize("setup", ["block-2", "block-4", "partners"])
def test_the_deals_are_exactly_those_from_which_the_engine_allows_the_moves(proofs, setup):
    narrowed = 0
    for puzzle, proof in having(proofs, "out", "block"):
        view = proof.view
        sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
        every = list(islice(sharings(proof.knowledge.unseen, sizes), 251)) if puzzle.setup == setup else []
        if 0 < len(every) <= 250 and narrowed < 4:
            match = puzzle.match()
            whole = [(*hands[: view.seat], view.hand, *hands[view.seat + 1 :]) for hands in every]
            expected = Counter(as_sets(hands) for hands in whole if could_have_been_dealt(match, hands))
            assert Counter(as_sets(deal.hands) for deal in proof.deals) == expected
            narrowed += len(expected) < len(every)
    assert narrowed


def could_have_held(rules, turns, hand, lead):
    """Undo a seat's turns from the last, trying each tile as the one that was drawn."""
    if not turns:
        return all(lead_rank(tile) <= lead_rank(lead) for tile in hand)
    *earlier, (before, move) = turns
    if tile := tile_of(move):
        return could_have_held(rules, earlier, hand | {tile}, lead)
    return any(
        not tile_of(rules.legal_moves(tuple(held), before.table, before.turn, False)[0])
        and could_have_held(rules, earlier, held, lead)
        for held in ([hand - {tile} for tile in hand] if move == DRAW else [hand])
    )


def test_after_draws_the_deals_are_exactly_those_that_could_have_been_drawn(proofs):
    narrowed = 0
    for puzzle, proof in ((puzzle, proof) for puzzle, proof in proofs.items() if puzzle.setup == "draw-3"):
        rules, view = proof.rules, proof.view
        positions = accumulate(puzzle.moves, rules.play, initial=dealt("draw-3", puzzle.deal).rounds[0].position)
        turns = list(zip(positions, puzzle.moves, strict=False))
        others = [seat for seat in range(rules.seats) if seat != view.seat]
        every = list(sharings(proof.knowledge.unseen, [view.hand_sizes[seat] for seat in others]))
        expected = {
            as_sets(hands)
            for hands in every
            if all(
                could_have_held(rules, [turn for turn in turns if turn[0].turn == seat], set(hand), puzzle.moves[0])
                for seat, hand in zip(others, hands, strict=True)
            )
        }
        assert {as_sets(deal.hands[seat] for seat in others) for deal in proof.deals} == expected
        narrowed += len(expected) < len(every)
    assert narrowed


def wins_with_open_hands(rules, position, seat):
    if position.outcome:
        return position.outcome.winner in rules.side_of[seat]
    sequels = (wins_with_open_hands(rules, rules.play(position, move), seat) for move in position.legal)
    return any(sequels) if position.turn == seat else all(sequels)


def wins_every_deal(proof, move):
    return all(wins_with_open_hands(proof.rules, proof.rules.play(deal, move), proof.view.seat) for deal in proof.deals)


def test_a_solution_wins_each_deal_and_with_one_deal_nothing_else_does(proofs):
    for _, proof in having(proofs, *ENDINGS):
        for move in proof.view.legal if len(proof.deals) == 1 else proof.solution:
            assert wins_every_deal(proof, move) == proof.accepts((move,))


def test_a_block_ends_every_deal_at_once_and_the_words_give_its_pips(proofs):
    for puzzle, proof in having(proofs, "close", "feed"):
        endings = [proof.rules.play(deal, proof.block) for deal in proof.deals]
        assert {ending.outcome.reason for ending in endings} == {"blocked"}
        wins = all(ending.outcome.winner in proof.side for ending in endings)
        assert wins == proof.accepts((proof.block,)) == (puzzle.goal == "close") != proof.accepts((proof.feed,))
        assert any(proof.rules.play(deal, proof.feed).outcome is None for deal in proof.deals)
        said = " ".join(reasons_for(proof, (proof.block,)))
        theirs = sorted({sum(map(pips_in, ending.hands[1 - proof.view.seat % 2 :: 2])) for ending in endings})
        assert f"the other pair {' to '.join(map(str, sorted({theirs[0], theirs[-1]})))}." in said
        assert ("a block wins" in said) == wins
        assert ("a block loses" in said) == all(ending.outcome.winner not in (None, *proof.side) for ending in endings)


def can_be_dealt(tiles, hands):
    """Whether the tiles can be shared among hands, each given as its size and the tiles that it may have."""
    spaces = {tuple(size for size, _ in hands)}
    for tile in tiles:
        takers = [index for index, (_, allowed) in enumerate(hands) if tile in allowed]
        spaces = {(*left[:at], left[at] - 1, *left[at + 1 :]) for left in spaces for at in takers if left[at]}
    return bool(spaces)


def test_a_seat_can_hold_a_tile_exactly_if_the_rest_can_then_be_dealt(proofs):
    for puzzle, proof in having(proofs, "holders"):
        knowledge, suit = Knowledge(proof.view), SUITS[proof.suit.number]
        slots, holders = knowledge.slots, []
        for seat in proof.others:
            hands = [(len(slots[other]) - (other == seat), slots[other][0]) for other in proof.others]
            possible = {tile for tile in suit & slots[seat][0] if can_be_dealt(set(knowledge.unseen) - {tile}, hands)}
            assert possible == proof.possible(seat) & suit
            assert possible >= suit.intersection(puzzle.match().rounds[-1].position.hands[seat])
            holders += [str(seat)] * bool(possible)
        assert tuple(sorted(holders)) == puzzle.solution
        assert 0 < len(holders) < 3


def test_a_move_that_wins_only_by_peeking_later_is_not_sure():
    proof = shipped()["c3fdd16b"].prove()
    assert wins_every_deal(proof, "3-0@3-3")
    assert not proof.accepts(("3-0@3-3",))


def best_reply(rules, position):
    """The most that the seat on turn scores, with each tile of the boneyard in turn as the one drawn."""
    if position.legal != (DRAW,):
        return max((rules.points_for(position.table, move) for move in position.legal), default=0)
    drawn = [rules.play(position._replace(boneyard=(tile,)), DRAW) for tile in position.boneyard]
    return max(best_reply(rules, each) for each in drawn)


def test_the_worst_reply_is_the_worst_on_any_deal(proofs):
    checked = Counter()
    for puzzle, proof in having(proofs, "outscore"):
        deals, rules = list(islice(fitting_deals(proof.knowledge), 301)), proof.knowledge.rules
        if len(deals) <= 300 and checked[puzzle.setup] < 3:
            checked[puzzle.setup] += 1
            for move, gain in proof.gains.items():
                assert gain.reply_points == max(best_reply(rules, rules.play(deal, move)) for deal in deals)
    assert {"threes", "fives"} <= set(checked)


def test_a_position_without_one_best_answer_is_no_puzzle():
    fives = played(arranged("fives", ["5-5 5-1 5-2 5-3", "5-0 6-1 6-2 6-3"]), "5-5 5-0@5-5")
    block = played(arranged("block", ["6-6 6-1 5-2", "6-5 4-3 4-2"]), "6-6 6-5@6-6")
    train = arranged("mexican_train", ["12-1 2-1 3-2 4-3 5-2 6-5", "0-0 7-7 8-8 9-9 8-7 9-8"], opening="chain")
    with pytest.raises(NoPuzzleError, match="no one move is best"):
        ScoringProof(view_on_turn(fives), counts_reply=False)
    with pytest.raises(NoPuzzleError, match="too many deals fit"):
        EndingProof(view_on_turn(block), "out")
    with pytest.raises(NoPuzzleError, match="no one long train is best"):
        TrainProof(view_on_turn(train))
    with pytest.raises(NoPuzzleError, match="not surely in this way"):
        shipped()["04fdfb7b"]._replace(goal="out").prove()


def wrong_answers(proof):
    if isinstance(proof, TrainProof):
        return [proof.hasty]
    is_seats = isinstance(proof, HoldersProof)
    answers = [(str(seat),) for seat in proof.others] if is_seats else [(move,) for move in proof.view.legal]
    return [moves for moves in answers if not proof.accepts(moves)]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_answer_has_reasons_in_words(proofs, language):
    with translation.override(language):
        for puzzle, proof in proofs.items():
            right = " ".join(reasons_for(proof, puzzle.solution))
            assert (min(proof.suit.tiles) if puzzle.goal == "holders" else tile_of(puzzle.solution[0])) in right
            assert "%" not in right
            for moves in wrong_answers(proof):
                words = reasons_for(proof, moves)
                assert len(words) == 2
                assert all(words)
                assert "%" not in "".join(words)


def test_reasons_state_the_facts_of_a_worked_position():
    fives = played(arranged("fives", ["6-6 6-2 3-3 3-1", "6-3 0-0 1-0 2-0"]), "6-6 6-3@6-6")
    proof = ScoringProof(view_on_turn(fives), counts_reply=False)
    assert reasons_for(proof, ("6-2@6-6",)) == [
        "6-2 on 6-6 makes the count 5 and scores 5.",
        "No other move scores.",
    ]
    assert reasons_for(proof, ("3-3@6-3",)) == [
        "3-3 on 6-3 makes the count 18, which scores nothing.",
        "Another move scores more.",
    ]


def test_an_example_ends_with_the_round(proofs):
    puzzle, proof = next(pair for pair in having(proofs, "out") if len(pair[1].deals) > 1)
    verdict = verdict_on(puzzle, puzzle.solution)
    frames = verdict["frames"]
    assert verdict["ending"] in ("You go out.", "North goes out.")
    assert frames[0]["moves"] == puzzle.moves + puzzle.solution
    assert 0 in [frames[-1]["hand_sizes"][seat] for seat in proof.side]


def test_a_scene_says_on_which_numbers_a_seat_passed_and_drew():
    match = arranged("fives", ["6-6 6-5 5-1", "0-0 1-0 2-0"], "3-0 4-0")
    scene = scene_for(played(match, "6-6 draw pass 6-5@6-6 draw pass"))
    assert scene["stuck"] == [{"passed": [], "drew": []}, {"passed": [5, 6], "drew": [5, 6]}]
    assert (scene["hand"], scene["hand_sizes"]) == (("5-1",), [1, 5])


def test_the_command_repeats_itself_and_keeps_what_a_file_has(tmp_path, capsys):
    first, second = tmp_path / "first.tsv", tmp_path / "second.tsv"
    old = shipped()["c3fdd16b"]
    second.write_text(to_text([old]))
    for file in (first, second):
        call_command("make_puzzles", file, "--seed", "7", "--batches", "1")
    found = from_text(first.read_text())
    assert found
    assert all(puzzle.prove().solution == puzzle.solution for puzzle in found)
    assert second.read_text() == to_text([*found, old])
    assert f"{len(found) + 1} puzzles in {second}, {len(found)} of them new" in capsys.readouterr().out


def test_only_thin_levels_are_filled_and_no_round_is_used_twice():
    first = list(find_puzzles([], 7, 1, 2))
    assert max(Counter((puzzle.theme, puzzle.level) for puzzle in first).values()) == 2
    more = list(find_puzzles(first, 7, 1, 3))
    assert max(Counter((puzzle.theme, puzzle.level) for puzzle in first + more).values()) == 3
    for puzzles in (first + more, shipped().values()):
        assert len({(puzzle.setup, puzzle.deal) for puzzle in puzzles}) == len(puzzles)


@pytest.mark.parametrize("content", [b"", b"my notes\n", b"\xff\xfe\x00", (to_text([]) + "short\tline\n").encode()])
def test_the_command_leaves_any_other_file_alone(tmp_path, content):
    (file := tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(CommandError, match="is not a file of puzzles"):
        call_command("make_puzzles", file)
    assert file.read_bytes() == content
