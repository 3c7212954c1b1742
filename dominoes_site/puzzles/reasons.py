"""Why an answer is right or wrong. Every reason is a fact of the proof."""

from collections.abc import Iterable, Iterator

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from dominoes_site.puzzles.pure.block_or_feed import BlockOrFeedProof
from dominoes_site.puzzles.pure.endings import EndingProof
from dominoes_site.puzzles.pure.holders import Clue, HoldersProof
from dominoes_site.puzzles.pure.proof import Moves, Proof
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from dominoes_site.puzzles.words import seat_names
from games.engine.tiles import HALVES, PIPS, SUITS, Move, Tile, pips_in


def reasons_for(proof: Proof, moves: Moves) -> list[str]:
    if isinstance(proof, ScoringProof):
        return list(_of_a_score(proof, moves[0]))
    if isinstance(proof, HoldersProof):
        return list(_of_holders(proof, moves))
    if isinstance(proof, BlockOrFeedProof):
        return list(_of_block_or_feed(proof, moves[0]))
    if isinstance(proof, EndingProof):
        return list(_of_a_sure_win(proof, moves[0]) if proof.accepts(moves) else _of_a_risk(proof, moves[0]))
    if isinstance(proof, TrainProof):
        return list(_of_a_train(proof, moves))
    raise TypeError(f"there are no words for {proof}")


def ending_of(proof: EndingProof, move: Move) -> str:
    """How the example that follows a move ends."""
    hands, names = proof.findings[move].world.now.hands, seat_names(proof.view)
    if not hands[proof.view.seat]:
        return gettext("You go out.")
    if () in hands:
        return gettext("%(name)s goes out.") % {"name": names[hands.index(())]}
    pips = ", ".join(f"{name} {pips_in(hand)}" for name, hand in zip(names, hands, strict=True))
    return gettext("Blocked. Pips left: %(pips)s.") % {"pips": pips}


def _of_a_score(proof: ScoringProof, move: Move) -> Iterator[str]:
    yield _gain(proof, move)
    if move not in proof.best:
        yield gettext("There is a better move.") if proof.counts_reply else gettext("Another move scores more.")
        return
    others = {other: gain for other, gain in proof.gains.items() if other not in proof.best}
    greediest = max(others, key=lambda other: others[other].points)
    gain = others[greediest]
    if not proof.counts_reply:
        second = gettext("The next best move scores only %(points)s.") % {"points": gain.points}
        yield second if gain.points else gettext("No other move scores.")
        return
    yield gettext("Any other move could leave you worse off.")
    if proof.has_trap and gain.reply:
        values = {
            "move": _named(greediest),
            "points": gain.points,
            "reply": _named(gain.reply),
            "theirs": gain.reply_points,
        }
        yield gettext("%(move)s scores %(points)s, but then North could score %(theirs)s with %(reply)s.") % values


def _gain(proof: ScoringProof, move: Move) -> str:
    gain = proof.gains[move]
    values = {"move": _named(move), "count": gain.total, "points": gain.points}
    if gain.points:
        scored = gettext("%(move)s makes the count %(count)s and scores %(points)s.") % values
    else:
        scored = gettext("%(move)s makes the count %(count)s, which scores nothing.") % values
    if not proof.counts_reply:
        return scored
    if gain.reply is None:
        return f"{scored} {gettext('North cannot score next.')}"
    values = {"move": _named(gain.reply), "points": gain.reply_points}
    return f"{scored} {gettext('The most that North could score next is %(points)s, with %(move)s.') % values}"


def _of_a_sure_win(proof: EndingProof, move: Move) -> Iterator[str]:
    yield _ends_and_who_lacks(proof, move)
    if proof.ending == "blocked":
        yield _block(proof, move)
    elif proof.rules.has_teams:
        yield gettext("Whatever the others play, you or your partner can go out first.")
    else:
        yield gettext("Whatever comes next, you can go out first.")
    yield gettext("No other move is sure to win.")


def _ends_and_who_lacks(proof: EndingProof, move: Move) -> str:
    return " ".join([_ends_after(proof, move), *filter(None, (_who_lacks(proof, n) for n in _numbers(proof, move)))])


def _who_lacks(proof: EndingProof, number: int) -> str:
    suit, names = SUITS[number], seat_names(proof.view)
    if suit.isdisjoint(proof.knowledge.unseen):
        return gettext("Nobody else has a %(number)s.") % {"number": number}
    lacking = [
        name
        for seat, name in enumerate(names)
        if seat != proof.view.seat and all(suit.isdisjoint(deal.hands[seat]) for deal in proof.deals)
    ]
    words = ngettext(
        "The earlier moves show that %(names)s has no %(number)s.",
        "The earlier moves show that %(names)s have no %(number)s.",
        len(lacking),
    )
    return words % {"names": _listed(lacking), "number": number} if lacking else ""


