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
from games.engine.tiles import PIPS, SUITS, Move, pips_in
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
    "score": gettext_lazy("Make the count pay, and leave little in reply."),
    "out": gettext_lazy("Find the order that nobody can stop."),
    "block": gettext_lazy("Close the table while your hand is the lightest."),
    "train": gettext_lazy("Chain as many of your tiles as will go."),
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
        return gettext(
            "Find the move that is sure to gain the most: its points, less the most that North could score in reply."
        )
    if goal == "train":
        return gettext("Lay as many tiles as you can in one train from the engine, then press Done.")
    if goal == "out" and knowledge.rules.has_teams:
        return gettext("Find the one move that makes sure that your pair goes out, however the other three play.")
    if goal == "out":
        return gettext("Find the one move that makes sure that you go out, however anyone else plays.")
    if knowledge.rules.has_teams:
        return gettext(
            "Find the one move that makes sure that your pair wins by a block, however the other three play."
        )
    return gettext("Find the one move that makes sure that you win by a block, however anyone else plays.")


def reminders(goal: Goal, knowledge: Knowledge) -> list[str]:
    """Reminders of the rules on which the answer depends."""
    rules, lines = knowledge.rules, []
    if not isinstance(rules, LineRules):
        return [gettext("A double lies in the train like any other tile. Drag tiles in your hand to plan.")]
    if rules.count_divided:
        lines.append(gettext("A count scores a point for each five, and each three, that goes into it exactly."))
    elif rules.count_multiples:
        lines.append(gettext("A count that is a multiple of five scores that many points."))
    elif rules.has_teams:
        lines.append(gettext("When nobody can play, the pair with fewer pips wins."))
    else:
        lines.append(gettext("When nobody can play, the hand with the fewest pips wins."))
    if goal == "score":
        return lines
    if not knowledge.is_drawing_over:
        lines.append(gettext("If nothing in North’s hand fits, North draws, and may play what comes."))
    else:
        lines.append(gettext("Nobody can draw, and whoever can play must."))
    lead = knowledge.view.moves[0]
    if rules.always_forces_lead(1) and any(lead_rank(tile) > lead_rank(lead) for tile in knowledge.unseen):
        lines.append(
            gettext("%(tile)s had to be led: nobody was dealt a tile that would be led before it.") % {"tile": lead}
        )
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
        return gettext("You are out.")
    if () in hands:
        return gettext("%(name)s is out.") % {"name": names[hands.index(())]}
    pips = ", ".join(f"{name} {pips_in(hand)}" for name, hand in zip(names, hands, strict=True))
    return gettext("Blocked. Pips left: %(pips)s.") % {"pips": pips}


def _of_a_score(proof: ScoringProof, move: Move) -> Iterator[str]:
    yield _gain(proof, move)
    if move not in proof.best:
        yield gettext("Another move is sure of more.") if proof.counts_reply else gettext("Another move scores more.")
        return
    others = {other: gain for other, gain in proof.gains.items() if other not in proof.best}
    values = {"points": _signed(max(gain.net for gain in others.values()))}
    if not proof.counts_reply:
        yield gettext("The next best move scores %(points)s.") % values
        return
    yield gettext("No other move is sure of more than %(points)s.") % values
    if proof.has_trap:
        greediest = max(others, key=lambda other: others[other].points)
        yield gettext("The trap: %(reason)s") % {"reason": _gain(proof, greediest)}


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
        return f"{scored} {gettext('No tile that North could play scores in reply.')}"
    values = {"move": _named(gain.reply), "points": gain.reply_points, "net": _signed(gain.net)}
    reply = gettext("At worst North replies %(move)s for %(points)s, which leaves you %(net)s.") % values
    return f"{scored} {reply}"


def _of_a_sure_win(proof: EndingProof, move: Move) -> Iterator[str]:
    yield " ".join([_ends_after(proof, move), *filter(None, (_who_lacks(proof, n) for n in _numbers(proof, move)))])
    if proof.ending == "blocked":
        yield _block(proof, move)
    elif proof.rules.has_teams:
        yield gettext("Whatever is played next, you can see to it that your pair goes out first.")
    else:
        yield gettext("Whatever is played next, you can go out first.")
    if len(proof.deals) == 1:
        yield gettext("The unseen tiles can lie in only one way, and no other move is sure to win.")
    else:
        yield gettext(
            "That holds for all %(count)s ways in which the unseen tiles can lie. No other move is sure to win."
        ) % {"count": len(proof.deals)}


