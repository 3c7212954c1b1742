"""Pairing off the points of a graph."""

from collections.abc import Iterator, Mapping, Sequence, Set

from dominoes_site.tournaments.pure.history import Pair

Matching = list[tuple[int, int]]


def cheapest(costs: Mapping[tuple[int, int], int]) -> Matching:
    """As many of these pairs as can be had together and, among such choices, one that costs least."""
    if not costs:
        return []
    import networkx  # It takes a third of a second, and most processes never pair anyone.

    graph, ceiling = networkx.Graph(), max(costs.values()) + 1
    graph.add_weighted_edges_from((one, other, ceiling - cost) for (one, other), cost in costs.items())
    found = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((one, other) if (one, other) in costs else (other, one) for one, other in found)


def every_matching(points: Sequence[int], allowed: Set[Pair]) -> Iterator[Matching]:
    """Every way of pairing off all the points. Only for a handful: ten have 945."""
    if not points:
        yield []
        return
    first, *rest = points
    for other in rest:
        if frozenset((first, other)) in allowed:
            for others in every_matching([point for point in rest if point != other], allowed):
                yield [(first, other), *others]