def _block(proof: EndingProof, move: Move) -> str:
    rules, finding = proof.rules, proof.findings[move]
    rivals = [side for side in rules.sides if side != proof.side]
    ours = [rules.side_pips(ending.hands, proof.side) for ending in finding.endings]
    theirs = [min(rules.side_pips(ending.hands, side) for side in rivals) for ending in finding.endings]
    if len(finding.line) == 1:
        when = gettext("Now nobody can play.")
    else:
        when = gettext("Whatever comes next, you can block the round.")
    least = min(map(int.__sub__, theirs, ours))
    if rules.has_teams:
        pips = ngettext(
            "Your pair wins, with at least %(count)s pip fewer than the other pair.",
            "Your pair wins, with at least %(count)s pips fewer than the other pair.",
            least,
        )
    else:
        pips = ngettext(
            "You win, with at least %(count)s pip fewer than anyone else.",
            "You win, with at least %(count)s pips fewer than anyone else.",
            least,
        )
    return f"{when} {pips % {'count': least}}"


def _of_a_risk(proof: EndingProof, move: Move) -> Iterator[str]:
    yield f"{_ends_after(proof, move)} {gettext('From there, you are not sure to win.')}"
    yield _how_it_can_fail(proof, move)


def _how_it_can_fail(proof: EndingProof, move: Move) -> str:
    outcome = proof.findings[move].world.now.outcome
    if outcome is None or outcome.winner is None:
        return gettext("The round could end blocked, in a tie.")
    name = seat_names(proof.view)[outcome.winner]
    if outcome.reason == "out":
        return gettext("%(name)s could go out first.") % {"name": name}
    if proof.rules.has_teams:
        return gettext("The other pair could win a blocked round.")
    return gettext("%(name)s could win a blocked round.") % {"name": name}


def _of_block_or_feed(proof: BlockOrFeedProof, move: Move) -> Iterator[str]:
    if move == proof.block:
        blocked = gettext("All seven tiles with a %(number)s are down, so the round is blocked.")
        yield f"{_ends_after(proof, move)} {blocked % {'number': _numbers(proof, move)[0]}}"
        yield _pips_when_blocked(proof)
        if move in proof.best:
            feeding = gettext("Feeding your partner with %(move)s is a risk.") % {"move": _named(proof.feed)}
            yield f"{feeding} {_how_it_can_fail(proof, proof.feed)}"
    elif move in proof.best:
        yield _ends_and_who_lacks(proof, move)
        yield _when_fed(proof)
        blocking = gettext("%(move)s would block the round.") % {"move": _named(proof.block)}
        yield f"{blocking} {_pips_when_blocked(proof)}"
    else:
        yield from _of_a_risk(proof, move)


def _pips_when_blocked(proof: BlockOrFeedProof) -> str:
    endings = [proof.rules.play(deal, proof.block).hands for deal in proof.deals]
    mine = pips_in(endings[0][proof.view.seat])
    partners = [pips_in(hands[proof.partner]) for hands in endings]
    theirs = [pips_in(proof.knowledge.unseen) - pips for pips in partners]
    if mine + max(partners) < min(theirs):
        result = gettext("So a block wins.")
    elif mine + min(partners) > max(theirs):
        result = gettext("So a block loses.")
    else:
        result = gettext("So a block is not sure to win.")
    pips = gettext("Pips left: you %(mine)s, your partner %(partners)s, the other pair %(theirs)s.")
    return f"{pips % {'mine': mine, 'partners': _span(partners), 'theirs': _span(theirs)}} {result}"


def _span(counts: list[int]) -> str:
    least, most = min(counts), max(counts)
    return gettext("%(least)s to %(most)s") % {"least": least, "most": most} if least < most else str(least)


def _when_fed(proof: BlockOrFeedProof) -> str:
    hands = [proof.fitting[proof.feed].intersection(deal.hands[proof.partner]) for deal in proof.deals]
    tiles = {"tiles": _tiles(frozenset().union(*hands), gettext("or"))}
    if all(hands):
        holds = gettext("Your partner must hold %(tiles)s, which fits.") % tiles
    else:
        holds = gettext("Your partner may hold %(tiles)s, which fits.") % tiles
    if any(ending.hands[proof.partner] for ending in proof.findings[proof.feed].endings):
        return f"{holds} {gettext('Whatever the others play, you or your partner can go out first.')}"
    return f"{holds} {gettext('Whatever the others play, your partner can go out first.')}"


