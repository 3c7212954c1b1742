"""What a puzzle asks, and why an answer is right or wrong. Every reason is a fact of the proof."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext, gettext_lazy, ngettext

from dominoes_site.puzzles.pure.endings import EndingProof
from dominoes_site.puzzles.pure.proof import Moves, Proof
from dominoes_site.puzzles.pure.puzzle import Goal, Theme
from dominoes_site.puzzles.pure.scoring import ScoringProof
from dominoes_site.puzzles.pure.trains import TrainProof
from games.bots.knowledge import Knowledge
from games.engine.tiles import DOUBLES, PIPS, SUITS, Move, pips_in
from games.engine.variants.line import LineRules, lead_rank
from games.engine.view import SeatView
from games.words.catalog import Text

THEME_TITLES: dict[Theme, Text] = {
    "score": gettext_lazy("Score the most"),
    "out": gettext_lazy("Go out"),
    "block": gettext_lazy("Block to win"),
    "train": gettext_lazy("Lay the longest train"),
}
THEME_LINES: dict[Theme, Text] = {
    "score": gettext_lazy("Find the tile that scores best."),
    "out": gettext_lazy("Be the first to play all your tiles."),
    "block": gettext_lazy("Leave nobody a move, and win with the fewest pips."),
    "train": gettext_lazy("Join as many of your tiles as you can."),
}


def seat_names(view: SeatView) -> list[str]:
    """The other seats are named by compass points, since they stand for any player and not for a particular bot."""
    west, north, east = gettext("West"), gettext("North"), gettext("East")
    seats = len(view.hand_sizes)
    from_mine = [gettext("You"), *{2: [north], 3: [west, east], 4: [west, north, east]}[seats]]
    return [from_mine[(seat - view.seat) % seats] for seat in range(seats)]


def players(view: SeatView) -> list[dict[str, Any]]:
    """The players in the form that a room's state has. The solver always has the first face."""
    return [
        {"taken": True, "id": None, "name": name, "bot": None, "face": (seat - view.seat) % len(view.hand_sizes)}
        for seat, name in enumerate(seat_names(view))
    ]


def task(goal: Goal, knowledge: Knowledge) -> str:
    """The task as it is put to the player. It must ask for exactly what the proof establishes."""
    if goal == "score":
        return gettext("Find the move that scores the most right now.")
    if goal == "outscore":
        return gettext("Find the best move. Count what it scores, minus the most that North could score next.")
    if goal == "train":
        return gettext("Lay the longest train that you can, then press Done.")
    if goal == "out" and knowledge.rules.has_teams:
        return gettext("One move makes sure that you or your partner goes out first. Find it.")
    if goal == "out":
        return gettext("One move makes sure that you go out first. Find it.")
    if knowledge.rules.has_teams:
        return gettext("One move makes sure that the round ends blocked, and your pair wins. Find it.")
    return gettext("One move makes sure that the round ends blocked, and you win. Find it.")


def reminders(goal: Goal, knowledge: Knowledge) -> list[str]:
    """Reminders of the rules on which the answer depends."""
    rules, lines = knowledge.rules, []
    if not isinstance(rules, LineRules):
        return [gettext("A double joins the train like any other tile. Drag the tiles in your hand to plan.")]
    if rules.count_divided:
        lines.append(
            gettext("A count scores if 3 or 5 goes into it exactly: 9 scores 3, 10 scores 2, and 15 scores 8.")
        )
    elif rules.count_multiples:
        lines.append(gettext("A count of 5, 10, 15… scores that many points."))
    elif rules.has_teams:
        lines.append(gettext("When nobody can play, the round is blocked, and the pair with fewer pips wins."))
    else:
        lines.append(gettext("When nobody can play, the round is blocked, and the fewest pips win."))
    if goal == "score":
        return lines
    if not knowledge.is_drawing_over:
        lines.append(gettext("If nothing fits, North draws, and may play the new tile."))
    else:
        lines.append(gettext("Nobody can draw, and nobody may pass with a tile that fits."))
    lead = knowledge.view.moves[0]
    if rules.always_forces_lead(1) and any(lead_rank(tile) > lead_rank(lead) for tile in knowledge.unseen):
        if lead in DOUBLES:
            clue = gettext("The highest double goes first, so nobody was dealt a double above %(tile)s.")
        else:
            clue = gettext("%(tile)s went first, so nobody was dealt a double or a higher tile.")
        lines.append(clue % {"tile": lead})
    return lines


def reasons_for(proof: Proof, moves: Moves) -> list[str]:
    if isinstance(proof, ScoringProof):
        return list(_of_a_score(proof, moves[0]))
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
    yield " ".join([_ends_after(proof, move), *filter(None, (_who_lacks(proof, n) for n in _numbers(proof, move)))])
    if proof.ending == "blocked":
        yield _block(proof, move)
    elif proof.rules.has_teams:
        yield gettext("Whatever the others play, you or your partner can go out first.")
    else:
        yield gettext("Whatever comes next, you can go out first.")
    yield gettext("No other move is sure to win.")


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
    outcome = proof.findings[move].world.now.outcome
    if outcome is None or outcome.winner is None:
        yield gettext("The round could end blocked, in a tie.")
    elif outcome.reason == "out":
        yield gettext("%(name)s could go out first.") % {"name": seat_names(proof.view)[outcome.winner]}
    elif proof.rules.has_teams:
        yield gettext("The other pair could win a blocked round.")
    else:
        name = seat_names(proof.view)[outcome.winner]
        yield gettext("%(name)s could win a blocked round.") % {"name": name}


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


def _listed(items: Iterable[object]) -> str:
    return str(get_text_list([str(item) for item in items], gettext("and")))
