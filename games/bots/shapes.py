"""How well a hand hangs together. Its numbers are the points of a graph, and its tiles the lines between them."""

from collections.abc import Iterable

from games.bots.knowledge import Tiles
from games.bots.tactics import Features
from games.engine.tiles import HALVES, SUITS, Hand, pips_in


def tiles_with(numbers: Iterable[int]) -> Tiles:
    return frozenset().union(*[SUITS[number] for number in numbers])


def shape(hand: Hand, open_numbers: set[int]) -> Features:
    """A cluster is stranded when no run of our own could bring it into play. Each odd number ends a run."""
    clusters: list[set[int]] = []
    odd: set[int] = set()
    for tile in hand:
        high, low = HALVES[tile]
        joined = {high, low}
        if high != low:
            odd ^= joined
        for cluster in [cluster for cluster in clusters if high in cluster or low in cluster]:
            clusters.remove(cluster)
            joined |= cluster
        clusters.append(joined)
    stranded = [cluster for cluster in clusters if cluster.isdisjoint(open_numbers)]
    stranded_tiles = tiles_with(set().union(*stranded)).intersection(hand)
    return {
        "suits_held": sum(map(len, clusters)),
        "odd_numbers": len(odd),
        "odd_numbers_open": len(odd & open_numbers),
        "stranded_clusters": len(stranded),
        "stranded": len(stranded_tiles),
        "stranded_pips": pips_in(stranded_tiles),
    }