def _who_lacks(proof: EndingProof, number: int) -> str:
    suit, names = SUITS[number], seat_names(proof.view)
    if suit.isdisjoint(proof.knowledge.unseen):
        return gettext("Every tile with %(number)s is on the table or in your hand.") % {"number": number}
    lacking = [
        name
        for seat, name in enumerate(names)
        if seat != proof.view.seat and all(suit.isdisjoint(deal.hands[seat]) for deal in proof.deals)
    ]
    words = ngettext(
        "The play so far shows that %(names)s has no %(number)s.",
        "The play so far shows that %(names)s have no %(number)s.",
        len(lacking),
    )
    return words % {"names": _listed(lacking), "number": number} if lacking else ""


def _block(proof: EndingProof, move: Move) -> str:
    rules, finding = proof.rules, proof.findings[move]
    rivals = [side for side in rules.sides if side != proof.side]
    ours = [rules.side_pips(ending.hands, proof.side) for ending in finding.endings]
    theirs = [min(rules.side_pips(ending.hands, side) for side in rivals) for ending in finding.endings]
    if len(finding.line) == 1:
        when = gettext("That blocks the round at once.")
    else:
        when = gettext("Whatever is played next, you can make the round end blocked.")
    values = {"ours": max(ours), "theirs": min(theirs), "least": min(map(int.__sub__, theirs, ours))}
    if max(ours) >= min(theirs):
        pips = gettext("In pips you are then lighter by at least %(least)s.")
    elif rules.has_teams:
        pips = gettext("Your pair’s pips then come to at most %(ours)s, and the other’s to at least %(theirs)s.")
    else:
        pips = gettext("Your pips then come to at most %(ours)s, and any other hand’s to at least %(theirs)s.")
    return f"{when} {pips % values}"


def _of_a_risk(proof: EndingProof, move: Move) -> Iterator[str]:
    yield f"{_ends_after(proof, move)} {gettext('After that, no way of playing is sure to win the round.')}"
    outcome = proof.findings[move].world.now.outcome
    if outcome is None or outcome.winner is None:
        yield gettext("It can end blocked and tied, as in the example.")
    elif outcome.reason == "out":
        yield gettext("%(name)s can go out, as in the example.") % {"name": seat_names(proof.view)[outcome.winner]}
    elif proof.rules.has_teams:
        yield gettext("It can end blocked with the other pair lighter, as in the example.")
    else:
        name = seat_names(proof.view)[outcome.winner]
        yield gettext("It can end blocked with %(name)s the lightest, as in the example.") % {"name": name}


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
        values = {"tiles": ", ".join(_as_laid(proof.view.table.engine, chain)), "count": len(chain), "ways": proof.ways}
        yield gettext("%(tiles)s: that is %(count)s tiles.") % values
        yield gettext("This hand can make %(ways)s trains that go no further, and none is longer.") % values
        if proof.has_trap:
            hasty = {"count": len(proof.hasty)}
            yield gettext("Laying the heaviest tile that fits each time stops at %(count)s.") % hasty
        return
    yield ngettext(
        "Your train has %(count)s tile, and a longer one can be laid.",
        "Your train has %(count)s tiles, and a longer one can be laid.",
        len(chain),
    ) % {"count": len(chain)}
    starts = [chain[:length] for length in range(1, len(chain) + 1)]
    if astray := next((start for start in starts if proof.reach[start] < proof.longest), None):
        values = {"tile": _tile(astray[-1]), "count": proof.reach[astray]}
        yield gettext("It goes astray at %(tile)s: with that tile there, its length is at most %(count)s.") % values
    else:
        yield gettext("It is right so far, but you stopped while tiles still fitted.")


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


def _signed(points: int) -> str:
    return str(points).replace("-", "−")