def _of_holders(proof: HoldersProof, named: Moves) -> Iterator[str]:
    """A wrong answer is told of its first mistake only, which leaves something for another try."""
    values = {"number": proof.suit.number, "tiles": _tiles(proof.suit.tiles)}
    yield gettext("Hidden tiles with a %(number)s: %(tiles)s.") % values
    mistaken = [seat for seat in proof.others if (str(seat) in named) == (seat in proof.suit.lacking)]
    said: list[str] = []
    for seat in mistaken[:1] or proof.others:
        sentences = [sentence for sentence in _of_a_seat(proof, seat) if sentence not in said]
        said += sentences
        yield " ".join(sentences)


def _of_a_seat(proof: HoldersProof, seat: int) -> Iterator[str]:
    names, (number, tiles, lacking) = seat_names(proof.view), proof.suit
    values = {"name": names[seat], "number": number}
    if seat not in lacking:
        possible = _tiles(tiles & proof.possible(seat), gettext("or"))
        yield gettext("%(name)s can hold %(tiles)s.") % (values | {"tiles": possible})
    elif lacking[seat] == Clue.PASS:
        yield gettext("%(name)s passed on %(number)s, so has none.") % values
    elif lacking[seat] == Clue.FULL:
        yield gettext(
            "The others’ passes show that %(name)s holds %(tiles)s. That is the whole hand, and it has no %(number)s."
        ) % (values | {"tiles": _tiles(proof.left_to[seat])})
    else:
        if ruled_out := tiles - proof.open_to[seat]:
            halves = sorted(proof.passed_on[seat].intersection(half for tile in ruled_out for half in HALVES[tile]))
            passed = {"numbers": _listed(halves), "tiles": _tiles(ruled_out, gettext("or"))}
            yield gettext("%(name)s passed on %(numbers)s, so cannot hold %(tiles)s.") % (values | passed)
        for taker in proof.takers(seat):
            if tiles & proof.open_to[seat] & proof.open_to[taker]:
                whole = {"name": names[taker], "tiles": _tiles(proof.open_to[taker])}
                yield gettext("%(name)s’s passes rule out every tile but %(tiles)s, so that is the whole hand.") % whole
        if lacking[seat] == Clue.TAKEN:
            yield gettext("That leaves no %(number)s for %(name)s.") % values


def _numbers(proof: EndingProof, move: Move) -> list[int]:
    return sorted({end.number for end in proof.knowledge.after(move).table.ends})


def _ends_after(proof: EndingProof, move: Move) -> str:
    numbers = _numbers(proof, move)
    values = {"move": _named(move), "numbers": _listed(numbers)}
    if len(numbers) == 1:
        return gettext("%(move)s leaves %(numbers)s at both ends.") % values
    return gettext("%(move)s leaves %(numbers)s at the ends.") % values


def _of_a_train(proof: TrainProof, chain: Moves) -> Iterator[str]:
    if proof.accepts(chain):
        values = {"tiles": ", ".join(_as_laid(proof.view.table.engine, chain)), "count": len(chain)}
        yield gettext("%(tiles)s: that is %(count)s tiles.") % values
        yield gettext("No train from this hand is longer.")
        if proof.has_trap:
            hasty = {"count": len(proof.hasty)}
            yield gettext("If you always laid the highest tile that fits, you would stop at %(count)s.") % hasty
        return
    yield ngettext(
        "Your train has %(count)s tile, but there is a longer one.",
        "Your train has %(count)s tiles, but there is a longer one.",
        len(chain),
    ) % {"count": len(chain)}
    starts = [chain[:length] for length in range(1, len(chain) + 1)]
    if astray := next((start for start in starts if proof.reach[start] < proof.longest), None):
        yield gettext("It went wrong at %(tile)s. Try another tile there.") % {"tile": _tile(astray[-1])}
    else:
        yield gettext("It is right so far, but more tiles fit.")


def _as_laid(number: int, chain: Moves) -> Iterator[str]:
    """The chain's tiles, each written with its joining half first."""
    for move in chain:
        joining, number = number, PIPS[_tile(move)] - number
        yield f"{joining}-{number}"


def _tile(move: Move) -> str:
    return move.partition("@")[0]


def _named(move: Move) -> str:
    tile, _, place = move.partition("@")
    return gettext("%(tile)s on %(place)s") % {"tile": tile, "place": place}


def _tiles(tiles: Iterable[Tile], last_word: str = "") -> str:
    return _listed(sorted(tiles, reverse=True), last_word)


def _listed(items: Iterable[object], last_word: str = "") -> str:
    return str(get_text_list([str(item) for item in items], last_word or gettext("and")))
