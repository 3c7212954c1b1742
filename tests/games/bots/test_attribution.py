"""A review counts a choice as the player's only if the player made it, and not the clock or a stand-in."""

from random import Random

from games.bots.review.rounds import summarise, with_attribution
from games.engine.catalog import make_rules
from games.engine.match import Match
from games.engine.records import write_record
from games.engine.shuffle import Deal


def eventful_match(seed):
    """A match with time-outs and stand-ins as a room makes them, and who made each move of each round."""
    random = Random(seed)
    match, makers, stood_in = Match(make_rules("draw", 3, {"rounds": 3})), [], set()
    while match.phase != "finished":
        seat, chance = match.turn, random.random()
        if match.rounds and chance < 0.1:
            changing = random.randrange(3)
            match = match.note("return" if changing in stood_in else "takeover", changing)
            stood_in ^= {changing}
        elif seat is None:
            order = tuple(random.sample(match.next_tiles(), 28))
            match = match.deal(Deal(order, order[:3]))
            makers.append([])
        elif seat not in stood_in and chance < 0.15:
            match = match.note("timeout", seat).note("takeover", seat)
            stood_in.add(seat)
        elif seat not in stood_in and chance < 0.35:
            match = match.note("timeout", seat)
            while match.turn == seat:
                match = match.play(match.legal[0])
                makers[-1].append("clock")
        else:
            match = match.play(match.legal[0])
            makers[-1].append("stand_in" if seat in stood_in else "player")
    return match, makers


def stored_review(match):
    """A summary as it is stored, without who moved. Every move is a mistake, each costlier than the last."""
    rounds = []
    for number, played in enumerate(match.rounds, 1):
        choices = [
            {"round": number, "move": move, "seat": seat, "cost": 100 * number + move, "mistake": True}
            for move, seat in enumerate(played.movers)
        ]
        rounds.append({"choices": choices, "margin": [2, -1, -1]})
    return summarise(write_record(match), rounds)


def test_a_player_answers_only_for_their_own_choices():
    seen = set()
    for seed in range(60):
        match, makers = eventful_match(seed)
        stored = stored_review(match)
        read = with_attribution(stored, match)
        assert [choice["by"] for choice in read["choices"]] == [maker for each in makers for maker in each]
        seen.update(choice["by"] for choice in read["choices"])
        for seat, totals in enumerate(read["seats"]):
            own = [choice for choice in read["choices"] if (choice["seat"], choice["by"]) == (seat, "player")]
            assert [read["choices"][index] for index in read["costliest"][seat]] == own[::-1][:3]
            assert totals == {
                **stored["seats"][seat],
                "choices": len(own),
                "mistakes": len(own),
                "cost": sum(choice["cost"] for choice in own),
                "made_for": stored["seats"][seat]["choices"] - len(own),
            }
    assert seen == {"player", "clock", "stand_in"}
